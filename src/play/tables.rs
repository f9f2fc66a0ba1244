//! The tables that stand in for part of a game, for the engine and the solver alike.

use super::oracle::sealed::Private;
use crate::{
    AnyGame, Game, Lookup, Outcome, ScoreTable, Scored, ScoredGame, Table, rules::any::Rules,
};

/// The tables that an [`Engine`](crate::Engine) or a solver has been given for the game `G`.
///
/// That is `()` for none, an exact table, a tablebase, a function that [names one](crate::Engine::table_for), or a
/// pair of the earlier ones and the last. It is sealed.
pub trait TableFor<G: AnyGame>: Tables<G> {}

impl<G: AnyGame, T: Tables<G>> TableFor<G> for T {}

/// A table that knows which keys it holds.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an exact table for this game",
    label = "`table` takes a `Table`, a `Tablebase` if the game is `Indexed`, or a `ScoreTable` in a game of points",
    note = "a keyless or learned table can't tell which positions it holds, and would give wrong values for the others",
    note = "use `table_for` to say where it applies: `.table_for(|_| Some(table))` if play starts where the game was solved from"
)]
pub trait ExactTable<G: Rules>: Tables<G> {}

impl<G: Game> ExactTable<G> for Table<'_> {}
impl<G: ScoredGame> ExactTable<Scored<G>> for ScoreTable<'_> {}

/// What a table says of a key.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The margin, or 1 for a win, 0 for a draw and -1 for a loss.
    pub(crate) result: i64,
    pub(crate) distance: Option<u32>,
    pub(crate) has_distances: bool,
    /// If not, the entry holds only where there is a move, since finished positions may be left out.
    pub(crate) is_exact: bool,
}

/// The move that a tablebase plays.
#[derive(Clone, Copy, Debug)]
pub struct Advice<M> {
    pub(crate) a_move: M,
    /// That of the position, which outranks any search below it.
    pub(crate) outcome: Outcome,
    /// Whether the move is known to keep that outcome.
    pub(crate) is_proved: bool,
    /// Whether `draw_after` may turn the result of another move into a draw, since the move uses up a ply.
    pub(crate) is_tight: bool,
}

/// One table of any kind.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a table of this game's values")]
pub trait ValueTable<G: Rules> {
    fn entry(&self, key: u64, _: Private) -> Option<Entry>;
}

impl<G: Game, T: Lookup> ValueTable<G> for T {
    fn entry(&self, key: u64, _: Private) -> Option<Entry> {
        let (outcome, distance) = self.read(key, Private)?;
        let result = outcome as i64 - Outcome::Draw as i64;
        let has_distances = self.reads_distances(Private);
        Some(Entry { result, distance, has_distances, is_exact: T::is_exact(Private) })
    }
}

impl<G: ScoredGame> ValueTable<Scored<G>> for ScoreTable<'_> {
    fn entry(&self, key: u64, _: Private) -> Option<Entry> {
        let result = self.margin(key)?.max(-i64::MAX);
        Some(Entry { result, distance: None, has_distances: false, is_exact: true })
    }
}

/// Any number of tables, of which the first that answers is used.
pub trait Tables<G: Rules> {
    /// These tables with `U` added. For `()` that is just `U`, not a pair, so that the type of an
    /// engine with one table is easy to name.
    type With<U: Tables<G>>: Tables<G>;

    /// Lets a build script, which runs unoptimised, skip the asking.
    const ARE_NONE: bool = false;

    /// Whether one of them is a tablebase.
    const MAY_ADVISE: bool = false;

    fn stacked_on<U: Tables<G>>(self, later: U, _: Private) -> Self::With<U>;

    fn consult(&self, game: &G, at: G::Position, _: Private) -> Option<Entry>;

    /// The move to play without a search, if the table that answers knows one. Its moves may lead to any of `all`
    /// the engine's tables.
    #[inline(always)]
    fn advise(
        &self,
        _: &G,
        _all: &impl Tables<G>,
        _: G::Position,
        _: Option<u32>,
        _: Private,
    ) -> Option<Advice<G::Move>> {
        None
    }
}

impl<G: Rules> Tables<G> for () {
    type With<U: Tables<G>> = U;

    const ARE_NONE: bool = true;

    fn stacked_on<U: Tables<G>>(self, later: U, _: Private) -> U {
        later
    }

    #[inline(always)]
    fn consult(&self, _: &G, _: G::Position, _: Private) -> Option<Entry> {
        None
    }
}

macro_rules! stacks_as_a_pair {
    ($game:ty) => {
        type With<U: Tables<$game>> = (Self, U);

        fn stacked_on<U: Tables<$game>>(self, later: U, _: Private) -> (Self, U) {
            (self, later)
        }
    };
}
pub(super) use stacks_as_a_pair;

impl<G: Game> Tables<G> for Table<'_> {
    stacks_as_a_pair!(G);

    fn consult(&self, game: &G, at: G::Position, _: Private) -> Option<Entry> {
        ValueTable::<G>::entry(self, game.key(at), Private)
    }
}

impl<G: ScoredGame> Tables<Scored<G>> for ScoreTable<'_> {
    stacks_as_a_pair!(Scored<G>);

    fn consult(&self, game: &Scored<G>, at: G::Position, _: Private) -> Option<Entry> {
        ValueTable::<Scored<G>>::entry(self, game.key_of(at), Private)
    }
}

impl<G: Rules, T: ValueTable<G>, F: Fn(G::Position) -> Option<T>> Tables<G> for F {
    stacks_as_a_pair!(G);

    fn consult(&self, game: &G, at: G::Position, _: Private) -> Option<Entry> {
        self(at)?.entry(game.key_of(at), Private)
    }
}

impl<G: Rules, A: Tables<G>, B: Tables<G>> Tables<G> for (A, B) {
    stacks_as_a_pair!(G);

    fn consult(&self, game: &G, at: G::Position, _: Private) -> Option<Entry> {
        self.0.consult(game, at, Private).or_else(|| self.1.consult(game, at, Private))
    }

    const MAY_ADVISE: bool = A::MAY_ADVISE || B::MAY_ADVISE;

    #[inline]
    fn advise(
        &self,
        game: &G,
        all: &impl Tables<G>,
        at: G::Position,
        random: Option<u32>,
        _: Private,
    ) -> Option<Advice<G::Move>> {
        if B::MAY_ADVISE && self.0.consult(game, at, Private).is_none() {
            self.1.advise(game, all, at, random, Private)
        } else {
            self.0.advise(game, all, at, random, Private)
        }
    }
}
