//! What the tables say of a board, once its count towards the fifty-move rule is heeded.

use core::fmt;

use wintable::Outcome;

/// The result for the side to move, with best play under the fifty-move rule. Better ones compare greater.
///
/// The tables know each position at a count of 0. At a later count they can't always tell whether a win comes
/// in time, and then they say so. It displays as `win`, `win or draw` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The opponent can force a win.
    Loss,
    /// It would be a loss at a count of 0, but the rule may save it.
    LossOrDraw,
    /// Neither side can force a win.
    Draw,
    /// It would be a win at a count of 0, but the rule may take it.
    WinOrDraw,
    /// The side to move can force a win.
    Win,
}

impl Verdict {
    /// The outcome, if it is sure.
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Loss => Some(Outcome::Loss),
            Self::Draw => Some(Outcome::Draw),
            Self::Win => Some(Outcome::Win),
            Self::LossOrDraw | Self::WinOrDraw => None,
        }
    }

    /// The same result, for the other side.
    #[must_use]
    pub const fn flip(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::LossOrDraw => Self::WinOrDraw,
            Self::Draw => Self::Draw,
            Self::WinOrDraw => Self::LossOrDraw,
            Self::Win => Self::Loss,
        }
    }

    /// The words that it displays as.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::LossOrDraw => "loss or draw",
            Self::Draw => "draw",
            Self::WinOrDraw => "win or draw",
            Self::Win => "win",
        }
    }
}

impl From<Outcome> for Verdict {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Loss => Self::Loss,
            Outcome::Draw => Self::Draw,
            Outcome::Win => Self::Win,
        }
    }
}

/// Only a sure verdict equals an outcome.
impl PartialEq<Outcome> for Verdict {
    fn eq(&self, outcome: &Outcome) -> bool {
        self.outcome() == Some(*outcome)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
