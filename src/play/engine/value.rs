//! One scale for proofs and guesses.
//!
//! In a game of points it is the margin. In a [`Game`](crate::Game) a draw is 0, a win is [`WIN`]
//! less its distance, and a loss is the negative of that. Guesses lie between the wins and the losses.

use crate::{
    play::bounds::Bounds,
    rules::any::{Rules, Step},
};

pub(super) const WIN: i64 = 1 << 27;
/// A win at any distance.
pub(super) const WON: i64 = WIN / 2;

/// What is proved of a position or a move, and a guess within that.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) proved: Bounds,
    pub(super) guess: i64,
}

/// The values from `alpha` to `beta`, without those two. Of any other, a bound will do.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: i64,
    pub(super) beta: i64,
}

/// The greatest value that is no win yet.
pub(super) const fn highest_guess<G: Rules>() -> i64 {
    if G::IS_SCORED { i64::MAX - 1 } else { WON - 1 }
}

/// What is known of any position where the game has not ended.
pub(super) const fn unfinished<G: Rules>() -> Bounds {
    if G::IS_SCORED { Bounds::NONE } else { Bounds { low: -WIN, high: WIN - 1 } }
}

/// The outcome or the margin, without the distance.
pub(super) fn result<G: Rules>(value: i64) -> i64 {
    if G::IS_SCORED { value } else { value.signum() }
}

impl Value {
    /// Below every move.
    pub(super) const WORST: Self = Self::exactly(-i64::MAX);

    const fn exactly(value: i64) -> Self {
        Self { proved: Bounds::exactly(value), guess: value }
    }

    #[inline(always)]
    pub(super) fn of_ending<G: Rules>(ending: i64) -> Self {
        Self::exactly(if G::IS_SCORED { ending.max(-i64::MAX) } else { ending * WIN })
    }

    /// A move to a position that has not ended, judged by the estimates before and after it.
    ///
    /// The difference counts both sides even if the estimate counts only what the last mover has.
    /// A game of points estimates the margin itself.
    #[inline(always)]
    pub(super) fn of_estimates<G: Rules>(
        before: i32,
        step: &Step<G::Position>,
        after: i32,
    ) -> Self {
        let guess = match G::IS_SCORED {
            true => step.worth(after.into()),
            false => i64::from(before) - i64::from(after),
        };
        let Self { proved, .. } = Self { proved: unfinished::<G>(), guess: 0 }.through::<G>(step);
        Self { proved, guess: guess.min(highest_guess::<G>()).max(-highest_guess::<G>()) }
    }

    /// The same, with more that is `proved`.
    #[inline]
    pub(super) fn within(self, proved: Bounds) -> Self {
        let proved = self.proved.intersect(proved);
        Self { proved, guess: self.guess.min(proved.high).max(proved.low) }
    }

    /// The value of a choice between two moves.
    #[inline(always)]
    pub(super) fn or(self, other: Self) -> Self {
        let (a, b) = (self.proved, other.proved);
        let proved = Bounds { low: a.low.max(b.low), high: a.high.max(b.high) };
        Self { proved, guess: self.guess.max(other.guess) }
    }

    /// What `step` is worth, if this is the value of the position after it.
    #[inline(always)]
    pub(super) fn through<G: Rules>(self, step: &Step<G::Position>) -> Self {
        if G::IS_SCORED {
            let guess = step.worth(self.guess).max(-i64::MAX);
            return Self { proved: self.proved.through(step), guess };
        }
        let earlier = |value: i64| end_in_sight(value) - value;
        let proved = Bounds { low: earlier(self.proved.high), high: earlier(self.proved.low) };
        Self { proved, guess: earlier(self.guess) }
    }

    /// Whether the outcome or the margin is proved.
    pub(super) fn is_decided<G: Rules>(&self) -> bool {
        result::<G>(self.proved.low) == result::<G>(self.proved.high)
    }
}

impl Window {
    /// Asks only whether a value is above `alpha`.
    #[inline(always)]
    pub(super) const fn above(alpha: i64) -> Self {
        Self { alpha, beta: alpha.saturating_add(1) }
    }

    /// The window for the position after `step`.
    #[inline(always)]
    pub(super) fn after<G: Rules>(self, step: &Step<G::Position>) -> Self {
        let later = |value: i64| match G::IS_SCORED {
            true => step.needed_for(value),
            false => -end_in_sight(value) - value,
        };
        let (alpha, beta) = (later(self.alpha), later(self.beta));
        if G::IS_SCORED && step.again {
            Self { alpha, beta }
        } else {
            Self { alpha: beta, beta: alpha }
        }
    }

    /// The value, if `bounds` leave nothing to search for.
    #[inline(always)]
    pub(super) fn answer(self, bounds: Bounds) -> Option<i64> {
        match bounds {
            Bounds { low, high } if low >= self.beta || low >= high => Some(low),
            Bounds { high, .. } => (high <= self.alpha).then_some(high),
        }
    }
}

/// 1 for a win with a distance, -1 for such a loss, and otherwise 0.
#[inline(always)]
fn end_in_sight(value: i64) -> i64 {
    i64::from(value > WON) - i64::from(value < -WON)
}
