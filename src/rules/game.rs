//! The rules of a game, as the solver and the oracle see them.

use core::{fmt::Debug, hash::Hash};

use super::outcome::Outcome;

/// The rules of a two-player game with alternating turns, no chance and nothing hidden.
///
/// Every method must give the same answer each time that it is asked the same question.
///
/// ```
/// use wintable::Game;
///
/// /// Take one to three matches from a heap. Whoever can't move loses.
/// struct Matches;
///
/// impl Game for Matches {
///     type Position = u32;
///     type Move = u32;
///
///     fn moves(&self, heap: u32, mut visit: impl FnMut(u32, u32)) {
///         for take in 1..=heap.min(3) {
///             visit(take, heap - take);
///         }
///     }
///
///     fn key(&self, heap: u32) -> u64 {
///         heap.into()
///     }
/// }
///
/// let mut heaps = Vec::new();
/// Matches.moves(2, |_, heap| heaps.push(heap));
/// assert_eq!(heaps, [1, 0]);
/// ```
#[diagnostic::on_unimplemented(
    note = "for a `ScoredGame`, pass `Scored(game)`, or call `solve_scored`"
)]
pub trait Game {
    /// All that decides how play goes on. It includes the side to move, if the sides differ.
    type Position: Copy + Eq + Hash + Debug;

    /// One turn. Two moves from a position should differ: if they are equal but lead to different
    /// positions, a player's `play` takes the first.
    type Move: Copy + Eq + Debug;

    /// Visits each legal move, with the position that it hands to the opponent.
    ///
    /// Never called where the game has [ended](Self::ended).
    fn moves(&self, from: Self::Position, visit: impl FnMut(Self::Move, Self::Position));

    /// The number under which a table files `position`. Any `u64` is valid. An exact table is
    /// smallest if the keys leave few gaps, and otherwise the smaller the largest key is.
    ///
    /// Positions may share a key if they have the same [`ended`](Self::ended) and the same set of
    /// successor keys. This is how symmetry is declared, and the solver checks it.
    fn key(&self, position: Self::Position) -> u64;

    /// The result for the side to move, where the game has ended.
    ///
    /// Otherwise **a position with no moves is a loss**. So a stalemate that should be a draw must
    /// be named here: if it is forgotten, the table is wrong and no check can tell.
    fn ended(&self, _position: Self::Position) -> Option<Outcome> {
        None
    }

    /// A guess at how good the position is for the side to move: the greater, the better.
    ///
    /// An [`Engine`](crate::Engine) plays by it where it can prove nothing. It may count both sides,
    /// or only what the last mover has, negated.
    ///
    /// It changes the size of a [strategy](crate::Strategy) and never its results, but a strategy is
    /// right only with the estimate that it was planned with. Positions that share a key must agree.
    fn estimate(&self, _position: Self::Position) -> i32 {
        0
    }
}

// Forwarding must cost nothing in build scripts, which run unoptimised.
impl<G: Game + ?Sized> Game for &G {
    type Position = G::Position;
    type Move = G::Move;

    #[inline(always)]
    fn moves(&self, from: G::Position, visit: impl FnMut(G::Move, G::Position)) {
        G::moves(self, from, visit);
    }

    #[inline(always)]
    fn key(&self, position: G::Position) -> u64 {
        G::key(self, position)
    }

    #[inline(always)]
    fn ended(&self, position: G::Position) -> Option<Outcome> {
        G::ended(self, position)
    }

    #[inline(always)]
    fn estimate(&self, position: G::Position) -> i32 {
        G::estimate(self, position)
    }
}
