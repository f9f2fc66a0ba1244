//! One negamax scale for proofs and guesses, with mate-distance scores and interval arithmetic.
//!
//! In a game of points it is the margin. In a [`Game`](crate::Game) a draw is 0, a win is [`WIN`]
//! less its distance, and a loss is the negative of that. Between them lie three bands of guesses: for
//! games that a table calls lost, for undecided ones, and for those that a table calls won. So the
//! estimate can still lead to the end of a game whose outcome is known.
//!
//! | from | to | meaning |
//! |---|---|---|
//! | `-WON` | `WON` | a guess in an undecided game |
//! | `WON` | `IN_SIGHT` | a guess in a won game |
//! | `IN_SIGHT` | `WIN` | a win with its distance |
//!
//! Lost games mirror the won ones.

use crate::{Step, play::bounds::Bounds, play::tables::Entry, rules::any::Number};

/// A game that has ended in a win.
pub(super) const WIN: i32 = 1 << 27;
/// A win at any distance. It is also half the width of a band of guesses.
pub(super) const WON: i32 = WIN / 4;
/// Above this, a win has a known distance.
pub(super) const IN_SIGHT: i32 = 3 * WON;

/// What is proved of a position or a move, and a guess.
#[derive(Clone, Copy)]
pub(super) struct Value<N> {
    /// The true value lies within these, on any path to the position.
    pub(super) proved: Bounds<N>,
    /// It steers the search and ranks the moves, but no bound is ever derived from it.
    pub(super) guess: N,
}

/// An alpha-beta window. A search must find a value exactly if it is strictly between `alpha`
/// and `beta`. Otherwise a bound will do.
#[derive(Clone, Copy)]
pub(super) struct Window<N> {
    pub(super) alpha: N,
    pub(super) beta: N,
}

/// What is known of any position where the game has not ended.
pub(super) fn unfinished<N: Number>() -> Bounds<N> {
    if N::IS_MARGIN { Bounds::NONE } else { Bounds { low: (-WIN).into(), high: (WIN - 1).into() } }
}

/// The outcome or the margin, without the distance.
pub(super) fn result<N: Number>(value: N) -> N {
    if N::IS_MARGIN { value } else { value.min(1.into()).max((-1).into()) }
}

impl<N: Number> Bounds<N> {
    /// What a table proves.
    pub(super) fn of_entry(Entry { result, distance, .. }: Entry) -> Self {
        if N::IS_MARGIN || result == 0 {
            return Self::exactly(N::nearest(result));
        }
        let plies = distance.filter(|&plies| plies < (WIN - IN_SIGHT) as u32);
        let win = match plies {
            Some(plies) => Self::exactly((WIN - plies as i32).into()),
            None => Self { low: WON.into(), high: WIN.into() },
        };
        if result > 0 { win } else { Self { low: -win.high, high: -win.low } }
    }
}

impl<N: Number> Value<N> {
    /// Below every move.
    pub(super) const WORST: Self = Self::exactly(N::LEAST);

    const fn exactly(value: N) -> Self {
        Self { proved: Bounds::exactly(value), guess: value }
    }

    pub(super) fn of_ending(ending: i64) -> Self {
        Self::exactly(if N::IS_MARGIN { N::nearest(ending) } else { (ending as i32 * WIN).into() })
    }

    /// A move to a position that has not ended, judged by the estimates before and after it. The
    /// guess lies in the band round `bias`.
    ///
    /// The difference counts both sides even if the estimate counts only what the last mover has.
    /// A game of points estimates the margin itself.
    pub(super) fn of_estimates<P>(before: i32, step: &Step<P>, after: i32, bias: N) -> Self {
        let guess = match N::IS_MARGIN {
            true => N::nearest(step.worth(after.into())),
            false => bias + before.saturating_sub(after).clamp(1 - WON, WON - 1).into(),
        };
        Self { guess, ..Self { proved: unfinished(), guess }.through(step) }
    }

