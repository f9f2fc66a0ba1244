//! What was planned.

use core::fmt;
use std::vec::Vec;

use super::{cover::PlannedValues, nodes::Node};
use crate::generate::packed::packed;
use crate::{StrategyTable, rules::any::Rules};

packed! {
    /// The bytes of a [`StrategyTable`], planned and replayed by
    /// [`Planner::plan`](crate::generate::Planner::plan).
    Plan: StrategyTable, PlanSummary, "include_strategy_table"
}

/// What was planned, and what its table costs.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// let summary = wintable::generate::plan(&Matches, [20, 21, 22])?.summary();
/// assert_eq!([summary.wins, summary.draws, summary.losses], [2, 0, 1]);
/// # Ok::<(), wintable::generate::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlanSummary {
    /// How many starts the side to move wins. Starts that share a key count once.
    pub wins: usize,
    /// How many starts are drawn.
    pub draws: usize,
    /// How many starts the side to move loses.
    pub losses: usize,
    /// In a game of points, the lowest and the highest margin of a start. A win is then a margin
    /// above 0.
    pub margins: Option<(i64, i64)>,
    /// The keys at which the strategy may have to move, short of a win that it can see.
    pub positions: usize,
    /// At how many of them the table changes the look-ahead's move.
    pub corrections: usize,
    /// The plies that the strategy looks ahead.
    pub lookahead: u32,
    /// The table's size in bytes.
    pub size: usize,
}

impl PlanSummary {
    pub(super) fn new<G: Rules>(
        game: &G,
        roots: &[Node<G::Position>],
        planned: &PlannedValues,
        positions: usize,
        table: &StrategyTable<'_>,
    ) -> Self {
        let start =
            |&root: &Node<_>| Some((game.key_of(root.position), planned.get(root.key(game))?.low));
        let mut starts: Vec<_> = roots.iter().filter_map(start).collect();
        starts.sort_unstable();
        starts.dedup();
        let values = || starts.iter().map(|&(_, value)| value);
        let count = |sign| values().filter(|value| value.signum() == sign).count();
        Self {
            wins: count(1),
            draws: count(0),
            losses: count(-1),
            margins: values().min().zip(values().max()).filter(|_| G::IS_SCORED),
            positions,
            corrections: table.corrections() as usize,
            lookahead: table.lookahead(),
            size: table.size(),
        }
    }
}

impl fmt::Display for PlanSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, draws, losses, margins, positions, corrections, lookahead, size } = self;
        match (wins, draws, losses) {
            (1, 0, 0) => write!(f, "the start is a win")?,
            (0, 1, 0) => write!(f, "the start is a draw")?,
            (0, 0, 1) => write!(f, "the start is a loss")?,
            _ => write!(f, "the starts are {wins} wins, {draws} draws and {losses} losses")?,
        }
        match margins {
            Some((0, 0)) | None => {}
            Some((lowest, highest)) if lowest == highest => write!(f, " by {}", lowest.abs())?,
            Some((lowest, highest)) => write!(f, ", with margins {lowest} to {highest}")?,
        }
        write!(f, "; {positions} positions, {corrections} corrections ")?;
        write!(f, "at look-ahead {lookahead}, {size} bytes")
    }
}
