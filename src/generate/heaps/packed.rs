//! A packed and verified table of Grundy values.

use core::fmt;

use crate::{
    HeapTable,
    generate::{error::Error, packed::Verified},
};

/// What heap game was solved, and what its table costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeapSummary {
    /// The number of heaps, from 0 on, whose values are stored.
    pub heaps: usize,
    /// The least period, if one was proved.
    pub period: Option<u32>,
    /// The first heap from which that period holds.
    pub preperiod: Option<u32>,
    /// The table's size in bytes.
    pub size: usize,
}

impl fmt::Display for HeapSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { heaps, period, preperiod, size } = *self;
        match period.zip(preperiod) {
            Some((period, from)) => write!(f, "period {period} from heap {from}, {size} bytes"),
            None => write!(f, "{heaps} heaps and no proved period, {size} bytes"),
        }
    }
}

/// The bytes of a [`HeapTable`], packed and verified by
/// [`HeapSolution::pack`](crate::generate::HeapSolution::pack).
#[derive(Clone, Debug)]
#[must_use]
pub struct PackedHeaps(pub(super) Verified<HeapSummary>);

impl PackedHeaps {
    /// Lends the table.
    #[must_use]
    pub fn table(&self) -> HeapTable<'_> {
        self.0.view(HeapTable::from_bytes)
    }

    /// What was solved, and what the table costs.
    #[must_use]
    pub fn summary(&self) -> HeapSummary {
        self.0.summary
    }

    /// Like [`Packed::emit`](crate::generate::Packed::emit), for
    /// [`include_heap_table!`](crate::include_heap_table).
    ///
    /// # Errors
    ///
    /// As [`Packed::emit`](crate::generate::Packed::emit).
    pub fn emit(&self, name: &str) -> Result<(), Error> {
        self.0.emit(name)
    }
}
