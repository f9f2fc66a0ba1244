//! Packed and verified tables that own their bytes.

use core::fmt;

use super::pack::{self, keys::Keys, outcomes::ValueCounts};
use super::{Error, verify::stored};
use crate::{Layout, Table, table::value::Value};

/// What was solved, and what its table costs. The counts include finished positions, even
/// if the table leaves them out.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// let summary = wintable::generate::solve(&Matches, [99])?.pack()?.summary();
/// assert_eq!(
///     summary.to_string(),
///     "100 positions (75 wins, 0 draws, 25 losses), dense, 40 bytes; the longest win takes 49 plies",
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
    /// The plies of the [longest](super::Solution::longest) win, where that is known.
    pub longest_win: Option<u32>,
    /// The table's layout.
    pub layout: Layout,
    /// Whether the table holds distances.
    pub has_distances: bool,
    /// The table's size in bytes.
    pub size: usize,
    /// In a learned table, how many of those are the model. The rest are its corrections.
    pub model_size: Option<usize>,
}

impl Summary {
    pub(super) fn of(
        &ValueCounts { counts: [losses, draws, wins], longest: [.., longest], .. }: &ValueCounts,
        [knows_distances, has_distances]: [bool; 2],
        layout: Layout,
        size: usize,
    ) -> Self {
        let positions = losses + draws + wins;
        let longest_win = (wins > 0 && knows_distances).then_some(longest);
        Self {
            positions,
            wins,
            draws,
            losses,
            longest_win,
            layout,
            has_distances,
            size,
            model_size: None,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { positions, wins, draws, losses, layout, size, .. } = self;
        let distances = if self.has_distances { " with distances" } else { "" };
        write!(f, "{positions} positions ({wins} wins, {draws} draws, {losses} losses), ")?;
        match self.model_size.map(|model| (model, size - model)) {
            Some((model, rest)) => write!(
                f,
                "learned{distances}, {size} bytes ({model} of model, {rest} of corrections)"
            )?,
            None => write!(f, "{layout}{distances}, {size} bytes")?,
        }
        match self.longest_win {
            Some(1) => write!(f, "; the longest win takes 1 ply"),
            Some(plies) => write!(f, "; the longest win takes {plies} plies"),
            None => Ok(()),
        }
    }
}

/// Defines a type that owns the verified bytes of a `$table`, which `$include` brings into a crate.
macro_rules! packed {
    ($(#[$doc:meta])* $name:ident: $table:ident, $summary:ty, $include:literal) => {
        $(#[$doc])*
        #[derive(Clone)]
        #[must_use]
        pub struct $name {
            pub(in crate::generate) bytes: std::vec::Vec<u8>,
            pub(in crate::generate) summary: $summary,
        }

        impl $name {
            /// Lends the table.
            #[must_use]
            pub fn table(&self) -> crate::$table<'_> {
                crate::$table::from_bytes(&self.bytes).expect("the verifier read these bytes back")
            }

            /// What the table holds, and what it costs.
            #[must_use]
            pub fn summary(&self) -> $summary {
                self.summary
            }

            #[doc = concat!("Writes the table where [`", $include, "!`](crate::", $include, ")")]
            /// finds it by `name`. One build script can emit several tables.
            ///
            /// It also tells Cargo to rerun the script only when the script or a module of it
            /// changes. A script that reads other files must print `cargo:rerun-if-changed` for each.
            ///
            /// # Errors
            ///
            /// If `name` is not 1 to 60 ASCII letters, digits, `_`, `-` or `.`, or already belongs to
            /// another table; if this is no build script; or if the write fails.
            pub fn emit(&self, name: &str) -> Result<(), crate::generate::Error> {
                crate::generate::emit::emit(name, &self.bytes, &self.summary)
            }
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.summary).finish()
            }
        }
    };
}
pub(super) use packed;

packed! {
    /// The bytes of a [`Table`], packed and verified by
    /// [`Solution::pack`](super::Solution::pack), or as a [book](super::Planner::book).
    Packed: Table, Summary, "include_table"
}

impl Packed {
    /// Packs the values, and reads them back. `distances` says whether they are known, and whether to pack them.
    pub(super) fn new(
        keys: &Keys<'_>,
        value: impl Fn(usize) -> Value + Sync,
        distances: [bool; 2],
    ) -> Result<Self, Error> {
        let counts = ValueCounts::take(keys.len, |number| Some(value(number)), distances[1]);
        let bytes = pack::outcomes::exact(keys, &value, &counts)?;
        let table = Table::from_bytes(&bytes).map_err(stored::unreadable)?;
        stored::exact(table, keys, value, distances[1])?;
        Ok(Self { summary: Summary::of(&counts, distances, table.layout(), bytes.len()), bytes })
    }
}

packed! {
    /// The bytes of a [`KeylessTable`](crate::KeylessTable), packed and verified by
    /// [`Solution::pack_keyless`](super::Solution::pack_keyless).
    PackedKeyless: KeylessTable, Summary, "include_keyless_table"
}

packed! {
    /// The bytes of a [`LearnedTable`](crate::LearnedTable), packed and verified by
    /// [`Solution::pack_learned`](super::Solution::pack_learned).
    PackedLearned: LearnedTable, Summary, "include_learned_table"
}
