//! The table of Grundy values.

use super::header::{Header, Kind, debug_with, describe_bytes};
use crate::{Layout, TableError, store::keyed::Keyed, store::layout::attempt};

/// A solved [heap game](crate::HeapGame): the Grundy value of each heap.
///
/// Where a period was proved, it holds one round of it and answers for every `u64`. Lookups take
/// constant time and never panic. Get one from [`include_heap_table!`](crate::include_heap_table),
/// and play from it with a [`HeapOracle`](crate::HeapOracle).
///
/// ```
/// # #[cfg(feature = "generate")] {
/// let packed = wintable::generate::solve_heaps(wintable::HeapRules::Octal(&[0, 7, 7]))?.pack()?;
/// let kayles: wintable::HeapTable<'_> = packed.table();
/// assert_eq!((kayles.period(), kayles.preperiod()), (Some(12), Some(71)));
/// assert_eq!(kayles.grundy(u64::MAX), Some(8));
/// # } Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct HeapTable<'a> {
    bytes: &'a [u8],
    store: Keyed<'a>,
    len: u32,
    /// 0 if none was proved.
    period: u32,
}

impl<'a> HeapTable<'a> {
    /// Views packed bytes as a table, like [`Table::from_bytes`](crate::Table::from_bytes).
    ///
    /// # Errors
    ///
    /// If the table is of another kind, or its header is impossible or disagrees with its size.
    pub const fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let (header, rest) = attempt!(Header::parse(bytes, Kind::Heaps));
        let Header { layout: Layout::Dense, width: width @ 1..=32, meaning: [0, 0], len, .. } =
            header
        else {
            return Err(TableError::BadHeader);
        };
        let Some((period, body)) = rest.split_first_chunk() else {
            return Err(TableError::WrongSize);
        };
        let period = u32::from_le_bytes(*period);
        let store = attempt!(Keyed::parse(Layout::Dense, len, width, body));
        if period > len {
            return Err(TableError::BadHeader);
        }
        Ok(Self { bytes, store, len, period })
    }

    /// The value of one heap. `None` if no period was proved and `heap` lies past the table.
    #[inline]
    #[must_use]
    pub const fn grundy(&self, heap: u64) -> Option<u32> {
        match fold(heap, self.len, self.period) {
            Some(stored) => self.store.code(stored as u64),
            None => None,
        }
    }

    /// The least period of the values, if one was proved.
    #[must_use]
    pub const fn period(&self) -> Option<u32> {
        if self.period == 0 { None } else { Some(self.period) }
    }

    /// The first heap from which that period holds.
    #[must_use]
    pub const fn preperiod(&self) -> Option<u32> {
        if self.period == 0 { None } else { Some(self.len - self.period) }
    }

    /// The number of heaps, from 0 on, whose values are stored.
    #[must_use]
    pub const fn key_count(&self) -> u32 {
        self.len
    }

    describe_bytes!();
}

debug_with!(HeapTable: key_count, period, size);

/// The heap below `len` that has the value of `heap`, if the last `period` of those repeat.
#[inline]
pub(crate) const fn fold(heap: u64, len: u32, period: u32) -> Option<u32> {
    let Some(past) = heap.checked_sub(len as u64) else { return Some(heap as u32) };
    // The remainder of the low 32 bits is found bit by bit, since a 64-bit `%` would make a
    // microcontroller link a large division routine.
    let is_wide = past >> 32 != 0;
    let Some(rest) = ((if is_wide { past >> 32 } else { past }) as u32).checked_rem(period) else {
        return None;
    };
    let mut rest = rest as u64;
    let mut bits = if is_wide { 32 } else { 0 };
    while bits > 0 {
        bits -= 1;
        rest = 2 * rest + ((past >> bits) & 1);
        rest -= if rest >= period as u64 { period as u64 } else { 0 };
    }
    Some(len - period + rest as u32)
}
