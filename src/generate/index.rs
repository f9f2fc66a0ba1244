//! A hash table that numbers entries in the order of their arrival. The caller keeps the entries.

use core::hint::black_box;
use std::{vec, vec::Vec};

use crate::{game::Game, table::hash::mix};

/// The keys that are looked up together.
pub(super) const BATCH: usize = 256;

const SLOTS_PER_PAGE: usize = 1024;

/// Open addressing with four bytes a slot, so that as much as possible stays in the cache.
///
/// A slot is 0 if it is empty. Otherwise its low bits hold an entry's number plus one, and the bits
/// that this doesn't need hold part of the key's hash, which rejects most other entries unread.
/// So the `is_match` that a lookup takes is seldom, but sometimes, asked about another key's entry.
pub(super) struct Index {
    slots: Vec<u32>,
    len: usize,
}

impl Index {
    pub(super) fn new() -> Self {
        Self { slots: vec![0; 4 * BATCH], len: 0 }
    }

    #[inline(always)]
    pub(super) fn find(&self, key: u64, is_match: impl Fn(usize) -> bool) -> Option<usize> {
        probe(self.slots.as_slice(), key, is_match).ok()
    }

    /// Like [`find`](Self::find), but when it returns `None` it has added an entry. There must be
    /// [room](Self::make_room).
    #[inline(always)]
    pub(super) fn find_or_add(
        &mut self,
        key: u64,
        is_match: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let slots = self.slots.as_mut_slice();
        match probe(slots, key, is_match) {
            Ok(number) => Some(number),
            Err((at, tag)) => {
                self.len += 1;
                slots[at] = tag | self.len as u32;
                None
            }
        }
    }

    /// Loads the slots of `keys` into the cache. These loads overlap, where lookups would wait for
    /// memory one after another.
    pub(super) fn prefetch(&self, keys: &[u64]) {
        let slots = self.slots.as_slice();
        let (mut all, mut at) = (0, 0);
        while at < keys.len() {
            all |= slots[mix(keys[at]) as usize & (slots.len() - 1)];
            at += 1;
        }
        black_box(all);
    }

    /// Makes room for a [`BATCH`] of new entries. `key_of` gives the key of each that is here.
    pub(super) fn make_room(&mut self, key_of: impl Fn(usize) -> u64) {
        let (size, len) = (self.slots.len(), self.len);
        if len + BATCH <= size / 2 {
            return;
        }
        // The slots are rebuilt from the keys, so the old ones can be freed first.
        self.slots = Vec::new();
        *self = Self { slots: vec![0; 2 * size], len: 0 };
        // A fresh page that is read before it is written costs two page faults, and not one.
        black_box(self.slots.as_mut_slice())
            .iter_mut()
            .step_by(SLOTS_PER_PAGE)
            .for_each(|slot| *slot = 0);
        let mut keys = [0; BATCH];
        while self.len < len {
            let keys = &mut keys[..BATCH.min(len - self.len)];
            let mut at = 0;
            while at < keys.len() {
                keys[at] = key_of(self.len + at);
                at += 1;
            }
            self.prefetch(keys);
            at = 0;
            while at < keys.len() {
                self.find_or_add(keys[at], |_| false);
                at += 1;
            }
        }
    }
}

/// The number that `is_match` accepts, or else the empty slot for `key` and the tag to put in it.
#[inline(always)]
fn probe(slots: &[u32], key: u64, is_match: impl Fn(usize) -> bool) -> Result<usize, (usize, u32)> {
    let mask = slots.len() - 1;
    let hash = mix(key);
    let tag = (hash >> 32) as u32 & !(mask as u32);
    let mut at = hash as usize & mask;
    while slots[at] != 0 {
        let untagged = (slots[at] ^ tag) as usize;
        if untagged <= mask && is_match(untagged - 1) {
            return Ok(untagged - 1);
        }
        at = (at + 1) & mask;
    }
    Err((at, tag))
}

/// Whether `known` has `key`, which is the key of `position`.
///
/// Keys are not stored, which saves a sixth of the memory. Mostly the positions are equal anyway.
#[inline(always)]
pub(super) fn has_key<G: Game>(
    game: &G,
    known: G::Position,
    position: G::Position,
    key: u64,
) -> bool {
    known == position || game.key(known) == key
}
