//! The first layer of a model with many units, on arrays of bytes that become vectors of any width. It finds the
//! same units as [`Layers`](super::layers::Layers) does by itself, in another order.

use super::layers::{MAX_INPUTS, MAX_UNITS, Rows, WEIGHT_OFFSET};

/// The bytes of a row that are added at once. Where the row is shorter, the last sums are never used.
pub(super) const BYTES: usize = 64;
/// The weights of so many rows add up to a byte at most.
const GROUP: usize = MAX_INPUTS / 2;

/// The sums of the low halves of each byte, and of the high.
type Sums = [[u8; BYTES]; 2];

/// Lists the units that are above 0, each after its number, and counts them. The `weights` start with the rows.
#[inline(never)]
pub(super) const fn find_active_units(
    weights: &[u8],
    row_size: u8,
    rows: &Rows,
    inputs: u8,
    active: &mut [(u8, u8); MAX_UNITS],
) -> usize {
    let row_size = row_size as usize;
    let inputs = inputs as usize;
    let mut count = 0;
    let mut first_byte = 0;
    while first_byte < row_size {
        let Some((_, weights)) = weights.split_at_checked(first_byte) else { break };
        let mut groups = [[[0; BYTES]; 2]; 2];
        add_group(&mut groups[0], weights, row_size, rows, 0, inputs);
        add_group(&mut groups[1], weights, row_size, rows, GROUP, inputs);
        let mut half = 0;
        while half < 2 {
            let units =
                rectified(&groups[0][half], &groups[1][half], WEIGHT_OFFSET as u16 * inputs as u16);
            let mut flags = nonzero(&units);
            if row_size - first_byte < BYTES {
                flags &= (1 << (row_size - first_byte)) - 1;
            }
            while flags != 0 {
                let at = flags.trailing_zeros() as usize;
                active[count % MAX_UNITS] = ((2 * (first_byte + at) + half) as u8, units[at]);
                count += 1;
                flags &= flags - 1;
            }
            half += 1;
        }
        first_byte += BYTES;
    }
    count
}

/// Sums the rows of the inputs from the `first` on, up to a group of them.
#[inline(never)]
const fn add_group(
    sums: &mut Sums,
    weights: &[u8],
    row_size: usize,
    rows: &Rows,
    first: usize,
    inputs: usize,
) {
    let mut low = [0u8; BYTES];
    let mut high = [0u8; BYTES];
    let mut input = first;
    while input < inputs && input < first + GROUP {
        let row = weights.split_at_checked(rows[input % MAX_INPUTS] as usize * row_size);
        let Some((_, row)) = row else { break };
        let Some(block) = row.first_chunk::<BYTES>() else { break };
        let mut at = 0;
        while at < BYTES {
            low[at] = low[at].wrapping_add(block[at] % 16);
            high[at] = high[at].wrapping_add(block[at] / 16);
            at += 1;
        }
        input += 1;
    }
    *sums = [low, high];
}

#[inline(always)]
const fn rectified(first: &[u8; BYTES], second: &[u8; BYTES], offset: u16) -> [u8; BYTES] {
    let mut units = [0; BYTES];
    let mut at = 0;
    while at < BYTES {
        units[at] = (first[at] as u16 + second[at] as u16).saturating_sub(offset) as u8;
        at += 1;
    }
    units
}

/// A bit for each byte that is not 0. Most are, and this spares looking at them one by one.
#[inline(always)]
const fn nonzero(mut bytes: &[u8]) -> u64 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    /// Multiplying by it gathers the top bit of each byte in the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let mut flags = 0;
    while let Some((word, rest)) = bytes.split_first_chunk() {
        let word = u64::from_le_bytes(*word);
        let tops = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
        flags = flags >> 8 | tops.wrapping_mul(GATHER) & 0xff << 56;
        bytes = rest;
    }
    flags
}
