//! Checks that positions which share a key play alike: that sharing a key is a bisimulation.
//!
//! One move deep is not enough: a twin can match its original and still lead to positions that
//! don't. So a second explorer visits every *twin*, a position whose key already belonged to an *original*,
//! and has the two compared.

use core::hash::Hash;
use std::{collections::BTreeSet, format, string::String, vec::Vec};

use super::listing::{Batch, Lister, Visit};
use super::set::{BATCH, Wanted, hash_of};
use super::{budget::Budget, explorer::Explorer, explorer::Task};
use crate::generate::{Error, Stage, progress::Report};
use crate::rules::any::{Rules, legal_steps};
use crate::{Step, store::hash::remix};

/// What must be the same for positions that share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Nothing,
    Key,
    KeyAndEstimate,
}

/// Checks the twins of the `originals`, whose exploring had the result `found`. Each twin is also
/// given to `check_leaves`.
pub(super) fn check_twins<G: Rules<Position: Send + Sync> + Sync>(
    game: &G,
    check: Check,
    originals: &mut Explorer<'_, G::Position>,
    found: Result<(), Error>,
    check_leaves: &(dyn Fn(G::Position) -> Result<(), Error> + Sync),
    report: Report<'_>,
) -> Result<(), Error> {
    let Task::FindOriginals { twins, .. } = &mut originals.task else { return found };
    let Some(twins) = twins.take() else { return found };
    let lent = core::mem::take(&mut originals.held);
    let keys = originals.found.len();
    let list: Lister<'_, _> = &|twins, batch, visit| {
        let (firsts, sums) = list_twins(originals, twins, batch, visit)?;
        (0..twins.len()).try_for_each(|at| {
            compare(game, [firsts[at], twins[at]], sums[at], check)?;
            check_leaves(twins[at])
        })
    };
    let mut explorer = Explorer {
        list,
        task: Task::VisitTwins { originals: keys, lent },
        found: twins,
        held: Vec::new(),
        done: 0,
        ..*originals
    };
    let checked = found.and_then(|()| {
        explorer.run(Stage::Checking, report).map_err(|error| error.after(keys, true))
    });
    // A wrong key can be why a game is too large, and is the more useful error. So the twins that were
    // seen are checked all the same, and some that lie behind them.
    if let Err(Error::TooManyPositions { limit, .. }) = checked {
        let positions = keys + explorer.found.len() + 2 * limit.min(1 << 24);
        explorer.budget =
            Budget { positions, moves: explorer.moves.saturating_add(explorer.budget.moves) };
        match explorer.run(Stage::Checking, report) {
            Ok(()) | Err(Error::TooManyPositions { .. } | Error::TooManyMoves { .. }) => {}
            Err(Error::OutOfMemory { .. }) => {}
            wrong_or_cancelled => return wrong_or_cancelled,
        }
    }
    explorer.found.free(explorer.means.memory);
    if let Task::VisitTwins { lent, .. } = explorer.task {
        originals.held = lent;
    }
    checked
}

/// Visits the moves of the `twins`, and leaves only other twins in each batch to be looked up. For each twin it
/// gives its original, and two sums of hashes: of the original's moves, and of its own.
fn list_twins<P: Copy + Eq + Hash>(
    originals: &Explorer<'_, P>,
    twins: &[P],
    batch: &mut Batch<P>,
    visit: Visit<'_, P>,
) -> Result<(Vec<P>, [[u64; 2]; BATCH]), Error> {
    let Explorer { list, found, budget, .. } = originals;
    let key = originals.task.key();
    let original = |one: &mut Wanted<P>| Some(found[found.go_on(one, key, |_| false)?]);
    let mut sums = [[0; 2]; BATCH];
    let mut wanted = Wanted::all(twins, key);
    found.prepare(&mut wanted);
    let firsts = Vec::from_iter(wanted.iter_mut().map(|twin| original(twin).unwrap_or(twin.entry)));
    list(twins, batch, &mut |batch| {
        add_hashes(batch, &mut sums, 1);
        found.prepare(&mut batch.wanted);
        // Only twins are kept. A key that is unknown means that the key is wrong, which the sums show,
        // or that a table answered the original's successor.
        batch.wanted.retain_mut(|next| original(next).is_some_and(|first| first != next.entry));
        batch.wanted.iter_mut().for_each(|twin| twin.hash = hash_of(&twin.entry));
        visit(batch)
    })?;
    // An original may not have been listed yet, so its moves may be endless. `count` is about how many
    // the `last` one has had so far.
    let mut last = None;
    let mut count = 0;
    list(&firsts, batch, &mut |batch| {
        add_hashes(batch, &mut sums, 0);
        let from = batch.edges.last().map(|edge| edge.from);
        count = if from == last { count + batch.edges.len() } else { 0 };
        last = from;
        budget.check(0, 0, count)
    })?;
    Ok((firsts, sums))
}

/// Adds a hash of each move to the sum for its position, which doesn't depend on the moves' order.
fn add_hashes<P>(batch: &Batch<P>, sums: &mut [[u64; 2]], side: usize) {
    let mut hashes = [0; BATCH];
    batch.wanted.iter().for_each(|wanted| hashes[wanted.edge as usize] = wanted.hash);
    for (edge, hash) in batch.edges.iter().zip(hashes) {
        let sum = &mut sums[edge.from as usize][side];
        *sum = sum.wrapping_add(remix(hash ^ edge.points as u64, 1 + edge.target as u64));
    }
}

/// Checks that an original and its twin play alike. Their moves are compared one by one only if the `sums` of
/// their hashes differ.
fn compare<G: Rules>(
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
        let (key, positions) = names();
        let estimates = pair.map(|at| game.estimate_of(at));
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
        let mut others = BTreeSet::new();
        let mut stray = None;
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
