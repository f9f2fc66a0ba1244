//! What rating works on: the values so far, and the moves, from memory if they are held and otherwise
//! from the rules.

use core::{hint::black_box, ops::Range};
use std::{vec, vec::Vec};

use super::moves::{AGAIN, List, Moves};
use super::values::{Tally, Values};
use super::{listing::Listing, positions::Numbered};
use crate::generate::memory::{Cap, Memory};
use crate::generate::{Error, Progress, Stage, progress::Report, threads};

/// The positions that are looked at between two reports of progress.
const REPORT_INTERVAL: usize = 1 << 18;
const JOBS_PER_THREAD: usize = 32;
/// The positions whose moves are asked for together. The values that they lead to stay in the cache.
const ASKED: usize = 256;

/// Why rating has stopped.
pub(super) enum Halt {
    /// The position with this number is on a cycle.
    Cycle(u32),
    /// Its value doesn't fit.
    TooLarge(u32),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) struct Graph<'a> {
    pub(super) game: &'a dyn Numbered,
    /// The moves of every position that may still be visited, in the order of their numbers, or none at all.
    pub(super) held: Vec<Moves>,
    pub(super) values: Values,
    pub(super) memory: &'a Memory,
    pub(super) threads: usize,
    /// The positions that a thread takes at a time.
    pub(super) job_len: usize,
}

impl Graph<'_> {
    /// The positions that the threads take together, from the last to the first.
    pub(super) fn rounds(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        threads::pieces(0..self.game.len(), JOBS_PER_THREAD * self.threads * self.job_len).rev()
    }

    /// Cuts a `round` into parts, and gives `job` the open positions of each, from the last to the first.
    pub(super) fn share<T: Send>(
        &self,
        round: Range<usize>,
        job: impl Fn(&[u32]) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        threads::try_map(self.threads, threads::pieces(round, self.job_len).rev(), |part| {
            // Without a branch: the entry after the first `count` is overwritten until one is open.
            let mut open = vec![0; part.len()];
            let mut count = 0;
            let mut number = part.end;
            while number > part.start {
                number -= 1;
                open.as_mut_slice()[count] = number as u32;
                count += self.values.is_open(number as u32) as usize;
            }
            job(&open[..count])
        })
    }

    /// Visits each of these positions with its moves.
    #[inline(always)]
    pub(super) fn each(
        &self,
        numbers: &[u32],
        mut visit: impl FnMut(u32, List<'_>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Some(mut block) = self.held.first() else {
            for numbers in numbers.chunks(ASKED) {
                let asked = self.ask(numbers)?;
                (0..numbers.len()).try_for_each(|at| visit(numbers[at], asked.list(at)))?;
            }
            return Ok(());
        };
        let mut at = 0;
        while at < numbers.len() {
            let number = numbers[at] as usize;
            if number.wrapping_sub(block.first) >= block.ends.len() {
                block = &self.held[self.held.partition_point(|block| block.first <= number) - 1];
            }
            visit(numbers[at], block.list(number - block.first))?;
            at += 1;
        }
        Ok(())
    }

    /// Asks the rules for the moves of these positions.
    fn ask(&self, numbers: &[u32]) -> Result<Moves, Error> {
        let mut moves = Moves::new(0, self.values.is_scored);
        let scratch = Memory::new(Cap::None);
        let listing =
            if self.values.is_scored { Listing::Moves } else { Listing::MovesWithEndsAsLeaves };
        self.game.each_move(numbers, listing, &mut |edges| {
            // Their values are read next, and in so short a loop the cache misses overlap.
            let values = edges.iter().map(|edge| self.values.get((edge.target & !AGAIN) as usize));
            black_box(values.fold(0, |all, value| all | value));
            moves.add(numbers.len(), edges, &scratch)
        })?;
        moves.close();
        Ok(moves)
    }

    /// The value that a position's `tally` gives, or its ending if it has no move.
    #[inline(always)]
    pub(super) fn value(&self, number: u32, tally: Tally) -> i128 {
        match tally.value(self.values.is_scored) {
            Some(value) => value,
            None => {
                // Having no move is a loss, or is worth no points.
                let stuck = if self.values.is_scored { 0 } else { -1 };
                self.game.ending(number).unwrap_or(stuck) as i128
            }
        }
    }

    #[inline(always)]
    pub(super) fn settle(&self, number: u32, tally: Tally) -> Result<(), Halt> {
        if self.values.set(number, self.value(number, tally)) {
            Ok(())
        } else {
            Err(Halt::TooLarge(number))
        }
    }

    /// Frees the moves of the positions from this `number` on, which must not be visited again.
    pub(super) fn drop_moves_from(&mut self, number: usize) {
        let kept = self.held.partition_point(|block| block.first < number);
        self.held.drain(kept..).for_each(|block| block.free(self.memory));
    }
}

/// Reports how many positions have a value.
pub(super) struct Meter<'a> {
    pub(super) report: Report<'a>,
    pub(super) all: usize,
    /// It never falls, and never passes `all`.
    pub(super) settled: usize,
    /// The positions that have been looked at since the last report.
    pub(super) unreported: usize,
}

impl Meter<'_> {
    /// Counts this many positions that were `looked_at`, and those of them that were `settled`.
    pub(super) fn count(&mut self, looked_at: usize, settled: usize) -> Result<(), Error> {
        self.settled = self.all.min(self.settled + settled);
        self.unreported += looked_at;
        if self.unreported < REPORT_INTERVAL {
            return Ok(());
        }
        self.unreported = 0;
        (self.report)(Progress::new(Stage::Rating, self.settled, Some(self.all)))
    }
}
