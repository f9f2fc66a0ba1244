//! The keyless layout: a ribbon retrieval function, after Dillinger and Walzer.
//!
//! Each stored bit is the parity of a pseudo-random choice among 64 neighbouring bits, and the
//! packer solves those equations. A key has a bit that says whether its outcome is the commonest,
//! if not a bit that picks between the other two, and if it is no draw the bits of its distance.
//!
//! Keys are spread over *shards* that are solved apart, because a short ribbon can be filled
//! almost to the brim. A shard's size seeds its equations, so the packer needs no other seed.

use crate::{
    outcome::Outcome,
    table::{
        bits, hash,
        header::{Header, TableError},
        value::{Distances, Value},
    },
};

/// The bytes that one equation spans, and so the smallest shard.
pub(crate) const SPAN: u32 = 8;

/// The numbers of a key's stored bits.
pub(crate) const IS_RARE_BIT: u32 = 0;
pub(crate) const IS_RAREST_BIT: u32 = 1;
pub(crate) const FIRST_DISTANCE_BIT: u32 = 2;

/// The outcomes by their numbers in the header.
pub(crate) const OUTCOMES: [Outcome; 3] = [Outcome::Loss, Outcome::Draw, Outcome::Win];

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
    /// From the commonest to the rarest. If fewer than three occur, the last one repeats.
    outcomes: [Outcome; 3],
    distances: Distances,
    distance_bits: u8,
}

impl<'a> Ribbon<'a> {
    pub(crate) const fn parse(header: Header, body: &'a [u8]) -> Result<Self, TableError> {
        let shard_count = bits::word(body, 0) as u32;
        let end = bits::word(body, 4 * shard_count as u64) >> 32;
        if body.len() < 12 || end != body.len() as u64 {
            return Err(TableError::WrongSize);
        }
        let order = header.outcomes as usize;
        let (common, rare, rarest) = (order % 4, order / 4 % 4, order / 16);
        let max_distance_bits = if header.has_distances() { 31 } else { 0 };
        let outcomes_exist = common < 3 && rare < 3 && rarest < 3;
        if shard_count == 0 || !outcomes_exist || header.width > max_distance_bits {
            return Err(TableError::BadHeader);
        }
        Ok(Self {
            body,
            shard_count,
            outcomes: [OUTCOMES[common], OUTCOMES[rare], OUTCOMES[rarest]],
            distances: header.distances,
            distance_bits: header.width,
        })
    }

    #[inline]
    pub(crate) const fn outcome(&self, key: u64) -> Outcome {
        self.outcome_at(&self.locate(key))
    }

    #[inline]
    pub(crate) const fn value(&self, key: u64) -> Value {
        let place = self.locate(key);
        let outcome = self.outcome_at(&place);
        if matches!(outcome, Outcome::Draw) {
            return (outcome, None);
        }
        let mut rank = matches!(outcome, Outcome::Win) as u32;
        let mut bit = 0;
        while bit < self.distance_bits as u32 {
            rank |= (self.bit(&place, FIRST_DISTANCE_BIT + bit) as u32).wrapping_shl(bit + 1);
            bit += 1;
        }
        (outcome, self.distances.decode(rank))
    }

    #[inline]
    const fn locate(&self, key: u64) -> Place {
        let key_hash = hash::mix(key);
        let shard = hash::reduce(key_hash, self.shard_count);
        let offsets = bits::word(self.body, 4 + 4 * shard as u64);
        let shard_start = offsets as u32;
        let shard_size = ((offsets >> 32) as u32).wrapping_sub(shard_start);
        Place { key_hash, shard_start, shard_size }
    }

    #[inline]
    const fn outcome_at(&self, place: &Place) -> Outcome {
        // Reading both bits costs less than a mispredicted branch between them. A bit that was
        // never stored is noise, but then it picks between equals or is not used.
        let is_rare = self.bit(place, IS_RARE_BIT);
        let is_rarest = self.bit(place, IS_RAREST_BIT);
        self.outcomes[is_rare as usize + (is_rare & is_rarest) as usize]
    }

    #[inline]
    const fn bit(&self, place: &Place, bit: u32) -> bool {
        let (start, coefficients) = equation(place.key_hash, bit, place.shard_size);
        let word = bits::word(self.body, place.shard_start as u64 + start as u64);
        (word & coefficients).count_ones() % 2 == 1
    }
}

/// What all the stored bits of one key have in common.
struct Place {
    key_hash: u64,
    shard_start: u32,
    shard_size: u32,
}
