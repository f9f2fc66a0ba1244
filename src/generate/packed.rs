//! Packed and verified tables that own their bytes.

use core::fmt;
use std::vec::Vec;

use crate::{
    KeylessTable, Layout, Table, TableError,
    generate::{emit::emit, error::Error},
};

/// What was solved, and what its table costs. The counts include finished positions, even
/// though a keyless table leaves them out.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// let summary = wintable::generate::solve(&Matches, [99])?.pack()?.summary();
/// assert_eq!(
///     summary.to_string(),
///     "100 positions (75 wins, 0 draws, 25 losses), dense, 40 bytes",
/// );
/// # Ok::<(), wintable::generate::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of distinct keys.
    pub positions: usize,
    /// How many of them the side to move wins.
    pub wins: usize,
    /// How many of them are drawn.
    pub draws: usize,
    /// How many of them the side to move loses.
    pub losses: usize,
    /// The table's layout.
    pub layout: Layout,
    /// Whether the table holds distances.
    pub has_distances: bool,
    /// The table's size in bytes.
    pub size: usize,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { positions, wins, draws, losses, layout, has_distances, size } = self;
        let distances = if *has_distances { " with distances" } else { "" };
        write!(f, "{positions} positions ({wins} wins, {draws} draws, {losses} losses), ")?;
        write!(f, "{layout}{distances}, {size} bytes")
    }
}

/// What every type of packed table owns.
#[derive(Clone)]
pub(super) struct Verified<S> {
    pub(super) bytes: Vec<u8>,
    pub(super) summary: S,
}

impl<S: fmt::Display> Verified<S> {
    pub(super) fn view<'a, T>(&'a self, parse: fn(&'a [u8]) -> Result<T, TableError>) -> T {
        parse(&self.bytes).expect("the verifier read these bytes back")
    }

    pub(super) fn emit(&self, name: &str) -> Result<(), Error> {
        emit(name, &self.bytes, &self.summary)
    }
}

impl<S: fmt::Debug> fmt::Debug for Verified<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary.fmt(f)
    }
}

/// The bytes of a [`Table`], packed and verified by
/// [`Solution::pack`](super::Solution::pack).
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// let packed = wintable::generate::solve(&Matches, [21])?.pack()?;
/// assert_eq!(packed.table().size(), packed.summary().size);
/// # Ok::<(), wintable::generate::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Packed(pub(super) Verified<Summary>);

impl Packed {
    /// Lends the table.
    #[must_use]
    pub fn table(&self) -> Table<'_> {
        self.0.view(Table::from_bytes)
    }

    /// What was solved, and what the table costs.
    #[must_use]
    pub fn summary(&self) -> Summary {
        self.0.summary
    }

    /// Writes the table where [`include_table!`](crate::include_table)
    /// finds it by `name`. One build script can emit several tables.
    ///
    /// It also tells Cargo to rerun the script only when the script, a module of it or the manifest
    /// changes. A script that reads other files must print `cargo:rerun-if-changed` for each.
    ///
    /// # Errors
    ///
    /// If `name` is not 1 to 60 ASCII letters, digits, `_`, `-` or `.`, or already belongs to
    /// another table; if this is no build script; or if the write fails.
    pub fn emit(&self, name: &str) -> Result<(), Error> {
        self.0.emit(name)
    }
}

/// The bytes of a [`KeylessTable`], packed and verified by
/// [`Solution::pack_keyless`](super::Solution::pack_keyless).
#[derive(Clone, Debug)]
#[must_use]
pub struct PackedKeyless(pub(super) Verified<Summary>);

impl PackedKeyless {
    /// Lends the table.
    #[must_use]
    pub fn table(&self) -> KeylessTable<'_> {
        self.0.view(KeylessTable::from_bytes)
    }

    /// What was solved, and what the table costs.
    #[must_use]
    pub fn summary(&self) -> Summary {
        self.0.summary
    }

    /// Like [`Packed::emit`], for [`include_keyless_table!`](crate::include_keyless_table).
    ///
    /// # Errors
    ///
    /// As [`Packed::emit`].
    pub fn emit(&self, name: &str) -> Result<(), Error> {
        self.0.emit(name)
    }
}
