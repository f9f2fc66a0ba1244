//! An opponent that can be beaten.

use super::fixed_depth::{self, FixedDepth};
use super::pick;
use crate::{AnyGame, rules::any};

/// A player that sees a fixed number of plies (single moves) ahead. It needs no table, and never
/// allocates.
///
/// It takes the fastest win that it can see, and avoids the losses. With 0 plies it plays any legal
/// move, with 1 it wins on the spot, and with 2 it also stops the opponent doing so.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// let medium = wintable::Lookahead::new(Matches, 3);
/// assert_eq!(medium.choose(6, 12345), Some(2));
///
/// // From a large heap, all moves look equal.
/// assert_eq!([0, 1, 2].map(|random| medium.choose(21, random)), [1, 2, 3].map(Some));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lookahead<G> {
    game: G,
    plies: u8,
}

impl<G: AnyGame> Lookahead<G> {
    /// A player that looks `plies` ahead, or 255 if that is less. Each ply multiplies the time that
    /// a move takes, and adds a call of the rules to the stack.
    pub const fn new(game: G, plies: u32) -> Self {
        Self { game, plies: fixed_depth::limited(plies) }
    }

    /// A move that looks best, or `None` where the game is over. `random` picks among equals.
    pub fn choose(&self, position: G::Position, random: u32) -> Option<G::Move> {
        let view = FixedDepth { game: &self.game, position, plies: self.plies };
        let best = view.best();
        pick(&self.game, position, random, |step| view.is_worth(step, best))
    }

    /// The position after `a_move`, or its [`Step`](crate::Step) in a game of points. `None` if the
    /// move is illegal.
    pub fn play(&self, position: G::Position, a_move: G::Move) -> Option<G::Played> {
        any::play(&self.game, position, a_move)
    }

    /// The rules.
    pub const fn game(&self) -> &G {
        &self.game
    }
}
