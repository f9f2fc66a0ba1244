//! What the work on one table may use, and how it reports its progress.

use core::ops::Range;
use std::vec::Vec;

use super::extent::Extent;
use crate::generate::{Error, Progress, Stage, memory::Memory, progress::Report, threads};

/// The indices that a thread takes at a time.
pub(super) const PIECE: usize = 1 << 12;
/// The pieces that each thread does between two reports.
const PIECES_PER_REPORT: usize = 128;

pub(super) struct Job<'a> {
    pub(super) extent: Extent,
    pub(super) threads: usize,
    /// It counts the tables that were solved before.
    pub(super) memory: Memory,
    report: Report<'a>,
    /// The last report. Within its stage, later ones never give less.
    latest: Progress,
}

impl<'a> Job<'a> {
    pub(super) fn new(extent: Extent, threads: usize, memory: Memory, report: Report<'a>) -> Self {
        Self { extent, threads, memory, report, latest: Progress::default() }
    }

    /// Says that so many more `positions` have been dealt with, and perhaps what fraction is `done`.
    pub(super) fn report(
        &mut self,
        stage: Stage,
        positions: usize,
        done: Option<f64>,
    ) -> Result<(), Error> {
        let before = if self.latest.stage == stage { self.latest } else { Progress::default() };
        self.latest = Progress {
            stage,
            positions: before.positions.saturating_add(positions),
            searched: 0,
            table: Some(self.extent.table),
            name: Some(self.extent.name),
            done: done.map(|done| (done * 1e6) as u32).max(before.done),
        };
        (self.report)(self.latest)
    }

    /// The results of `work` on each piece of the `range`, in order, from all threads. The stages whose
    /// work is one such pass report it as their fraction.
    pub(super) fn each_piece<T: Send, E: From<Error> + Send>(
        &mut self,
        stage: Stage,
        range: Range<usize>,
        work: impl Fn(Range<usize>) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        self.each_piece_of_pass(stage, range, true, work)
    }

    /// The same for one of several passes. Only the first counts the positions.
    pub(super) fn each_piece_of_pass<T: Send, E: From<Error> + Send>(
        &mut self,
        stage: Stage,
        range: Range<usize>,
        is_first: bool,
        work: impl Fn(Range<usize>) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let mut results = Vec::new();
        for batch in threads::pieces(range.clone(), PIECE * PIECES_PER_REPORT * self.threads) {
            results.extend(threads::try_map(
                self.threads,
                threads::pieces(batch.clone(), PIECE),
                &work,
            )?);
            let is_one_pass = matches!(stage, Stage::Verifying | Stage::Reading);
            let done = (batch.end - range.start) as f64 / range.len() as f64;
            self.report(
                stage,
                if is_first { batch.len() } else { 0 },
                is_one_pass.then_some(done),
            )?;
        }
        Ok(results)
    }

    /// An item for each index of the table, from all threads.
    pub(super) fn each_index<T: Copy + Send>(
        &mut self,
        stage: Stage,
        blank: T,
        item: impl Fn(usize) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let mut items = self.memory.filled(self.extent.size, || blank)?;
        let batch_size = PIECE * PIECES_PER_REPORT * self.threads;
        for (batch, first) in items.chunks_mut(batch_size).zip((0..).step_by(batch_size)) {
            threads::try_map(
                self.threads,
                batch.chunks_mut(PIECE).enumerate(),
                |(number, piece)| {
                    let mut slots = piece.iter_mut().zip(first + number * PIECE..);
                    slots.try_for_each(|(slot, index)| item(index).map(|found| *slot = found))
                },
            )?;
            self.report(stage, batch.len(), None)?;
        }
        Ok(items)
    }
}
