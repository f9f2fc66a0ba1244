//! How an outcome and its distance become a code.

use crate::Outcome;

/// What is known of a position: the outcome, and the distance if it has one.
pub(crate) type Value = (Outcome, Option<u32>);

/// How the code of a win, which is odd, or of a loss, which is even, carries its distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Distances {
    /// It doesn't: the code is 0 or 1.
    Absent = 0,
    /// The code is the distance. This saves a bit wherever the winner makes the last move.
    Alternating = 1,
    /// The distance stands above the lowest bit.
    Explicit = 2,
}

impl Distances {
    pub(crate) const fn from_byte(byte: u8) -> Option<Self> {
        match byte {
            0 => Some(Self::Absent),
            1 => Some(Self::Alternating),
            2 => Some(Self::Explicit),
            _ => None,
        }
    }

    pub(crate) const fn are_present(self) -> bool {
        !matches!(self, Self::Absent)
    }

    /// The distance in the code of a win or a loss.
    #[inline]
    pub(crate) const fn decode(self, code: u32) -> Option<u32> {
        match self {
            Self::Absent => None,
            Self::Alternating => Some(code),
            Self::Explicit => Some(code / 2),
        }
    }
}
