//! Checks that positions which share a key play alike.
//!
//! One move deep is not enough: a twin can match its original and still lead to positions that
//! don't. So the explorer visits every distinct position, and has it compared with its original.

use std::{collections::BTreeSet, format, string::String};

use crate::generate::Error;
use crate::rules::any::{Rules, legal_steps};
use crate::{Step, store::hash::remix};

/// What must be the same for positions that share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Nothing,
    Key,
    KeyAndEstimate,
}

/// A hash of a move that leads to a key with this `hash`. Their sum doesn't depend on the moves' order.
#[inline(always)]
pub(super) fn fingerprint<P>(hash: u64, step: &Step<P>) -> u64 {
    remix(hash ^ step.points as u64, 1 + step.again as u64)
}

/// `sums` are those of the [`fingerprint`]s of both positions' moves.
#[inline(always)]
pub(super) fn compare<G: Rules>(
    game: &G,
    pair: [G::Position; 2],
    sums: [u64; 2],
    check: Check,
) -> Result<(), Error> {
    let [first, twin] = pair;
    let names = || (game.key_of(first), pair.map(|position| format!("{position:?}")));
    if sums[0] != sums[1] || game.ending_of(first) != game.ending_of(twin) {
        if let Some(difference) = difference(game, pair) {
            let (key, positions) = names();
            return Err(Error::WrongKey { key, positions, difference });
        }
    }
    if matches!(check, Check::KeyAndEstimate) && game.estimate_of(first) != game.estimate_of(twin) {
        let ((key, positions), estimates) = (names(), pair.map(|at| game.estimate_of(at)));
        return Err(Error::WrongEstimate { key, positions, estimates });
    }
    Ok(())
}

/// `None` if they differ only in how often they list a move.
#[cold]
fn difference<G: Rules>(game: &G, pair: [G::Position; 2]) -> Option<String> {
    let endings = pair.map(|position| game.ending_of(position));
    if endings[0] != endings[1] {
        let [first, second] = endings.map(describe_ending::<G>);
        return Some(format!("the first {first} and the second {second}"));
    }
    let result = |step: &Step<_>| (game.key_of(step.next), step.points, step.again);
    let only_from = |position, other| {
        let (mut others, mut stray) = (BTreeSet::new(), None);
        legal_steps(game, other, |_, step| _ = others.insert(result(&step)));
        legal_steps(game, position, |_, step| {
            stray = stray.or((!others.contains(&result(&step))).then_some(step))
        });
        let Step { next, points, again } = stray?;
        let gain = match (G::IS_SCORED, again) {
            (false, _) => String::new(),
            (true, false) => format!(" for {points} points"),
            (true, true) => format!(" for {points} points and another turn"),
        };
        Some(format!(
            "only {position:?} has a move{gain} to the key {}, that of {next:?}",
            game.key_of(next)
        ))
    };
    only_from(pair[1], pair[0]).or_else(|| only_from(pair[0], pair[1]))
}

fn describe_ending<G: Rules>(ending: Option<i64>) -> String {
    match ending {
        None => "has not ended".into(),
        Some(points) if G::IS_SCORED => format!("has ended with {points} points"),
        Some(..0) => "has ended in a loss".into(),
        Some(0) => "has ended in a draw".into(),
        Some(1..) => "has ended in a win".into(),
    }
}
