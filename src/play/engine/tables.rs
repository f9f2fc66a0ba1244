//! The tables that an engine can use.

use crate::{
    play::{
        bounds::Bounds,
        engine::value::{WIN, WON},
        oracle::{Lookup, sealed::Private},
    },
    rules::{
        any::AnyGame,
        game::Game,
        outcome::Outcome,
        scored::{Scored, ScoredGame},
    },
    table::score::ScoreTable,
};

/// A table that an [`Engine`](crate::Engine) can use in the game `G`: [any table of outcomes](Lookup)
/// in a [`Game`], or a [`ScoreTable`] in a [`Scored`] one. `()` is no table.
///
/// It is sealed.
pub trait TableFor<G>: Consult {}

impl<G: AnyGame> TableFor<G> for () {}
impl<G: Game, T: Lookup> TableFor<G> for T {}
impl<G: ScoredGame> TableFor<Scored<G>> for ScoreTable<'_> {}

/// What a table says of a key.
#[derive(Debug)]
pub struct Entry {
    pub(super) bounds: Bounds,
    /// Otherwise it holds only if the position has a move.
    pub(super) is_sure: bool,
}

pub trait Consult {
    fn consult(&self, key: u64, _: Private) -> Option<Entry>;
}

impl Consult for () {
    #[inline(always)]
    fn consult(&self, _: u64, _: Private) -> Option<Entry> {
        None
    }
}

impl<T: Lookup> Consult for T {
    fn consult(&self, key: u64, _: Private) -> Option<Entry> {
        let (outcome, distance) = self.read(key, Private)?;
        let win = match distance.map(|plies| WIN - i64::from(plies)) {
            Some(value) if value > WON => Bounds::exactly(value),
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

impl Consult for ScoreTable<'_> {
    fn consult(&self, key: u64, _: Private) -> Option<Entry> {
        Some(Entry { bounds: Bounds::exactly(self.margin(key)?.max(-i64::MAX)), is_sure: true })
    }
}
