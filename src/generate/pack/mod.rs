//! Writes the stores that `crate::store` reads, and the tables round them.

pub(super) mod corrections;
mod dense;
mod entries;
mod keyed;
pub(super) mod keys;
pub(super) mod outcomes;
mod ribbon;
mod sparse;
pub(super) mod strategy;
mod stream;

use core::cmp::Reverse;
use std::vec::Vec;

use self::entries::{Entries, Store, joined};
use self::{keyed::smallest_keyed, keys::Keys};
use super::Error;
use crate::table::header::{Header, Kind};
use crate::table::keyless::{FIRST_DISTANCE_BIT, IS_RARE_BIT, IS_RAREST_BIT, OUTCOMES};
use crate::{Layout, Outcome, store::bits, table::value::Value};

/// For a draw, which has no distance.
const NO_CODE: u32 = u32::MAX;

/// A table of margins, and the lowest and highest of them.
pub(super) fn scores(
    keys: &Keys<'_>,
    margin: &dyn Fn(usize) -> i64,
) -> Result<(Vec<u8>, (i64, i64)), Error> {
    let widen = |(low, high): (i64, i64), margin: i64| (low.min(margin), high.max(margin));
    let (lowest, highest) = (0..keys.len).map(margin).fold((i64::MAX, i64::MIN), widen);
    let code = |number: usize| margin(number).abs_diff(lowest);
    let Store { layout, width, body } =
        smallest_keyed(&Entries::new(keys, &code, highest.abs_diff(lowest))?)?;
    let header =
        Header { kind: Kind::Scores, layout, width, meaning: [0, 0], len: keys.len as u32 };
    Ok((
        joined(keys, [header.to_bytes(), lowest.to_le_bytes()].as_flattened(), body)?,
        (lowest, highest),
    ))
}

/// A table of the `values` of heaps, of which the last `period` repeat.
pub(super) fn heaps(values: &[u32], period: u32) -> Result<Vec<u8>, Error> {
    let read = |first: usize, keys: &mut [u64]| {
        keys.iter_mut().zip(first as u64..).for_each(|(key, heap)| *key = heap)
    };
    let keys = &Keys::new(values.len(), 1, read);
    let code = |heap: usize| values[heap].into();
    let entries = Entries::new(keys, &code, values.iter().copied().max().unwrap_or(0).into())?;
    let Store { layout, width, body } =
        dense::Packer::new(&entries).expect("the keys have no gaps").pack(&entries)?;
    let header = Header { kind: Kind::Heaps, layout, width, meaning: [0, 0], len: keys.len as u32 };
    joined(keys, &[&header.to_bytes()[..], &period.to_le_bytes()].concat(), body)
}

/// A keyless table of the entries that have a value.
pub(super) fn keyless(
    keys: &Keys<'_>,
    value: impl Fn(usize) -> Option<Value> + Sync,
    with_distances: bool,
) -> Result<Vec<u8>, Error> {
    let tally = outcomes::ValueCounts::take(keys.len, &value, with_distances);
    let header = keyless_header(&tally);
    let [common, rare, rarest] = by_frequency(tally.counts).map(|outcome| outcome as u8);
    let width = header.width.into();

    let coded = |number| {
        value(number).map(|(outcome, plies)| {
            (outcome as u8, plies.map_or(NO_CODE, |plies| tally.code(outcome, plies)))
        })
    };
    let body = ribbon::pack(keys, coded, |(outcome, code), bits| {
        if common != rare {
            bits.put(IS_RARE_BIT, outcome != common);
        }
        if outcome != common && rare != rarest {
            bits.put(IS_RAREST_BIT, outcome == rarest);
        }
        if code != NO_CODE {
            bits.put_field(FIRST_DISTANCE_BIT, width, code / 2);
        }
    })?;
    joined(keys, &header.to_bytes(), body)
}

pub(super) fn keyless_header(tally: &outcomes::ValueCounts) -> Header {
    Header {
        kind: Kind::Outcomes,
        layout: Layout::Keyless,
        width: bits::width_of(u64::from(tally.max_code / 2)) as u8,
        meaning: [tally.distances as u8, order_byte(by_frequency(tally.counts))],
        len: tally.counts.iter().sum::<usize>() as u32,
    }
}

/// As `crate::table::keyless::parse_order` reads it.
pub(super) fn order_byte([common, rare, rarest]: [Outcome; 3]) -> u8 {
    common as u8 | (rare as u8) << 2 | (rarest as u8) << 4
}

/// From the commonest outcome to the rarest. If fewer than three occur, the last one repeats.
pub(super) fn by_frequency(counts: [usize; 3]) -> [Outcome; 3] {
    let mut order = OUTCOMES;
    order.sort_by_key(|&outcome| Reverse(counts[outcome as usize]));
    for place in 1..order.len() {
        if counts[order[place] as usize] == 0 {
            order[place] = order[place - 1];
        }
    }
    order
}
