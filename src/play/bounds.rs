//! What a search has proved of a position's value.

use crate::{Step, rules::any::Number};

/// The least and the most that a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds<N = i64> {
    pub(crate) low: N,
    pub(crate) high: N,
}

impl<N: Number> Bounds<N> {
    /// Nothing is proved: `LEAST` and `MOST` stand for a missing bound.
    pub(crate) const NONE: Self = Self { low: N::LEAST, high: N::MOST };

    pub(crate) const fn exactly(value: N) -> Self {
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
        // Adding points must not turn a missing bound into a real one.
        let add = |bound: N, none: N| match bound == none {
            true => none,
            false => N::nearest(step.points.saturating_add(bound.into())),
        };
        Self { low: add(low, N::LEAST), high: add(high, N::MOST) }
    }
}
