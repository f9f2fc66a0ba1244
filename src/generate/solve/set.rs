//! The solver's transposition table: a list of distinct entries, with a [hash table](super::slots) over it.
//! An entry's *number* is its place in the list, and never changes.

use core::hash::{Hash, Hasher};
use core::{hint::black_box, ops::Index};
use std::vec::Vec;

use super::slots::{Probe, Slots, UNSTARTED};
use crate::generate::{Error, memory::Cap, memory::Means, memory::Memory, threads};
use crate::store::hash::remix;

/// The probes that start together, so that their cache misses overlap.
pub(super) const BATCH: usize = 256;
/// The list is kept in pages of this many entries, so that it never has to be copied whole.
const PAGE: usize = 1 << 14;
/// A smaller set fits the cache.
const LARGE: usize = 1 << 18;

/// The hash of an entry's key, which is one to one with it. With `None`, only equal entries count as one.
pub(super) type Key<'a, T> = Option<&'a (dyn Fn(&T) -> u64 + Sync)>;

/// An entry that is to be looked up or added.
#[derive(Clone, Copy)]
pub(super) struct Wanted<T> {
    pub(super) entry: T,
    pub(super) hash: u64,
    pub(super) probe: Probe,
    /// The index of the move that leads to it.
    pub(super) edge: u32,
}

impl<T: Copy + Hash> Wanted<T> {
    #[inline(always)]
    pub(super) fn new(entry: T, hash: u64, edge: usize) -> Self {
        Self { entry, hash, probe: UNSTARTED, edge: edge as u32 }
    }

    pub(super) fn all(entries: &[T], key: Key<'_, T>) -> Vec<Self> {
        entries.iter().map(|entry| Self::new(*entry, key.unwrap_or(&hash_of)(entry), 0)).collect()
    }
}

pub(crate) struct Set<T> {
    /// Entry `n` is in page `n / PAGE`. So every page before the last entry's is full, and any after it is empty.
    pages: Vec<Vec<T>>,
    len: usize,
    /// They hold the number of each entry once. During a shared round they also hold [claims](super::claims).
    pub(super) slots: Slots,
}

impl<T: Copy + Eq + Hash> Set<T> {
    pub(crate) fn new() -> Self {
        Self { pages: Vec::new(), len: 0, slots: Slots::default() }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The number of the entry with this `hash` that `is_it` accepts.
    pub(crate) fn find(&self, hash: u64, is_it: impl Fn(&T) -> bool) -> Option<usize> {
        self.slots.find(&mut self.slots.start(hash), |number| is_it(&self[number]))
    }

    /// Starts the probes for a batch. It loads their slots and likely entries without waiting for any.
    pub(super) fn prepare(&self, batch: &mut [Wanted<T>]) {
        for wanted in &mut *batch {
            wanted.probe = self.slots.start(wanted.hash);
        }
        if self.len >= LARGE && batch.len() > 4 {
            self.slots.touch(batch.iter().map(|wanted| wanted.probe));
            for wanted in batch {
                let likely = self.slots.find(&mut wanted.probe, |_| true);
                black_box(likely.filter(|&number| number < self.len).map(|number| self[number]));
            }
        }
    }

    /// Goes on with a [prepared](Self::prepare) probe, to the entry's number or else to an empty slot. A number
    /// past the list is a claim, and `is_claim` says whether it is one for this entry.
    #[inline(always)]
    pub(super) fn go_on(
        &self,
        Wanted { entry, hash, probe, .. }: &mut Wanted<T>,
        key: Key<'_, T>,
        is_claim: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        // Keys are not stored, which saves a third of the memory. Mostly the entries are equal anyway.
        let has_key = |known: &T| key.is_some_and(|key| key(known) == *hash);
        self.slots.find(
            probe,
            #[inline(always)]
            |number| match number < self.len {
                true => self[number] == *entry || has_key(&self[number]),
                false => is_claim(number - self.len),
            },
        )
    }

    /// Gives back the room for entries that never came.
    pub(super) fn shrink(&mut self, memory: &Memory) {
        self.pages[self.len / PAGE..].iter_mut().for_each(|page| memory.shrink(page));
    }

    pub(super) fn free(mut self, memory: &Memory) {
        self.pages.iter_mut().for_each(|page| memory.free(page));
        memory.free(&mut self.slots.all);
    }
}

impl<T: Copy + Eq + Hash + Send + Sync> Set<T> {
    /// The number of `entry`, which is added if it is new. There is no cap on memory.
    pub(crate) fn insert(&mut self, entry: T) -> Result<usize, Error> {
        let batch = &mut [Wanted::new(entry, hash_of(&entry), 0)];
        let mut number = 0;
        let means = Means { memory: &Memory::new(Cap::None), threads: 1 };
        self.add_all(batch, None, means, |_, found, _| number = found)?;
        Ok(number)
    }

