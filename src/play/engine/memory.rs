//! What the engine remembers of positions, in the caller's words.

use crate::play::bounds::Bounds;

// An entry is two words: a one-to-one hash of the key, so that no key is taken for another, and what
// is known. A proof and a guess are separate entries. Zeros say nothing.
const WORK: u64 = 0x0f;
const AGE: u64 = 0x30;
const IS_GUESS: u64 = 0x40;

// A proof has its two bounds, each as its distance from the edge of this range.
const EDGE: i64 = 1 << 27;
const LOW_SHIFT: u32 = 8;
const HIGH_SHIFT: u32 = 36;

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
pub(super) struct Guess {
    pub(super) bounds: Bounds,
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

    #[inline(always)]
    pub(super) fn proof(&self, hash: u64) -> Bounds {
        let entry = self.fetch(hash, 0);
        let (low, high) =
            ((entry >> LOW_SHIFT) as i64 & (2 * EDGE - 1), (entry >> HIGH_SHIFT) as i64);
        Bounds {
            low: if low == 0 { Bounds::NONE.low } else { low - EDGE },
            high: if high == 0 { Bounds::NONE.high } else { EDGE - high },
        }
    }

    /// A bound that is out of range is weakened.
    #[inline]
    pub(super) fn note_proof(&mut self, hash: u64, Bounds { low, high }: Bounds, work: u64) {
        let from_edge = |bound: i64| (bound.clamp(-EDGE, EDGE - 1) + EDGE) as u64;
        self.store(hash, (from_edge(low) << LOW_SHIFT) | (from_edge(-high) << HIGH_SHIFT), work);
    }

    #[inline]
    pub(super) fn guess(&self, hash: u64) -> Option<Guess> {
        let entry = self.fetch(hash, IS_GUESS);
        let bound = |side, none| if entry & side == 0 { none } else { entry as i64 >> 32 };
        let (low, high) = (bound(IS_LOWER, Bounds::NONE.low), bound(IS_UPPER, Bounds::NONE.high));
        let (depth, best) = ((entry >> DEPTH_SHIFT) as u8, tag(entry >> MOVE_SHIFT));
        (entry != 0).then_some(Guess { bounds: Bounds { low, high }, depth, best })
    }

    /// Of two bounds, both must be equal.
    #[inline]
    pub(super) fn note_guess(&mut self, hash: u64, guess: Guess, work: u64) {
        let side = |bound: i64, side| i32::try_from(bound).map_or(0, |n| ((n as u64) << 32) | side);
        let bounds = side(guess.bounds.low, IS_LOWER) | side(guess.bounds.high, IS_UPPER);
        let search =
            (u64::from(guess.best) << MOVE_SHIFT) | (u64::from(guess.depth) << DEPTH_SHIFT);
        self.store(hash, bounds | search | IS_GUESS, work);
    }

    #[inline(always)]
    fn place(&self, hash: u64) -> usize {
        BUCKET * (((hash >> 32) * u64::from(self.buckets)) >> 32) as usize
    }

    /// The entry of this `kind`, or 0. It doesn't branch on it, so several can wait for memory at once.
    #[inline(always)]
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
    #[inline]
    fn store(&mut self, hash: u64, entry: u64, work: u64) {
        let bits = u32::BITS - u32::try_from(work).unwrap_or(u32::MAX).leading_zeros();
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
