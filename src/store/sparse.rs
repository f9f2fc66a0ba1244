//! The sparse layout: permuted keys in Elias–Fano form, each beside its code.
//!
//! A key's high bits name its *bucket* and only its low bits are stored. Permuting the keys first
//! spreads them evenly, so a bucket holds about one. A single bit stream has three parts:
//!
//! 1. *samples*: for every [`GROUP`]th bucket, the number of keys in the buckets before it;
//! 2. *sizes*: for each bucket, a one for each of its keys and then a zero;
//! 3. *entries*: for each key in order, its low bits and its code.

use super::bits::{self, Cell, MAX_FIELD_BITS};
use super::{hash, layout::TableError};

/// The buckets that share a sample. Their sizes mostly fit the word that a lookup reads first.
pub(crate) const GROUP: u64 = 32;

/// Where everything lies in the stream, in bits. The packer and the reader both go by it.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) key_bits: u8,
    pub(crate) low_bits: u8,
    pub(crate) code_bits: u8,
    pub(crate) sample_bits: u8,
    sizes_start: u64,
    entries_start: u64,
}

impl Shape {
    /// `None` if no table can have these widths.
    pub(crate) const fn new(len: u32, key_bits: u8, low_bits: u8, code_bits: u8) -> Option<Self> {
        let keys_fit = key_bits >= 1 && key_bits <= 64 && low_bits as u32 <= MAX_FIELD_BITS;
        if !keys_fit || low_bits > key_bits || key_bits - low_bits > 32 {
            return None;
        }
        let buckets = 1u64 << (key_bits - low_bits);
        let sample_bits = bits::width_of(len as u64) as u8;
        let sizes_start = buckets.div_ceil(GROUP) * sample_bits as u64;
        let entries_start = sizes_start + buckets + len as u64;
        Some(Self { key_bits, low_bits, code_bits, sample_bits, sizes_start, entries_start })
    }

    pub(crate) const fn bucket_count(&self) -> u64 {
        1 << (self.key_bits - self.low_bits)
    }

    /// The bucket and the low bits of a key, once that is permuted.
    #[inline(always)]
    pub(crate) const fn place(&self, key: u64) -> (u64, u64) {
        let permuted = hash::permute(key, self.key_bits as u32);
        let low_bits = self.low_bits as u32;
        (permuted.wrapping_shr(low_bits), permuted & bits::mask(low_bits))
    }

    #[inline(always)]
    pub(crate) const fn sample_at(&self, group: u64) -> u64 {
        group * self.sample_bits as u64
    }

    /// The size bit that follows `buckets` whole buckets and `keys` keys.
    #[inline(always)]
    pub(crate) const fn size_at(&self, buckets: u64, keys: u64) -> u64 {
        self.sizes_start + buckets + keys
    }

    #[inline(always)]
    pub(crate) const fn entry_at(&self, entry: u64) -> u64 {
        self.entries_start + entry * (self.low_bits as u64 + self.code_bits as u64)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Sparse<'a> {
    stream: &'a [u8],
    pub(crate) shape: Shape,
}

impl<'a> Sparse<'a> {
    pub(crate) const fn parse(len: u32, width: u8, body: &'a [u8]) -> Result<Self, TableError> {
        let &[key_bits, low_bits, ref stream @ ..] = body else {
            return Err(TableError::WrongSize);
        };
        let Some(shape) = Shape::new(len, key_bits, low_bits, width) else {
            return Err(TableError::BadHeader);
        };
        if stream.len() as u64 != bits::stream_size(shape.entry_at(len as u64)) {
            return Err(TableError::WrongSize);
        }
        Ok(Self { stream, shape })
    }

    #[inline]
    pub(crate) const fn code(&self, key: u64) -> Option<u32> {
        if let Some(cell) = self.cell(key) { cell.code() } else { None }
    }

    #[inline(always)]
    pub(crate) const fn cell(&self, key: u64) -> Option<Cell<'a>> {
        let Self { stream, shape } = self;
        if key.wrapping_shr(shape.key_bits as u32 - 1) > 1 {
            return None;
        }
        let (bucket, low) = shape.place(key);
        let mut entry = self.keys_before(bucket);
        // Ends whatever the bytes are, because the stream reads as zeros past its end.
        while bits::field(stream, shape.size_at(bucket, entry), 1) == 1 {
            let at = shape.entry_at(entry);
            if bits::field(stream, at, shape.low_bits as u32) == low {
                let at = at + shape.low_bits as u64;
                return Some(Cell { stream, at, width: shape.code_bits, may_be_empty: false });
            }
            entry += 1;
        }
        None
    }

    /// Loads what lookups of these `keys` will read, in loops so short that the cache misses overlap.
    pub(crate) fn touch<const N: usize>(&self, keys: &[u64; N]) {
        let Self { stream, shape } = self;
        let load = |bits: &[u64]| {
            let bytes = bits.iter().filter_map(|bit| stream.get((bit / 8) as usize));
            core::hint::black_box(bytes.fold(0, |all, byte| all | byte));
        };
        let buckets = keys.map(|key| shape.place(key).0);
        load(&buckets.map(|bucket| shape.sample_at(bucket / GROUP)));
        let stretches = buckets.map(|bucket| {
            let group = bucket / GROUP;
            let within = bucket % GROUP;
            let sampled = bits::field(stream, shape.sample_at(group), shape.sample_bits as u32);
            // Both ends of the group's sizes, and of where the entry is likely to be: a bucket holds about one.
            let sizes = shape.size_at(bucket - within, sampled);
            let entry = sampled + within;
            let first = shape.entry_at(entry - within / 3);
            let last = shape.entry_at(entry + 8);
            [sizes, sizes + 4 * GROUP, first, last + u64::from(u64::BITS)]
        });
        load(stretches.as_flattened());
    }

    /// The entries that lookups can reach: from each sample, through that group's buckets.
    pub(crate) fn count(&self) -> u64 {
        let Self { stream, shape } = self;
        let buckets = shape.bucket_count();
        let mut count = 0;
        for group in 0..buckets.div_ceil(GROUP) {
            let last = buckets.min((group + 1) * GROUP) - 1;
            let mut end = self.keys_before(last);
            while bits::field(stream, shape.size_at(last, end), 1) == 1 {
                end += 1;
            }
            count += end - self.keys_before(group * GROUP);
        }
        count
    }

    /// The number of keys in the buckets before `bucket`.
    #[inline(always)]
    const fn keys_before(&self, bucket: u64) -> u64 {
        let Self { stream, shape } = self;
        let sampled =
            bits::field(stream, shape.sample_at(bucket / GROUP), shape.sample_bits as u32);
        let mut to_skip = (bucket % GROUP) as u32;
        let mut at = shape.size_at(bucket - to_skip as u64, sampled);
        loop {
            // A mark just past each bucket's end, and one at the start for skipping none.
            let ends = !bits::field(stream, at, MAX_FIELD_BITS) & bits::mask(MAX_FIELD_BITS);
            let marks = (ends << 1) | 1;
            let end_count = (bits::running_ones(marks) >> 56) as u32 - 1;
            if to_skip <= end_count {
                return at + bits::select(marks, to_skip) as u64 - shape.size_at(bucket, 0);
            }
            to_skip -= end_count;
            at += MAX_FIELD_BITS as u64;
        }
    }
}
