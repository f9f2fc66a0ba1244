//! An outcome and its distance as one number, which is greater where the side to move fares better.

use crate::{outcome::Outcome, table::value::Value};

/// Every distance is shorter than this, because no game may have as many positions.
pub(super) const HORIZON: i32 = 1 << 30;

/// `HORIZON - distance` for a win, the negative of that for a loss, and 0 for a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Score(pub(super) i32);

impl Score {
    pub(super) const DRAW: Self = Self(0);
    /// Not yet looked at by the solver.
    pub(super) const UNSEEN: Self = Self(i32::MIN);
    /// Looked at, but not yet known. It is below every real score.
    pub(super) const OPEN: Self = Self(i32::MIN + 1);

    /// The score where the game is over.
    #[inline(always)]
    pub(super) const fn of_final(outcome: Outcome) -> Self {
        Self((outcome as i32 - Outcome::Draw as i32) * HORIZON)
    }

    /// The score of a position whose best move leads to one with this score.
    #[inline(always)]
    pub(super) const fn one_ply_earlier(self) -> Self {
        Self((self.0 > 0) as i32 - (self.0 < 0) as i32 - self.0)
    }

    #[inline(always)]
    pub(super) const fn outcome(self) -> Outcome {
        match self.0 {
            ..0 => Outcome::Loss,
            0 => Outcome::Draw,
            1.. => Outcome::Win,
        }
    }

    #[inline(always)]
    pub(super) const fn distance(self) -> Option<u32> {
        if self.0 == 0 { None } else { Some((HORIZON - self.0.abs()) as u32) }
    }

    #[inline(always)]
    pub(super) const fn value(self) -> Value {
        (self.outcome(), self.distance())
    }
}
