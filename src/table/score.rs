//! The table of margins.

use super::header::{Header, Kind, debug_with, describe_bytes, describe_keys};
use crate::{Layout, TableError, store::keyed::Keyed, store::layout::attempt};

/// A solved [game of points](crate::ScoredGame): the margin for each key.
///
/// It is *exact*: a key that it doesn't hold gives `None`. A margin takes as few bits as the range
/// of margins allows. Lookups take constant expected time and never panic. Get one from
/// [`include_score_table!`](crate::include_score_table), and play from it with a
/// [`ScoreOracle`](crate::ScoreOracle).
#[derive(Clone, Copy)]
pub struct ScoreTable<'a> {
    bytes: &'a [u8],
    header: Header,
    pub(crate) store: Keyed<'a>,
    /// The margin whose code is 0.
    lowest: i64,
}

impl<'a> ScoreTable<'a> {
    /// Views packed bytes as a table, like [`Table::from_bytes`](crate::Table::from_bytes).
    ///
    /// # Errors
    ///
    /// If the table is of another kind, or its header is impossible or disagrees with its size.
    pub const fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let (header, rest) = attempt!(Header::parse(bytes, Kind::Scores));
        let Header {
            layout: Layout::Dense | Layout::Sparse, width: 1..=64, meaning: [0, 0], ..
        } = header
        else {
            return Err(TableError::BadHeader);
        };
        let Some((lowest, body)) = rest.split_first_chunk() else {
            return Err(TableError::WrongSize);
        };
        let store = attempt!(Keyed::parse(header.layout, header.len, header.width, body));
        Ok(Self { bytes, header, store, lowest: i64::from_le_bytes(*lowest) })
    }

    /// The points still to come, those of the side to move less the opponent's. `None` if the table
    /// doesn't hold `key`.
    #[inline]
    #[must_use]
    pub const fn margin(&self, key: u64) -> Option<i64> {
        match self.store.wide_code(key) {
            Some(code) => Some(self.lowest.wrapping_add_unsigned(code)),
            None => None,
        }
    }

    describe_keys!();
    describe_bytes!();
}

debug_with!(ScoreTable: layout, key_count, size);
