//! The transposition table, in the caller's words. It has two-tier replacement, and ages its entries.
//!
//! Its first buckets, up to half of them, are lent out while they are needed:
//!
//! ```text
//! | the game's history | notes on the root's moves | entries, and bookmarks among them |
//! 0                                              lent                             buckets
//! ```

use core::hint::black_box;

use super::value::{Window, unfinished};
use crate::{play::bounds::Bounds, rules::any::Number};

// An entry is two words: a one-to-one hash of the key, so that no key is taken for another, and what
// is known. A proof and a guess are separate entries. A second word of 0 says nothing. Its low byte
// has the logarithm to base 4 of the listings that the entry took, the turn that stored it, and its
// kind.
const WORK: u64 = 0x0f;
const AGE: u64 = 0x70;
const IS_GUESS: u64 = 0x80;
const ONE_TURN: u64 = 0x10;

// A proof has its lower bound and its negated upper bound, each plus `EDGE`. So 0 is no bound.
const EDGE: i32 = 1 << 27;
const LOW_SHIFT: u32 = 8;
const HIGH_SHIFT: u32 = 36;
const BOUND: u64 = 2 * EDGE as u64 - 1;

// A guess says whether its value is a lower bound, an upper bound or both. Then it has a byte for its
// depth, 14 bits for its best move, and 32 for the value.
const IS_LOWER: u64 = 0x100;
const IS_UPPER: u64 = 0x200;
const DEPTH_SHIFT: u32 = 10;
const MOVE_SHIFT: u32 = 18;
const MOVE: u64 = 0x3fff;
const VALUE_SHIFT: u32 = 32;

/// The words of two entries. The first is kept for its work, and the second is always replaced.
const BUCKET: usize = 4;

/// The most keys of the game's history that are kept. They also take at most an eighth of the words.
const MAX_HISTORY: usize = 128;
/// The positions of a won game that are remembered as tried.
const TRIED: usize = 32;

/// All that the engine remembers from one position to the next.
pub(super) struct Memory<'a> {
    /// There are at least `BUCKET * buckets` of them.
    words: &'a mut [u64],
    buckets: u32,
    /// The buckets that are lent out, which are at most half. Their keys use the next so many.
    lent: usize,
    /// The first so many words are the hashes of the game's history, in no order. They lie in lent
    /// buckets.
    history: usize,
    /// The sum of the hashes that were last given as the history, which shows when it changes.
    history_digest: u64,
    /// A ring of 16 bits of the hash of each position that the engine has lately moved to in a won
    /// game. Returning to one makes no progress, whatever the estimate says. 0 is a free place.
    tried: [u16; TRIED],
    /// The next place in the ring, modulo its length.
    tried_count: u8,
    /// Only the plies below this have a bookmark.
    bookmarks: usize,
    /// Counts the *turns*, the positions that the caller has asked about, in the bits of `AGE`.
    /// Entries of other turns make way for those of this one.
    age: u64,
}

/// The result of a search that proved too little.
#[derive(Clone, Copy)]
pub(super) struct StoredGuess<N> {
    /// Bounds on what a search to `depth` guesses. They prove nothing.
    pub(super) bounds: Bounds<N>,
    pub(super) depth: u8,
    /// The best move, as the [`tag`] of where it leads, which is the same in a mirror image.
    pub(super) best: u16,
}

