//! The keyless layout: a ribbon retrieval function, after Dillinger and Walzer.
//!
//! Each stored bit is the parity of a pseudo-random choice among 64 neighbouring bits, and the
//! packer solves those equations. A key has as many bits as its table gives it, numbered from 0.
//! Any other bit, and any bit of another key, reads as noise.
//!
//! Keys are spread over *shards* that are solved apart, because a short ribbon can be filled
//! almost to the brim. A shard's size seeds its equations, so the packer needs no other seed.

use super::layout::{TableError, attempt};
use super::{bits, hash};

/// The bytes that one equation spans, and so the smallest shard.
pub(crate) const SPAN: u32 = 8;

/// Stored bit number `bit` of a key is the parity of the bits that `coefficients` picks from the
/// word at byte `start` of its shard. Returns `(start, coefficients)`.
#[inline(always)]
pub(crate) const fn equation(key_hash: u64, bit: u32, shard_size: u32) -> (u32, u64) {
    let coefficients = hash::remix(key_hash, shard_size as u64 * 64 + bit as u64);
    // Centred on any byte and then pushed inside, so that the shard's ends fill up like the rest.
    let start = hash::reduce(coefficients, shard_size).saturating_sub(SPAN / 2);
    let last_start = shard_size.saturating_sub(SPAN);
    (if start < last_start { start } else { last_start }, coefficients)
}

#[derive(Clone, Copy)]
pub(crate) struct Ribbon<'a> {
    /// The number of shards, the offset of each and of their end, and the shards.
    body: &'a [u8],
    shard_count: u32,
}

impl<'a> Ribbon<'a> {
    pub(crate) const fn parse(body: &'a [u8]) -> Result<Self, TableError> {
        let shard_count = bits::word(body, 0) as u32;
        if body.len() < 12 || stated_size(body) as u64 != body.len() as u64 {
            return Err(TableError::WrongSize);
        }
        if shard_count == 0 {
            return Err(TableError::BadHeader);
        }
        Ok(Self { body, shard_count })
    }

    /// The ribbon at the start of `bytes`, and the rest of them.
    pub(crate) const fn parse_first(bytes: &'a [u8]) -> Result<(Self, &'a [u8]), TableError> {
        match bytes.split_at_checked(stated_size(bytes) as usize) {
            Some((body, rest)) => Ok((attempt!(Self::parse(body)), rest)),
            None => Err(TableError::WrongSize),
        }
    }

    #[inline]
    pub(crate) const fn locate(&self, key: u64) -> KeyBits<'a> {
        let key_hash = hash::mix(key);
        let shard = hash::reduce(key_hash, self.shard_count);
        let offsets = bits::word(self.body, 4 + 4 * shard as u64);
        let shard_start = offsets as u32;
        let shard_size = ((offsets >> 32) as u32).wrapping_sub(shard_start);
        KeyBits { body: self.body, key_hash, shard_start, shard_size }
    }
}

/// The last offset.
const fn stated_size(body: &[u8]) -> u32 {
    let shard_count = bits::word(body, 0) as u32;
    (bits::word(body, 4 * shard_count as u64) >> 32) as u32
}

/// The stored bits of one key.
pub(crate) struct KeyBits<'a> {
    body: &'a [u8],
    key_hash: u64,
    shard_start: u32,
    shard_size: u32,
}

impl KeyBits<'_> {
    #[inline]
    pub(crate) const fn bit(&self, bit: u32) -> bool {
        let (start, coefficients) = equation(self.key_hash, bit, self.shard_size);
        let word = bits::word(self.body, self.shard_start as u64 + start as u64);
        (word & coefficients).count_ones() % 2 == 1
    }

    /// The `width` bits from bit `first`, lowest first.
    #[inline]
    pub(crate) const fn field(&self, first: u32, width: u32) -> u32 {
        let mut field = 0;
        let mut at = 0;
        while at < width {
            field |= (self.bit(first.wrapping_add(at)) as u32).wrapping_shl(at);
            at += 1;
        }
        field
    }
}
