//! How a position's value follows from its moves, written apart from the solvers.

use core::fmt::Debug;

use crate::generate::solve::{moves::AGAIN, moves::Edge, values::Values};
use crate::{Outcome, table::value::Value};

/// What a position's moves have shown so far.
pub(crate) trait Evidence: Copy {
    type Value: Copy + Debug;

    const NONE: Self;

    fn read(values: &Values, number: usize) -> Self::Value;

    /// Notes a move to a position that is worth `next`.
    fn add(&mut self, edge: &Edge, next: Self::Value);

    /// Whether all the moves, or the `ending` if there is no move, give this `value`.
    fn supports(self, ending: impl Fn() -> Option<i64>, value: Self::Value) -> bool;
}

#[derive(Clone, Copy)]
pub(crate) struct Outcomes {
    /// The distances of the successors that are lost soonest, and that end latest.
    fastest_loss: u32,
    slowest: u32,
    has_draw: bool,
    has_move: bool,
}

impl Evidence for Outcomes {
    type Value = Value;

    const NONE: Self =
        Self { fastest_loss: u32::MAX, slowest: 0, has_draw: false, has_move: false };

    #[inline(always)]
    fn read(values: &Values, number: usize) -> Value {
        values.outcome(number)
    }

    #[inline(always)]
    fn add(&mut self, _: &Edge, (outcome, distance): Value) {
        // Without branches, which could not be predicted.
        let plies = distance.unwrap_or(0);
        let loss = if matches!(outcome, Outcome::Loss) { plies } else { u32::MAX };
        self.fastest_loss = if loss < self.fastest_loss { loss } else { self.fastest_loss };
        self.slowest = if plies > self.slowest { plies } else { self.slowest };
        self.has_draw |= matches!(outcome, Outcome::Draw);
        self.has_move = true;
    }

    #[inline(always)]
    fn supports(self, ending: impl Fn() -> Option<i64>, value: Value) -> bool {
        let ending = if self.has_move { None } else { ending() };
        let expected = match ending {
            Some(0) => (Outcome::Draw, None),
            Some(1..) => (Outcome::Win, Some(0)),
            _ if !self.has_move => (Outcome::Loss, Some(0)),
            _ if self.fastest_loss != u32::MAX => (Outcome::Win, Some(self.fastest_loss + 1)),
            _ if self.has_draw => (Outcome::Draw, None),
            _ => (Outcome::Loss, Some(self.slowest + 1)),
        };
        value == expected
    }
}

/// The most that a move gains.
#[derive(Clone, Copy)]
pub(crate) struct Margins(Option<i128>);

impl Evidence for Margins {
    type Value = i64;

    const NONE: Self = Self(None);

    #[inline(always)]
    fn read(values: &Values, number: usize) -> i64 {
        values.get(number)
    }

    #[inline(always)]
    fn add(&mut self, edge: &Edge, next: i64) {
        let sign = if edge.target & AGAIN != 0 { 1 } else { -1 };
        self.0 = self.0.max(Some(i128::from(edge.points) + sign * i128::from(next)));
    }

    #[inline(always)]
    fn supports(self, ending: impl Fn() -> Option<i64>, margin: i64) -> bool {
        self.0.unwrap_or_else(|| ending().unwrap_or(0).into()) == margin.into()
    }
}
