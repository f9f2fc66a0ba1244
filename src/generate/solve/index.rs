//! A hash table that numbers entries in the order of their arrival. The caller keeps the entries.

use core::{
    hash::{Hash, Hasher},
    hint::black_box,
};
use std::vec::Vec;

use crate::{
    generate::{
        error::Error,
        solve::ledger::{Cap, Ledger},
    },
    store::hash::{mix, remix},
};

/// The keys that are looked up together.
pub(crate) const BATCH: usize = 256;

/// Up to this many slots, memory matters less than the time that each rebuilding takes.
const SMALL: usize = 1 << 23;

/// Open addressing with four bytes a slot, so that as much as possible stays in the cache.
///
/// A slot is 0 if it is empty. Otherwise its low bits hold an entry's number plus one, and the bits
/// that this doesn't need hold part of the key's hash, which rejects most other entries unread.
/// So the `is_match` that a lookup takes is seldom, but sometimes, asked about another key's entry.
pub(crate) struct Index {
    slots: Vec<u32>,
    len: usize,
    /// The bits of a slot that hold a number.
    mask: u32,
    /// With more entries than this it should grow.
    comfortable: usize,
}

impl Index {
    /// It needs [room](Self::reserve) before an entry is added.
    pub(crate) const fn new() -> Self {
        Self { slots: Vec::new(), len: 0, mask: 0, comfortable: 0 }
    }

    #[inline(always)]
    pub(crate) fn find(&self, key: u64, is_match: impl Fn(usize) -> bool) -> Option<usize> {
        probe(self.slots.as_slice(), self.mask, key, is_match).ok()
    }

    /// Like [`find`](Self::find), but when it returns `None` it has added an entry.
    #[inline(always)]
    pub(crate) fn find_or_add(
        &mut self,
        key: u64,
        is_match: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let slots = self.slots.as_mut_slice();
        match probe(slots, self.mask, key, is_match) {
            Ok(number) => Some(number),
            Err((at, tag)) => {
                self.len += 1;
                slots[at] = tag | self.len as u32;
                None
            }
        }
    }

    /// Loads the slots of `keys` into the cache.
    pub(crate) fn prefetch(&self, keys: &[u64]) {
        let slots = self.slots.as_slice();
        let (mut all, mut at) = (0, 0);
        while at < keys.len() {
            all |= slots[first_slot(mix(keys[at]), slots.len())];
            at += 1;
        }
        black_box(all);
    }

    /// Empties it, and leaves room for `entries`.
    #[inline(always)]
    pub(crate) fn clear_for(&mut self, entries: usize) {
        self.slots.clear();
        self.reset(4 * entries + 1);
    }

    #[inline(always)]
    fn reset(&mut self, size: usize) {
        self.slots.resize(size, 0);
        (self.len, self.mask, self.comfortable) =
            (0, u32::MAX >> (size as u32).leading_zeros(), size / 2);
    }

    /// Makes room for one more entry, where memory is not counted.
    #[inline(always)]
    pub(crate) fn make_room(&mut self, key_of: impl Fn(usize) -> u64) {
        if self.len >= self.comfortable {
            self.slots.clear();
            self.refill((4 * self.len).max(BATCH), self.len, &key_of);
        }
    }

    /// Makes room for up to a [`BATCH`] of new entries, each of which takes `entry_size` elsewhere.
    /// `key_of` gives the key of each old one.
    #[inline(always)]
    pub(crate) fn reserve(
        &mut self,
        entries: usize,
        entry_size: usize,
        ledger: &Ledger,
        key_of: impl Fn(usize) -> u64,
    ) -> Result<(), Error> {
        if self.len + entries <= self.comfortable {
            Ok(())
        } else {
            self.grow(entries, entry_size, ledger, &key_of)
        }
    }

    /// It is at most half full while memory allows, and at most four fifths full after that.
    fn grow(
        &mut self,
        entries: usize,
        entry_size: usize,
        ledger: &Ledger,
        key_of: &impl Fn(usize) -> u64,
    ) -> Result<(), Error> {
        let len = self.len;
        let size =
            self.slots.len().max((len + entries) / 4 * 5 * usize::from(self.slots.is_empty()));
        let least = (size + size / 4).max(4 * BATCH);
        // With more slots than this, their entries could never fit.
        let useful = match ledger.cap {
            Cap::Firm(cap) => cap / (4 + entry_size * 4 / 5),
            _ => usize::MAX,
        };
        let wanted = match ledger.cap {
            Cap::None if size < SMALL => (4 * size).clamp(8 * BATCH, SMALL),
            _ => (2 * size).max(least),
        };
        let roomy = wanted.min(useful).min(u32::MAX as usize);
        if roomy >= least && self.rebuild(roomy, len, ledger, key_of).is_ok() {
            return Ok(());
        }
        if len + entries > size / 5 * 4 {
            return self.rebuild(least, len, ledger, key_of);
        } else if self.slots.is_empty() {
            self.rebuild(size, len, ledger, key_of)?;
        }
        self.comfortable = size / 5 * 4;
        Ok(())
    }

    /// Gives back the room for more entries, if there is a cap.
    pub(crate) fn tighten(
        &mut self,
        ledger: &Ledger,
        key_of: impl Fn(usize) -> u64,
    ) -> Result<(), Error> {
        let (size, len) = (self.len + self.len / 2 + 1, self.len);
        match ledger.cap {
            Cap::None => Ok(()),
            _ if size > self.slots.len() / 8 * 7 => Ok(()),
            _ => self.rebuild(size, len, ledger, &key_of),
        }
    }

    /// The slots are made anew from the first `len` keys, so the old ones can go first. If the system then
    /// refuses the memory, there are no slots until this succeeds.
    fn rebuild(
        &mut self,
        size: usize,
        len: usize,
        ledger: &Ledger,
        key_of: &impl Fn(usize) -> u64,
    ) -> Result<(), Error> {
        ledger.allows(size_of::<u32>() * size.saturating_sub(self.slots.len()))?;
        ledger.free(&mut self.slots);
        self.comfortable = 0;
        ledger.grow(&mut self.slots, size)?;
        self.refill(size, len, key_of);
        Ok(())
    }

    fn refill(&mut self, size: usize, len: usize, key_of: &impl Fn(usize) -> u64) {
        self.reset(size);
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

    pub(crate) fn free(&mut self, ledger: &Ledger) {
        ledger.free(&mut self.slots);
    }
}

#[inline(always)]
fn first_slot(hash: u64, size: usize) -> usize {
    ((hash as u32 as u64 * size as u64) >> 32) as usize
}

/// The number that `is_match` accepts, or else the empty slot for `key` and the tag to put in it.
#[inline(always)]
fn probe(
    slots: &[u32],
    mask: u32,
    key: u64,
    is_match: impl Fn(usize) -> bool,
) -> Result<usize, (usize, u32)> {
    let hash = mix(key);
    let tag = (hash >> 32) as u32 & !mask;
    let mut at = first_slot(hash, slots.len());
    while at < slots.len() && slots[at] != 0 {
        let untagged = slots[at] ^ tag;
        if untagged <= mask && is_match(untagged as usize - 1) {
            return Ok(untagged as usize - 1);
        }
        at = if at + 1 == slots.len() { 0 } else { at + 1 };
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
