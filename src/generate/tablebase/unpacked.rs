//! The outcomes of the tables that are solved and verified, in two bits an index. A learned lookup would
//! take a hundred times as long.

use std::vec::Vec;

use super::extent::Extent;
use crate::table::{keyless::OUTCOMES, member::Counts};
use crate::{Outcome, rules::indexed::Place};

/// In place of an [`Outcome`].
pub(super) const GAP: u8 = 3;

pub(super) struct Unpacked {
    pub(super) extent: Extent,
    pub(super) counts: Counts,
    /// Four indices a byte, the first in the lowest bits. Those past the table's end are gaps.
    pub(super) codes: Vec<u8>,
}

impl Unpacked {
    /// `None` for a gap, or past the end.
    #[inline(always)]
    pub(super) fn outcome(&self, index: u64) -> Option<Outcome> {
        let byte = self.codes.get(usize::try_from(index / 4).ok()?)?;
        OUTCOMES.get(usize::from(byte >> (index % 4 * 2)) % 4).copied()
    }
}

#[derive(Default)]
pub(super) struct Family {
    /// Ascending, and in step with the `tables`.
    numbers: Vec<u32>,
    tables: Vec<Unpacked>,
}

impl Family {
    pub(super) fn add(&mut self, table: Unpacked) {
        let at = self.numbers.partition_point(|&number| number < table.extent.table);
        self.numbers.insert(at, table.extent.table);
        self.tables.insert(at, table);
    }

    #[inline]
    pub(super) fn get(&self, table: u32) -> Option<&Unpacked> {
        self.tables.get(self.numbers.binary_search(&table).ok()?)
    }

    #[inline]
    pub(super) fn outcome(&self, place: Place) -> Option<Outcome> {
        self.get(place.table)?.outcome(place.index)
    }

    /// In the order of their numbers.
    pub(super) fn tables(&self) -> &[Unpacked] {
        &self.tables
    }
}
