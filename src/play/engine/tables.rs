//! The tables that stand in for part of a game.

use crate::{
    AnyGame, Game, Lookup, Outcome, ScoreTable, Scored, ScoredGame, Table,
    play::{
        bounds::Bounds,
        engine::value::{IN_SIGHT, WIN, WON},
        oracle::sealed::Private,
    },
    rules::any::Rules,
};

/// The tables that an [`Engine`](crate::Engine) has been given for the game `G`.
///
/// That is `()` for none, an exact table, a function that [names one](crate::Engine::table_for), or a
/// pair of the earlier ones and the last. It is sealed.
pub trait TableFor<G: AnyGame>: Tables<G> {}

impl<G: AnyGame, T: Tables<G>> TableFor<G> for T {}

/// A table that knows which keys it holds.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an exact table for this game",
    label = "`table` takes a `Table`, or a `ScoreTable` in a game of points",
    note = "a keyless or learned table can't tell which positions it holds, and would give false proofs of the others",
    note = "use `table_for` to say where it applies: `.table_for(|_| Some(table))` if play starts where the game was solved from"
)]
pub trait ExactTable<G: Rules>: Tables<G> {}

impl<G: Game> ExactTable<G> for Table<'_> {}
impl<G: ScoredGame> ExactTable<Scored<G>> for ScoreTable<'_> {}

/// What a table says of a key.
#[derive(Debug)]
pub struct Entry<N> {
    pub(super) bounds: Bounds<N>,
    /// If not, the entry holds only where there is a move, since finished positions may be left out.
    pub(super) is_sure: bool,
}

/// One table of any kind.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a table of this game's values")]
pub trait ValueTable<G: Rules> {
    fn entry(&self, key: u64, _: Private) -> Option<Entry<G::EngineNumber>>;
}

impl<G: Game, T: Lookup> ValueTable<G> for T {
    fn entry(&self, key: u64, _: Private) -> Option<Entry<i32>> {
        let (outcome, distance) = self.read(key, Private)?;
        let win = match distance {
            Some(plies) if plies < (WIN - IN_SIGHT) as u32 => Bounds::exactly(WIN - plies as i32),
            _ => Bounds { low: WON, high: WIN },
        };
        let bounds = match outcome {
            Outcome::Win => win,
            Outcome::Draw => Bounds::exactly(0),
            Outcome::Loss => Bounds { low: -win.high, high: -win.low },
        };
        Some(Entry { bounds, is_sure: T::is_exact(Private) })
    }
}

impl<G: ScoredGame> ValueTable<Scored<G>> for ScoreTable<'_> {
    fn entry(&self, key: u64, _: Private) -> Option<Entry<i64>> {
        Some(Entry { bounds: Bounds::exactly(self.margin(key)?.max(-i64::MAX)), is_sure: true })
    }
}

/// Any number of tables, of which the first that answers is used.
pub trait Tables<G: Rules> {
    /// These tables with `U` added. For `()` that is just `U`, not a pair, so that the type of an
    /// engine with one table is easy to name.
    type With<U: Tables<G>>: Tables<G>;

    fn stacked_on<U: Tables<G>>(self, later: U, _: Private) -> Self::With<U>;

    fn consult(&self, game: &G, at: G::Position, _: Private) -> Option<Entry<G::EngineNumber>>;
}

impl<G: Rules> Tables<G> for () {
    type With<U: Tables<G>> = U;

    fn stacked_on<U: Tables<G>>(self, later: U, _: Private) -> U {
        later
    }

    #[inline(always)]
    fn consult(&self, _: &G, _: G::Position, _: Private) -> Option<Entry<G::EngineNumber>> {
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

impl<G: Game> Tables<G> for Table<'_> {
    stacks_as_a_pair!(G);

    fn consult(&self, game: &G, at: G::Position, _: Private) -> Option<Entry<i32>> {
        ValueTable::<G>::entry(self, game.key(at), Private)
    }
}

impl<G: ScoredGame> Tables<Scored<G>> for ScoreTable<'_> {
    stacks_as_a_pair!(Scored<G>);

    fn consult(&self, game: &Scored<G>, at: G::Position, _: Private) -> Option<Entry<i64>> {
        ValueTable::<Scored<G>>::entry(self, game.key_of(at), Private)
    }
}

impl<G: Rules, T: ValueTable<G>, F: Fn(G::Position) -> Option<T>> Tables<G> for F {
    stacks_as_a_pair!(G);

    fn consult(&self, game: &G, at: G::Position, _: Private) -> Option<Entry<G::EngineNumber>> {
        self(at)?.entry(game.key_of(at), Private)
    }
}

impl<G: Rules, A: Tables<G>, B: Tables<G>> Tables<G> for (A, B) {
    stacks_as_a_pair!(G);

    fn consult(&self, game: &G, at: G::Position, _: Private) -> Option<Entry<G::EngineNumber>> {
        self.0.consult(game, at, Private).or_else(|| self.1.consult(game, at, Private))
    }
}
