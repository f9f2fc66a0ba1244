//! One view of both kinds of game, so that what searches them is written once.

use core::{
    fmt::Debug,
    hash::Hash,
    ops::{Add, Neg, Sub},
};

use super::{game::Game, outcome::Outcome};

/// What the engine, the look-ahead and the planner take: any [`Game`], or a [`Scored`](crate::Scored) one.
///
/// It is sealed. Its `Position` and `Move` are the game's own. `Played`, the result of a move, is a
/// `Position`, or a [`Step`] in a game of points.
pub trait AnyGame: Rules {}

impl<G: Game> AnyGame for G {}

/// The result of a move in a [game of points](crate::ScoredGame).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step<P> {
    /// The position after the move.
    pub next: P,
    /// What the mover gains by it. Points for the opponent are negative.
    pub points: i64,
    /// Whether the mover also moves at `next`.
    pub again: bool,
}

impl<P> Step<P> {
    #[inline(always)]
    pub(crate) fn with_next<Q>(&self, next: Q) -> Step<Q> {
        Step { next, points: self.points, again: self.again }
    }

    /// What the step is worth to the mover, if `next` is worth `value` to whoever moves there.
    #[inline(always)]
    pub(crate) fn worth(&self, value: i64) -> i64 {
        self.points.saturating_add(if self.again { value } else { value.saturating_neg() })
    }

    /// What `next` must be worth, for the step to be `worth` this much.
    #[inline(always)]
    pub(crate) fn needed_for(&self, worth: i64) -> i64 {
        if self.again {
            worth.saturating_sub(self.points)
        } else {
            self.points.saturating_sub(worth)
        }
    }
}

/// What the engine counts a game's values in. On a microcontroller 32 bits take half the code.
pub trait Number:
    Copy + Ord + From<i32> + Into<i64> + Neg<Output = Self> + Add<Output = Self> + Sub<Output = Self>
{
    /// Otherwise it is an outcome with its distance.
    const IS_MARGIN: bool;
    const ZERO: Self;
    /// Each is the negative of the other.
    const LEAST: Self;
    const MOST: Self;

    fn nearest(value: i64) -> Self;
}

macro_rules! number {
    ($type:ident, is_margin: $is_margin:literal) => {
        impl Number for $type {
            const IS_MARGIN: bool = $is_margin;
            const ZERO: Self = 0;
            const LEAST: Self = -Self::MAX;
            const MOST: Self = Self::MAX;

            #[inline(always)]
            fn nearest(value: i64) -> Self {
                value.clamp(Self::LEAST.into(), Self::MOST.into()) as Self
            }
        }
    };
}

number!(i32, is_margin: false);
number!(i64, is_margin: true);

/// A game of points. To a [`Game`] it gives none but at the end: 1 for a win and -1 for a loss.
///
/// Its methods' names differ from the games' own, so that no call is ambiguous.
pub trait Rules {
    type Position: Copy + Eq + Hash + Debug;
    type Move: Copy + Eq + Debug;
    type Played;
    type EngineNumber: Number;

    const IS_SCORED: bool;
    /// What having no move is worth.
    const STUCK: i64;

    fn each_step(&self, from: Self::Position, visit: impl FnMut(Self::Move, Step<Self::Position>));
    fn key_of(&self, position: Self::Position) -> u64;
    fn ending_of(&self, position: Self::Position) -> Option<i64>;
    fn estimate_of(&self, position: Self::Position) -> i32;
    fn played(step: Step<Self::Position>) -> Self::Played;
}

// Forwarding must cost nothing in build scripts, which run unoptimised.
impl<G: Game> Rules for G {
    type Position = G::Position;
    type Move = G::Move;
    type Played = G::Position;
    type EngineNumber = i32;

    const IS_SCORED: bool = false;
    const STUCK: i64 = -1;

    #[inline(always)]
    fn each_step(&self, from: G::Position, mut visit: impl FnMut(G::Move, Step<G::Position>)) {
        self.moves(
            from,
            #[inline(always)]
            |a_move, next| visit(a_move, Step { next, points: 0, again: false }),
        );
    }

    #[inline(always)]
    fn key_of(&self, position: G::Position) -> u64 {
        self.key(position)
    }

    #[inline(always)]
    #[expect(clippy::manual_map, reason = "unoptimised, `map` is a call")]
    fn ending_of(&self, position: G::Position) -> Option<i64> {
        match self.ended(position) {
            Some(outcome) => Some(outcome as i64 - Outcome::Draw as i64),
            None => None,
        }
    }

    #[inline(always)]
    fn estimate_of(&self, position: G::Position) -> i32 {
        self.estimate(position)
    }

    #[inline(always)]
    fn played(step: Step<G::Position>) -> G::Position {
        step.next
    }
}

/// Visits the legal moves, of which there are none where the game has ended.
#[inline(always)]
pub(crate) fn legal_steps<G: Rules>(
    game: &G,
    from: G::Position,
    visit: impl FnMut(G::Move, Step<G::Position>),
) {
    #[allow(clippy::redundant_pattern_matching, reason = "unoptimised, `is_none` is a call")]
    if let None = game.ending_of(from) {
        game.each_step(from, visit);
    }
}

/// The result of `a_move`, or `None` if it is illegal.
pub(crate) fn play<G: Rules>(game: &G, from: G::Position, a_move: G::Move) -> Option<G::Played> {
    let mut reached = None;
    legal_steps(game, from, |legal, step| {
        if legal == a_move {
            reached.get_or_insert(step);
        }
    });
    reached.map(G::played)
}

/// Whether a position that has not ended has no move.
#[inline(always)]
pub(crate) fn is_stuck<G: Rules>(game: &G, position: G::Position) -> bool {
    let mut is_stuck = true;
    game.each_step(position, |_, _| is_stuck = false);
    is_stuck
}