/// A short name for the move to the position with this `hash`. Two moves may share one, which
/// affects only their order.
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
        let words = words.get_mut(skipped..).unwrap_or_default();
        Self {
            words,
            buckets,
            lent: 0,
            history: 0,
            history_digest: 0,
            tried: [0; TRIED],
            tried_count: 0,
            bookmarks: 0,
            age: 0,
        }
    }

    /// Clears all but the history.
    pub(super) fn forget(&mut self) {
        self.words.get_mut(self.history..).unwrap_or_default().fill(0);
    }

    /// Turns to another position, and takes back the buckets of the notes on the last one.
    pub(super) fn begin_turn(&mut self) {
        self.age = (self.age + ONE_TURN) & AGE;
        let needed = self.history.div_ceil(BUCKET);
        self.words
            .get_mut(self.history..BUCKET * self.lent.max(needed))
            .unwrap_or_default()
            .fill(0);
        self.lent = needed;
    }

    /// Keeps the latest of the `hashes`. Says whether they differ from the last ones, in which case
    /// the notes are lost.
    pub(super) fn set_history(&mut self, hashes: impl Iterator<Item = u64>) -> bool {
        let room = MAX_HISTORY.min(self.buckets as usize / 2);
        let mut count = 0;
        let mut digest = 0u64;
        for hash in hashes.take_while(|_| room > 0) {
            if let Some(word) = self.words.get_mut(count % room) {
                *word = hash;
            }
            count += 1;
            digest = digest.wrapping_add(hash);
        }
        let kept = count.min(room);
        let has_changed = kept != self.history || digest != self.history_digest;
        self.history = kept;
        self.history_digest = digest;
        self.lent = self.lent.max(kept.div_ceil(BUCKET));
        has_changed
    }

    pub(super) fn history(&self) -> &[u64] {
        self.words.get(..self.history).unwrap_or_default()
    }

    /// Records a move to `hash` in a won game. The lowest bit is set, to tell it from a free place.
    pub(super) fn note_tried(&mut self, hash: u64) {
        self.tried[usize::from(self.tried_count) % TRIED] = hash as u16 | 1;
        self.tried_count = self.tried_count.wrapping_add(1);
    }

    /// It may be wrongly true, so no proof rests on it.
    pub(super) fn was_tried(&self, hash: u64) -> bool {
        self.tried.contains(&(hash as u16 | 1))
    }

    /// The words for a note, which start as zeros. `None` if half of the buckets are lent already.
    /// Notes must first be asked for in the order of their numbers.
    pub(super) fn note_words(&mut self, number: usize) -> Option<&mut [u64; BUCKET]> {
        let bucket = number.saturating_add(self.history.div_ceil(BUCKET));
        let lendable = self.words.get_mut(..BUCKET * (self.buckets as usize / 2))?;
        let words = lendable.get_mut(bucket.checked_mul(BUCKET)?..)?.first_chunk_mut()?;
        if bucket >= self.lent {
            debug_assert_eq!(bucket, self.lent, "a skipped bucket's entries would pass for a note");
            *words = [0; BUCKET];
            self.lent = bucket + 1;
        }
        Some(words)
    }

    /// Keeps the bookmark of this `ply` by overwriting one entry. That is safe because the next
    /// call reads its bookmarks before it stores any entry.
    pub(super) fn set_bookmark(&mut self, ply: u8, word: u64) {
        let place = BUCKET * (self.lent + usize::from(ply));
        if let Some([_, _, hash, entry, ..]) = self.words.get_mut(place..) {
            *hash = word;
            *entry = 0;
            self.bookmarks = self.bookmarks.max(usize::from(ply) + 1);
        }
    }

    #[inline(always)]
    pub(super) fn drop_bookmarks(&mut self) {
        self.bookmarks = 0;
    }

    pub(super) fn bookmark(&self, ply: u8) -> Option<u64> {
        let place = BUCKET * (self.lent + usize::from(ply)) + 2;
        (usize::from(ply) < self.bookmarks).then(|| self.words.get(place).copied())?
    }

    /// Loads the buckets of these `hashes` into the cache. The loop is short, so the misses
    /// overlap.
    #[inline(always)]
    pub(super) fn prefetch(&self, hashes: impl Iterator<Item = u64>) {
        black_box(hashes.fold(0, |all, hash| all | self.words.get(self.place(hash)).unwrap_or(&0)));
    }

    /// What is proved of the position with this `hash`, which has not ended.
    pub(super) fn proof<N: Number>(&self, hash: u64) -> Bounds<N> {
        let entry = self.fetch(hash, 0);
        let bound = |shift: u32| match ((entry >> shift) & BOUND) as i32 {
            0 => N::LEAST,
            from_edge => (from_edge - EDGE).into(),
        };
        Bounds { low: bound(LOW_SHIFT), high: -bound(HIGH_SHIFT) }.intersect(unfinished())
    }

    /// A bound that doesn't fit an entry is stored as a weaker one that does.
    pub(super) fn note_proof<N: Number>(&mut self, hash: u64, bounds: Bounds<N>, work: u32) {
        let from_edge =
            |bound: N| (i32::nearest(bound.into()).clamp(-EDGE, EDGE - 1) + EDGE) as u64;
        let entry = (from_edge(bounds.low) << LOW_SHIFT) | (from_edge(-bounds.high) << HIGH_SHIFT);
        self.store(hash, entry, work);
    }

    pub(super) fn guess<N: Number>(&self, hash: u64) -> Option<StoredGuess<N>> {
        let entry = self.fetch(hash, IS_GUESS);
        // A guess from an earlier turn gives only its best move. Its value came from a deeper
        // search, and could draw the winning side back to a position that it has already left.
        let sides = if entry & AGE == self.age { entry } else { 0 };
        let bound = |side, none| {
            if sides & side == 0 { none } else { ((entry >> VALUE_SHIFT) as i32).into() }
        };
        (entry != 0).then_some(StoredGuess {
            bounds: Bounds { low: bound(IS_LOWER, N::LEAST), high: bound(IS_UPPER, N::MOST) },
            depth: (entry >> DEPTH_SHIFT) as u8,
            best: tag(entry >> MOVE_SHIFT),
        })
    }

    /// Stores the `value` and the `best` move that a search to `depth` in this `window` found.
    pub(super) fn note_guess<N: Number>(
        &mut self,
        hash: u64,
        value: N,
        window: Window<N>,
        depth: u8,
        best: u16,
        work: u32,
    ) {
        let sides =
            u64::from(value > window.alpha) * IS_LOWER + u64::from(value < window.beta) * IS_UPPER;
        let bounds =
            i32::try_from(value.into()).map_or(0, |value| ((value as u64) << VALUE_SHIFT) | sides);
        let search = (u64::from(best) << MOVE_SHIFT) | (u64::from(depth) << DEPTH_SHIFT);
        self.store(hash, bounds | search | IS_GUESS, work);
    }

    /// The first word of the bucket for `hash`, by Lemire's multiply-and-shift. That bucket is not lent.
    #[inline(always)]
    fn place(&self, hash: u64) -> usize {
        debug_assert!(self.lent <= self.buckets as usize / 2);
        let bucket = (((hash >> 32) * u64::from(self.buckets)) >> 32) as usize;
        BUCKET * if bucket < self.lent { bucket + self.lent } else { bucket }
    }

    /// The entry of this `kind`, or 0.
    #[inline]
    fn fetch(&self, hash: u64, kind: u64) -> u64 {
        let Some(&[first_hash, first, second_hash, second, ..]) =
            self.words.get(self.place(hash)..)
        else {
            return 0;
        };
        // The entry if its hash and its kind match, and otherwise 0, without a branch.
        let own = |found: u64, entry: u64| {
            entry & u64::from((found ^ hash) | ((entry ^ kind) & IS_GUESS) == 0).wrapping_neg()
        };
        own(first_hash, first) | own(second_hash, second)
    }

    /// Keeps at most one proof and one guess for a key. `work` is the listings that the entry took.
    #[inline(never)]
    fn store(&mut self, hash: u64, entry: u64, work: u32) {
        let bits = u32::BITS - work.leading_zeros();
        debug_assert_eq!(entry & (AGE | WORK), 0);
        let entry = entry | self.age | u64::from(bits / 2).min(WORK);
        let place = self.place(hash);
        let Some([first_hash, first, second_hash, second, ..]) = self.words.get_mut(place..) else {
            return;
        };
        let is_own = *first_hash == hash && (*first ^ entry) & IS_GUESS == 0;
        if is_own {
            *first = (entry & !WORK) | (entry & WORK).max(*first & WORK);
        } else if entry & WORK >= *first & WORK || *first & AGE != self.age {
            *second_hash = core::mem::replace(first_hash, hash);
            *second = core::mem::replace(first, entry);
        } else {
            *second_hash = hash;
            *second = entry;
        }
    }
}
