//! The result of perfect play.

use core::fmt;

/// The result of perfect play, for the side to move. Better outcomes compare greater.
///
/// ```
/// use wintable::Outcome;
///
/// assert!(Outcome::Win > Outcome::Draw);
/// assert_eq!(Outcome::Win.flip(), Outcome::Loss);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The opponent can force a win.
    Loss,
    /// Neither side can force a win. Endless play counts as a draw.
    Draw,
    /// The side to move can force a win.
    Win,
}

impl Outcome {
    /// The same result, for the other side.
    #[inline]
    #[must_use]
    pub const fn flip(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}
