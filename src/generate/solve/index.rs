//! A hash table that numbers entries in the order of their arrival. The caller keeps the entries.

use core::{
    hash::{Hash, Hasher},
    hint::black_box,
};
use std::{vec, vec::Vec};

use crate::store::hash::{mix, remix};

/// The keys that are looked up together.
pub(crate) const BATCH: usize = 256;

/// Open addressing with four bytes a slot, so that as much as possible stays in the cache.
///
/// A slot is 0 if it is empty. Otherwise its low bits hold an entry's number plus one, and the bits
/// that this doesn't need hold part of the key's hash, which rejects most other entries unread.
/// So the `is_match` that a lookup takes is seldom, but sometimes, asked about another key's entry.
pub(crate) struct Index {
    slots: Vec<u32>,
    len: usize,
}

impl Index {
    pub(crate) fn new() -> Self {
        Self { slots: vec![0; 4 * BATCH], len: 0 }
    }

    #[inline(always)]
    pub(crate) fn find(&self, key: u64, is_match: impl Fn(usize) -> bool) -> Option<usize> {
        probe(self.slots.as_slice(), key, is_match).ok()
    }

    /// Like [`find`](Self::find), but when it returns `None` it has added an entry. There must be
    /// [room](Self::make_room).
    #[inline(always)]
    pub(crate) fn find_or_add(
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
    pub(crate) fn prefetch(&self, keys: &[u64]) {
        let slots = self.slots.as_slice();
        let (mut all, mut at) = (0, 0);
        while at < keys.len() {
            all |= slots[mix(keys[at]) as usize & (slots.len() - 1)];
            at += 1;
        }
        black_box(all);
    }

    /// Empties it, and leaves room for `entries`.
    #[inline(always)]
    pub(crate) fn clear_for(&mut self, entries: usize) {
        self.reset((4 * entries).next_power_of_two());
    }

    #[inline(always)]
    fn reset(&mut self, size: usize) {
        self.slots.clear();
        self.slots.resize(size, 0);
        self.len = 0;
    }

    /// Makes room for up to a [`BATCH`] of new entries. `key_of` gives the key of each old one.
    #[inline(always)]
    pub(crate) fn make_room(&mut self, entries: usize, key_of: impl Fn(usize) -> u64) {
        if self.len + entries > self.slots.len() / 2 {
            self.grow(key_of);
        }
    }

    fn grow(&mut self, key_of: impl Fn(usize) -> u64) {
        let (size, len) = (self.slots.len(), self.len);
        // The slots are rebuilt from the keys, so they can grow in place.
        self.reset(2 * size);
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

/// A key for an entry that has none of its own.
pub(crate) fn hash_of(entry: &impl Hash) -> u64 {
    let mut hasher = MixHasher(0);
    entry.hash(&mut hasher);
    hasher.finish()
}

/// Much quicker than the standard hasher when unoptimised, and there is no attacker here.
struct MixHasher(u64);

impl Hasher for MixHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte as u64);
        }
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word as u64);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = remix(self.0 ^ word, 1);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
