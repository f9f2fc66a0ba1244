//! A share of a game's positions, picked by the top bits of their keys' hashes. One thread at a time
//! inserts into a shard, so no lock is needed, and a shard that grows copies little.

use std::vec::Vec;

use super::set::{BATCH, Set, hash_of};
use crate::generate::Error;
use crate::generate::memory::{Memory, reserve_scratch};
use crate::{rules::any::Rules, store::hash::mix};

pub(super) const SHARDS: usize = 64;

#[inline(always)]
pub(super) fn shard_of(hash: u64) -> usize {
    (hash >> 58) as usize
}

/// One to one with the key.
#[inline(always)]
pub(super) fn hash<G: Rules>(game: &G, position: G::Position) -> u64 {
    mix(game.key_of(position))
}

/// Whether the key of `known` has this hash, which is that of `position`.
///
/// Keys are not stored, which saves a third of the memory. Mostly the positions are equal anyway.
#[inline(always)]
pub(super) fn has_key<G: Rules>(
    game: &G,
    known: &G::Position,
    (key_hash, position): &(u64, G::Position),
) -> bool {
    *known == *position || hash(game, *known) == *key_hash
}

/// A position whose key already belonged to another, its *original*.
#[derive(Clone, Copy)]
pub(super) struct Twin<P> {
    pub(super) position: P,
    /// The original's place in the same shard.
    pub(super) original: u32,
}

/// Aligned, so that threads at work on neighbours share no cache line.
#[repr(align(128))]
pub(super) struct Shard<P> {
    pub(super) originals: Set<P>,
    pub(super) twins: Set<Twin<P>>,
    /// The places that the positions of the last round got, in order.
    pub(super) places: Vec<u32>,
    keeps_twins: bool,
    /// Whether every original has been found.
    pub(super) is_closed: bool,
}

impl<P: Copy + Eq + core::hash::Hash> Shard<P> {
    pub(super) const fn new(keeps_twins: bool) -> Self {
        Self {
            originals: Set::new(),
            twins: Set::new(),
            places: Vec::new(),
            keeps_twins,
            is_closed: false,
        }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.originals.list.len() + self.twins.list.len()
    }

    /// Gives the place of the original with this position's key, which may be the position itself.
    #[inline(always)]
    pub(super) fn insert<G: Rules<Position = P>>(
        &mut self,
        game: &G,
        entry: &(u64, P),
        memory: &Memory,
    ) -> Result<u32, Error> {
        let place = if self.is_closed {
            // Only a twin's move can bring a new key now: a wrong key, which is reported elsewhere, or one that
            // a table answered for the original. Neither is stored, and no one reads the place of a twin's move.
            let found = self.originals.find(
                entry.0,
                #[inline(always)]
                |known| has_key(game, known, entry),
            );
            let Some(place) = found else { return Ok(0) };
            place
        } else {
            self.originals.find_or_add(
                *entry,
                #[inline(always)]
                |known| has_key(game, known, entry),
                |&known| hash(game, known),
                memory,
            )?
        };
        let twin = Twin { position: entry.1, original: place as u32 };
        if self.keeps_twins && self.originals.list.as_slice()[place] != twin.position {
            let hash_of = |twin: &Twin<P>| hash_of(&twin.position);
            self.twins.find_or_add(
                (hash_of(&twin), twin),
                |known| known.position == twin.position,
                hash_of,
                memory,
            )?;
        }
        Ok(twin.original)
    }

    /// Inserts the `entries`, and notes their places.
    pub(super) fn insert_all<G: Rules<Position = P>>(
        &mut self,
        game: &G,
        entries: &[(u64, P)],
        memory: &Memory,
    ) -> Result<(), Error> {
        reserve_scratch(&mut self.places, entries.len())?;
        let mut at = 0;
        while at < entries.len() {
            if at % BATCH == 0 && self.originals.is_large() {
                let batch = &entries[at..entries.len().min(at + BATCH)];
                batch.iter().for_each(|entry| self.originals.touch_slot(entry.0));
                batch.iter().for_each(|entry| self.originals.touch_entry(entry.0));
            }
            let place = self.insert(game, &entries[at], memory)?;
            self.places.push(place);
            at += 1;
        }
        Ok(())
    }
}
