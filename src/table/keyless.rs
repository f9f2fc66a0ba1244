//! The table that stores no keys.

use core::fmt;

use crate::{
    outcome::Outcome,
    table::{
        header::{Header, Layout, TableError},
        ribbon::Ribbon,
        value::Value,
    },
};

/// A solved game in one or two bits an outcome, however wide its keys are. Distances cost more.
///
/// It stores no keys, so **it can't tell which ones it holds**: any other key gets an arbitrary
/// answer. It holds the positions that are reachable from the starts, except those that have ended
/// or have no move. An [`Oracle`](crate::Oracle) answers those from the rules.
///
/// Lookups take constant time and never panic. Get one from
/// [`include_keyless_table!`](crate::include_keyless_table).
///
/// ```
/// # #[cfg(feature = "generate")] {
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// use wintable::{KeylessTable, Outcome};
///
/// let packed = wintable::generate::solve(&Matches, [21])?.pack_keyless()?;
/// let table: KeylessTable<'_> = packed.table();
/// assert_eq!(table.outcome(20), Outcome::Loss);
/// # } Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct KeylessTable<'a> {
    bytes: &'a [u8],
    header: Header,
    ribbon: Ribbon<'a>,
}

impl<'a> KeylessTable<'a> {
    /// Views packed bytes as a table, like [`Table::from_bytes`](crate::Table::from_bytes).
    ///
    /// # Errors
    ///
    /// If the table is exact, or its header is impossible or disagrees with its size.
    pub const fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let (header, body) = attempt!(Header::parse(bytes));
        if !matches!(header.layout, Layout::Keyless) {
            return Err(TableError::WrongLayout { found: header.layout });
        }
        Ok(Self { bytes, header, ribbon: attempt!(Ribbon::parse(header, body)) })
    }

    /// The outcome for the side to move. Arbitrary if the table doesn't hold `key`.
    #[inline]
    #[must_use]
    pub const fn outcome(&self, key: u64) -> Outcome {
        self.ribbon.outcome(key)
    }

    /// The plies (single moves) to the end, when the winner hurries and the loser stalls.
    ///
    /// `None` for a draw or a table without distances. Arbitrary if the table doesn't hold `key`.
    #[inline]
    #[must_use]
    pub const fn distance(&self, key: u64) -> Option<u32> {
        self.value(key).1
    }

    #[inline]
    pub(crate) const fn value(&self, key: u64) -> Value {
        self.ribbon.value(key)
    }
}

describe_table!(KeylessTable);
