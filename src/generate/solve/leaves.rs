//! The *leaves*: positions that an earlier stage's tables answer. They are not stored: a move to one carries
//! its value in place of a position's number.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::Step;
use crate::play::{oracle::sealed::Private, tables::Entry, tables::Tables};
use crate::rules::any::{Rules, is_stuck};

/// Above the number of every position.
pub(super) const FIRST_LEAF: u32 = 1 << 30;
/// A longer distance is not carried over, since this stage could add too much to it.
const MAX_DISTANCE: u32 = 1 << 26;
/// What stands for a drawn leaf. Wins lie above it and losses below.
const DRAWN: i64 = (FIRST_LEAF + FIRST_LEAF / 2) as i64;

/// What stands for a leaf with this [value](super::values).
#[inline(always)]
pub(super) fn leaf(value: i64) -> u32 {
    (DRAWN + value) as u32
}

#[inline(always)]
pub(super) fn value_of(leaf: usize) -> i64 {
    leaf as i64 - DRAWN
}

/// The result that the rules give where the game has ended or there is no move.
#[inline(always)]
pub(super) fn final_result<G: Rules>(game: &G, position: G::Position) -> Option<i64> {
    game.ending_of(position).or_else(|| is_stuck(game, position).then_some(G::STUCK))
}

pub(crate) struct Leaves<T> {
    tables: T,
    /// Whether a leaf of a game without points has been given a value with its true distance.
    some_have_distances: AtomicBool,
    /// Whether one has been given a value without.
    some_lack_distances: AtomicBool,
}

impl<T> Leaves<T> {
    pub(crate) fn new(tables: T) -> Self {
        Self { tables, some_have_distances: false.into(), some_lack_distances: false.into() }
    }

    /// Whether every table that was used has distances. `None` if none was used.
    pub(crate) fn have_distances(&self) -> Option<bool> {
        if self.some_lack_distances.load(Relaxed) {
            Some(false)
        } else {
            self.some_have_distances.load(Relaxed).then_some(true)
        }
    }

    #[inline(always)]
    pub(super) fn entry<G: Rules>(&self, game: &G, position: G::Position) -> Option<Entry>
    where
        T: Tables<G>,
    {
        self.tables.consult(game, position, Private)
    }

    /// A move to a leaf that is worth the same as `step`, if a table answers where that leads.
    #[inline(always)]
    pub(super) fn end<G: Rules>(&self, game: &G, step: &Step<G::Position>) -> Option<Step<u32>>
    where
        T: Tables<G>,
    {
        if !G::IS_SCORED {
            return Some(step.with_next(leaf(self.value(game, step.next)?)));
        }
        // The margin is added to the move's points. If that sum is too large, the leaf gets the value
        // -1, which is worth one more point to the mover, so that rating reports the overflow.
        let margin = self.entry(game, step.next)?.result;
        let later = if step.again { margin } else { -margin };
        let overflows = later > 0 && step.points.checked_add(later).is_none();
        Some(Step { next: leaf(-i64::from(overflows)), points: step.worth(margin), again: false })
    }

    /// The [value](super::values) of `position` if it is a leaf, in a game without points.
    #[inline(always)]
    pub(super) fn value<G: Rules>(&self, game: &G, position: G::Position) -> Option<i64>
    where
        T: Tables<G>,
    {
        let entry = self.entry(game, position)?;
        // Only an exact table is sure to hold finished positions.
        let ending = if entry.is_exact { None } else { final_result(game, position) };
        let result = ending.unwrap_or(entry.result);
        let plies = if ending.is_some() { 0 } else { entry.distance.unwrap_or(0) };
        let flag = match entry.has_distances && plies <= MAX_DISTANCE {
            true => &self.some_have_distances,
            false => &self.some_lack_distances,
        };
        // Written only once, or the threads would fight over the cache line.
        if !flag.load(Relaxed) {
            flag.store(true, Relaxed);
        }
        Some(result * i64::from(plies.min(MAX_DISTANCE) + 1))
    }
}
