//! A game's positions, one for each key, numbered in the order in which they were found.

use std::vec::Vec;

use crate::{
    generate::{lists::Lists, solve::index::Index},
    rules::any::{Rules, Step},
};

pub(crate) struct Positions<P> {
    pub(crate) index: Index,
    pub(crate) list: Vec<P>,
}

impl<P: Copy + Eq> Positions<P> {
    /// The number of the position that has the key of `position`.
    pub(crate) fn find(&self, game: &impl Rules<Position = P>, position: P) -> Option<usize> {
        let key = game.key_of(position);
        self.index.find(key, |number| has_key(game, self.list[number], position, key))
    }

    pub(crate) fn keys(&self, game: &impl Rules<Position = P>) -> Vec<u64> {
        let mut keys = Vec::with_capacity(self.list.len());
        for &position in &self.list {
            keys.push(game.key_of(position));
        }
        keys
    }
}

#[derive(Default)]
pub(crate) struct Moves {
    /// For each position, those that it leads to.
    pub(crate) lists: Lists,
    /// For each of those moves, twice its points plus one if it earns another, or [`LARGE`]. Empty
    /// in a game without points.
    pub(crate) gains: Vec<i32>,
    /// The moves whose points don't fit there, each with its place.
    large: Vec<Step<usize>>,
}

const LARGE: i32 = i32::MIN;

impl Moves {
    #[inline(always)]
    pub(crate) fn note_gain<G: Rules>(&mut self, step: &Step<G::Position>) {
        if !G::IS_SCORED {
            return;
        }
        if step.points.unsigned_abs() < 1 << 30 {
            self.gains.push(2 * step.points as i32 + step.again as i32);
        } else {
            self.large.push(step.with_next(self.gains.len()));
            self.gains.push(LARGE);
        }
    }

    /// What the move at this place in the lists gains, in a game of points.
    #[inline(always)]
    pub(crate) fn gain(&self, at: usize) -> Step<()> {
        match self.gains.as_slice()[at] {
            LARGE => self.large[self.large.partition_point(|step| step.next < at)].with_next(()),
            gain => Step { next: (), points: (gain >> 1) as i64, again: gain & 1 == 1 },
        }
    }
}

pub(crate) struct Graph<P> {
    pub(crate) positions: Positions<P>,
    pub(crate) moves: Moves,
}

impl<P: Copy> Graph<P> {
    /// What a position with no move is worth.
    pub(crate) fn ending<G: Rules<Position = P>>(&self, game: &G, number: usize) -> i64 {
        game.ending_of(self.positions.list.as_slice()[number]).unwrap_or(G::STUCK)
    }
}

/// Whether `known` has `key`, which is the key of `position`.
///
/// Keys are not stored, which saves a sixth of the memory. Mostly the positions are equal anyway.
#[inline(always)]
pub(crate) fn has_key<G: Rules>(
    game: &G,
    known: G::Position,
    position: G::Position,
    key: u64,
) -> bool {
    known == position || game.key_of(known) == key
}
