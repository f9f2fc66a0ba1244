//! All of a game's positions, one for each key. They are numbered nearest the starts first.

use core::{fmt::Debug, hash::Hash};
use std::{format, string::String, vec::Vec};

use super::listing::{Batch, Lister, Listing, list};
use super::{leaves::Leaves, moves::Edge, set::Key, set::Set};
use crate::generate::Error;
use crate::{play::key_hash, play::tables::Tables, rules::any::Rules};

pub(crate) type VisitEdges<'a> = &'a mut dyn FnMut(&[Edge]) -> Result<(), Error>;

/// A game whose positions are numbers. What works on that is compiled once, and not for each game.
pub(crate) trait Numbered: Sync {
    fn len(&self) -> usize;

    /// Asks the rules for the moves of a few positions, and visits them in order, in batches.
    fn each_move(&self, from: &[u32], listing: Listing, visit: VisitEdges<'_>)
    -> Result<(), Error>;

    fn ending(&self, number: u32) -> Option<i64>;

    fn name(&self, number: u32) -> String;

    /// Fills `keys` from the position with the `first` number on.
    fn read_keys(&self, first: usize, keys: &mut [u64]);
}

pub(crate) struct Positions<G: Rules, T = ()> {
    pub(crate) game: G,
    pub(crate) leaves: Leaves<T>,
    /// Each of their moves leads to a leaf, or to the key of one of them.
    pub(crate) set: Set<G::Position>,
}

impl<G: Rules, T> Positions<G, T> {
    /// The number of the position that has the key of `position`.
    pub(crate) fn find(&self, position: G::Position) -> Option<usize> {
        let hash = key_hash(&self.game, position);
        self.set.find(hash, |&known| known == position || key_hash(&self.game, known) == hash)
    }

    /// Every position with its number.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (G::Position, usize)> {
        (0..self.set.len()).map(|number| (self.set[number], number))
    }
}

impl<G: Rules<Position: Sync> + Sync, T: Tables<G> + Sync> Numbered for Positions<G, T> {
    fn len(&self) -> usize {
        self.set.len()
    }

    fn each_move(
        &self,
        from: &[u32],
        listing: Listing,
        visit: VisitEdges<'_>,
    ) -> Result<(), Error> {
        let Self { game, leaves, set } = self;
        let list: Lister<'_, _> = &|from, batch, visit| list(game, leaves, from, batch, visit);
        each_move(list, Some(&|&known| key_hash(game, known)), set, from, listing, visit)
    }

    fn ending(&self, number: u32) -> Option<i64> {
        self.game.ending_of(self.set[number as usize])
    }

    fn name(&self, number: u32) -> String {
        format!("{:?}", self.set[number as usize])
    }

    fn read_keys(&self, first: usize, keys: &mut [u64]) {
        let mut at = 0;
        while at < keys.len() {
            keys[at] = self.game.key_of(self.set[first + at]);
            at += 1;
        }
    }
}

fn each_move<P: Copy + Eq + Hash + Debug>(
    list: Lister<'_, P>,
    key: Key<'_, P>,
    set: &Set<P>,
    from: &[u32],
    listing: Listing,
    visit: VisitEdges<'_>,
) -> Result<(), Error> {
    let from = Vec::from_iter(from.iter().map(|&number| set[number as usize]));
    list(&from, &mut Batch::new(listing, usize::MAX), &mut |Batch { edges, wanted, .. }| {
        set.prepare(wanted);
        for wanted in wanted {
            let edge = &mut edges.as_mut_slice()[wanted.edge as usize];
            let Some(number) = set.go_on(wanted, key, |_| false) else {
                let position = from[edge.from as usize];
                let next = wanted.entry;
                let detail = format!("{position:?} leads to {next:?}, whose key was never solved");
                return Err(Error::Disagreement { detail });
            };
            edge.target |= number as u32;
        }
        visit(edges)
    })
}
