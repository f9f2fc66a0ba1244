//! The positions that an earlier stage's tables answer. They are not stored: a move to one carries its
//! value in place of a position's number.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::rules::any::{Rules, is_stuck};
use crate::{Step, play::oracle::sealed::Private, play::tables::Tables};

/// Above the number of every position.
pub(super) const FIRST_LEAF: u32 = 1 << 30;
/// A longer distance is not carried over, since this stage could add too much to it.
const MAX_DISTANCE: u32 = 1 << 26;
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

pub(crate) struct Leaves<T> {
    tables: T,
    /// Whether a table without distances has answered, and whether one with them has.
    used: [AtomicBool; 2],
}

impl<T> Leaves<T> {
    pub(crate) fn new(tables: T) -> Self {
        Self { tables, used: Default::default() }
    }

    /// Whether every table that was used has distances. `None` if none was used.
    pub(crate) fn have_distances(&self) -> Option<bool> {
        let [without, with] = self.used.each_ref().map(|used| used.load(Relaxed));
        (without || with).then_some(!without)
    }

    /// A move to a leaf that is worth the same as `step`, if a table answers where that leads.
    #[inline(always)]
    pub(super) fn end<G: Rules>(&self, game: &G, step: &Step<G::Position>) -> Option<Step<u32>>
    where
        T: Tables<G>,
    {
        let entry = self.tables.consult(game, step.next, Private)?;
        if G::IS_SCORED {
            // The margin is added to the move's points. If that sum is too large, the leaf gets the value
            // -1, which is worth one more point to the mover, so that rating reports the overflow.
            let (points, later) =
                (step.worth(entry.result), entry.result * (2 * step.again as i64 - 1));
            let overflows = later > 0 && step.points.checked_add(later).is_none();
            return Some(Step { next: leaf(-i64::from(overflows)), points, again: false });
        }
        let ending =
            || game.ending_of(step.next).or_else(|| is_stuck(game, step.next).then_some(G::STUCK));
        let (result, plies) = match if entry.is_exact { None } else { ending() } {
            Some(ending) => (ending, 0),
            None => (entry.result, entry.distance.unwrap_or(0)),
        };
        // Written only once, or the threads would fight over the cache line.
        let used = &self.used[usize::from(entry.has_distances && plies <= MAX_DISTANCE)];
        if !used.load(Relaxed) {
            used.store(true, Relaxed);
        }
        Some(step.with_next(leaf(result * i64::from(plies.min(MAX_DISTANCE) + 1))))
    }
}