    /// The same, with more that is `proved`.
    pub(super) fn within(self, proved: Bounds<N>) -> Self {
        let proved = self.proved.intersect(proved);
        Self { proved, guess: self.guess.min(proved.high).max(proved.low) }
    }

    /// The value of a choice between two moves.
    pub(super) fn or(self, other: Self) -> Self {
        let proved = Bounds {
            low: self.proved.low.max(other.proved.low),
            high: self.proved.high.max(other.proved.high),
        };
        Self { proved, guess: self.guess.max(other.guess) }
    }

    /// What `step` is worth, if this is the value of the position after it.
    pub(super) fn through<P>(self, step: &Step<P>) -> Self {
        if N::IS_MARGIN {
            let guess = N::nearest(step.worth(self.guess.into()));
            return Self { proved: self.proved.through(step), guess };
        }
        let proved = Bounds { low: earlier(self.proved.high), high: earlier(self.proved.low) };
        Self { proved, guess: earlier(self.guess) }
    }

    /// Whether the outcome or the margin is proved.
    pub(super) fn is_decided(&self) -> bool {
        result(self.proved.low) == result(self.proved.high)
    }

    /// Whether a win is proved, in a game without points.
    pub(super) fn is_won(&self) -> bool {
        !N::IS_MARGIN && self.proved.low >= WON.into()
    }

    /// The middle of its band of guesses. It is 0 unless a win or a loss is proved without an end in sight.
    pub(super) fn bias(&self) -> N {
        let sign =
            i32::from(self.proved.low == WON.into()) - i32::from(self.proved.high == (-WON).into());
        if N::IS_MARGIN { N::ZERO } else { (2 * WON * sign).into() }
    }

    /// The same with another `guess`, which can't claim more than is proved.
    pub(super) fn guessing(self, guess: N) -> Self {
        let band = Window::band(self.bias());
        let one = N::from(1);
        Self { guess: guess.min(band.beta - one).max(band.alpha + one), ..self }.within(self.proved)
    }

    /// What moves are ranked by: the guess, kept below the upper bound unless the value is exact.
    /// So a proved value beats an equal one that is only possible.
    pub(super) fn merit(&self) -> N {
        let Bounds { low, high } = self.proved;
        if low < high { self.guess.min(high - 1.into()) } else { self.guess }
    }
}

impl<N: Number> Window<N> {
    /// A null window: it asks only whether a value is above `alpha`, which is below the most.
    pub(super) fn above(alpha: N) -> Self {
        Self { alpha, beta: alpha + 1.into() }
    }

    /// All the guesses round `bias`.
    pub(super) fn band(bias: N) -> Self {
        let half = if N::IS_MARGIN { N::MOST } else { WON.into() };
        Self { alpha: bias - half, beta: bias + half }
    }

    /// The window for the position after `step`.
    pub(super) fn after<P>(self, step: &Step<P>) -> Self {
        let later = |value: N| match N::IS_MARGIN {
            true => N::nearest(step.needed_for(value.into())),
            false => -end_in_sight(value) - value,
        };
        let alpha = later(self.alpha);
        let beta = later(self.beta);
        if N::IS_MARGIN && step.again {
            Self { alpha, beta }
        } else {
            Self { alpha: beta, beta: alpha }
        }
    }

    /// The value, if `bounds` leave nothing to search for.
    pub(super) fn answer(self, bounds: Bounds<N>) -> Option<N> {
        match bounds {
            Bounds { low, high } if low >= self.beta || low >= high => Some(low),
            Bounds { high, .. } => (high <= self.alpha).then_some(high),
        }
    }
}

/// What it is worth to hand this `value` to the opponent: its negative, with any end a ply further off.
fn earlier<N: Number>(value: N) -> N {
    end_in_sight(value) - value
}

/// 1 for a win with a distance, -1 for such a loss, and otherwise 0.
fn end_in_sight<N: Number>(value: N) -> N {
    (i32::from(value > IN_SIGHT.into()) - i32::from(value < (-IN_SIGHT).into())).into()
}
