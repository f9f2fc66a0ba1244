//! What a search has proved of a position's value.

use crate::rules::any::Step;

/// The least and the most that a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Bounds {
    /// These two stand for no bound at all.
    pub(crate) const NONE: Self = Self { low: -i64::MAX, high: i64::MAX };

    pub(crate) const fn exactly(value: i64) -> Self {
        Self { low: value, high: value }
    }

    #[inline(always)]
    pub(crate) fn intersect(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The bounds on what `step` is worth, if these are for the position after it.
    #[inline(always)]
    pub(crate) fn through<P>(self, step: &Step<P>) -> Self {
        let Self { low, high } =
            if step.again { self } else { Self { low: -self.high, high: -self.low } };
        // No bound must stay no bound, whatever the points.
        let add = |bound: i64, none: i64| match bound == none {
            true => none,
            false => bound.saturating_add(step.points).max(-i64::MAX),
        };
        Self { low: add(low, Self::NONE.low), high: add(high, Self::NONE.high) }
    }
}
