//! The search's memory: bounds on values by key, which threads share without locks.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{boxed::Box, vec::Vec};

use crate::generate::threads;
use crate::{play::bounds::Bounds, rules::any::Rules, store::hash::mix};

// An entry is one word. From the top: a one-to-one hash of the key, less the bits that its bucket
// gives, so no key is ever taken for another; the value, in what that leaves; the work that it took;
// and whether it is a lower and an upper bound. Twice the buckets leave the value one more bit.
const VALUE_SHIFT: u32 = 6;
const WORK: u64 = 0x3c;
const IS_LOWER: u64 = 2;
const IS_UPPER: u64 = 1;

// For larger values a bucket holds one *wide* entry instead. One word has all but the hash. The other has
// the hash mixed with the first, so that words which two threads wrote don't pass for an entry.

/// The buckets of the smallest memo. With so many, an entry has ten bits left for its value.
const SEGMENT: usize = 1 << 16;
const BUCKETS_PER_PAGE: usize = 256;

/// How much larger each memo is than the last. Its entries are dropped, so steps are large.
const GROWTH: usize = 16;

/// Two entries: the one that took most work to find, and the latest of the others.
#[derive(Default)]
#[repr(align(16))]
struct Bucket([AtomicU64; 2]);

pub(super) struct Memo {
    /// In parts, so that threads can share the work of clearing them.
    segments: Vec<Box<[Bucket]>>,
    max_segments: usize,
    /// The bits of an entry below the hash.
    payload: u32,
    pub(super) is_wide: bool,
}

/// What is known of any position of the game.
pub(super) const fn widest<G: Rules>() -> Bounds {
    if G::IS_SCORED { Bounds::NONE } else { Bounds { low: -1, high: 1 } }
}

impl Bounds {
    /// The bound that shows whether the value is at least `target`, if one does.
    #[inline(always)]
    pub(super) fn answer(self, target: i64) -> Option<i64> {
        match self {
            Self { low, .. } if low >= target => Some(low),
            Self { high, .. } if high < target => Some(high),
            _ => None,
        }
    }
}

impl Memo {
    /// Starts small, so that a small game never pays for `max_bytes`.
    pub(super) fn new(max_bytes: usize) -> Self {
        let max_segments = max_bytes / size_of::<[Bucket; SEGMENT]>();
        let mut memo = Self { segments: Vec::new(), max_segments, payload: 0, is_wide: false };
        memo.shrink();
        memo
    }

    #[inline(always)]
    pub(super) fn can_hold(&self, value: i64) -> bool {
        let payload = if self.is_wide { u64::BITS } else { self.payload };
        value.unsigned_abs() >> (payload - VALUE_SHIFT - 1) == 0
    }

    /// After how many entries it would be better to [`grow`](Self::grow).
    pub(super) fn room(&self) -> u64 {
        let len = self.segments.len();
        if len < self.max_segments { (len * SEGMENT / 2) as u64 } else { u64::MAX }
    }

    pub(super) fn grow(&mut self, threads: usize) {
        self.replace((self.segments.len() * GROWTH).min(self.max_segments), threads);
    }

    pub(super) fn shrink(&mut self) {
        self.replace(1, 1);
    }

    pub(super) fn widen(&mut self) {
        self.is_wide = true;
        self.shrink();
    }

    fn replace(&mut self, segments: usize, threads: usize) {
        self.segments.clear();
        self.segments = threads::map(threads, 0..segments, |_| segment());
        self.payload = (segments * SEGMENT).ilog2();
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> (&[AtomicU64; 2], u64) {
        let hash = mix(key);
        let segments = self.segments.as_slice();
        let at = ((hash as u128 * (segments.len() * SEGMENT) as u128) >> 64) as usize;
        (&segments[at / SEGMENT][at % SEGMENT].0, hash << self.payload)
    }

    /// The entry for `key`, or 0. It doesn't branch, so several can wait for memory at once.
    #[inline(always)]
    pub(super) fn fetch(&self, key: u64) -> Entry {
        let ([first, second], tag) = self.bucket(key);
        if self.is_wide {
            let entry = second.load(Relaxed);
            return Entry(entry * (first.load(Relaxed) == mix(key) ^ mix(entry)) as u64);
        }
        let (first, second) = (first.load(Relaxed) ^ tag, second.load(Relaxed) ^ tag);
        let entry = if first < second { first } else { second };
        Entry(entry * (entry >> self.payload == 0) as u64)
    }

    /// Records that `key` is worth at least, or else at most, `value`, as `nodes` of work showed.
    #[inline(always)]
    pub(super) fn store(&self, key: u64, value: i64, is_lower: bool, nodes: u64) {
        let ([first, second], tag) = self.bucket(key);
        let work = (nodes.ilog2() as u64).div_ceil(2).min(15) << 2;
        let side = if is_lower { IS_LOWER } else { IS_UPPER };
        // The sign goes lowest, so that reading it back needs no width.
        let zigzag = ((value << 1) ^ (value >> 63)) as u64;
        let mut entry = (zigzag << VALUE_SHIFT) | work | side;
        if self.is_wide {
            let Entry(old) = self.fetch(key);
            entry |= if old >> VALUE_SHIFT == zigzag { old & (IS_LOWER | IS_UPPER) } else { 0 };
            first.store(mix(key) ^ mix(entry), Relaxed);
            return second.store(entry, Relaxed);
        }
        entry |= tag;
        let (kept, other) = (first.load(Relaxed), second.load(Relaxed));
        for old in [kept, other] {
            // The other bound on the same value makes it exact.
            if (old ^ entry) & !(WORK | IS_LOWER | IS_UPPER) == 0 {
                entry |= old & (IS_LOWER | IS_UPPER);
            }
        }
        if (kept ^ tag) >> self.payload == 0 {
            first.store(entry, Relaxed);
        } else if work >= kept & WORK {
            first.store(entry, Relaxed);
            second.store(kept, Relaxed);
        } else {
            second.store(entry, Relaxed);
        }
    }
}

fn segment() -> Box<[Bucket]> {
    let segment: Box<[_]> = core::iter::repeat_with(Bucket::default).take(SEGMENT).collect();
    // A fresh page that is read before it is written faults twice, and stalls the other threads.
    segment.iter().step_by(BUCKETS_PER_PAGE).for_each(|bucket| bucket.0[0].store(0, Relaxed));
    segment
}

#[derive(Clone, Copy)]
pub(super) struct Entry(u64);

impl Entry {
    pub(super) const EMPTY: Self = Self(0);

    #[inline(always)]
    pub(super) fn bounds(self) -> Bounds {
        let zigzag = (self.0 >> VALUE_SHIFT) as i64;
        let value = (zigzag >> 1) ^ -(zigzag & 1);
        Bounds {
            low: if self.0 & IS_LOWER != 0 { value } else { Bounds::NONE.low },
            high: if self.0 & IS_UPPER != 0 { value } else { Bounds::NONE.high },
        }
    }
}
