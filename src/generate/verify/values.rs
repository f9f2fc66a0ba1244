//! Checks solved outcomes against the rules.
//!
//! Every value must follow from the values one move on, by reasoning that shares nothing with the
//! solver's. Only the true solution does, even in a game with cycles, because distances must shrink
//! on the way to a real ending.

use core::fmt::Debug;
use std::format;

use crate::{
    generate::{
        error::Error,
        solve::index::{BATCH, Index},
    },
    rules::{game::Game, outcome::Outcome},
    store::hash::reduce,
    table::value::Value,
};

/// The slots of a cache of entries by key.
const RECENT: usize = 1 << 13;

/// What is claimed of a game: entry `n` gives `positions[n]`, with `keys[n]`, the value `value(n)`.
pub(crate) struct Claims<'a, P, V> {
    pub(crate) positions: &'a [P],
    pub(crate) keys: &'a [u64],
    pub(crate) value: V,
    /// Only suggests where a key stands in `keys`.
    pub(crate) index: &'a Index,
}

/// What a position's moves have shown so far.
#[derive(Clone, Copy)]
struct Evidence {
    /// The distances of the successors that are lost soonest, and won latest.
    fastest_loss: u32,
    slowest_win: u32,
    has_draw: bool,
    has_move: bool,
}

impl Evidence {
    const NONE: Self =
        Self { fastest_loss: u32::MAX, slowest_win: 0, has_draw: false, has_move: false };

    #[inline(always)]
    fn add(&mut self, (outcome, distance): Value) {
        // Without branches, which could not be predicted.
        let plies = distance.unwrap_or(0);
        let loss = if matches!(outcome, Outcome::Loss) { plies } else { u32::MAX };
        self.fastest_loss = if loss < self.fastest_loss { loss } else { self.fastest_loss };
        self.slowest_win = if plies > self.slowest_win { plies } else { self.slowest_win };
        self.has_draw |= matches!(outcome, Outcome::Draw);
        self.has_move = true;
    }

    #[inline(always)]
    fn conclude(self, ended: Option<Outcome>) -> Value {
        match ended {
            Some(Outcome::Draw) => (Outcome::Draw, None),
            Some(outcome) => (outcome, Some(0)),
            None if !self.has_move => (Outcome::Loss, Some(0)),
            None if self.fastest_loss != u32::MAX => (Outcome::Win, Some(self.fastest_loss + 1)),
            None if self.has_draw => (Outcome::Draw, None),
            None => (Outcome::Loss, Some(self.slowest_win + 1)),
        }
    }
}

impl<P: Copy + Debug, V: Fn(usize) -> Value> Claims<'_, P, V> {
    /// Asks the rules again for every move, and derives each value from those of the successors.
    pub(crate) fn follow_from(&self, game: &impl Game<Position = P>) -> Result<(), Error> {
        let mut moves = Moves::new(self);
        for (chunk, positions) in self.positions.chunks(BATCH).enumerate() {
            let mut endings = [None; BATCH];
            moves.evidence = [Evidence::NONE; BATCH];
            for (at, &position) in positions.iter().enumerate() {
                endings[at] = game.ended(position);
                if endings[at].is_none() {
                    game.moves(position, |_, next| moves.add(at, game.key(next)));
                }
            }
            moves.look_up_waiting();
            if let Some((at, key)) = moves.unknown {
                let position = positions[at];
                let detail = format!("{position:?} leads to the key {key}, which was never solved");
                return Err(Error::Disagreement { detail });
            }
            for at in 0..positions.len() {
                let expected = moves.evidence[at].conclude(endings[at]);
                let found = (self.value)(chunk * BATCH + at);
                if expected != found {
                    let position = positions[at];
                    let detail = format!("{position:?} should be {expected:?}, but is {found:?}");
                    return Err(Error::Disagreement { detail });
                }
            }
        }
        Ok(())
    }
}

/// Finds the entries that the moves of a chunk of positions lead to, in constant memory.
///
/// Entries stand in the order of their discovery, so most moves lead to the next new one or to a
/// recent one. Only the others wait for the index, whose lookups miss the cache.
struct Moves<'a, P, V> {
    claims: &'a Claims<'a, P, V>,
    evidence: [Evidence; BATCH],
    next_new: usize,
    recent: [u32; RECENT],
    waiting_sources: [usize; BATCH],
    waiting_keys: [u64; BATCH],
    waiting: usize,
    /// The first move that led to a key with no entry.
    unknown: Option<(usize, u64)>,
}

impl<'a, P, V: Fn(usize) -> Value> Moves<'a, P, V> {
    fn new(claims: &'a Claims<'a, P, V>) -> Self {
        Self {
            claims,
            evidence: [Evidence::NONE; BATCH],
            next_new: 0,
            recent: [0; RECENT],
            waiting_sources: [0; BATCH],
            waiting_keys: [0; BATCH],
            waiting: 0,
            unknown: None,
        }
    }

    #[inline(always)]
    fn add(&mut self, source: usize, key: u64) {
        let (keys, slot) = (self.claims.keys, reduce(key, RECENT as u32) as usize);
        if self.next_new < keys.len() && keys[self.next_new] == key {
            self.recent[slot] = self.next_new as u32;
            self.next_new += 1;
        }
        let number = self.recent[slot] as usize;
        if keys[number] == key {
            return self.evidence[source].add((self.claims.value)(number));
        }
        (self.waiting_sources[self.waiting], self.waiting_keys[self.waiting]) = (source, key);
        self.waiting += 1;
        if self.waiting == BATCH {
            self.look_up_waiting();
        }
    }

    fn look_up_waiting(&mut self) {
        let Claims { keys, index, value, .. } = self.claims;
        let waiting = &self.waiting_keys[..core::mem::take(&mut self.waiting)];
        index.prefetch(waiting);
        for (&key, &source) in waiting.iter().zip(&self.waiting_sources) {
            let Some(number) = index.find(key, |number| keys[number] == key) else {
                self.unknown.get_or_insert((source, key));
                continue;
            };
            self.evidence[source].add(value(number));
            self.recent[reduce(key, RECENT as u32) as usize] = number as u32;
            self.next_new = self.next_new.max(number + 1);
        }
    }
}
