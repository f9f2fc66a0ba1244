//! What rating works on: the values so far, and the moves, from memory if they are held and otherwise
//! from the rules.

use core::hint::black_box;
use std::vec::Vec;

use super::moves::{List, Moves};
use super::positions::Numbered;
use super::values::{Tally, Values};
use crate::generate::memory::{Cap, Memory};
use crate::generate::{Error, Progress, Stage, progress::Report, threads};

/// The positions that are looked at between two reports of progress.
const REPORT_INTERVAL: usize = 1 << 18;
const JOBS_PER_THREAD: usize = 16;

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
    /// The moves of each shard, or nothing.
    pub(super) held: Vec<Moves>,
    pub(super) values: Values,
    pub(super) memory: &'a Memory,
    pub(super) threads: usize,
    /// The positions that a thread takes at a time.
    pub(super) job_len: usize,
}

impl Graph<'_> {
    pub(super) fn len(&self) -> u32 {
        self.game.numbering().len() as u32
    }

    /// The next positions that the threads should take together. `None` if there are no more.
    pub(super) fn next_round(&self, numbers: &mut impl Iterator<Item = u32>) -> Option<Vec<u32>> {
        Some(Vec::from_iter(numbers.take(JOBS_PER_THREAD * self.threads * self.job_len)))
            .filter(|round| !round.is_empty())
    }

    /// The results of `job` on parts of a `round`, less the positions that have a value.
    pub(super) fn share<T: Send>(
        &self,
        round: &[u32],
        job: impl Fn(&[u32]) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        let results = threads::map(self.threads, round.chunks(self.job_len), |part| {
            let (mut open, mut count, mut at) = (part.to_vec(), 0, 0);
            while at < part.len() {
                open.as_mut_slice()[count] = part[at];
                (count, at) = (count + self.values.is_open(part[at]) as usize, at + 1);
            }
            job(&open[..count])
        });
        results.into_iter().collect()
    }

    /// Visits each of these positions with its moves.
    #[inline(always)]
    pub(super) fn each(
        &self,
        numbers: &[u32],
        mut visit: impl FnMut(u32, List<'_>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let asked = if self.held.is_empty() { Some(self.ask(numbers)?) } else { None };
        let (numbering, mut shard, mut at) = (self.game.numbering(), 0, 0);
        while at < numbers.len() {
            let list = match &asked {
                Some(asked) => asked.list(at),
                None => {
                    let place = numbering.locate(numbers[at], &mut shard);
                    self.held.as_slice()[shard].list(place)
                }
            };
            visit(numbers[at], list)?;
            at += 1;
        }
        Ok(())
    }

    fn ask(&self, numbers: &[u32]) -> Result<Moves, Error> {
        let (mut moves, mut result, is_scored) = (Moves::default(), Ok(()), self.values.is_scored);
        let scratch = Memory::new(Cap::None);
        moves.reserve(numbers.len(), 0, is_scored, &scratch)?;
        self.game.each_move(numbers, !is_scored, &mut |edges| {
            if let Err(error) = moves.reserve(0, edges.len(), is_scored, &scratch) {
                return result = Err(error);
            }
            // Their values are read next, and in so short a loop the cache misses overlap.
            black_box(
                edges.iter().fold(0, |all, (_, step)| all | self.values.get(step.next as usize)),
            );
            for (index, step) in edges {
                while moves.ends.len() < *index {
                    moves.close_list();
                }
                moves.push(step, is_scored);
            }
        })?;
        moves.ends.resize(numbers.len(), moves.targets.len() as u32);
        result.map(|()| moves)
    }

    /// Gives a position the value of its `tally`, or of its ending if it has no move.
    #[inline(always)]
    pub(super) fn settle(&self, number: u32, tally: Tally) -> Result<(), Halt> {
        let value = match tally.value(self.values.is_scored) {
            Some(value) => value,
            None => self.game.ending(number).unwrap_or(self.values.is_scored as i64 - 1) as i128,
        };
        if self.values.set(number, value) { Ok(()) } else { Err(Halt::TooLarge(number)) }
    }

    /// Frees the moves of the shards that end before this `number`, which must not be visited again.
    pub(super) fn drop_moves_before(&mut self, number: u32) {
        let shards = self.held.iter_mut().zip(&self.game.numbering().firsts[1..]);
        shards.filter(|(_, end)| **end <= number).for_each(|(moves, _)| moves.free(self.memory));
    }

    pub(super) fn drop_moves(&mut self) {
        self.held.drain(..).for_each(|mut moves| moves.free(self.memory));
    }
}

/// Reports how many positions have a value.
pub(super) struct Meter<'a> {
    pub(super) report: Report<'a>,
    pub(super) all: usize,
    pub(super) settled: usize,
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
