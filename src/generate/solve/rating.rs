//! An outcome and its distance as one number, which is greater where the side to move fares better.

use crate::{rules::outcome::Outcome, table::value::Value};

/// Every distance is shorter than this, because no game may have as many positions.
pub(crate) const HORIZON: i32 = 1 << 30;

/// `HORIZON - distance` for a win, the negative of that for a loss, and 0 for a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rating(pub(crate) i32);

impl Rating {
    pub(crate) const DRAW: Self = Self(0);
    /// Not yet known. It is below every real rating.
    pub(crate) const OPEN: Self = Self(-HORIZON - 1);

    /// The rating where the game is over: 1 for a win, 0 for a draw and -1 for a loss.
    #[inline(always)]
    pub(crate) const fn of_ending(ending: i64) -> Self {
        Self(ending as i32 * HORIZON)
    }

    /// The rating of a position whose best move leads to one with this rating.
    #[inline(always)]
    pub(crate) const fn one_ply_earlier(self) -> Self {
        Self((self.0 > 0) as i32 - (self.0 < 0) as i32 - self.0)
    }

    #[inline(always)]
    pub(crate) const fn outcome(self) -> Outcome {
        // Indexed, because a branch on the outcome can't be predicted.
        [Outcome::Loss, Outcome::Draw, Outcome::Win][(self.0 >= 0) as usize + (self.0 > 0) as usize]
    }

    #[inline(always)]
    pub(crate) const fn distance(self) -> Option<u32> {
        if self.0 == 0 { None } else { Some((HORIZON - self.0.abs()) as u32) }
    }

    #[inline(always)]
    pub(crate) const fn value(self) -> Value {
        (self.outcome(), self.distance())
    }
}
