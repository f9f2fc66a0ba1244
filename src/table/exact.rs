//! The table that knows which keys it holds.

use super::header::{Header, Kind, debug_with, describe_bytes, describe_keys};
use super::value::{Distances, Value};
use crate::{Layout, Outcome, TableError, store::keyed::Keyed, store::layout::attempt};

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
    pub(crate) store: Keyed<'a>,
    distances: Distances,
    /// If so, code 0 is a draw, and the other codes move up by one.
    has_draws: bool,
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
        let (header, body) = attempt!(Header::parse(bytes, Kind::Outcomes));
        let store = attempt!(Keyed::parse(header.layout, header.len, header.width, body));
        let [distances, has_draws] = header.meaning;
        let Some(distances) = Distances::from_byte(distances) else {
            return Err(TableError::BadHeader);
        };
        let max_width = if distances.are_present() { 32 } else { 2 };
        if header.width == 0 || header.width > max_width || has_draws > 1 {
            return Err(TableError::BadHeader);
        }
        Ok(Self { bytes, header, store, distances, has_draws: has_draws == 1 })
    }

    /// The outcome for the side to move, or `None` if the table doesn't hold `key`.
    #[inline]
    #[must_use]
    pub const fn outcome(&self, key: u64) -> Option<Outcome> {
        match self.value(key) {
            Some((outcome, _)) => Some(outcome),
            None => None,
        }
    }

    /// The plies (single moves) to the end, when the winner hurries and the loser stalls.
    ///
    /// `None` for a draw, a key that the table doesn't hold, or a table without distances.
    #[inline]
    #[must_use]
    pub const fn distance(&self, key: u64) -> Option<u32> {
        match self.value(key) {
            Some((_, distance)) => distance,
            None => None,
        }
    }

    /// Whether the table holds [distances](Self::distance) as well as outcomes.
    #[must_use]
    pub const fn has_distances(&self) -> bool {
        self.distances.are_present()
    }

    describe_keys!();
    describe_bytes!();

    #[inline(always)]
    pub(crate) const fn value(&self, key: u64) -> Option<Value> {
        let Some(code) = self.store.code(key) else { return None };
        let (code, is_draw) = code.overflowing_sub(self.has_draws as u32);
        // Indexed, because a branch on the outcome can't be predicted.
        let outcome = [Outcome::Loss, Outcome::Win, Outcome::Draw, Outcome::Draw]
            [(code % 2) as usize + 2 * is_draw as usize];
        Some((outcome, if is_draw { None } else { self.distances.decode(code) }))
    }

    /// The bare cells, if bit `key` of them says whether `key` is a win.
    pub(crate) const fn win_bits(&self) -> Option<&'a [u8]> {
        match &self.store {
            Keyed::Dense(dense) if !self.has_draws => dense.code_bits(),
            _ => None,
        }
    }
}

debug_with!(Table: layout, key_count, size, has_distances);
