//! From rules to a table: beside what one would write instead.
//!
//! Each job is a process of its own, as a build script is. With `--profile dev` it is also as
//! unoptimised as one.
//!
//! The arguments `beside PROGRAM THREADS JOB...` instead run some of the larger jobs beside another build
//! of this benchmark, such as one against an earlier release.

mod bishop_and_knight;
#[path = "../tests/support/rules.rs"]
mod rules;
mod support;

use std::{collections::HashMap, env, hash::BuildHasher, hint::black_box, path::Path};

use bishop_and_knight::BishopAndKnight;
use rules::{
    connect_four::{Board, ConnectFour, START},
    dobutsu::{self, Dobutsu},
};
use support::{FastHash, compare_jobs};
use wintable::{
    Game, Outcome,
    generate::{Solution, Solver},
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

/// Take one to three matches. From a large heap it is all depth.
struct Matches;

impl Game for Matches {
    type Position = u32;
    type Move = u32;

    fn moves(&self, heap: u32, mut visit: impl FnMut(u32, u32)) {
        (1..=heap.min(3)).for_each(|take| visit(take, heap - take));
    }

    fn key(&self, heap: u32) -> u64 {
        heap.into()
    }
}

fn solve<G: Game<Position: Send + Sync> + Sync>(
    solver: Solver<G>,
    threads: usize,
    starts: impl IntoIterator<Item = G::Position>,
) -> Solution<G> {
    solver.threads(threads).solve(starts).unwrap()
}

/// The figures are Tanaka's, whose distances also count the lion's capture.
fn dobutsu(threads: usize) -> usize {
    let solution =
        solve(Solver::new(Dobutsu).trust_key().memory(5730 << 20), threads, [dobutsu::START]);
    let unfinished = solution.iter().filter(|&(board, _)| Dobutsu.ended(board).is_none());
    let counts = unfinished.fold([0, 0], |[all, draws], (_, outcome)| {
        [all + 1, draws + usize::from(outcome == Outcome::Draw)]
    });
    assert_eq!((solution.len(), counts), (246_803_167, [99_485_568, 2_682_700]));
    assert_eq!(
        (solution.outcome(dobutsu::START), solution.distance(dobutsu::START)),
        (Some(Outcome::Loss), Some(78 - 1))
    );
    solution.len()
}

/// The longest mate is known to take 33 moves.
fn four_men(threads: usize) -> usize {
    let solver = Solver::new(BishopAndKnight).trust_key().limit(usize::MAX);
    let solution = solve(solver, threads, bishop_and_knight::starts());
    let wins = solution.iter().filter(|&(_, outcome)| outcome == Outcome::Win);
    // One such mate has the white king in a corner, which spares most of the lookups.
    assert_eq!(
        wins.filter(|(board, _)| board.white == 0)
            .filter_map(|(board, _)| solution.distance(board))
            .max(),
        Some(65)
    );
    solution.len()
}

/// Does a job, and returns the number of positions.
fn work(job: &str, game: Rules, threads: usize) -> usize {
    let solution = || solve(Solver::new(game), threads, [START]);
    match job {
        "solve" => solution().len(),
        "pack" => solution().pack().unwrap().summary().positions,
        "pack_keyless" => solution().pack_keyless().unwrap().summary().positions,
        "5x5" => {
            let solver = Solver::new(ConnectFour::<5, 5> { symmetry: true });
            solve(solver.trust_key().limit(usize::MAX), threads, [START]).len()
        }
        "four-men" => four_men(threads),
        "dobutsu" => dobutsu(threads),
        "matches" => solve(Solver::new(Matches), threads, [5_000_000]).len(),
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
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let this = &*env::current_exe().unwrap();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["beside", other, threads, ref jobs @ ..] => {
            for job in jobs {
                let arguments = [job, "plain", threads];
                let rivals = [
                    ("the other build", Path::new(other), &arguments[..]),
                    ("this one", this, &arguments),
                ];
                compare_jobs(&format!("{job}, on {threads} threads"), 3, &rivals);
            }
        }
        [job, symmetry, threads] => {
            let game = black_box(Rules { symmetry: symmetry == "mirrored" });
            println!("{}", work(job, game, threads.parse().unwrap()));
        }
        [] => {
            for symmetry in ["plain", "mirrored"] {
                compare_jobs(
                    &format!("Connect Four {WIDTH}×4, {symmetry}"),
                    5,
                    &[
                        ("solve and pack, on two threads", this, &["pack", symmetry, "2"]),
                        ("  on one", this, &["pack", symmetry, "1"]),
                        ("solve and pack_keyless", this, &["pack_keyless", symmetry, "2"]),
                        ("solve alone", this, &["solve", symmetry, "2"]),
                        ("the recursion over HashMap", this, &["map", symmetry, "1"]),
                        ("  with a fast hasher", this, &["fast-map", symmetry, "1"]),
                        ("  over a byte array", this, &["array", symmetry, "1"]),
                    ],
                );
            }
        }
        _ => panic!("these arguments mean nothing: {arguments:?}"),
    }
}
