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
