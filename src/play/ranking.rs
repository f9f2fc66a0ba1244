//! The order in which a strategy considers moves. It is part of the file format, so it never
//! changes: `docs/file-format.md` specifies it.

use core::cmp::Reverse;

use crate::{
    play::sight::Sight,
    rules::any::{Rules, Step},
};

/// Greater for a move that is tried earlier. Moves with equal merits are one candidate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Merit {
    worth: i64,
    estimate: i32,
    key: Reverse<u64>,
    points: i64,
    again: bool,
}

/// A candidate, in a size that doesn't depend on the game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ranked {
    pub(crate) merit: Merit,
    /// Its place among the moves. A key would not do: none is checked where a win is in sight.
    number: u32,
}

pub(crate) struct Ranking<'a, G: Rules> {
    sight: Sight<'a, G>,
    /// What the best move looks worth, in a game without points.
    best: i64,
}

impl<'a, G: Rules> Ranking<'a, G> {
    pub(crate) fn new(sight: Sight<'a, G>) -> Self {
        Self { best: if G::IS_SCORED { 0 } else { sight.best() }, sight }
    }

    pub(crate) fn sees_win(&self) -> bool {
        self.best > 0
    }

    /// Visits the candidates, in no order. Without points, only moves that look best are any.
    pub(crate) fn candidates(&self, mut visit: impl FnMut(Ranked, Step<G::Position>)) {
        let Sight { game, position, .. } = self.sight;
        let mut number = 0u32;
        game.each_step(position, |_, step| {
            number = number.wrapping_add(1);
            let worth = match G::IS_SCORED {
                true => self.sight.worth(step),
                false if self.sight.is_worth(step, self.best) => self.best,
                false => return,
            };
            let (key, estimate) = (Reverse(game.key_of(step.next)), game.estimate_of(step.next));
            let estimate = if step.again { estimate } else { estimate.saturating_neg() };
            let merit = Merit { worth, estimate, key, points: step.points, again: step.again };
            visit(Ranked { merit, number }, step);
        });
    }

    pub(crate) fn find(&self, candidate: &Ranked) -> Option<(G::Move, Step<G::Position>)> {
        let (mut found, mut number) = (None, 0u32);
        self.sight.game.each_step(self.sight.position, |a_move, step| {
            number = number.wrapping_add(1);
            if number == candidate.number {
                found = Some((a_move, step));
            }
        });
        found
    }

    /// Whether the look-ahead has proved the `first` candidate right, so that no table is asked.
    pub(crate) fn is_settled(&self, merit: &Merit, first: Step<G::Position>) -> bool {
        self.best != 0 || self.sight.proves_best(first, merit.worth)
    }
}

/// Sorts the question about `this`, the candidate of this `rank`, by how far it leads the `next`.
/// The further, the less likely a correction is.
pub(crate) fn context(rank: u32, this: &Merit, next: &Merit) -> usize {
    let lead = match (this.worth.abs_diff(next.worth), this.estimate.abs_diff(next.estimate)) {
        (0, 0) => 0,
        (0, 1..=3) => 1,
        (0, 4..=15) => 2,
        (0, _) => 3,
        (1, _) => 4,
        (2..=3, _) => 5,
        (4..=7, _) => 6,
        _ => 7,
    };
    8 * rank.min(3) as usize + lead
}
