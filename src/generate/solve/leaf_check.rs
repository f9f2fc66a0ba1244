//! Checks the tables of earlier stages where this stage rests on them.
//!
//! A leaf's value must follow from the values one move on, as the minimax rule says. That shows a table
//! that doesn't hold the leaf, or holds another position under its key. A table of rules that differ only
//! in how the game ends agrees with itself everywhere else, so from a sample of the leaves the check also
//! follows best play towards the end.

use core::cmp::Ordering;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::collections::{BTreeMap, HashSet};
use std::{format, string::String, sync::Mutex, vec::Vec};

use super::key_check::Check;
use super::leaves::{Leaves, final_result};
use super::{positions::Positions, set::BATCH, set::hash_of, values::Values};
use crate::generate::memory::{Means, Memory};
use crate::generate::threads::{self, lock};
use crate::generate::{Error, Progress, Stage, progress::Report};
use crate::play::tables::Tables;
use crate::rules::any::{Rules, legal_steps};

/// The leaves in the sample. With a trusted key, no others are checked.
const SAMPLE: usize = 256;
/// The moves that are looked at along all lines of best play together.
const MOVES_ON_LINES: usize = 1 << 18;
/// The leaves that have passed are kept in this many sets, so that threads seldom wait for each other.
const SHARDS: usize = 64;
/// The positions whose leaves are checked between two reports of progress.
const ROUND: usize = 1 << 18;

/// Checks the leaves of a stage that has been rated.
pub(super) fn check_stage<G: Rules<Position: Send + Sync> + Sync, T: Tables<G> + Sync>(
    positions: &Positions<G, T>,
    values: &Values,
    check: Check,
    means: Means<'_>,
    report: Report<'_>,
) -> Result<(), Error> {
    let Positions { game, leaves, set } = positions;
    let has_distances = !G::IS_SCORED && leaves.have_distances() != Some(false);
    let solved_here = |position| {
        // The key alone won't do, since stages that `table_for` tells apart may share keys.
        let number = positions.find(position).filter(|&number| set[number] == position)?;
        let plies = if has_distances { values.outcome(number).1 } else { None };
        Some(Known { result: values.result(number), plies })
    };
    let checker = LeafCheck::new(game, leaves, &solved_here, means.memory);
    let sample = Sample::new();
    for round in threads::pieces(0..set.len(), ROUND) {
        if round.start > 0 {
            report(Progress::new(Stage::Rating, set.len(), Some(set.len())))?;
        }
        threads::try_map(means.threads, threads::pieces(round, 4 * BATCH), |numbers| {
            for number in numbers {
                legal_steps(game, set[number], |_, step| {
                    let hash = hash_of(&step.next);
                    if sample.has_room_for(hash) && leaves.entry(game, step.next).is_some() {
                        sample.add(hash, number, step.next);
                    }
                });
                if check != Check::Nothing {
                    checker.check_leaves_of(set[number])?;
                }
            }
            Ok::<_, Error>(())
        })?;
    }

    let sample = sample.leaves();
    for &leaf in &sample {
        checker.check(leaf, &mut 0)?;
    }
    let mut moves = 0;
    sample.into_iter().try_for_each(|leaf| checker.check_line(leaf, &mut moves))
}

/// What a position is worth to the side to move.
#[derive(Clone, Copy)]
pub(super) struct Known {
    /// The margin, or 1 for a win, 0 for a draw and -1 for a loss.
    result: i64,
    /// The distance of a win or a loss, if that is known.
    plies: Option<u32>,
}

impl Known {
    fn finished<G: Rules>(result: i64) -> Self {
        Self { result, plies: (!G::IS_SCORED && result != 0).then_some(0) }
    }

    /// `Greater` if this is better for the side to move. Distances count only if both are known.
    fn compare(self, other: Self) -> Ordering {
        self.result.cmp(&other.result).then(match (self.plies, other.plies) {
            (Some(own), Some(other)) if self.result > 0 => other.cmp(&own),
            (Some(own), Some(other)) => own.cmp(&other),
            _ => Ordering::Equal,
        })
    }

    fn describe<G: Rules>(self) -> String {
        if G::IS_SCORED {
            return format!("the margin {}", self.result);
        }
        let outcome = ["Loss", "Draw", "Win"][(self.result + 1) as usize];
        self.plies.map_or(outcome.into(), |plies| format!("{outcome} in {plies}"))
    }
}

pub(super) struct LeafCheck<'a, G: Rules, T> {
    game: &'a G,
    leaves: &'a Leaves<T>,
    /// The value of a position that no table answers, if this stage has found it.
    solved_here: &'a (dyn Fn(G::Position) -> Option<Known> + Sync),
    /// Some of the leaves that have passed, since many moves lead to each. Only a leaf that would pass
    /// again is skipped, so the first error doesn't depend on threads or memory.
    passed: [Mutex<HashSet<G::Position>>; SHARDS],
    /// The most leaves in one of those sets. A full one is emptied.
    room: usize,
}

impl<'a, G: Rules, T: Tables<G>> LeafCheck<'a, G, T> {
    pub(super) fn new(
        game: &'a G,
        leaves: &'a Leaves<T>,
        solved_here: &'a (dyn Fn(G::Position) -> Option<Known> + Sync),
        memory: &Memory,
    ) -> Self {
        // A set that is growing takes up to four times the room of its entries.
        let entry_bytes = 4 * (size_of::<G::Position>() + 1);
        let room = memory.scratch() / 4 / SHARDS / entry_bytes;
        Self { game, leaves, solved_here, passed: core::array::from_fn(|_| Mutex::default()), room }
    }

