//! The solver beside a memoised recursion. With `--profile dev` it runs as a build script does.

#[path = "../tests/support/rules.rs"]
mod rules;
mod support;

use std::{collections::HashMap, env, hint::black_box, process::Stdio};

use rules::connect_four::{ConnectFour, START};
use support::{compare, peak_megabytes};
use wintable::{
    Game, Outcome,
    generate::{Solver, solve},
};

const WIDTH: u32 = if cfg!(debug_assertions) { 4 } else { 5 };
const GAME: ConnectFour<WIDTH, 4> = ConnectFour { symmetry: false };
const MIRRORED: ConnectFour<WIDTH, 4> = ConnectFour { symmetry: true };

/// Fills a table of outcomes. It checks no key, finds no distances, and can't handle cycles.
fn recurse<G: Game>(game: &G, at: G::Position, memo: &mut HashMap<u64, Outcome>) -> Outcome {
    let key = game.key(at);
    if let Some(&known) = memo.get(&key) {
        return known;
    }
    let outcome = game.ended(at).unwrap_or_else(|| {
        let mut best = Outcome::Loss;
        game.moves(at, |_, next| best = best.max(recurse(game, next, memo).flip()));
        best
    });
    memo.insert(key, outcome);
    outcome
}

fn by_recursion(game: ConnectFour<WIDTH, 4>) -> u64 {
    let mut memo = HashMap::new();
    assert_eq!(recurse(&black_box(game), START, &mut memo), Outcome::Draw);
    memo.len() as u64
}

fn by_solver(solver: Solver<ConnectFour<WIDTH, 4>>) -> u64 {
    let solution = black_box(solver).solve([START]).unwrap();
    assert_eq!(solution.outcome(START), Some(Outcome::Draw));
    solution.len() as u64
}

fn main() {
    // Memory is measured by running this program again, for one rival alone.
    match env::args().nth(1).as_deref() {
        Some("solver") => return println!("{}", by_solver(Solver::new(GAME))),
        Some("recursion") => return println!("{}", by_recursion(GAME)),
        _ => {}
    }
    let solution = solve(GAME, [START]).unwrap();
    compare(
        &format!("Connect Four {WIDTH}×4"),
        9,
        1,
        &mut [
            ("solve", &mut || by_solver(Solver::new(GAME))),
            ("solve, trusting the key", &mut || by_solver(Solver::new(GAME).trust_key())),
            ("the recursion over HashMap", &mut || by_recursion(GAME)),
            ("pack and verify", &mut || solution.pack().unwrap().summary().positions as u64),
            ("pack keyless and verify", &mut || {
                solution.pack_keyless().unwrap().summary().positions as u64
            }),
        ],
    );
    compare(
        "The same, with mirror symmetry",
        9,
        1,
        &mut [
            ("solve", &mut || by_solver(Solver::new(MIRRORED))),
            ("solve, trusting the key", &mut || by_solver(Solver::new(MIRRORED).trust_key())),
            ("the recursion over HashMap", &mut || by_recursion(MIRRORED)),
        ],
    );
    let peak = |rival| peak_megabytes(env::current_exe().unwrap(), &[rival], Stdio::null());
    println!(
        "Peak memory: solve {:.0} MB, the recursion {:.0} MB",
        peak("solver"),
        peak("recursion")
    );
}
