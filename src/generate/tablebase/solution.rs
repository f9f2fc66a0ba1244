//! Solved tables, in memory.

use core::fmt;

use super::summary::{TableSummary, TablebaseSummary};
use super::unpacked::{Family, Unpacked};
use crate::{Indexed, Outcome, rules::indexed::Place};

/// The verified outcomes of some tables, in two bits an index.
/// [`TablebaseMaker::solve`](crate::generate::TablebaseMaker::solve) gives one.
pub struct TablebaseSolution<G> {
    pub(super) game: G,
    pub(super) family: Family,
}

impl<G: Indexed> TablebaseSolution<G> {
    /// The outcome for the side to move, or `None` if the game goes on in a table that was not solved.
    pub fn outcome(&self, position: G::Position) -> Option<Outcome> {
        self.game.ended(position).or_else(|| self.family.outcome(Place::of(&self.game, position)))
    }

    /// The counts of each table. Its sizes are 0, since nothing is packed.
    #[must_use]
    pub fn summary(&self) -> TablebaseSummary {
        let summary = |Unpacked { extent, counts, .. }: &Unpacked| {
            TableSummary::unpacked(extent.table, extent.name, *counts)
        };
        TablebaseSummary { tables: self.family.tables().iter().map(summary).collect(), size: 0 }
    }
}

impl<G: Indexed> fmt::Debug for TablebaseSolution<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TablebaseSolution").field(&self.summary()).finish()
    }
}
