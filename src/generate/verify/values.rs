//! Checks solved values against the rules.
//!
//! Every value must follow from the values one move on, by reasoning that shares nothing with the
//! solver's. Only the true solution does, even in a game with cycles, because distances must shrink
//! on the way to a real ending.

use core::ops::Range;
use std::format;

use crate::{
    generate::{
        error::Error,
        solve::{graph::Positions, index::BATCH},
        verify::evidence::Evidence,
    },
    rules::any::{Rules, Step},
    store::hash::reduce,
};

/// The slots of a cache of entries by key.
const RECENT: usize = 1 << 12;

/// Finds the entries that the moves of a chunk of positions lead to, in constant memory.
///
/// Entries stand in the order of their discovery, so most moves lead to the next new one or to a
/// recent one. Only the others wait for the index, whose lookups miss the cache, and which only
/// suggests where a key stands.
pub(crate) struct Verifier<'a, G: Rules, E, V> {
    game: &'a G,
    positions: &'a Positions<G::Position>,
    value: &'a V,
    evidence: [E; BATCH],
    /// The key and the number of each.
    next_new: (u64, usize),
    recent: [(u64, u32); RECENT],
    /// Moves, each with the place in the chunk of the position that it is from.
    waiting_moves: [Step<usize>; BATCH],
    waiting_keys: [u64; BATCH],
    waiting: usize,
    /// The first move that led to a key with no entry.
    unknown: Option<(usize, u64)>,
}

impl<'a, G: Rules, E: Evidence, V: Fn(usize) -> E::Value> Verifier<'a, G, E, V> {
    pub(crate) fn new(game: &'a G, positions: &'a Positions<G::Position>, value: &'a V) -> Self {
        let first = game.key_of(*positions.list.get(0));
        Self {
            game,
            positions,
            value,
            evidence: [E::NONE; BATCH],
            next_new: (first, 0),
            recent: [(first, 0); RECENT],
            waiting_moves: [Step { next: 0, points: 0, again: false }; BATCH],
            waiting_keys: [0; BATCH],
            waiting: 0,
            unknown: None,
        }
    }

    /// Asks the rules again for every move, and derives each value from those of the successors.
    pub(crate) fn check(&mut self, numbers: Range<usize>) -> Result<(), Error> {
        let (game, mut first) = (self.game, numbers.start);
        while first < numbers.end {
            let positions = self.positions.list.run(first);
            let positions = &positions[..positions.len().min(BATCH).min(numbers.end - first)];
            let mut endings = [None; BATCH];
            self.evidence = [E::NONE; BATCH];
            for at in 0..positions.len() {
                endings[at] = game.ending_of(positions[at]);
                if endings[at].is_none() {
                    game.each_step(
                        positions[at],
                        #[inline(always)]
                        |_, step| self.add(step.with_next(at), game.key_of(step.next)),
                    );
                }
            }
            self.look_up_waiting();
            if let Some((at, key)) = self.unknown {
                let position = positions[at];
                let detail = format!("{position:?} leads to the key {key}, which was never solved");
                return Err(Error::Disagreement { detail });
            }
            for at in 0..positions.len() {
                let found = (self.value)(first + at);
                if !self.evidence[at].supports(endings[at], found) {
                    let position = positions[at];
                    let detail = format!(
                        "{position:?} was solved as {found:?}, which its moves don't bear out"
                    );
                    return Err(Error::Disagreement { detail });
                }
            }
            first += positions.len();
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, from: Step<usize>, key: u64) {
        let slot = reduce(key, RECENT as u32) as usize;
        if self.next_new.0 == key {
            self.recent[slot] = (key, self.next_new.1 as u32);
            self.expect(self.next_new.1 + 1);
        }
        if self.recent[slot].0 == key {
            return self.evidence[from.next].add(&from, (self.value)(self.recent[slot].1 as usize));
        }
        (self.waiting_moves[self.waiting], self.waiting_keys[self.waiting]) = (from, key);
        self.waiting += 1;
        if self.waiting == BATCH {
            self.look_up_waiting();
        }
    }

    #[inline(always)]
    fn expect(&mut self, number: usize) {
        if number < self.positions.list.len() {
            self.next_new = (self.game.key_of(*self.positions.list.get(number)), number);
        }
    }

    fn look_up_waiting(&mut self) {
        let (Positions { index, list }, count) =
            (self.positions, core::mem::take(&mut self.waiting));
        self.positions.prefetch(&self.waiting_keys[..count]);
        for at in 0..count {
            let (key, from) = (self.waiting_keys[at], self.waiting_moves[at]);
            let Some(number) = index.find(key, |n| self.game.key_of(*list.get(n)) == key) else {
                self.unknown.get_or_insert((from.next, key));
                continue;
            };
            self.evidence[from.next].add(&from, (self.value)(number));
            self.recent[reduce(key, RECENT as u32) as usize] = (key, number as u32);
            if number >= self.next_new.1 {
                self.expect(number + 1);
            }
        }
    }
}
