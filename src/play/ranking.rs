//! The order in which a strategy considers moves. It is part of the file format, so it never
//! changes: `docs/file-format.md` specifies it.

use core::cmp::Reverse;

use super::fixed_depth::FixedDepth;
use crate::{Step, rules::any::Rules};

/// Greater for a move that is tried earlier. Moves with equal merits are one candidate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Merit {
    worth: i64,
    estimate: i32,
    key: Reverse<u64>,
    points: i64,
    again: bool,
}

/// A candidate, without the position that it leads to, which may be large.
#[derive(Clone, Copy)]
pub(crate) struct Ranked<M> {
    pub(crate) merit: Merit,
    /// Needed to find the move again. The key alone won't do, since the planner doesn't check keys
    /// where a win is in sight.
    a_move: Option<M>,
}

impl<M> Default for Ranked<M> {
    fn default() -> Self {
        Self { merit: Merit::default(), a_move: None }
    }
}

pub(crate) struct Ranking<'a, G: Rules> {
    view: FixedDepth<'a, G>,
    /// What the best move looks worth, in a game without points.
    best: i64,
}

impl<'a, G: Rules> Ranking<'a, G> {
    pub(crate) fn new(view: FixedDepth<'a, G>) -> Self {
        Self { best: if G::IS_SCORED { 0 } else { view.best() }, view }
    }

    pub(crate) fn sees_win(&self) -> bool {
        self.best > 0
    }

    /// Visits the candidates, in no order. In a game of points every move is one. Otherwise only
    /// the moves that the look-ahead rates best are.
    pub(crate) fn candidates(&self, mut visit: impl FnMut(Ranked<G::Move>, Step<G::Position>)) {
        let FixedDepth { game, position, .. } = self.view;
        game.each_step(position, |a_move, step| {
            let worth = match G::IS_SCORED {
                true => self.view.worth(step),
                false if self.view.is_worth(step, self.best) => self.best,
                false => return,
            };
            let key = Reverse(game.key_of(step.next));
            let estimate = game.estimate_of(step.next);
            let estimate = if step.again { estimate } else { estimate.saturating_neg() };
            let merit = Merit { worth, estimate, key, points: step.points, again: step.again };
            visit(Ranked { merit, a_move: Some(a_move) }, step);
        });
    }

    pub(crate) fn find(&self, candidate: &Ranked<G::Move>) -> Option<(G::Move, Step<G::Position>)> {
        let FixedDepth { game, position, .. } = self.view;
        let Merit { key: Reverse(key), points, again, .. } = candidate.merit;
        let mut found = None;
        game.each_step(position, |a_move, step| {
            if Some(a_move) == candidate.a_move
                && (game.key_of(step.next), step.points, step.again) == (key, points, again)
            {
                found = Some((a_move, step));
            }
        });
        found
    }

    /// Whether the look-ahead has proved the `first` candidate right, so that no table is asked.
    pub(crate) fn is_settled(&self, merit: &Merit, first: Step<G::Position>) -> bool {
        self.best != 0 || self.view.proves_best(first, merit.worth)
    }
}

/// The context in which the table stores whether `this`, the candidate of this `rank`, is passed
/// over. It depends on the lead over the `next`: the greater that is, the rarer corrections are.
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
