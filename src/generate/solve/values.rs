//! What each position is worth to the side to move.
//!
//! In a game of points that is the margin. Otherwise it is 0 for a draw, the distance plus one for a win,
//! and the negative of that for a loss. So a finished game's value is its ending.

use core::sync::atomic::{AtomicI16, AtomicI64, Ordering::Relaxed};
use std::vec::Vec;

use super::leaves::{FIRST_LEAF, value_of};
use super::moves::{AGAIN, List};
use crate::generate::{Error, memory::Memory};
use crate::{Outcome, table::value::Value};

/// Not yet known. No margin is this, since the opponent's must fit too.
const OPEN: i64 = i64::MIN;
/// Every distance is shorter than this, because no game may have as many positions.
const HORIZON: i64 = 1 << 30;

/// The outcome and the distance that a `value` stands for, in a game without points.
#[inline(always)]
pub(crate) fn outcome_of(value: i64) -> Value {
    // Indexed, because a branch on the outcome can't be predicted.
    let outcome =
        [Outcome::Loss, Outcome::Draw, Outcome::Win][(value >= 0) as usize + (value > 0) as usize];
    (outcome, if value == 0 { None } else { Some(value.unsigned_abs() as u32 - 1) })
}

/// Two bytes a position, unless some value needs eight. One of the lists is empty.
///
/// A position is *open* until it is *settled* with a value, which then never changes. Threads set values side by
/// side. A position has only one true value, so it doesn't matter who sets it.
pub(crate) struct Values {
    narrow: Vec<AtomicI16>,
    wide: Vec<AtomicI64>,
    pub(crate) is_scored: bool,
    /// Whether rating has met a cycle. Never in a game of points.
    pub(crate) has_cycles: bool,
}

/// What a position's moves show so far.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    /// The worth of the best move to a settled position, or `i128::MIN` if there is none. That is a margin.
    /// Without points, it is 0 for a draw and otherwise [`HORIZON`] less the distance, negated for a loss.
    best: i128,
    /// The moves to open positions.
    pub(super) open: u32,
}

impl Tally {
    /// The value that the best move gives, if any move counts.
    #[inline(always)]
    pub(super) fn value(self, is_scored: bool) -> Option<i128> {
        match self.best {
            i128::MIN => None,
            best if is_scored => Some(best),
            best => {
                let sign = (best > 0) as i128 - (best < 0) as i128;
                Some(sign * (HORIZON as i128 + 1) - best)
            }
        }
    }
}

impl Values {
    pub(super) fn new(len: usize, is_scored: bool, memory: &Memory) -> Result<Self, Error> {
        let narrow = memory.filled(len, || AtomicI16::new(i16::MIN))?;
        Ok(Self { narrow, wide: Vec::new(), is_scored, has_cycles: false })
    }

    /// The value of a position or a leaf.
    #[inline(always)]
    pub(crate) fn get(&self, number: usize) -> i64 {
        // It reads a value in any case, because a branch on a leaf can't be predicted.
        let is_leaf = number >= FIRST_LEAF as usize;
        let at = if is_leaf { 0 } else { number };
        let stored = if at < self.narrow.len() {
            let narrow = self.narrow.as_slice()[at].load(Relaxed);
            if narrow == i16::MIN { OPEN } else { narrow as i64 }
        } else {
            self.wide.as_slice()[at].load(Relaxed)
        };
        if is_leaf { value_of(number) } else { stored }
    }

    /// The outcome and the distance, in a game without points.
    #[inline(always)]
    pub(crate) fn outcome(&self, number: usize) -> Value {
        outcome_of(self.get(number))
    }

    /// The margin, or 1 for a win, 0 for a draw and -1 for a loss.
    pub(crate) fn result(&self, number: usize) -> i64 {
        if self.is_scored { self.get(number) } else { self.get(number).signum() }
    }

    #[inline(always)]
    pub(super) fn is_open(&self, number: u32) -> bool {
        self.get(number as usize) == OPEN
    }

    /// Says whether the value fits.
    #[inline(always)]
    #[must_use]
    pub(crate) fn set(&self, number: u32, value: i128) -> bool {
        let most = if self.is_wide() { i64::MAX as i128 } else { i16::MAX as i128 };
        if value < -most || value > most {
            return false;
        } else if self.is_wide() {
            self.wide.as_slice()[number as usize].store(value as i64, Relaxed);
        } else {
            self.narrow.as_slice()[number as usize].store(value as i16, Relaxed);
        }
        true
    }

    #[inline(always)]
    pub(super) fn is_wide(&self) -> bool {
        self.narrow.is_empty()
    }

    pub(super) fn widen(&mut self, memory: &Memory) -> Result<(), Error> {
        let mut wide = Vec::new();
        memory.grow(&mut wide, self.narrow.len())?;
        wide.extend((0..self.narrow.len()).map(|number| AtomicI64::new(self.get(number))));
        self.wide = wide;
        memory.free(&mut self.narrow);
        Ok(())
    }

    /// One step of negamax over a position's moves. It has no branch on a value, so that the cache misses overlap.
    #[inline(always)]
    pub(super) fn tally(&self, List { targets, points }: List<'_>) -> Tally {
        let mut tally = Tally { best: i128::MIN, open: 0 };
        // Without points 64 bits are enough, and quicker.
        let mut best = i64::MIN;
        let mut at = 0;
        while at < targets.len() {
            let value = self.get((targets[at] & !AGAIN) as usize);
            tally.open += (value == OPEN) as u32;
            if self.is_scored {
                let later = if targets[at] & AGAIN == 0 { -(value as i128) } else { value as i128 };
                tally.best = tally.best.max(points[at] as i128 + later);
            } else {
                let worth = if value == OPEN {
                    OPEN
                } else {
                    value + ((value < 0) as i64 - (value > 0) as i64) * HORIZON
                };
                best = if worth > best { worth } else { best };
            }
            at += 1;
        }
        if best == i64::MIN { tally } else { Tally { best: best as i128, ..tally } }
    }
}
