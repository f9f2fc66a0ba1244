//! A list of distinct entries with a hash table over it. The caller hashes and compares them.

use core::{
    hash::{Hash, Hasher},
    hint::black_box,
};
use std::vec::Vec;

use crate::generate::{Error, memory::Memory};
use crate::store::hash::remix;

/// The lookups that are prepared together, so that their cache misses overlap.
pub(crate) const BATCH: usize = 128;

/// Open addressing with four bytes a slot, so that as much as possible stays in the cache.
///
/// A slot is 0 if it is empty. Otherwise its low bits hold an entry's place plus one, and the other
/// bits hold part of its hash, which rejects most other entries unread.
pub(crate) struct Set<T> {
    /// In the order of their arrival.
    pub(crate) list: Vec<T>,
    slots: Vec<u32>,
    /// The bits of a slot that hold a place.
    mask: u32,
    /// The number of entries at which the slots must grow.
    full: usize,
}

impl<T> Set<T> {
    pub(crate) const fn new() -> Self {
        Self { list: Vec::new(), slots: Vec::new(), mask: 0, full: 0 }
    }

    /// The place of the entry with this `hash` that `is_it` accepts.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u64, is_it: impl Fn(&T) -> bool) -> Option<usize> {
        self.probe(hash, is_it).ok()
    }

    /// The same, but if there is none it adds `entry`. `hash_of` gives the hash of any entry.
    #[inline(always)]
    pub(crate) fn find_or_add(
        &mut self,
        (hash, entry): (u64, T),
        is_it: impl Fn(&T) -> bool,
        hash_of: impl Fn(&T) -> u64,
        memory: &Memory,
    ) -> Result<usize, Error> {
        if self.list.len() == self.full {
            self.grow(&hash_of, memory)?;
        }
        let slot = match self.probe(hash, is_it) {
            Ok(place) => return Ok(place),
            Err(slot) => slot,
        };
        memory.reserve(&mut self.list, 1)?;
        self.list.push(entry);
        self.slots.as_mut_slice()[slot] = self.tag(hash) | self.list.len() as u32;
        Ok(self.list.len() - 1)
    }

    /// Whether it is too large for the cache, so that a batch of lookups should be prepared.
    #[inline(always)]
    pub(crate) fn is_large(&self) -> bool {
        self.list.len() > 1 << 12
    }

    /// Loads the slot where a lookup will start. Unlike a lookup, this doesn't wait for the load.
    #[inline(always)]
    pub(crate) fn touch_slot(&self, hash: u64) {
        let (slots, at) = (self.slots.as_slice(), self.first_slot(hash));
        black_box(if at < slots.len() { slots[at] } else { 0 });
    }

    /// Loads the entry that a lookup is likely to find.
    #[inline(always)]
    pub(crate) fn touch_entry(&self, hash: u64)
    where
        T: Copy,
    {
        if let Some(place) = self.find(hash, |_| true) {
            black_box(self.list[place]);
        }
    }

    pub(crate) fn free(&mut self, memory: &Memory) {
        memory.free(&mut self.list);
        memory.free(&mut self.slots);
        self.full = 0;
    }

    /// It is at most five eighths full while memory is plentiful, and four fifths after that. The slots
    /// are made anew from the list, so the old ones can go first.
    #[cold]
    fn grow(&mut self, hash_of: &impl Fn(&T) -> u64, memory: &Memory) -> Result<(), Error> {
        let len = self.list.len();
        let (size, percent) = match memory.is_below(4) {
            true if len < 1 << 14 => (6 * len + 16, 62),
            true => (len * 10 / 3, 62),
            false => (len * 5 / 3 + 8, 80),
        };
        memory.free(&mut self.slots);
        self.slots = memory.filled(size, || 0)?;
        (self.mask, self.full) =
            (u32::MAX >> (size as u32).leading_zeros(), (size as u64 * percent / 100) as usize);
        let (mut hashes, mut first) = ([0; BATCH], 0);
        while first < len {
            let (batch, mut at) = (&self.list[first..len.min(first + BATCH)], 0);
            while at < batch.len() {
                hashes[at] = hash_of(&batch[at]);
                self.touch_slot(hashes[at]);
                at += 1;
            }
            for &hash in &hashes[..at] {
                first += 1;
                if let Err(slot) = self.probe(hash, |_| false) {
                    self.slots.as_mut_slice()[slot] = self.tag(hash) | first as u32;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn first_slot(&self, hash: u64) -> usize {
        ((hash as u32 as u64 * self.slots.len() as u64) >> 32) as usize
    }

    /// It leaves out the hash's top bits, which pick a shard.
    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 26) as u32 & !self.mask
    }

    /// The place that `is_it` accepts, or else the empty slot for `hash`.
    #[inline(always)]
    fn probe(&self, hash: u64, is_it: impl Fn(&T) -> bool) -> Result<usize, usize> {
        let (slots, list, tag) = (self.slots.as_slice(), self.list.as_slice(), self.tag(hash));
        let mut at = self.first_slot(hash);
        while at < slots.len() && slots[at] != 0 {
            let untagged = slots[at] ^ tag;
            if untagged <= self.mask && is_it(&list[untagged as usize - 1]) {
                return Ok(untagged as usize - 1);
            }
            at = if at + 1 == slots.len() { 0 } else { at + 1 };
        }
        Err(at)
    }
}

/// A hash for an entry that has no key of its own.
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
