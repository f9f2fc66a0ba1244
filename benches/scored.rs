//! Games of points: the solver beside a memoised recursion, and the sizes of strategies.

#[path = "../tests/support/rules.rs"]
mod rules;
mod support;

use std::{collections::HashMap, hash::BuildHasher, hint::black_box, time::Instant};

use rules::kalah::{Board, Kalah};
use support::{FastHash, compare};
use wintable::{
    Scored, ScoredGame,
    generate::{Planner, Side, solve_scored},
};

const GAME: Kalah<4> = Kalah;

fn recurse(at: Board<4>, memo: &mut HashMap<u64, i64, impl BuildHasher>) -> i64 {
    let key = GAME.key(at);
    if let Some(&known) = memo.get(&key) {
        return known;
    }
    let margin = GAME.ended(at).unwrap_or_else(|| {
        let mut best = i64::MIN;
        GAME.moves(at, |_, step| {
            let later = recurse(step.next, memo);
            best = best.max(step.points + if step.again { later } else { -later });
        });
        best
    });
    memo.insert(key, margin);
    margin
}

fn by_recursion(hasher: impl BuildHasher) -> u64 {
    let mut memo = HashMap::with_hasher(hasher);
    recurse(black_box(GAME.start(3)), &mut memo);
    memo.values().map(|margin| margin.unsigned_abs()).sum()
}

fn report<const PITS: usize>(game: Kalah<PITS>, seeds: u8, side: Option<Side>) {
    let (planner, start) = (Planner::new(Scored(game)), Instant::now());
    let plan = side.map_or(planner, |side| planner.side(side)).plan([game.start(seeds)]).unwrap();
    let seconds = start.elapsed().as_secs_f64();
    println!("Kalah({PITS},{seeds}), side {side:?}, in {seconds:.1} s: {}", plan.summary());
}

fn main() {
    let solve = || solve_scored(GAME, [black_box(GAME.start(3))]).unwrap();
    compare(
        &format!("Kalah(4,3): {}", solve().pack().unwrap().summary()),
        15,
        1,
        &mut [
            ("solve_scored", &mut || solve().iter().map(|(_, margin)| margin.unsigned_abs()).sum()),
            ("the recursion over HashMap", &mut || by_recursion(std::hash::RandomState::new())),
            ("  with a fast hasher", &mut || by_recursion(FastHash::default())),
        ],
    );
    report(Kalah::<4>, 3, None);
    report(Kalah::<6>, 3, Some(Side::First));
}
