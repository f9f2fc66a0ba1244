//! Checks a packed table against the rules, without trusting the solver or the packer.
//!
//! Every score must follow from the scores one move on. Only the true solution does, even in a
//! game with cycles, because distances must shrink on the way to a real ending. The table, read as
//! it will be at run time, must then give exactly those scores.

use std::{format, string::String};

use crate::{
    game::Game,
    generate::{error::Error, score::Score, solution::Solution},
    oracle::{Lookup, Oracle},
    outcome::Outcome,
    table::{TableError, value::Value},
};

pub(super) fn verify<G: Game>(solution: &Solution<G>, table: impl Lookup) -> Result<(), Error> {
    let oracle = Oracle::new(&solution.game, table);
    let (positions, scores) = (solution.positions.as_slice(), solution.scores.as_slice());
    let mut number = 0;
    while number < positions.len() {
        let (position, solved) = (positions[number], scores[number]);
        let by_rules = score_by_rules(solution, position)?;
        let packed = oracle.value(position);
        let is_packed_right = packed.is_some_and(|(outcome, distance)| {
            outcome == solved.outcome()
                && (!solution.packs_distances || distance == solved.distance())
        });
        if by_rules != solved || !is_packed_right {
            let found = if by_rules == solved { packed } else { Some(solved.value()) };
            let (expected, found) = (describe(Some(by_rules.value())), describe(found));
            let detail = format!("{position:?} should be {expected}, but is {found}");
            return Err(Error::Disagreement { detail });
        }
        number += 1;
    }
    Ok(())
}

pub(super) fn unreadable(error: TableError) -> Error {
    Error::Disagreement { detail: format!("it can't be read back, as {error}") }
}

/// The score that the rules give `position`, from the scores of its successors.
fn score_by_rules<G: Game>(solution: &Solution<G>, position: G::Position) -> Result<Score, Error> {
    if let Some(outcome) = solution.game.ended(position) {
        return Ok(Score::of_final(outcome));
    }
    let mut best = Score::of_final(Outcome::Loss);
    let mut unknown = None;
    solution.game.moves(position, |_, next| match solution.score(next) {
        Some(score) => best.0 = best.0.max(score.one_ply_earlier().0),
        None => unknown = Some(next),
    });
    match unknown {
        None => Ok(best),
        Some(next) => {
            let detail = format!("{position:?} leads to {next:?}, which the solver never saw");
            Err(Error::Disagreement { detail })
        }
    }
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
