//! A packed and verified table of margins.

use core::fmt;

use crate::{
    Layout, ScoreTable,
    generate::{error::Error, packed::Verified},
};

/// What game of points was solved, and what its table costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoreSummary {
    /// The number of distinct keys.
    pub positions: usize,
    /// The lowest margin and the highest.
    pub margins: (i64, i64),
    /// The table's layout.
    pub layout: Layout,
    /// The table's size in bytes.
    pub size: usize,
}

impl fmt::Display for ScoreSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { positions, margins: (lowest, highest), layout, size } = self;
        write!(f, "{positions} positions (margins {lowest} to {highest}), {layout}, {size} bytes")
    }
}

/// The bytes of a [`ScoreTable`], packed and verified by
/// [`ScoreSolution::pack`](crate::generate::ScoreSolution::pack).
#[derive(Clone, Debug)]
#[must_use]
pub struct PackedScores(pub(super) Verified<ScoreSummary>);

impl PackedScores {
    /// Lends the table.
    #[must_use]
    pub fn table(&self) -> ScoreTable<'_> {
        self.0.view(ScoreTable::from_bytes)
    }

    /// What was solved, and what the table costs.
    #[must_use]
    pub fn summary(&self) -> ScoreSummary {
        self.0.summary
    }

    /// Like [`Packed::emit`](crate::generate::Packed::emit), for
    /// [`include_score_table!`](crate::include_score_table).
    ///
    /// # Errors
    ///
    /// As [`Packed::emit`](crate::generate::Packed::emit).
    pub fn emit(&self, name: &str) -> Result<(), Error> {
        self.0.emit(name)
    }
}
