//! How an outcome and its distance become a number.
//!
//! A win or a loss has a *rank*, which is odd for a win. The rest of the rank is the distance.

use crate::outcome::Outcome;

/// What a table holds for one key: the outcome, and the distance if it has one.
pub(crate) type Value = (Outcome, Option<u32>);

/// How ranks carry distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Distances {
    /// They don't: the rank is 0 or 1.
    Absent = 0,
    /// The rank is the distance. This saves a bit wherever the winner makes the last move.
    Alternating = 1,
    /// The distance stands above the rank's lowest bit.
    Explicit = 2,
}

impl Distances {
    /// The distance in `rank`.
    #[inline]
    pub(crate) const fn decode(self, rank: u32) -> Option<u32> {
        match self {
            Self::Absent => None,
            Self::Alternating => Some(rank),
            Self::Explicit => Some(rank / 2),
        }
    }
}

/// The codes of an exact table: 0 for a draw if it has any, and then the ranks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Codes {
    pub(crate) distances: Distances,
    pub(crate) has_draws: bool,
}

impl Codes {
    #[inline]
    pub(crate) const fn outcome(self, code: u32) -> Outcome {
        let (rank, is_draw) = code.overflowing_sub(self.has_draws as u32);
        // Indexed, because a branch on the outcome can't be predicted.
        [Outcome::Loss, Outcome::Win, Outcome::Draw, Outcome::Draw]
            [(rank % 2) as usize + 2 * is_draw as usize]
    }

    #[inline]
    pub(crate) const fn distance(self, code: u32) -> Option<u32> {
        match code.checked_sub(self.has_draws as u32) {
            Some(rank) => self.distances.decode(rank),
            None => None,
        }
    }
}
