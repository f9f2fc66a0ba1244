//! A hash table that numbers keys in the order of their arrival.

use core::hint::black_box;
use std::{vec, vec::Vec};

use crate::table::hash::mix;

/// Open addressing with four bytes a slot, so that as much as possible stays in the cache.
///
/// A slot is 0 if it is empty. Otherwise its low bits hold a key's number plus one, and the bits
/// that this doesn't need hold part of the key's hash, which rejects most other keys unread.
pub(super) struct Index {
    keys: Vec<u64>,
    slots: Vec<u32>,
}

impl Index {
    pub(super) fn new() -> Self {
        Self { keys: Vec::new(), slots: vec![0; 1 << 10] }
    }

    /// The keys, by number.
    pub(super) fn keys(&self) -> &[u64] {
        &self.keys
    }

    pub(super) fn find(&self, key: u64) -> Option<usize> {
        let keys = self.keys();
        probe(&self.slots, key, |number| keys[number] == key).ok()
    }

    /// The number of an entry with `key` for which `is_match` holds. If there is none, adds one
    /// and returns `None`. `is_match` may also be asked about other keys' entries.
    #[inline(always)]
    pub(super) fn find_or_add(
        &mut self,
        key: u64,
        is_match: impl Fn(usize, &[u64]) -> bool,
    ) -> Option<usize> {
        let (keys, slots) = (self.keys.as_slice(), self.slots.as_mut_slice());
        let (at, tag) = match probe(slots, key, |number| is_match(number, keys)) {
            Ok(number) => return Some(number),
            Err(vacancy) => vacancy,
        };
        let len = keys.len() + 1;
        slots[at] = tag | len as u32;
        self.keys.push(key);
        if len > slots.len() / 2 {
            self.grow();
        }
        None
    }

    /// Loads the slots of `keys` into the cache. These loads overlap, where lookups would wait for
    /// memory one after another.
    pub(super) fn prefetch(&self, keys: &[u64]) {
        prefetch(&self.slots, keys);
    }

    #[cold]
    fn grow(&mut self) {
        let size = self.slots.len() * 2;
        // The slots are rebuilt from the keys, so the old ones can be freed first.
        self.slots = Vec::new();
        self.slots = vec![0; size];
        let (keys, slots) = (self.keys.as_slice(), self.slots.as_mut_slice());
        let mut number = 0;
        while number < keys.len() {
            if let Err((at, tag)) = probe(slots, keys[number], |_| false) {
                slots[at] = tag | (number as u32 + 1);
            }
            number += 1;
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

fn prefetch(slots: &[u32], keys: &[u64]) {
    let (mut all, mut at) = (0, 0);
    while at < keys.len() {
        all |= slots[mix(keys[at]) as usize & (slots.len() - 1)];
        at += 1;
    }
    black_box(all);
}
