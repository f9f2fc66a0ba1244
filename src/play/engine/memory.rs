//! What the engine remembers of positions, in the caller's words.

use core::hint::black_box;

use crate::{
    play::{
        bounds::Bounds,
        engine::value::{Window, unfinished},
    },
    rules::any::Number,
};

// An entry is two words: a one-to-one hash of the key, so that no key is taken for another, and what
// is known. A proof and a guess are separate entries. Zeros say nothing.
const WORK: u64 = 0x0f;
const AGE: u64 = 0x30;
const IS_GUESS: u64 = 0x40;

// A proof has its two bounds, each as its distance from the edge of this range.
const EDGE: i32 = 1 << 27;
const LOW_SHIFT: u32 = 8;
const HIGH_SHIFT: u32 = 36;
const BOUND: u64 = 2 * EDGE as u64 - 1;

// A guess has these, a byte for its depth, 14 bits for its move, and 32 for its value.
const IS_LOWER: u64 = 0x100;
const IS_UPPER: u64 = 0x200;
const DEPTH_SHIFT: u32 = 10;
const MOVE_SHIFT: u32 = 18;
const MOVE: u64 = 0x3fff;

/// Two entries. The first took more work, and the second is the latest of the rest.
const BUCKET: usize = 4;

pub(super) struct Memory<'a> {
    words: &'a mut [u64],
    buckets: u32,
    /// Counts the positions that the caller has asked about. Older entries make way for newer.
    age: u64,
}

/// The result of a search that proved too little.
#[derive(Clone, Copy)]
pub(super) struct Guess<N> {
    pub(super) bounds: Bounds<N>,
    pub(super) depth: u8,
    /// The best move, as the [`tag`] of where it leads, which is the same in a mirror image.
    pub(super) best: u16,
}

#[inline(always)]
pub(super) fn tag(hash: u64) -> u16 {
    (hash & MOVE) as u16
}

impl<'a> Memory<'a> {
    /// Whatever the `words` held would pass for proofs, so they are cleared.
    pub(super) fn new(words: &'a mut [u64]) -> Self {
        words.fill(0);
        // A bucket should lie in one cache line, but their number must not depend on the address.
        let spare = if words.len() > 1 << 12 { BUCKET - 1 } else { 0 };
        let buckets = u32::try_from((words.len() - spare) / BUCKET).unwrap_or(u32::MAX);
        let skipped = (words.as_ptr().addr() / size_of::<u64>()).wrapping_neg() & spare;
        Self { words: words.get_mut(skipped..).unwrap_or_default(), buckets, age: 0 }
    }

    pub(super) fn grow_older(&mut self) {
        self.age = (self.age + WORK + 1) & AGE;
    }

    /// In so short a loop the cache misses overlap.
    #[inline(always)]
    pub(super) fn prefetch(&self, hashes: impl Iterator<Item = u64>) {
        black_box(hashes.fold(0, |all, hash| all | self.words.get(self.place(hash)).unwrap_or(&0)));
    }

    pub(super) fn proof<N: Number>(&self, hash: u64) -> Bounds<N> {
        let entry = self.fetch(hash, 0);
        let bound = |shift: u32| match ((entry >> shift) & BOUND) as i32 {
            0 => N::LEAST,
            from_edge => (from_edge - EDGE).into(),
        };
        Bounds { low: bound(LOW_SHIFT), high: -bound(HIGH_SHIFT) }.intersect(unfinished())
    }

    /// A bound that is out of range is weakened.
    pub(super) fn note_proof<N: Number>(&mut self, hash: u64, bounds: Bounds<N>, work: u32) {
        let from_edge =
            |bound: N| (i32::nearest(bound.into()).clamp(-EDGE, EDGE - 1) + EDGE) as u64;
        let entry = (from_edge(bounds.low) << LOW_SHIFT) | (from_edge(-bounds.high) << HIGH_SHIFT);
        self.store(hash, entry, work);
    }

    pub(super) fn guess<N: Number>(&self, hash: u64) -> Option<Guess<N>> {
        let entry = self.fetch(hash, IS_GUESS);
        let bound =
            |side, none| if entry & side == 0 { none } else { ((entry >> 32) as i32).into() };
        let (low, high) = (bound(IS_LOWER, N::LEAST), bound(IS_UPPER, N::MOST));
        let (depth, best) = ((entry >> DEPTH_SHIFT) as u8, tag(entry >> MOVE_SHIFT));
        (entry != 0).then_some(Guess { bounds: Bounds { low, high }, depth, best })
    }

    /// `value` is what a search in this `window` found.
    pub(super) fn note_guess<N: Number>(
        &mut self,
        hash: u64,
        value: N,
        window: Window<N>,
        (depth, best): (u8, u16),
        work: u32,
    ) {
        let sides =
            u64::from(value > window.alpha) * IS_LOWER + u64::from(value < window.beta) * IS_UPPER;
        let bounds = i32::try_from(value.into()).map_or(0, |value| ((value as u64) << 32) | sides);
        let search = (u64::from(best) << MOVE_SHIFT) | (u64::from(depth) << DEPTH_SHIFT);
        self.store(hash, bounds | search | IS_GUESS, work);
    }

    #[inline(always)]
    fn place(&self, hash: u64) -> usize {
        BUCKET * (((hash >> 32) * u64::from(self.buckets)) >> 32) as usize
    }

    /// The entry of this `kind`, or 0.
    #[inline]
    fn fetch(&self, hash: u64, kind: u64) -> u64 {
        let Some(&[first_hash, first, second_hash, second, ..]) =
            self.words.get(self.place(hash)..)
        else {
            return 0;
        };
        let own = |found: u64, entry: u64| {
            entry & u64::from((found ^ hash) | ((entry ^ kind) & IS_GUESS) == 0).wrapping_neg()
        };
        own(first_hash, first) | own(second_hash, second)
    }

    /// Keeps at most one entry of a kind for a key. `work` counts positions.
    #[inline(never)]
    fn store(&mut self, hash: u64, entry: u64, work: u32) {
        let bits = u32::BITS - work.leading_zeros();
        let (entry, place) = (entry | self.age | u64::from(bits / 2).min(WORK), self.place(hash));
        let Some([first_hash, first, second_hash, second, ..]) = self.words.get_mut(place..) else {
            return;
        };
        let is_own = *first_hash == hash && (*first ^ entry) & IS_GUESS == 0;
        if is_own {
            *first = (entry & !WORK) | (entry & WORK).max(*first & WORK);
        } else if entry & WORK >= *first & WORK || *first & AGE != self.age {
            (*second_hash, *second, *first_hash, *first) = (*first_hash, *first, hash, entry);
        } else {
            (*second_hash, *second) = (hash, entry);
        }
    }
}
