//! The tables that an engine can use.

use crate::{
    play::{
        bounds::Bounds,
        engine::value::{WIN, WON},
        oracle::{Lookup, sealed::Private},
    },
    rules::{
        any::{AnyGame, Number},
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
pub struct Entry<N> {
    pub(super) bounds: Bounds<N>,
    /// Otherwise it holds only if the position has a move.
    pub(super) is_sure: bool,
}

pub trait Consult {
    fn consult<N: Number>(&self, key: u64, _: Private) -> Option<Entry<N>>;
}

impl Consult for () {
    #[inline(always)]
    fn consult<N: Number>(&self, _: u64, _: Private) -> Option<Entry<N>> {
        None
    }
}

impl<T: Lookup> Consult for T {
    fn consult<N: Number>(&self, key: u64, _: Private) -> Option<Entry<N>> {
        let (outcome, distance) = self.read(key, Private)?;
        let win = match distance {
            Some(plies) if plies < WON as u32 => Bounds::exactly((WIN - plies as i32).into()),
            _ => Bounds::<N> { low: WON.into(), high: WIN.into() },
        };
        let bounds = match outcome {
            Outcome::Win => win,
            Outcome::Draw => Bounds::exactly(N::ZERO),
            Outcome::Loss => Bounds { low: -win.high, high: -win.low },
        };
        Some(Entry { bounds, is_sure: T::is_exact(Private) })
    }
}

impl Consult for ScoreTable<'_> {
    fn consult<N: Number>(&self, key: u64, _: Private) -> Option<Entry<N>> {
        Some(Entry { bounds: Bounds::exactly(N::nearest(self.margin(key)?)), is_sure: true })
    }
}
