//! Packs the layout that `crate::store::ribbon` describes.

use std::{vec, vec::Vec};

use super::keys::Keys;
use crate::generate::{Error, threads, verify::stored::shared_key};
use crate::store::hash;
use crate::store::ribbon::{SPAN, equation};

/// The bits that a shard holds on average. More would need more slack, and fewer more offsets.
const SHARD_BITS: u64 = 4096;

/// Enough to more than double a shard's size, long after distinct keys are sure to fit.
const MAX_TRIES: usize = 1000;

/// What solving a shard takes for each of its bits.
const WORKING_BYTES: usize = 80;

/// A ribbon that has, for each key with a `value`, the bits that `spell` puts.
pub(super) fn pack<V: Copy + Sync>(
    keys: &Keys<'_>,
    value: impl Fn(usize) -> Option<V>,
    spell: impl Fn(V, &mut Bits) + Sync,
) -> Result<Vec<u8>, Error> {
    let mut bits = Bits::default();
    let mut total_bits = 0;
    for number in 0..keys.len {
        if let Some(value) = value(number) {
            spell(value, &mut bits);
            total_bits += bits.wanted.len() as u64;
            bits.wanted.clear();
        }
    }
    let shard_count = u64::div_ceil(total_bits, SHARD_BITS).max(1) as u32;
    let working = WORKING_BYTES * total_bits.min(SHARD_BITS * 5 / 4) as usize;
    let threads = keys.threads.min(keys.memory.room() / (4 * working + 1)).max(1);
    let mut body = Vec::new();
    keys.memory.grow(
        &mut body,
        (total_bits / 8 + total_bits / 128) as usize + 24 * shard_count as usize,
    )?;
    // Besides each thread's workspace, solved shards take room until they are copied into the body.
    let set_aside = threads * working + body.capacity() / 2;
    keys.memory.take(set_aside)?;

    body.resize(4 * (shard_count as usize + 2), 0);
    let mut words = 0;
    let mut put_word = |body: &mut Vec<u8>, word: usize| {
        body[4 * words..][..4].copy_from_slice(&(word as u32).to_le_bytes());
        words += 1;
    };
    put_word(&mut body, shard_count as usize);
    put_word(&mut body, 4 * (shard_count as usize + 2));
    let shard_of = |key| hash::reduce(hash::mix(key), shard_count) as usize;
    keys.each_group(shard_count as usize, shard_of, value, |members| {
        let shards = threads::map(threads, members.iter(), |members| {
            let mut bits = Bits::default();
            for &(key, value) in members {
                bits.key_hash = hash::mix(key);
                spell(value, &mut bits);
            }
            smallest_shard(&bits.wanted)
        });
        for shard in shards {
            let shard = shard.ok_or_else(shared_key)?;
            keys.memory.reserve(&mut body, shard.len())?;
            body.extend(shard);
            let end = body.len();
            put_word(&mut body, end);
        }
        Ok(())
    })?;
    keys.memory.give_back(set_aside);
    Ok(body)
}

/// Takes the bits of a key.
#[derive(Default)]
pub(super) struct Bits {
    key_hash: u64,
    wanted: Vec<StoredBit>,
}

impl Bits {
    #[inline(always)]
    pub(super) fn put(&mut self, bit: u32, value: bool) {
        self.wanted.push(StoredBit { key_hash: self.key_hash, bit, value });
    }

    /// Puts the lowest `width` bits of `field`, from bit `first` on.
    #[inline(always)]
    pub(super) fn put_field(&mut self, first: u32, width: u32, field: u32) {
        for at in 0..width {
            self.put(first + at, (field >> at) & 1 == 1);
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
    let mut rows = vec![0u64; size as usize * 8];
    let mut sides = vec![false; size as usize * 8];
    let rows = rows.as_mut_slice();
    let sides = sides.as_mut_slice();
    for (start, mut row, mut side) in most_crowded_first(wanted, size) {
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
    }

    let mut shard = vec![0; size as usize];
    let mut at = rows.len();
    let mut later_bits = 0u64;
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

/// The equations. Most sizes fail, nearly always where the equations crowd most, so those come
/// first. Their order has no bearing on the solution.
fn most_crowded_first(wanted: &[StoredBit], size: u32) -> Vec<(u32, u64, bool)> {
    let mut equations = Vec::with_capacity(wanted.len());
    let mut arrivals = vec![0; size as usize];
    for &StoredBit { key_hash, bit, value } in wanted {
        let (start, row) = equation(key_hash, bit, size);
        equations.push((start, row, value));
        arrivals[start as usize] += 1;
    }
    // A byte has eight unknowns, so equations beyond those must wait for later bytes.
    let mut waiting = 0i32;
    let mut since = 0;
    let mut most = 0;
    let mut crowded = (0, 0);
    for (byte, arrived) in (0..).zip(arrivals) {
        waiting = (waiting + arrived - 8).max(0);
        if waiting == 0 {
            since = byte + 1;
        } else if waiting > most {
            most = waiting;
            crowded = (since, byte - since);
        }
    }
    let all = equations.as_mut_slice();
    let mut front = 0;
    for at in 0..all.len() {
        let is_crowded = all[at].0.wrapping_sub(crowded.0) <= crowded.1;
        (all[at], all[front]) = (all[front], all[at]);
        front += is_crowded as usize;
    }
    equations
}
