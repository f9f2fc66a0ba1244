//! A solved game of points, in memory.

use core::fmt;

use super::{
    Error, pack, pack::keys::Keys, packed::packed, solve::solved::Solved,
    verify::evidence::Margins, verify::stored, verify::values::verified,
};
use crate::{Layout, ScoreTable, Scored, ScoredGame};

/// The margin of every position that is reachable from the starts, but for those that the
/// solver's [tables](super::Solver::table) answer.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_scored_game.rs")); }
/// # use rules::Coins;
/// let solution = wintable::generate::solve_scored(Coins([8, 15, 3, 7]), [(0, 4)])?;
/// assert_eq!(solution.margin((1, 3)), Some(15 - 3));
/// assert_eq!(solution.pack()?.summary().positions, solution.len());
/// # Ok::<(), wintable::generate::Error>(())
/// ```
pub struct ScoreSolution<G: ScoredGame, T = ()> {
    pub(super) solved: Solved<Scored<G>, T>,
}

impl<G: ScoredGame, T> ScoreSolution<G, T> {
    /// The number of distinct keys, finished positions included.
    #[expect(clippy::len_without_is_empty, reason = "a solution has at least its start")]
    pub fn len(&self) -> usize {
        self.solved.positions.set.len()
    }

    /// The points still to come, those of the side to move less the opponent's. `None` if the
    /// solution doesn't hold this position's key.
    pub fn margin(&self, position: G::Position) -> Option<i64> {
        Some(self.solved.values.get(self.solved.positions.find(position)?))
    }

    /// One position for each key, with its margin, nearest the starts first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (G::Position, i64)> {
        self.solved
            .positions
            .iter()
            .map(|(position, number)| (position, self.solved.values.get(number)))
    }

    /// Packs a [`ScoreTable`], in whichever of the dense and sparse layouts is smaller.
    ///
    /// # Errors
    ///
    /// If the table, read back as it will be at run time, disagrees with the rules.
    pub fn pack(&self) -> Result<PackedScores, Error> {
        let view = self.solved.view();
        verified::<Margins, _>(&view, &|keys| {
            PackedScores::new(keys, &|number| view.values.get(number))
        })
    }
}

impl PackedScores {
    /// Packs the margins, and reads them back.
    pub(super) fn new(
        keys: &Keys<'_>,
        margin: &(dyn Fn(usize) -> i64 + Sync),
    ) -> Result<Self, Error> {
        let (bytes, range) = pack::scores(keys, margin)?;
        let table = ScoreTable::from_bytes(&bytes).map_err(stored::unreadable)?;
        stored::keyed(&table.store, table.key_count(), keys, margin, |key| table.margin(key))?;
        let summary = ScoreSummary {
            positions: keys.len,
            margins: range,
            layout: table.layout(),
            size: table.size(),
        };
        Ok(Self { bytes, summary })
    }
}

impl<G: ScoredGame, T> fmt::Debug for ScoreSolution<G, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScoreSolution").field("len", &self.len()).finish_non_exhaustive()
    }
}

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

packed! {
    /// The bytes of a [`ScoreTable`], packed and verified by [`ScoreSolution::pack`].
    PackedScores: ScoreTable, ScoreSummary, "include_score_table"
}