    /// Checks each leaf that a move from `position` leads to.
    pub(super) fn check_leaves_of(&self, position: G::Position) -> Result<(), Error> {
        let mut checked = Ok(());
        legal_steps(self.game, position, |_, step| {
            if checked.is_ok() && self.leaves.entry(self.game, step.next).is_some() {
                checked = self.check_once(step.next);
            }
        });
        checked
    }

    fn check_once(&self, leaf: G::Position) -> Result<(), Error> {
        let shard = &self.passed[hash_of(&leaf) as usize % SHARDS];
        if lock(shard).contains(&leaf) {
            return Ok(());
        }
        self.check(leaf, &mut 0)?;
        let mut passed = lock(shard);
        if passed.len() >= self.room {
            passed.clear();
        }
        if self.room > 0 && passed.try_reserve(1).is_ok() {
            passed.insert(leaf);
        }
        Ok(())
    }

    /// Checks each position of best play from `leaf`, until that ends, leaves the tables or repeats.
    /// `moves` counts those that all lines have looked at.
    fn check_line(&self, leaf: G::Position, moves: &mut usize) -> Result<(), Error> {
        // Brent's cycle detection: a line that circles comes back to where it was at a power of two.
        let mut checkpoint = leaf;
        let mut position = leaf;
        let mut plies = 0usize;
        while *moves < MOVES_ON_LINES {
            match self.check(position, moves)? {
                Some(next) if next != checkpoint => position = next,
                _ => break,
            }
            plies += 1;
            if plies.is_power_of_two() {
                checkpoint = position;
            }
        }
        Ok(())
    }

    /// Checks what the tables say of `position`, if anything. Gives where its best move leads, and adds
    /// the number of its moves to `moves`.
    fn check(
        &self,
        position: G::Position,
        moves: &mut usize,
    ) -> Result<Option<G::Position>, Error> {
        let Some(stated) = self.stated(position) else { return Ok(None) };
        let mut best: Option<(Known, G::Position)> = None;
        let mut knows_every_move = true;
        let mut knows_every_distance = true;
        legal_steps(self.game, position, |_, step| {
            *moves += 1;
            let Some(next) = self.known(step.next) else {
                knows_every_move = false;
                return;
            };
            knows_every_distance &= next.result == 0 || next.plies.is_some();
            let plies = next.plies.map(|plies| plies.saturating_add(1));
            let worth = Known { result: step.worth(next.result), plies };
            if best.is_none_or(|(best, _)| worth.compare(best).is_gt()) {
                best = Some((worth, step.next));
            }
        });
        let derived = match best {
            Some((worth, _)) if knows_every_distance => worth,
            Some((worth, _)) => Known { plies: None, ..worth },
            None if knows_every_move => {
                Known::finished::<G>(self.game.ending_of(position).unwrap_or(G::STUCK))
            }
            None => return Ok(None),
        };
        // A move whose value is unknown, as where a still earlier table was not given, may be the best.
        let order = derived.compare(stated);
        if order.is_eq() || (order.is_lt() && !knows_every_move) {
            return Ok(best.map(|(_, next)| next));
        }
        let bound = if knows_every_move { "" } else { "at least " };
        Err(Error::WrongStage {
            position: format!("{position:?}"),
            stated: stated.describe::<G>(),
            derived: format!("{bound}{}", derived.describe::<G>()),
        })
    }

    /// The value that the solver takes from the tables.
    fn stated(&self, position: G::Position) -> Option<Known> {
        let entry = self.leaves.entry(self.game, position)?;
        let ending = if entry.is_exact { None } else { final_result(self.game, position) };
        let in_table = Known { result: entry.result, plies: entry.distance };
        Some(ending.map_or(in_table, Known::finished::<G>))
    }

    /// The value by the rules, the tables or this stage, whichever is the first to give one.
    fn known(&self, position: G::Position) -> Option<Known> {
        let ending = self.game.ending_of(position).map(Known::finished::<G>);
        ending.or_else(|| self.stated(position)).or_else(|| (self.solved_here)(position))
    }
}

/// A bottom-k sample: the leaves with the least hashes, which don't depend on the order of adding.
struct Sample<P> {
    /// At most [`SAMPLE`] leaves by their hashes, each with the least number of a position that leads to it.
    least: Mutex<BTreeMap<u64, (usize, P)>>,
    /// No greater hash can enter. It only falls.
    bound: AtomicU64,
}

impl<P: Copy> Sample<P> {
    fn new() -> Self {
        Self { least: Mutex::default(), bound: AtomicU64::new(u64::MAX) }
    }

    fn has_room_for(&self, hash: u64) -> bool {
        hash <= self.bound.load(Relaxed)
    }

    fn add(&self, hash: u64, source: usize, leaf: P) {
        let mut least = lock(&self.least);
        if least.get(&hash).is_none_or(|&(earlier, _)| source < earlier) {
            least.insert(hash, (source, leaf));
        }
        if least.len() > SAMPLE {
            if let Some((greatest, _)) = least.pop_last() {
                self.bound.fetch_min(greatest, Relaxed);
            }
        }
    }

    fn leaves(&self) -> Vec<P> {
        lock(&self.least).values().map(|&(_, leaf)| leaf).collect()
    }
}