    /// Finds or adds each of a batch. `found` is given each with its number, and the entry that is stored there.
    pub(super) fn add_all(
        &mut self,
        batch: &mut [Wanted<T>],
        key: Key<'_, T>,
        means: Means<'_>,
        mut found: impl FnMut(&Wanted<T>, usize, &T),
    ) -> Result<(), Error> {
        self.reserve(batch.len(), key, means)?;
        self.prepare(batch);
        for wanted in batch {
            if let Some(number) = self.go_on(wanted, key, |_| false) {
                found(wanted, number, &self[number]);
                continue;
            }
            self.pages.as_mut_slice()[self.len / PAGE].push(wanted.entry);
            self.slots.set(wanted.probe, Some(self.len));
            found(wanted, self.len, &wanted.entry);
            self.len += 1;
        }
        Ok(())
    }

    /// Adds a `new` entry for each of the `sources`, with the probe that has ended at its slot. Their room
    /// must have been reserved.
    pub(super) fn extend<S: Sync>(
        &mut self,
        sources: &[S],
        new: impl Fn(&S) -> (T, Probe) + Sync,
        threads: usize,
    ) {
        let known = self.len;
        let len = known + sources.len();
        let slots = &self.slots;
        debug_assert!(len <= slots.capacity as usize);
        let pages = self.pages[..len.div_ceil(PAGE)].iter_mut().enumerate().skip(known / PAGE);
        threads::map(threads, pages, |(at, page)| {
            page.extend((known.max(at * PAGE)..len.min((at + 1) * PAGE)).map(|number| {
                let (entry, probe) = new(&sources[number - known]);
                slots.set(probe, Some(number));
                entry
            }));
        });
        self.len = len;
    }

    /// Makes room for `extra` entries. Probes must start after this.
    pub(super) fn reserve(
        &mut self,
        extra: usize,
        key: Key<'_, T>,
        means: Means<'_>,
    ) -> Result<(), Error> {
        // Pages that were allocated amid the short-lived lists of a round would leave holes in the heap.
        let len = self.len + extra;
        for at in self.len / PAGE..len.div_ceil(PAGE) {
            if at == self.pages.len() {
                self.pages.push(Vec::new());
            }
            let page = &mut self.pages[at];
            let needed = PAGE.min(len - at * PAGE);
            if needed > page.capacity() {
                means.memory.grow(page, PAGE.min(needed + means.memory.growth(len)))?;
            }
        }
        if len <= self.slots.capacity as usize {
            return Ok(());
        }
        self.slots.renew(len, means.memory)?;
        self.rehash(key, means.threads);
        Ok(())
    }

    /// Puts the number of every entry in the slots, which must be empty.
    fn rehash(&self, key: Key<'_, T>, threads: usize) {
        let slots = &self.slots;
        let hash = key.unwrap_or(&hash_of);
        threads::map(threads, self.pages.iter().enumerate(), |(at, page)| {
            let mut probes = Vec::new();
            for (first, batch) in (at * PAGE..).step_by(BATCH).zip(page.chunks(BATCH)) {
                probes.extend(batch.iter().map(|entry| slots.start(hash(entry))));
                slots.touch(probes.iter().copied());
                for (number, mut probe) in (first..).zip(probes.drain(..)) {
                    while !slots.seize(probe, number) {
                        slots.find(&mut probe, |_| false);
                    }
                }
            }
        });
    }
}

impl<T> Index<usize> for Set<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, number: usize) -> &T {
        &self.pages.as_slice()[number / PAGE].as_slice()[number % PAGE]
    }
}

/// A hash for an entry that has no key of its own.
pub(crate) fn hash_of<T: Hash>(entry: &T) -> u64 {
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
