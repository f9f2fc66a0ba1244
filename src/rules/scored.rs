//! The rules of a game of points, in which a move may earn another.

use core::{fmt::Debug, hash::Hash};

use super::any::{AnyGame, Rules, Step};

/// The rules of a two-player game of points, with no chance and nothing hidden.
///
/// Each side plays for the greatest *margin*: its points less the opponent's. No position may be
/// reachable from itself. Every method must give the same answer each time that it is asked the
/// same question.
///
/// ```
/// use wintable::{ScoredGame, Step};
///
/// /// Take a coin from either end of a row, and score its value.
/// struct Coins([i64; 4]);
///
/// impl ScoredGame for Coins {
///     /// The coins that are left: from the first, up to the second.
///     type Position = (usize, usize);
///     type Move = usize;
///
///     fn moves(&self, (from, to): (usize, usize), mut visit: impl FnMut(usize, Step<(usize, usize)>)) {
///         if from < to {
///             for (coin, next) in [(from, (from + 1, to)), (to - 1, (from, to - 1))] {
///                 visit(coin, Step { next, points: self.0[coin], again: false });
///             }
///         }
///     }
///
///     fn key(&self, (from, to): (usize, usize)) -> u64 {
///         (5 * from + to) as u64
///     }
/// }
///
/// # #[cfg(feature = "generate")] {
/// let solution = wintable::generate::solve_scored(Coins([8, 15, 3, 7]), [(0, 4)])?;
/// assert_eq!(solution.margin((0, 4)), Some(22 - 11));
/// # } Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait ScoredGame {
    /// All that decides how play goes on. Leave out the points so far: the future doesn't depend on
    /// them, and they would multiply the positions.
    type Position: Copy + Eq + Hash + Debug;

    /// One move. A turn is a run of them. Two moves from a position should differ: if they are equal
    /// but have different results, a player's `play` takes the first.
    type Move: Copy + Eq + Debug;

    /// Visits each legal move, with its result.
    ///
    /// Never called where the game has [ended](Self::ended).
    fn moves(&self, from: Self::Position, visit: impl FnMut(Self::Move, Step<Self::Position>));

    /// The number under which a table files `position`, as [`Game::key`](crate::Game::key).
    ///
    /// Positions that share a key must also agree on each move's points and extra turn.
    fn key(&self, position: Self::Position) -> u64;

    /// Where the game has ended: the last points of the side to move, less the opponent's.
    ///
    /// Otherwise a position with no moves counts 0.
    fn ended(&self, _position: Self::Position) -> Option<i64> {
        None
    }

    /// A guess at the margin that is still to come for the side to move, in points. It is used
    /// like [`Game::estimate`](crate::Game::estimate).
    fn estimate(&self, _position: Self::Position) -> i32 {
        0
    }
}

impl<G: ScoredGame + ?Sized> ScoredGame for &G {
    type Position = G::Position;
    type Move = G::Move;

    #[inline(always)]
    fn moves(&self, from: G::Position, visit: impl FnMut(G::Move, Step<G::Position>)) {
        G::moves(self, from, visit);
    }

    #[inline(always)]
    fn key(&self, position: G::Position) -> u64 {
        G::key(self, position)
    }

    #[inline(always)]
    fn ended(&self, position: G::Position) -> Option<i64> {
        G::ended(self, position)
    }

    #[inline(always)]
    fn estimate(&self, position: G::Position) -> i32 {
        G::estimate(self, position)
    }
}

/// Lends a [`ScoredGame`] to what takes [either kind](AnyGame) of game.
///
/// A [`Lookahead`](crate::Lookahead) then takes the most points that it can see, and a
/// [`Strategy`](crate::Strategy) keeps the margin of every position that it faces.
#[derive(Clone, Copy, Debug)]
pub struct Scored<G>(pub G);

impl<G: ScoredGame> AnyGame for Scored<G> {}

impl<G: ScoredGame> Rules for Scored<G> {
    type Position = G::Position;
    type Move = G::Move;
    type Played = Step<G::Position>;
    type EngineNumber = i64;

    const IS_SCORED: bool = true;
    const STUCK: i64 = 0;

    #[inline(always)]
    fn each_step(&self, from: G::Position, visit: impl FnMut(G::Move, Step<G::Position>)) {
        self.0.moves(from, visit);
    }

    #[inline(always)]
    fn key_of(&self, position: G::Position) -> u64 {
        self.0.key(position)
    }

    #[inline(always)]
    fn ending_of(&self, position: G::Position) -> Option<i64> {
        self.0.ended(position)
    }

    #[inline(always)]
    fn estimate_of(&self, position: G::Position) -> i32 {
        self.0.estimate(position)
    }

    #[inline(always)]
    fn played(step: Step<G::Position>) -> Step<G::Position> {
        step
    }
}
