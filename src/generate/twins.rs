//! The set of distinct positions whose key already belonged to another.

use core::hash::{Hash, Hasher};
use std::vec::Vec;

use crate::{generate::index::Index, table::hash::remix};

#[derive(Clone, Copy)]
pub(super) struct Twin<P> {
    pub(super) position: P,
    /// The number of the first position that had its key.
    pub(super) original: u32,
}

pub(super) struct Twins<P> {
    index: Index,
    found: Vec<Twin<P>>,
    checked: usize,
    /// At most one batch of twins that may or may not be new, and their hashes.
    arriving: Vec<Twin<P>>,
    hashes: Vec<u64>,
}

impl<P: Copy + Eq + Hash> Twins<P> {
    pub(super) fn new() -> Self {
        let (found, arriving, hashes) = Default::default();
        Self { index: Index::new(), found, checked: 0, arriving, hashes }
    }

    pub(super) fn len(&self) -> usize {
        self.found.len()
    }

    /// Takes effect at the next [`flush`](Self::flush).
    pub(super) fn add(&mut self, twin: Twin<P>) {
        self.hashes.push(hash(twin));
        self.arriving.push(twin);
    }

    pub(super) fn flush(&mut self) {
        let Self { index, found, arriving, hashes, .. } = self;
        index.make_room(|number| hash(found.as_slice()[number]));
        index.prefetch(hashes);
        for (&twin, &hash) in arriving.iter().zip(&*hashes) {
            let known = found.as_slice();
            if index.find_or_add(hash, |number| known[number].position == twin.position).is_none() {
                found.push(twin);
            }
        }
        arriving.clear();
        hashes.clear();
    }

    pub(super) fn next_unchecked(&mut self) -> Option<Twin<P>> {
        let twin = *self.found.get(self.checked)?;
        self.checked += 1;
        Some(twin)
    }
}

/// Seeded by the original, so that even a poor `Hash` tells different keys apart.
fn hash(twin: Twin<impl Hash>) -> u64 {
    let mut hasher = MixHasher(0);
    hasher.write_u32(twin.original);
    twin.position.hash(&mut hasher);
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
