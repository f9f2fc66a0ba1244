//! What a fixed number of plies shows: a negamax that knows only points and endings.
//!
//! A win or a loss counts for more the sooner it comes. No result depends on the order of moves.

use crate::Step;
use crate::rules::any::{Rules, is_stuck, legal_steps};

/// Beyond any value, and safe to negate.
pub(crate) const UNBOUNDED: i64 = i64::MAX;

/// Caps a look-ahead at 255 plies, which bounds the stack.
pub(crate) const fn limited(plies: u32) -> u8 {
    if plies > u8::MAX as u32 { u8::MAX } else { plies as u8 }
}

/// An alpha-beta window. A value between `low` and `high` is found exactly. For one outside them,
/// the search may return any value on the same side.
#[derive(Clone, Copy)]
struct Query {
    low: i64,
    high: i64,
    /// What an unfinished position is worth where the plies run out, to the side to move now.
    unseen: i64,
}

impl Query {
    const fn at_least(value: i64, unseen: i64) -> Self {
        Self { low: value.saturating_sub(1), high: value, unseen }
    }

    const fn between(low: i64, high: i64) -> Self {
        Self { low, high, unseen: 0 }
    }
}

/// A search of `plies` plies from a position that has not ended.
pub(crate) struct FixedDepth<'a, G: Rules> {
    pub(crate) game: &'a G,
    pub(crate) position: G::Position,
    pub(crate) plies: u8,
}

impl<G: Rules> FixedDepth<'_, G> {
    /// Whether the side to move can force a win within the plies. Never true in a game of points.
    pub(crate) fn sees_win(&self) -> bool {
        // Most wins are on the spot, and that is far cheaper to see.
        let wins_within = |plies| self.search(self.position, plies, Query::at_least(1, 0)) >= 1;
        !G::IS_SCORED && self.plies > 0 && (wins_within(1) || wins_within(self.plies))
    }

    /// What the best move looks worth.
    pub(crate) fn best(&self) -> i64 {
        if G::IS_SCORED {
            let mut best = i64::MIN;
            legal_steps(self.game, self.position, |_, step| best = best.max(self.worth(step)));
            return best;
        }
        let query = match self.plies {
            0 => return 0,
            _ if self.sees_win() => Query::between(0, UNBOUNDED),
            _ => Query::between(-UNBOUNDED, 0),
        };
        self.search(self.position, self.plies, query).min(query.high)
    }

    /// What `step` looks worth.
    pub(crate) fn worth(&self, step: Step<G::Position>) -> i64 {
        self.ask(step, Query::between(-UNBOUNDED, UNBOUNDED))
    }

    pub(crate) fn is_worth(&self, step: Step<G::Position>, at_least: i64) -> bool {
        // With points, only the very same search is sure to agree with `best` when sums saturate.
        let worth = if G::IS_SCORED {
            self.worth(step)
        } else {
            self.ask(step, Query::at_least(at_least, 0))
        };
        worth >= at_least
    }

    /// Whether `step` is sure of `value`, and no move can do better, whatever lies out of sight.
    pub(crate) fn proves_best(&self, step: Step<G::Position>, value: i64) -> bool {
        let better = Query::at_least(value.saturating_add(1), UNBOUNDED / 2);
        self.plies > 0
            && self.search(self.position, self.plies, better) <= value
            && self.ask(step, Query::at_least(value, -UNBOUNDED / 2)) >= value
    }

    fn ask(&self, step: Step<G::Position>, query: Query) -> i64 {
        self.plies.checked_sub(1).map_or(0, |plies| self.search_after(step, plies, query))
    }

    #[inline(always)]
    fn search_after(&self, step: Step<G::Position>, plies: u8, query: Query) -> i64 {
        if !G::IS_SCORED {
            let query = Query { low: -query.high, high: -query.low, unseen: -query.unseen };
            return -self.search(step.next, plies, query);
        }
        let for_low = step.needed_for(query.low);
        let for_high = step.needed_for(query.high);
        let query = if step.again {
            Query { low: for_low, high: for_high, unseen: query.unseen }
        } else {
            Query { low: for_high, high: for_low, unseen: -query.unseen }
        };
        step.worth(self.search(step.next, plies, query))
    }

    #[inline(always)]
    fn search(&self, position: G::Position, plies: u8, query: Query) -> i64 {
        let weight = if G::IS_SCORED { 1 } else { plies as i64 + 1 };
        if let Some(ending) = self.game.ending_of(position) {
            return ending * weight;
        }
        let stuck = G::STUCK * weight;
        if plies > 0 {
            return self.search_moves(position, plies - 1, query).unwrap_or(stuck);
        }
        // List the moves only if being stuck would change the answer.
        let Query { low, high, unseen } = query;
        let answers_alike =
            stuck == unseen || stuck.max(unseen) <= low || stuck.min(unseen) >= high;
        if !answers_alike && is_stuck(self.game, position) { stuck } else { unseen }
    }

    /// `None` if there is no move.
    fn search_moves(&self, position: G::Position, plies: u8, mut query: Query) -> Option<i64> {
        let mut best = None;
        self.game.each_step(position, |_, step| {
            if best.is_none() || query.low < query.high {
                let worth = self.search_after(step, plies, query);
                best = Some(worth.max(best.unwrap_or(worth)));
                query.low = query.low.max(worth);
            }
        });
        best
    }
}
