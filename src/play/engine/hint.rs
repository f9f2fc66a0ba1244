//! What the engine knows of one move.

use super::value::{IN_SIGHT, Value, WIN};
use crate::{Outcome, play::bounds::Bounds, rules::any::Number};

/// What an [`Engine`](crate::Engine) knows of a move, for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint<M> {
    /// The move.
    pub a_move: M,
    /// On the scale of [`Value`], as is `score`.
    proved: Bounds,
    score: i64,
    /// Whether that scale is the margin of a game of points.
    is_scored: bool,
}

impl<M> Hint<M> {
    pub(super) fn new<N: Number>(a_move: M, value: Value<N>) -> Self {
        let proved = Bounds { low: value.proved.low.into(), high: value.proved.high.into() };
        Self { a_move, proved, score: value.merit().into(), is_scored: N::IS_MARGIN }
    }

    /// The outcome of the move, if it is proved. Always `None` in a game of points.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        match (self.proved.low.signum(), self.proved.high.signum()) {
            _ if self.is_scored => None,
            (1, _) => Some(Outcome::Win),
            (0, 0) => Some(Outcome::Draw),
            (_, -1) => Some(Outcome::Loss),
            _ => None,
        }
    }

    /// The plies (single moves) to the end of a win or a loss, this one included, when the winner
    /// hurries and the loser stalls. `None` if that is not proved.
    #[must_use]
    pub fn distance(&self) -> Option<u32> {
        let value =
            self.exact().filter(|value| !self.is_scored && value.abs() > IN_SIGHT.into())?;
        Some((i64::from(WIN) - value.abs()) as u32)
    }

    /// In a game of points, the margin of the move with its own points, if it is proved.
    #[must_use]
    pub fn margin(&self) -> Option<i64> {
        self.exact().filter(|_| self.is_scored)
    }

    /// A number to rank the moves of one call by: the greater, the better.
    ///
    /// It is the margin if that is proved. A proved win is above every guess, a draw is 0, and a
    /// proved loss is below every guess. Otherwise it is a guess, in the units of the game's estimate.
    #[must_use]
    pub fn score(&self) -> i64 {
        self.score
    }

    fn exact(&self) -> Option<i64> {
        let Bounds { low, high } = self.proved;
        (low == high && low.abs() < i64::MAX).then_some(low)
    }
}
