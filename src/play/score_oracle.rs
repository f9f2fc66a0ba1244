//! Perfect play for points, from a game's rules and its table.

use super::pick;
use crate::{ScoreTable, Scored, ScoredGame, Step, rules::any};

/// A player that never gives a point away: a game's rules, and the table that was solved from
/// them. It never allocates.
///
/// A position whose key the table doesn't hold gives `None`.
///
/// ```
/// # #[cfg(feature = "generate")] {
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_scored_game.rs")); }
/// # use rules::Coins;
/// // The game that `ScoredGame`'s example defines.
/// let game = Coins([8, 15, 3, 7]);
/// let packed = wintable::generate::solve_scored(&game, [(0, 4)])?.pack()?;
/// let oracle = wintable::ScoreOracle::new(&game, packed.table());
///
/// assert_eq!(oracle.margin((0, 4)), Some(11));
/// assert_eq!(oracle.best_move((0, 4)), Some(3));
/// assert_eq!(oracle.play((0, 4), 3).map(|step| step.points), Some(7));
/// # } Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ScoreOracle<'a, G> {
    game: G,
    table: ScoreTable<'a>,
}

impl<'a, G: ScoredGame> ScoreOracle<'a, G> {
    /// Pairs a game with its table. Nothing checks that the table was solved from this game.
    pub const fn new(game: G, table: ScoreTable<'a>) -> Self {
        Self { game, table }
    }

    /// The points still to come, those of the side to move less the opponent's.
    pub fn margin(&self, position: G::Position) -> Option<i64> {
        self.table.margin(self.game.key(position))
    }

    /// The first move that keeps the margin, or `None` where the game is over.
    pub fn best_move(&self, position: G::Position) -> Option<G::Move> {
        self.choose(position, 0)
    }

    /// Any move that keeps the margin, picked by `random`.
    pub fn choose(&self, position: G::Position, random: u32) -> Option<G::Move> {
        let margin = self.margin(position)?;
        pick(&Scored(&self.game), position, random, |step| self.worth(step) == Some(margin))
    }

    /// Visits each legal move, with its margin for the side that makes it, its own points included.
    pub fn moves(&self, position: G::Position, mut visit: impl FnMut(G::Move, Option<i64>)) {
        any::legal_steps(&Scored(&self.game), position, |a_move, step| {
            visit(a_move, self.worth(step))
        });
    }

    /// The result of `a_move`, or `None` if the move is illegal.
    pub fn play(&self, position: G::Position, a_move: G::Move) -> Option<Step<G::Position>> {
        any::play(&Scored(&self.game), position, a_move)
    }

    /// The rules.
    pub const fn game(&self) -> &G {
        &self.game
    }

    fn worth(&self, step: Step<G::Position>) -> Option<i64> {
        Some(step.worth(self.margin(step.next)?))
    }
}
