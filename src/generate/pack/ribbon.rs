//! Packs the layout that `crate::table::ribbon` describes.

use core::cmp::Reverse;
use std::{vec, vec::Vec};

use crate::{
    generate::{
        lists::Lists,
        pack::{count_outcomes, header_bytes, rank},
        score::Score,
    },
    outcome::Outcome,
    table::{
        Layout, bits, hash,
        header::Header,
        ribbon::{FIRST_DISTANCE_BIT, IS_RARE_BIT, IS_RAREST_BIT, OUTCOMES, SPAN, equation},
        value::Distances,
    },
};

/// The bits that a shard holds on average. More would need more slack, and fewer more offsets.
const SHARD_BITS: u64 = 4096;

/// Enough to more than double a shard's size, long after distinct keys are sure to fit.
const MAX_TRIES: usize = 1000;

/// `None` if a key stands twice, with different scores.
pub(super) fn pack(keys: &[u64], scores: &[Score], distances: Distances) -> Option<Vec<u8>> {
    let code = Code::new(scores, distances);
    let mut total_bits = 0;
    for &score in scores {
        code.bits(score, |_, _| total_bits += 1);
    }
    let shard_count = u64::div_ceil(total_bits, SHARD_BITS).max(1) as u32;
    let shards = Lists::group(keys.len(), shard_count as usize, |number| {
        hash::reduce(hash::mix(keys[number]), shard_count) as usize
    });

    let [common, rare, rarest] = code.outcomes.map(|outcome| outcome as u8);
    let mut bytes = header_bytes(Header {
        layout: Layout::Keyless,
        distances,
        width: code.distance_bits as u8,
        outcomes: common | (rare << 2) | (rarest << 4),
        len: keys.len() as u32,
    });
    let first_offset = 4 * (shard_count + 2);
    bytes.extend(shard_count.to_le_bytes());
    bytes.extend(first_offset.to_le_bytes());

    let (mut solved, mut wanted) = (Vec::new(), Vec::new());
    for shard in 0..shard_count as usize {
        wanted.clear();
        for &number in shards.get(shard) {
            let key_hash = hash::mix(keys[number as usize]);
            code.bits(scores[number as usize], |bit, value| {
                wanted.push(StoredBit { key_hash, bit, value });
            });
        }
        solved.extend(smallest_shard(&wanted)?);
        bytes.extend((first_offset + solved.len() as u32).to_le_bytes());
    }
    bytes.extend(solved);
    Some(bytes)
}

/// Which bits stand for which score.
struct Code {
    outcomes: [Outcome; 3],
    distances: Distances,
    distance_bits: u32,
}

impl Code {
    fn new(scores: &[Score], distances: Distances) -> Self {
        let counts = count_outcomes(scores);
        let mut outcomes = OUTCOMES;
        outcomes.sort_by_key(|&outcome| Reverse(counts[outcome as usize]));
        for place in 1..outcomes.len() {
            if counts[outcomes[place] as usize] == 0 {
                outcomes[place] = outcomes[place - 1];
            }
        }
        let max_rank = scores.iter().filter_map(|&score| rank(score, distances)).max();
        let distance_bits = bits::width_of(max_rank.unwrap_or(0) as u64 / 2);
        Self { outcomes, distances, distance_bits }
    }

    /// Visits the number and the value of each bit that must be stored for `score`.
    fn bits(&self, score: Score, mut visit: impl FnMut(u32, bool)) {
        let [common, rare, rarest] = self.outcomes;
        let outcome = score.outcome();
        if common != rare {
            visit(IS_RARE_BIT, outcome != common);
        }
        if outcome != common && rare != rarest {
            visit(IS_RAREST_BIT, outcome == rarest);
        }
        if let Some(rank) = rank(score, self.distances) {
            for bit in 0..self.distance_bits {
                visit(FIRST_DISTANCE_BIT + bit, (rank >> (bit + 1)) & 1 == 1);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct StoredBit {
    key_hash: u64,
    bit: u32,
    value: bool,
}

/// Tries ever larger sizes. Each gives fresh equations, so one of the first few is solvable.
fn smallest_shard(wanted: &[StoredBit]) -> Option<Vec<u8>> {
    let tightest = ((wanted.len() + wanted.len() / 128).div_ceil(8) as u32).max(SPAN);
    let sizes = core::iter::successors(Some(tightest), |size| Some(size + 1 + size / 512));
    sizes.take(MAX_TRIES).find_map(|size| solve(wanted, size))
}

/// Gaussian elimination over GF(2), which stays within a band 64 bits wide.
fn solve(wanted: &[StoredBit], size: u32) -> Option<Vec<u8>> {
    // For each unknown, the equation that starts there, or 0, and its right-hand side.
    let (mut rows, mut sides) = (vec![0u64; size as usize * 8], vec![false; size as usize * 8]);
    let (rows, sides) = (rows.as_mut_slice(), sides.as_mut_slice());
    let mut next = 0;
    while next < wanted.len() {
        let StoredBit { key_hash, bit, value: mut side } = wanted[next];
        let (start, mut row) = equation(key_hash, bit, size);
        let mut at = start as usize * 8;
        while row != 0 {
            let skip = row.trailing_zeros();
            at += skip as usize;
            row >>= skip;
            if rows[at] == 0 {
                rows[at] = row;
                sides[at] = side;
            }
            row ^= rows[at];
            side ^= sides[at];
        }
        if side {
            return None;
        }
        next += 1;
    }

    let mut shard = vec![0; size as usize];
    let (mut at, mut later_bits) = (rows.len(), 0u64);
    while at > 0 {
        at -= 1;
        later_bits <<= 1;
        later_bits |= ((later_bits & rows[at]).count_ones() as u64 ^ sides[at] as u64) & 1;
        if at % 8 == 0 {
            shard[at / 8] = later_bits as u8;
        }
    }
    Some(shard)
}
