//! Asks the rules for moves, and finds the positions that they lead to. It only reads the positions, so
//! several threads can do it at once.

use std::vec::Vec;

use crate::{
    generate::solve::{
        graph::{Moves, Positions, has_key},
        index::BATCH,
    },
    rules::any::{Rules, Step},
};

/// In place of a position's number: a key that none has.
pub(crate) const UNKNOWN: u32 = u32::MAX;
/// Likewise, a game that has ended: this for a draw, one more for a win and one less for a loss.
pub(crate) const ENDED: u32 = u32::MAX - 2;

/// What makes a position a known one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lookup {
    None,
    Key,
    /// A twin is new.
    Position,
}

pub(crate) struct Listing<'a, G: Rules> {
    game: &'a G,
    positions: &'a Positions<G::Position>,
    moves: Moves,
    /// The moves that wait to be looked up, by their places.
    waiting: Vec<G::Position>,
    keys: [u64; BATCH],
    places: [u32; BATCH],
    lookup: Lookup,
    strangers: &'a mut Vec<G::Position>,
    notes: Vec<(u32, u64)>,
}

/// The moves, and for each new position the place of its move and its key.
pub(crate) struct Listed {
    pub(crate) moves: Moves,
    pub(crate) strangers: Vec<(u32, u64)>,
}

impl<'a, G: Rules> Listing<'a, G> {
    /// The new positions themselves go to `strangers`.
    pub(crate) fn new(
        game: &'a G,
        positions: &'a Positions<G::Position>,
        lookup: Lookup,
        strangers: &'a mut Vec<G::Position>,
    ) -> Self {
        let (moves, waiting, notes) = (Moves::new(), Vec::new(), Vec::new());
        let (keys, places) = ([0; BATCH], [0; BATCH]);
        Self { game, positions, moves, waiting, keys, places, lookup, strangers, notes }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.moves.lists.items.len()
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, step: Step<G::Position>, key: u64) {
        if self.lookup == Lookup::None {
            self.notes.push((self.len() as u32, key));
            self.strangers.push(step.next);
            return self.moves.push::<G>(&step, UNKNOWN);
        }
        let at = self.waiting.len();
        (self.keys[at], self.places[at]) = (key, self.len() as u32);
        self.waiting.push(step.next);
        self.moves.push::<G>(&step, UNKNOWN);
        if at + 1 == BATCH {
            self.look_up();
        }
    }

    /// Like [`add`](Self::add), but spares the lookup where a game without points has ended.
    #[inline(always)]
    pub(crate) fn add_unless_ended(&mut self, step: Step<G::Position>) {
        match if G::IS_SCORED { None } else { self.game.ending_of(step.next) } {
            Some(ending) => self.moves.push::<G>(&step, ENDED.wrapping_add(ending as u32)),
            None => self.add(step, self.game.key_of(step.next)),
        }
    }

    /// Says whether the position had a move.
    #[inline(always)]
    pub(crate) fn close_list(&mut self) -> bool {
        self.moves.close_list()
    }

    pub(crate) fn finish(mut self) -> Listed {
        self.look_up();
        Listed { moves: self.moves, strangers: self.notes }
    }

    fn look_up(&mut self) {
        let (Positions { index, list }, waiting) = (self.positions, self.waiting.as_slice());
        self.positions.prefetch(&self.keys[..waiting.len()]);
        for at in 0..waiting.len() {
            let (position, key, place) = (&waiting[at], self.keys[at], self.places[at]);
            match index.find(key, |number| has_key(self.game, list.get(number), position, key)) {
                Some(number) if self.lookup == Lookup::Key || list.get(number) == position => {
                    self.moves.lists.items.as_mut_slice()[place as usize] = number as u32;
                }
                _ => {
                    self.strangers.push(*position);
                    self.notes.push((place, key));
                }
            }
        }
        self.waiting.clear();
    }
}
