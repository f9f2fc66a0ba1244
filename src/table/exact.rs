//! The table that knows which keys it holds.

use core::fmt;

use crate::{
    outcome::Outcome,
    table::{
        dense::Dense,
        header::{Header, Layout, TableError},
        sparse::Sparse,
        value::{Codes, Value},
    },
};

/// A solved game: the outcome for each [key](crate::Game::key), read in place from packed bytes.
///
/// It is *exact*: a key that it doesn't hold gives `None`. Lookups take constant expected time and
/// never panic. Get one from [`include_table!`](crate::include_table), and play from it with an
/// [`Oracle`](crate::Oracle).
///
/// ```
/// use wintable::{Outcome, games::mojo_jojo};
///
/// const OUTCOME: Option<Outcome> = mojo_jojo::TABLE.outcome(mojo_jojo::key(4, 5));
/// assert_eq!(OUTCOME, Some(Outcome::Loss));
/// assert_eq!(mojo_jojo::TABLE.outcome(u64::MAX), None);
/// ```
#[derive(Clone, Copy)]
pub struct Table<'a> {
    bytes: &'a [u8],
    header: Header,
    view: View<'a>,
    codes: Codes,
}

#[derive(Clone, Copy)]
enum View<'a> {
    Dense(Dense<'a>),
    Sparse(Sparse<'a>),
}

impl<'a> Table<'a> {
    /// Views packed bytes, at any alignment, as a table.
    ///
    /// Packed bytes have no checksum and no version. To store or send a table, use a table file,
    /// which `from_file` reads.
    ///
    /// # Errors
    ///
    /// If the table is keyless, or its header is impossible or disagrees with its size.
    ///
    /// ```
    /// use wintable::{Table, games::mojo_jojo};
    ///
    /// let table = Table::from_bytes(mojo_jojo::TABLE.as_bytes())?;
    /// assert_eq!(table.key_count(), 32_032);
    /// # Ok::<(), wintable::TableError>(())
    /// ```
    pub const fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let (header, body) = attempt!(Header::parse(bytes));
        let view = match header.layout {
            Layout::Dense => View::Dense(attempt!(Dense::parse(header, body))),
            Layout::Sparse => View::Sparse(attempt!(Sparse::parse(header, body))),
            found => return Err(TableError::WrongLayout { found }),
        };
        Ok(Self { bytes, header, view, codes: attempt!(header.codes()) })
    }

    /// The outcome for the side to move, or `None` if the table doesn't hold `key`.
    #[inline]
    #[must_use]
    pub const fn outcome(&self, key: u64) -> Option<Outcome> {
        match self.code(key) {
            Some(code) => Some(self.codes.outcome(code)),
            None => None,
        }
    }

    /// The plies (single moves) to the end, when the winner hurries and the loser stalls.
    ///
    /// `None` for a draw, a key that the table doesn't hold, or a table without distances.
    #[inline]
    #[must_use]
    pub const fn distance(&self, key: u64) -> Option<u32> {
        match self.code(key) {
            Some(code) => self.codes.distance(code),
            None => None,
        }
    }

    #[inline]
    pub(crate) fn value(&self, key: u64) -> Option<Value> {
        self.code(key).map(|code| (self.codes.outcome(code), self.codes.distance(code)))
    }

    #[inline]
    const fn code(&self, key: u64) -> Option<u32> {
        match &self.view {
            View::Dense(dense) => dense.code(key),
            View::Sparse(sparse) => sparse.code(key),
        }
    }

    /// The bare cells, if bit `key` of them says whether `key` is a win.
    pub(crate) const fn win_bits(&self) -> Option<&'a [u8]> {
        match &self.view {
            View::Dense(dense) if !self.codes.has_draws => dense.code_bits(),
            _ => None,
        }
    }
}

describe_table!(Table);
