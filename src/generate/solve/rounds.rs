//! Breadth-first search: finds every position that is reachable from some others, nearest first.
//!
//! It goes in rounds, each of which lists the moves of the next positions and adds where they lead. A large
//! round is [shared](super::claims) among the threads, and gives the same numbers as on one.

use core::hash::Hash;
use std::vec::Vec;

use super::listing::{Batch, Listing};
use super::{claims::Provisional, explorer::Explorer, set::BATCH};
use crate::generate::{Error, Progress, Stage, memory::Means, progress::Report};

const REPORT_INTERVAL: usize = 1 << 16;
/// The most moves in a round for each thread, and the fewest that are worth sharing.
const MAX_ROUND: usize = 1 << 17;
const MIN_ROUND: usize = 1 << 13;

impl<P: Copy + Eq + Hash + Send + Sync> Explorer<'_, P> {
    /// Lists the moves of every position, until they lead to no more.
    pub(super) fn run(&mut self, stage: Stage, report: Report<'_>) -> Result<(), Error> {
        let Means { memory, threads } = self.means;
        let mut batch = Batch::new(Listing::Moves, BATCH);
        let mut from = Vec::new();
        // The moves that a position is expected to have. It is at least 1.
        let mut branching = 1;
        let mut provisional = Provisional::default();
        // A claim may take several times the room that it needs.
        let fitting = memory.scratch() / (8 * (size_of::<P>() + 32));
        while self.done < self.found.len() {
            let done = self.done;
            let moves_before = self.moves;
            let most = fitting.min(MAX_ROUND * threads).min(self.budget.moves - self.moves);
            // A round grows only with what is done, since `branching` was learned from that.
            let len = (self.found.len() - done).min(most / branching).min(8 * done).max(1);
            let expected = len * branching;
            let is_large = threads > 1 && len > 1 && expected >= MIN_ROUND;
            let was_shared =
                is_large && self.share(done..done + len, 2 * expected, &mut provisional)?;
            if !was_shared {
                for first in (done..done + len).step_by(BATCH) {
                    self.list_alone(first..(done + len).min(first + BATCH), &mut from, &mut batch)?;
                }
            }
            // It falls slowly, since the two sides may have different numbers of moves.
            branching = ((self.moves - moves_before) / len + 1).max(branching - branching / 4);
            for count in done / REPORT_INTERVAL..(done + len) / REPORT_INTERVAL {
                report(Progress::new(stage, (count + 1) * REPORT_INTERVAL, None))?;
            }
            self.done += len;
            self.rounds += 1;
        }
        self.found.shrink(memory);
        Ok(())
    }
}
