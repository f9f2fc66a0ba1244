//! What every stage of solving works with.

use core::ops::Range;
use std::vec::Vec;

use crate::{
    generate::{
        error::Error,
        progress::Progress,
        solve::{
            graph::Graph,
            ledger::{Cap, Ledger},
            team::Team,
        },
    },
    rules::any::Rules,
};

/// The positions between two reports of progress.
pub(crate) const REPORT_INTERVAL: usize = 1 << 16;

/// The fewest and the most positions that a thread takes at a time.
const MIN_JOB: usize = 64;
const MAX_JOB: usize = 8192;

/// It returns an error to cancel the work.
pub(crate) type Report<'a> = &'a dyn Fn(Progress) -> Result<(), Error>;

pub(crate) struct Job<'a, G: Rules> {
    pub(crate) game: &'a G,
    pub(crate) team: Team<G>,
    pub(crate) ledger: Ledger,
    pub(crate) report: Report<'a>,
}

impl<'a, G: Rules> Job<'a, G> {
    pub(crate) fn new(game: &'a G, team: Team<G>, cap: Cap, report: Report<'a>) -> Self {
        Self { game, team, ledger: Ledger::new(cap), report }
    }

    /// A few for each thread, so that they end together.
    pub(crate) fn jobs_per_round(&self) -> usize {
        4 * self.team.threads
    }

    /// The positions that one of those jobs should take, if so many `positions` have had so many
    /// `moves`, and the most moves of this size that it has memory for.
    pub(crate) fn job_size(
        &self,
        moves: usize,
        positions: usize,
        move_size: usize,
    ) -> (usize, usize) {
        // A list may have twice the capacity that it needs, and as much again while it grows.
        let max_moves = self.ledger.scratch() / (3 * move_size * self.jobs_per_round());
        ((max_moves / (3 * (moves / positions.max(1) + 1))).clamp(1, MAX_JOB), max_moves)
    }

    /// Splits the first of the `numbers` into jobs, and gives the most moves that a job may hold. `None`
    /// if that is not worth it.
    pub(crate) fn share(
        &self,
        numbers: Range<usize>,
        graph: &Graph<G::Position>,
    ) -> Option<(Vec<Range<usize>>, usize)> {
        let (len, max_moves) =
            self.job_size(graph.move_count, graph.unfinished.len, size_of::<G::Position>() + 24);
        let firsts = numbers.clone().step_by(len).take(self.jobs_per_round());
        let jobs = firsts.map(|first| first..numbers.end.min(first + len));
        (self.team.threads > 1 && len >= MIN_JOB && numbers.len() > len)
            .then(|| (jobs.collect(), max_moves))
    }
}
