//! A family of tables in one run of bytes: a directory, and then the tables in the order of their numbers.

use super::header::{Header, Kind, debug_with, describe_bytes};
use super::{fingerprint, member::Member};
use crate::store::{bits, layout::attempt};
use crate::{Indexed, Layout, TableError};

/// An entry of the directory has four bytes for a table's number, and four for the offset of its end.
pub(crate) const ENTRY_SIZE: usize = 8;

/// A family of learned tables of an [`Indexed`] game. Each holds every position of its kind, so a
/// tablebase knows what it holds, and has no arbitrary answers.
///
/// Give it to an [`Oracle`](crate::Oracle) or an [`Engine`](crate::Engine). They take a slice of
/// tablebases too, such as one from each of several files, and use the first that holds a table.
///
/// Get one from [`include_tablebase!`](crate::include_tablebase), or from a file. A lookup uses
/// integers alone, and never panics unless the rules do.
///
/// ```
/// # #[cfg(feature = "generate")] {
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_indexed_game.rs")); }
/// # use rules::Matches;
/// use wintable::{Oracle, Outcome, Tablebase, generate::TablebaseMaker};
///
/// // The game of `Indexed`'s example: each hundred heaps are a table.
/// let packed = TablebaseMaker::new(Matches).make([1])?;
/// let base: Tablebase<'_> = packed.table();
/// assert!(base.tables().eq([0, 1]));
///
/// let oracle = Oracle::new(Matches, base);
/// assert_eq!(oracle.outcome(121), Some(Outcome::Win));
/// assert_eq!(oracle.best_move(121), Some(1));
/// assert_eq!(oracle.outcome(221), None);
/// # } Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Tablebase<'a> {
    bytes: &'a [u8],
    /// Ascending by number, and by offset.
    directory: &'a [u8],
    /// What the directory's offsets count from.
    members: &'a [u8],
    count: u32,
}

impl<'a> Tablebase<'a> {
    /// Views packed bytes as a tablebase, like [`Table::from_bytes`](crate::Table::from_bytes).
    ///
    /// # Errors
    ///
    /// If the bytes are of another kind, or a header is impossible or disagrees with its table's size.
    pub const fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let (header, body) = attempt!(Header::parse(bytes, Kind::Tablebase));
        let Header { layout: Layout::Keyless, width: 0, meaning: [0, 0], len: count, .. } = header
        else {
            return Err(TableError::BadHeader);
        };
        if count as u64 > (body.len() / ENTRY_SIZE) as u64 {
            return Err(TableError::WrongSize);
        }
        let Some((directory, members)) = body.split_at_checked(count as usize * ENTRY_SIZE) else {
            return Err(TableError::WrongSize);
        };
        let base = Self { bytes, directory, members, count };
        let mut entry = 0;
        while entry < count {
            if entry > 0 && base.number(entry) <= base.number(entry - 1) {
                return Err(TableError::BadHeader);
            }
            let Some(member) = base.member_at(entry) else { return Err(TableError::WrongSize) };
            attempt!(member.check());
            entry += 1;
        }
        if base.start(count) as u64 == members.len() as u64 {
            Ok(base)
        } else {
            Err(TableError::WrongSize)
        }
    }

    /// The numbers of its tables, from the lowest up.
    pub fn tables(&self) -> impl ExactSizeIterator<Item = u32> + use<'a> {
        let base = *self;
        (0..self.count).map(move |entry| base.number(entry))
    }

    /// The most plies (single moves) that a won or lost game stays in one slice of this table, when the
    /// winner hurries and the loser stalls. `None` if it lacks the table.
    ///
    /// So under [`draw_after`](Indexed::draw_after), a result is sure while the count and this add up
    /// to no more than the limit.
    #[must_use]
    pub fn longest_stay(&self, table: u32) -> Option<u32> {
        Some(self.member(table)?.counts().longest_stay.into())
    }

    /// Whether every table was made from these rules, with this index and these facts, as far as 512
    /// positions of each can show. It takes about a millisecond for each table.
    ///
    /// Ask it of a file that you load. `TablebaseMaker::check` compares every position.
    pub fn is_for<G: Indexed>(&self, game: &G) -> bool {
        self.members().all(|(table, member)| {
            member.origin().fingerprint == fingerprint::of(game, table, &mut |_| {})
        })
    }

    describe_bytes!();

    /// A binary search of the directory.
    #[inline]
    pub(crate) fn member(&self, table: u32) -> Option<Member<'a>> {
        // If the table is there, it is one of so many entries from the `first` on.
        let mut first = 0;
        let mut count = self.count;
        while count > 1 {
            let half = count / 2;
            first += if self.number(first + half) <= table { half } else { 0 };
            count -= half;
        }
        if count == 1 && self.number(first) == table { self.member_at(first) } else { None }
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = (u32, Member<'a>)> {
        (0..self.count).filter_map(|entry| Some((self.number(entry), self.member_at(entry)?)))
    }

    const fn table_count(&self) -> u32 {
        self.count
    }

    #[inline(always)]
    const fn entry(&self, entry: u32) -> u64 {
        bits::word(self.directory, entry as u64 * ENTRY_SIZE as u64)
    }

    #[inline(always)]
    const fn number(&self, entry: u32) -> u32 {
        self.entry(entry) as u32
    }

    /// Where the table before it ends.
    #[inline(always)]
    const fn start(&self, entry: u32) -> u32 {
        if entry == 0 { 0 } else { (self.entry(entry - 1) >> 32) as u32 }
    }

    #[inline(always)]
    const fn member_at(&self, entry: u32) -> Option<Member<'a>> {
        Member::split(bits::run(self.members, self.start(entry), (self.entry(entry) >> 32) as u32))
    }
}

debug_with!(Tablebase: table_count, size);
