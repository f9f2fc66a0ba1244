//! From rules to a table: beside what one would write instead.
//!
//! Each job is a process of its own, as a build script is. With `--profile dev` it is also as
//! unoptimised as one.

#[path = "../tests/support/rules.rs"]
mod rules;
mod support;

use std::{collections::HashMap, env, hash::BuildHasher, hint::black_box};

use rules::connect_four::{Board, ConnectFour, START};
use support::{FastHash, compare_jobs};
use wintable::{Game, Outcome, generate::solve};

const WIDTH: u32 = if cfg!(debug_assertions) { 4 } else { 5 };
type Rules = ConnectFour<WIDTH, 4>;

/// Fills a table of outcomes. It checks no key, finds no distances, and can't handle cycles.
fn over_map(game: Rules, at: Board, memo: &mut HashMap<u64, Outcome, impl BuildHasher>) -> Outcome {
    let key = game.key(at);
    if let Some(&known) = memo.get(&key) {
        return known;
    }
    let outcome = game.ended(at).unwrap_or_else(|| {
        let mut best = Outcome::Loss;
        game.moves(at, |_, next| best = best.max(over_map(game, next, memo).flip()));
        best
    });
    memo.insert(key, outcome);
    outcome
}

/// The same over a byte for each key, which needs small keys. 0 is unknown, and 1 to 3 a loss to a
/// win.
fn over_array(game: Rules, at: Board, memo: &mut [u8], count: &mut usize) -> u8 {
    let key = game.key(at) as usize;
    if memo[key] == 0 {
        *count += 1;
        memo[key] = game.ended(at).map_or_else(
            || {
                let mut best = 1;
                game.moves(at, |_, next| best = best.max(4 - over_array(game, next, memo, count)));
                best
            },
            |outcome| outcome as u8 + 1,
        );
    }
    memo[key]
}

fn with_map(game: Rules, hasher: impl BuildHasher) -> usize {
    let mut memo = HashMap::with_hasher(hasher);
    assert_eq!(over_map(game, START, &mut memo), Outcome::Draw);
    memo.len()
}

/// Does a job, and returns the number of positions.
fn work(job: &str, game: Rules) -> usize {
    let solution = || solve(game, [START]).unwrap();
    match job {
        "solve" => solution().len(),
        "pack" => solution().pack().unwrap().summary().positions,
        "pack_keyless" => solution().pack_keyless().unwrap().summary().positions,
        "map" => with_map(game, std::hash::RandomState::new()),
        "fast-map" => with_map(game, FastHash::default()),
        "array" => {
            let (mut memo, mut count) = (vec![0; 1 << (5 * WIDTH)], 0);
            assert_eq!(over_array(game, START, &mut memo, &mut count), 2);
            count
        }
        _ => panic!("no job is called {job}"),
    }
}

fn main() {
    if let [_, job, symmetry] = &env::args().collect::<Vec<_>>()[..] {
        let game = black_box(Rules { symmetry: symmetry == "mirrored" });
        return println!("{}", work(job, game));
    }
    let this = &*env::current_exe().unwrap();
    for symmetry in ["plain", "mirrored"] {
        compare_jobs(
            &format!("Connect Four {WIDTH}×4, {symmetry}"),
            &[
                ("solve and pack", this, &["pack", symmetry]),
                ("solve and pack_keyless", this, &["pack_keyless", symmetry]),
                ("solve alone", this, &["solve", symmetry]),
                ("the recursion over HashMap", this, &["map", symmetry]),
                ("  with a fast hasher", this, &["fast-map", symmetry]),
                ("  over a byte array", this, &["array", symmetry]),
            ],
        );
    }
}
