//! Rules whose lists of moves are sure to end.

use crate::generate::{Error, solve::budget::abandon};
use crate::{Step, rules::any::Rules};

/// However low the limit, one position may have this many moves.
const ALWAYS_ALLOWED: usize = 1 << 16;

pub(super) struct FiniteMoves<'a, G> {
    pub(super) game: &'a G,
    pub(super) limit: usize,
}

impl<G> Clone for FiniteMoves<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for FiniteMoves<'_, G> {}

impl<G: Rules> Rules for FiniteMoves<'_, G> {
    type Position = G::Position;
    type Move = G::Move;
    type Played = G::Played;
    type EngineNumber = G::EngineNumber;

    const IS_SCORED: bool = G::IS_SCORED;
    const STUCK: i64 = G::STUCK;

    #[inline(always)]
    fn each_step(&self, from: G::Position, mut visit: impl FnMut(G::Move, Step<G::Position>)) {
        let mut moves = 0;
        self.game.each_step(
            from,
            #[inline(always)]
            |a_move, step| {
                moves += 1;
                if moves > ALWAYS_ALLOWED && moves > self.limit {
                    abandon(Error::TooManyMoves { limit: self.limit, max_moves: moves - 1 });
                }
                visit(a_move, step);
            },
        );
    }

    #[inline(always)]
    fn key_of(&self, position: G::Position) -> u64 {
        self.game.key_of(position)
    }

    #[inline(always)]
    fn ending_of(&self, position: G::Position) -> Option<i64> {
        self.game.ending_of(position)
    }

    #[inline(always)]
    fn estimate_of(&self, position: G::Position) -> i32 {
        self.game.estimate_of(position)
    }

    fn played(step: Step<G::Position>) -> G::Played {
        G::played(step)
    }
}
