//! A game's positions, one for each key, numbered in the order in which they were found.

use std::vec::Vec;

use crate::{
    generate::{
        lists::Lists,
        solve::{index::Index, rating::Rating},
    },
    rules::game::Game,
};

pub(crate) struct Positions<P> {
    pub(crate) index: Index,
    pub(crate) list: Vec<P>,
}

impl<P: Copy + Eq> Positions<P> {
    /// The number of the position that has the key of `position`.
    pub(crate) fn find(&self, game: &impl Game<Position = P>, position: P) -> Option<usize> {
        let key = game.key(position);
        self.index.find(key, |number| has_key(game, self.list[number], position, key))
    }

    pub(crate) fn keys(&self, game: &impl Game<Position = P>) -> Vec<u64> {
        let mut keys = Vec::with_capacity(self.list.len());
        for &position in &self.list {
            keys.push(game.key(position));
        }
        keys
    }
}

pub(crate) struct Graph<P> {
    pub(crate) positions: Positions<P>,
    /// For each position, those that it leads to.
    pub(crate) moves: Lists,
    /// Known where the game is over, and [`Rating::UNSEEN`] elsewhere.
    pub(crate) ratings: Vec<Rating>,
}

/// Whether `known` has `key`, which is the key of `position`.
///
/// Keys are not stored, which saves a sixth of the memory. Mostly the positions are equal anyway.
#[inline(always)]
pub(crate) fn has_key<G: Game>(
    game: &G,
    known: G::Position,
    position: G::Position,
    key: u64,
) -> bool {
    known == position || game.key(known) == key
}
