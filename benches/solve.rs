//! From rules to a table: beside what one would write instead.
//!
//! Each job is a process of its own, as a build script is. With `--profile dev` it is also as
//! unoptimised as one. The arguments `5x5`, `dobutsu` and `dobutsu-checked` run a large game instead.

#[path = "../tests/support/rules.rs"]
mod rules;
mod support;

use std::{
    collections::HashMap, env, hash::BuildHasher, hint::black_box, process::Stdio, time::Instant,
};

use rules::{
    connect_four::{Board, ConnectFour, START},
    dobutsu::{self, Dobutsu},
};
use support::{FastHash, compare_jobs, peak_megabytes};
use wintable::{
    Game, Outcome,
    generate::{Solver, solve},
};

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

fn five_by_five(memory: usize) -> usize {
    let solver = Solver::new(ConnectFour::<5, 5> { symmetry: true }).trust_key().limit(usize::MAX);
    let solver = if memory < usize::MAX { solver.memory(memory) } else { solver };
    let positions = solver.solve_in_parallel([START]).unwrap().pack().unwrap().summary().positions;
    assert_eq!(positions, 34_888_367);
    positions
}

/// The figures are Tanaka's, whose distances also count the lion's capture.
fn dobutsu(solver: Solver<Dobutsu>) -> usize {
    let solution = solver.solve_in_parallel([dobutsu::START]).unwrap();
    let unfinished = || solution.iter().filter(|&(board, _)| Dobutsu.ended(board).is_none());
    let draws = unfinished().filter(|&(_, outcome)| outcome == Outcome::Draw).count();
    assert_eq!([solution.len(), unfinished().count(), draws], [246_803_167, 99_485_568, 2_682_700]);
    assert_eq!(
        (solution.outcome(dobutsu::START), solution.distance(dobutsu::START)),
        (Some(Outcome::Loss), Some(78 - 1))
    );
    solution.len()
}

/// Does a job, and returns the number of positions.
fn work(job: &str, game: Rules) -> usize {
    let solution = || solve(game, [START]).unwrap();
    match job {
        "solve" => solution().len(),
        "pack" => solution().pack().unwrap().summary().positions,
        "pack_keyless" => solution().pack_keyless().unwrap().summary().positions,
        "parallel" => {
            Solver::new(game)
                .threads(2)
                .solve_in_parallel([START])
                .unwrap()
                .pack()
                .unwrap()
                .summary()
                .positions
        }
        "5x5" => five_by_five(usize::MAX),
        "5x5-capped" => five_by_five(1 << 30),
        "dobutsu" => dobutsu(Solver::new(Dobutsu).trust_key().memory(6 << 30)),
        "dobutsu-checked" => dobutsu(Solver::new(Dobutsu).memory(12 << 30)),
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
    let arguments: Vec<_> = env::args().filter(|argument| argument != "--bench").collect();
    if let [_, job, symmetry] = &arguments[..] {
        let game = black_box(Rules { symmetry: symmetry == "mirrored" });
        return println!("{}", work(job, game));
    }
    let this = &*env::current_exe().unwrap();
    match arguments.get(1).map(String::as_str) {
        None => {}
        Some("5x5") => {
            let jobs =
                [("no cap", this, &["5x5", ""][..]), ("in 1 GiB", this, &["5x5-capped", ""])];
            return compare_jobs(
                "Connect Four 5×5, mirrored and trusted, solved and packed",
                3,
                &jobs,
            );
        }
        Some(job) => {
            let (start, peak) = (Instant::now(), peak_megabytes(this, &[job, ""], Stdio::null()));
            return println!("{job}: {:.0} s, {peak:.0} MB", start.elapsed().as_secs_f64());
        }
    }
    for symmetry in ["plain", "mirrored"] {
        compare_jobs(
            &format!("Connect Four {WIDTH}×4, {symmetry}"),
            9,
            &[
                ("solve and pack", this, &["pack", symmetry]),
                ("  in parallel, on two threads", this, &["parallel", symmetry]),
                ("solve and pack_keyless", this, &["pack_keyless", symmetry]),
                ("solve alone", this, &["solve", symmetry]),
                ("the recursion over HashMap", this, &["map", symmetry]),
                ("  with a fast hasher", this, &["fast-map", symmetry]),
                ("  over a byte array", this, &["array", symmetry]),
            ],
        );
    }
}
