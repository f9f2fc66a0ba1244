//! Checks solved values against the rules.
//!
//! Every value must follow from the values one move on, by reasoning that shares nothing with the
//! solver's. Only the true solution does, even in a game with cycles, because distances must shrink
//! on the way to a real ending.

use std::format;

use crate::{
    generate::{
        error::Error,
        solve::{
            graph::Positions,
            index::{BATCH, Index},
        },
        threads,
        verify::evidence::Evidence,
    },
    rules::any::{Rules, Step},
    store::hash::reduce,
};

/// The slots of a cache of entries by key.
const RECENT: usize = 1 << 13;

/// Checks that the `value` of each of the `positions` follows from the rules. Meanwhile `pack`,
/// whose result this is, gets their keys and the number of threads that it may use.
pub(crate) fn verified<E: Evidence, G: Rules, T: Send>(
    game: &G,
    positions: &Positions<G::Position>,
    value: impl Fn(usize) -> E::Value,
    pack: impl Fn(&[u64], usize) -> Result<T, Error> + Sync,
) -> Result<T, Error> {
    let keys = &positions.keys(game);
    let mut entries = Entries::<E, _>::new(keys, value, &positions.index);
    let (follows, packed) =
        threads::join(|| entries.follow_from(game, &positions.list), |threads| pack(keys, threads));
    packed.and_then(|packed| follows.map(|()| packed))
}

/// Finds the entries that the moves of a chunk of positions lead to, in constant memory.
///
/// Entries stand in the order of their discovery, so most moves lead to the next new one or to a
/// recent one. Only the others wait for the index, whose lookups miss the cache.
struct Entries<'a, E, V> {
    keys: &'a [u64],
    value: V,
    /// Only suggests where a key stands in `keys`.
    index: &'a Index,
    evidence: [E; BATCH],
    next_new: usize,
    recent: [u32; RECENT],
    /// Moves, each with the place in the chunk of the position that it is from.
    waiting_moves: [Step<usize>; BATCH],
    waiting_keys: [u64; BATCH],
    waiting: usize,
    /// The first move that led to a key with no entry.
    unknown: Option<(usize, u64)>,
}

impl<'a, E: Evidence, V: Fn(usize) -> E::Value> Entries<'a, E, V> {
    fn new(keys: &'a [u64], value: V, index: &'a Index) -> Self {
        Self {
            keys,
            value,
            index,
            evidence: [E::NONE; BATCH],
            next_new: 0,
            recent: [0; RECENT],
            waiting_moves: [Step { next: 0, points: 0, again: false }; BATCH],
            waiting_keys: [0; BATCH],
            waiting: 0,
            unknown: None,
        }
    }

    /// Asks the rules again for every move, and derives each value from those of the successors.
    fn follow_from<G: Rules>(&mut self, game: &G, positions: &[G::Position]) -> Result<(), Error> {
        for (chunk, positions) in positions.chunks(BATCH).enumerate() {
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
                let found = (self.value)(chunk * BATCH + at);
                if !self.evidence[at].supports(endings[at], found) {
                    let position = positions[at];
                    let detail = format!(
                        "{position:?} was solved as {found:?}, which its moves don't bear out"
                    );
                    return Err(Error::Disagreement { detail });
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, from: Step<usize>, key: u64) {
        let (keys, slot) = (self.keys, reduce(key, RECENT as u32) as usize);
        if self.next_new < keys.len() && keys[self.next_new] == key {
            self.recent[slot] = self.next_new as u32;
            self.next_new += 1;
        }
        let number = self.recent[slot] as usize;
        if keys[number] == key {
            return self.evidence[from.next].add(&from, (self.value)(number));
        }
        (self.waiting_moves[self.waiting], self.waiting_keys[self.waiting]) = (from, key);
        self.waiting += 1;
        if self.waiting == BATCH {
            self.look_up_waiting();
        }
    }

    fn look_up_waiting(&mut self) {
        let (keys, waiting) = (self.keys, &self.waiting_keys[..core::mem::take(&mut self.waiting)]);
        self.index.prefetch(waiting);
        for (&key, from) in waiting.iter().zip(&self.waiting_moves) {
            let Some(number) = self.index.find(key, |number| keys[number] == key) else {
                self.unknown.get_or_insert((from.next, key));
                continue;
            };
            self.evidence[from.next].add(from, (self.value)(number));
            self.recent[reduce(key, RECENT as u32) as usize] = number as u32;
            self.next_new = self.next_new.max(number + 1);
        }
    }
}
