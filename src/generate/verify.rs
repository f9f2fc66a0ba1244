//! Checks a packed table against the rules, without trusting the solver or the packer.
//!
//! Every score must follow from the scores one move on. Only the true solution does, even in a
//! game with cycles, because distances must shrink on the way to a real ending. The table, read as
//! it will be at run time, must then give exactly those scores.

use core::fmt::Debug;
use std::{format, string::String, vec::Vec};

use crate::{
    game::Game,
    generate::{error::Error, score::Score, solution::Solution},
    oracle::{Lookup, Oracle},
    outcome::Outcome,
    table::{TableError, value::Value},
};

/// The positions whose successors are looked up together.
const CHUNK: usize = 64;

pub(super) fn verify<G: Game>(solution: &Solution<G>, table: impl Lookup) -> Result<(), Error> {
    check_scores(solution)?;
    let oracle = Oracle::new(&solution.game, table);
    for (&position, &score) in solution.positions.iter().zip(&solution.scores) {
        match oracle.value(position) {
            Some((outcome, distance))
                if outcome == score.outcome()
                    && (!solution.packs_distances || distance == score.distance()) => {}
            packed => return Err(disagreement(position, score, packed)),
        }
    }
    Ok(())
}

pub(super) fn unreadable(error: TableError) -> Error {
    Error::Disagreement { detail: format!("it can't be read back, as {error}") }
}

/// Asks the rules again for every move, and derives each score from those of the successors.
fn check_scores<G: Game>(solution: &Solution<G>) -> Result<(), Error> {
    let Solution { game, index, positions, scores, .. } = solution;
    let (mut successors, mut keys, mut endings) = (Vec::new(), Vec::new(), Vec::new());
    for (positions, scores) in positions.chunks(CHUNK).zip(scores.chunks(CHUNK)) {
        for &position in positions {
            let ended = game.ended(position);
            if ended.is_none() {
                game.moves(position, |_, next| {
                    successors.push(next);
                    keys.push(game.key(next));
                });
            }
            endings.push((ended.unwrap_or(Outcome::Loss), keys.len()));
        }
        index.prefetch(&keys);

        let mut at = 0;
        for (number, (without_moves, end)) in endings.drain(..).enumerate() {
            let (position, mut best) = (positions[number], Score::of_final(without_moves));
            while at < end {
                let (next, key) = (successors.as_slice()[at], keys.as_slice()[at]);
                let Some(score) = solution.score_by_key(next, key) else {
                    let detail =
                        format!("{position:?} leads to {next:?}, which the solver never saw");
                    return Err(Error::Disagreement { detail });
                };
                best.0 = best.0.max(score.one_ply_earlier().0);
                at += 1;
            }
            if best != scores[number] {
                return Err(disagreement(position, best, Some(scores[number].value())));
            }
        }
        successors.clear();
        keys.clear();
    }
    Ok(())
}

fn disagreement(position: impl Debug, expected: Score, found: Option<Value>) -> Error {
    let (expected, found) = (describe(Some(expected.value())), describe(found));
    Error::Disagreement { detail: format!("{position:?} should be {expected}, but is {found}") }
}

fn describe(value: Option<Value>) -> String {
    match value {
        Some((outcome, Some(distance))) => format!("a {outcome} at distance {distance}"),
        Some((outcome, None)) => format!("a {outcome}"),
        None => "missing".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{generate::solve, table::Table};

    /// A line of positions that leads down to 0, and a loop at 4 and 5 that never leaves.
    struct LineAndLoop;

    impl Game for LineAndLoop {
        type Position = u8;
        type Move = ();

        fn moves(&self, from: u8, mut visit: impl FnMut((), u8)) {
            [None, Some(0), Some(1), Some(2), Some(5), Some(4)][usize::from(from)]
                .into_iter()
                .for_each(|next| visit((), next));
        }

        fn key(&self, position: u8) -> u64 {
            position.into()
        }
    }

    #[test]
    fn every_wrong_bit_of_a_cell_is_caught() {
        let solution = solve(LineAndLoop, 0..6).unwrap();
        let packed = solution.pack().unwrap();
        let mut caught = 0;
        for bit in 0..packed.table().size() * 8 {
            let mut bytes = packed.table().as_bytes().to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            let Ok(table) = Table::from_bytes(&bytes) else { continue };
            let is_changed = (0..6).any(|key| table.value(key) != packed.table().value(key));
            assert_eq!(verify(&solution, table).is_err(), is_changed, "bit {bit}");
            caught += usize::from(is_changed);
        }
        assert!(caught >= 6 * 3, "only {caught} flips changed an answer");
    }

    #[test]
    fn a_win_that_only_a_cycle_supports_is_caught() {
        let mut solution = solve(LineAndLoop, 0..6).unwrap().with_distances(false);
        solution.scores[5] = Score::of_final(Outcome::Loss).one_ply_earlier().one_ply_earlier();
        solution.scores[4] = solution.scores[5].one_ply_earlier();
        assert!(matches!(solution.pack(), Err(Error::Disagreement { .. })));
    }
}
