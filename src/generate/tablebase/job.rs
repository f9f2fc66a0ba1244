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
    /// The last report of each stage that has had one. Later ones never give less, though stages take turns.
    latest: Vec<Progress>,
}

impl<'a> Job<'a> {
    pub(super) fn new(extent: Extent, threads: usize, memory: Memory, report: Report<'a>) -> Self {
        Self { extent, threads, memory, report, latest: Vec::new() }
    }

    /// Says that so many more `positions` have been dealt with, and perhaps what fraction is `done`.
    pub(super) fn report(
        &mut self,
        stage: Stage,
        positions: usize,
        done: Option<f64>,
    ) -> Result<(), Error> {
        let at = self.latest.iter().position(|latest| latest.stage == stage);
        let before = at.map_or_else(Progress::default, |at| self.latest.swap_remove(at));
        let now = Progress {
            stage,
            positions: before.positions.saturating_add(positions),
            searched: 0,
            table: Some(self.extent.table),
            name: Some(self.extent.name),
            done: done.map(|done| (done * 1e6) as u32).max(before.done),
        };
        self.latest.push(now);
        (self.report)(now)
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

    /// So many items, from all threads. Each takes about as long as so many `positions`.
    pub(super) fn each_item<T: Send>(
        &mut self,
        stage: Stage,
        len: usize,
        positions: usize,
        item: impl Fn(usize) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        self.collect(0..len, PIECE.div_ceil(positions), item, |job, _| job.report(stage, 0, None))
    }

    /// An item for each index of a `section`. That is the stage's one pass over the table, so it is reported.
    pub(super) fn each_index<T: Send>(
        &mut self,
        stage: Stage,
        section: Range<usize>,
        item: impl Fn(usize) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        self.collect(section, PIECE, item, |job, batch| {
            job.report(stage, batch.len(), Some(batch.end as f64 / job.extent.size as f64))
        })
    }

    fn collect<T: Send>(
        &mut self,
        numbers: Range<usize>,
        piece: usize,
        item: impl Fn(usize) -> Result<T, Error> + Sync,
        report: impl Fn(&mut Self, Range<usize>) -> Result<(), Error>,
    ) -> Result<Vec<T>, Error> {
        let of_piece = |piece: Range<usize>| {
            let mut found = Vec::with_capacity(piece.len());
            for number in piece {
                found.push(item(number)?);
            }
            Ok::<_, Error>(found)
        };
        let mut items = Vec::new();
        self.memory.grow(&mut items, numbers.len())?;
        for batch in threads::pieces(numbers, piece * PIECES_PER_REPORT * self.threads) {
            let pieces =
                threads::try_map(self.threads, threads::pieces(batch.clone(), piece), of_piece)?;
            pieces.into_iter().for_each(|piece| items.extend(piece));
            report(self, batch)?;
        }
        Ok(items)
    }
}
