//! Shares a round of exploring among the threads, and numbers the positions as one thread would.
//!
//! A job that meets a new position *claims* a slot for it, under a provisional number. Whoever meets the same
//! position later finds that claim. When all jobs have ended, each new position gets its number where it first
//! occurs in the order of the jobs.

use core::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use core::{hash::Hash, ops::Range};
use std::vec::Vec;

use super::listing::{Batch, Listing};
use super::{explore::Explorer, moves::Moves, set::BATCH, slots::Search};
use crate::generate::memory::{pad, push_scratch, reserve_scratch};
use crate::generate::{Error, threads};

/// A few, so that the threads end a round together.
const JOBS_PER_THREAD: usize = 8;
/// A job takes this many provisional numbers at a time.
const TAKEN: usize = 4 * BATCH;

struct Job<P> {
    /// Its moves, if they are held, and how many there are.
    moves: Option<Moves>,
    count: usize,
    /// The positions that are new or twins, each with its search and the index of its move, and their numbers.
    claims: Vec<(P, Search, u32)>,
    numbers: Vec<u32>,
}

impl<P: Copy + Eq + Hash + Send + Sync> Explorer<'_, P> {
    /// Lists the positions with these `numbers`. If they have more than `room` moves, or there is an error,
    /// it changes nothing and says so. `hashes` is for the hash under each provisional number.
    pub(super) fn share(
        &mut self,
        numbers: Range<usize>,
        room: usize,
        hashes: &mut Vec<AtomicU64>,
    ) -> Result<bool, Error> {
        let (memory, threads, known) = (self.memory, self.threads, self.found.len());
        let job_len = numbers.len().div_ceil(JOBS_PER_THREAD * threads);
        let room = room + TAKEN * numbers.len().div_ceil(job_len);
        self.found.reserve(room, self.key, (memory, threads))?;
        pad(hashes, room, || [const { AtomicU64::new(0) }; 1024])?;
        let taken = AtomicUsize::new(0);
        let listed = threads::map(threads, threads::pieces(numbers, job_len), |numbers| {
            let moves = self.held.first().map(|like| Moves::new(numbers.start, like.is_scored));
            let mut job = Job { moves, count: 0, claims: Vec::new(), numbers: Vec::new() };
            let has_failed = self.claim(numbers, &mut job, (&hashes[..room], &taken)).is_err();
            (job, has_failed)
        });
        let (mut jobs, failures): (Vec<_>, Vec<_>) = listed.into_iter().unzip();
        if failures.contains(&true) {
            for Job { moves, claims, numbers, .. } in jobs {
                moves.into_iter().for_each(|moves| moves.free(memory));
                let new =
                    claims.iter().zip(numbers).filter(|&(_, number)| number as usize >= known);
                new.for_each(|(claim, _)| self.found.slots.set(claim.1, None));
            }
            return Ok(false);
        }

        let firsts = settle(&mut jobs, known, taken.into_inner())?;
        let new = |index: usize| {
            let (position, search, _) =
                jobs[firsts[index].0 as usize].claims[firsts[index].1 as usize];
            (position, search)
        };
        self.found.extend(firsts.len(), new, (memory, threads))?;
        let ended = threads::try_map(threads, jobs.into_iter(), |mut job| {
            let mut twins = Vec::new();
            for (&(position, _, edge), &number) in job.claims.iter().zip(&job.numbers) {
                if let Some(moves) = &mut job.moves {
                    moves.targets.as_mut_slice()[edge as usize] |= number;
                }
                if (self.twins.is_some() || self.key.is_none())
                    && self.found[number as usize] != position
                {
                    push_scratch(&mut twins, position)?;
                }
            }
            Ok((job.moves, (job.count, twins)))
        })?;
        let (moves, counts): (Vec<_>, Vec<_>) = ended.into_iter().unzip();
        self.held.extend(moves.into_iter().flatten());
        counts.iter().try_for_each(|(moves, twins)| self.count(*moves, twins)).map(|()| true)
    }

    /// Does one `job`. `taken` counts the provisional numbers that all jobs have taken.
    fn claim(
        &self,
        numbers: Range<usize>,
        job: &mut Job<P>,
        (hashes, taken): (&[AtomicU64], &AtomicUsize),
    ) -> Result<(), Error> {
        let (found, keeps_twins, mut from) = (&self.found, self.twins.is_some(), Vec::new());
        let (mut batch, mut own) = (Batch::new(Listing::Moves, self.budget.moves), 0..0);
        for numbers in threads::pieces(numbers, BATCH) {
            from.clear();
            from.extend(numbers.map(|number| found[number]));
            (self.list)(&from, &mut batch, &mut |Batch { edges, wanted, .. }| {
                if own.len() < BATCH {
                    let first = taken.fetch_add(TAKEN, Relaxed);
                    own = first..first + TAKEN;
                }
                if own.end.max(job.count) > hashes.len() {
                    return Err(Error::out_of_memory(None));
                }
                reserve_scratch(&mut job.claims, BATCH)?;
                reserve_scratch(&mut job.numbers, BATCH)?;
                found.prepare(wanted);
                for wanted in wanted {
                    let hash = wanted.hash;
                    let number = loop {
                        match found
                            .go_on(wanted, self.key, |claim| hashes[claim].load(Relaxed) == hash)
                        {
                            Some(number) => break number,
                            None => hashes[own.start].store(hash, Relaxed),
                        }
                        if found.slots.seize(wanted.search, found.len() + own.start) {
                            own.start += 1;
                            break found.len() + own.start - 1;
                        }
                    };
                    if number >= found.len() || (keeps_twins && found[number] != wanted.entry) {
                        job.claims.push((
                            wanted.entry,
                            wanted.search,
                            job.count as u32 + wanted.edge,
                        ));
                        job.numbers.push(number as u32);
                    } else {
                        edges[wanted.edge as usize].target |= number as u32;
                    }
                }
                job.count += edges.len();
                job.moves.iter_mut().try_for_each(|moves| moves.add(from.len(), edges, self.memory))
            })?;
            job.moves.iter_mut().for_each(Moves::close);
        }
        job.moves.iter_mut().for_each(|moves| moves.shrink(self.memory));
        Ok(())
    }
}

/// Turns the `provisional` numbers from `known` on into final ones. For each of those, it gives the job and
/// the claim where it first occurs.
///
/// This is the one step that is not shared, so it has no branch that can't be predicted.
fn settle<P>(
    jobs: &mut [Job<P>],
    known: usize,
    provisional: usize,
) -> Result<Vec<(u32, u32)>, Error> {
    let (mut finals, mut firsts, mut count) = (Vec::new(), Vec::new(), 0);
    pad(&mut finals, provisional, || [u32::MAX; 1024])?;
    pad(&mut firsts, provisional + 1, || [(0, 0); 1024])?;
    for (index, job) in jobs.iter_mut().enumerate() {
        let (numbers, finals, firsts, mut at) = (&mut job.numbers[..], &mut finals[..], &mut firsts[..], 0);
        while at < numbers.len() {
            if numbers[at] as usize >= known {
                let (settled, next) = (&mut finals[numbers[at] as usize - known], (known + count) as u32);
                (firsts[count], numbers[at]) = ((index as u32, at as u32), if *settled < next { *settled } else { next });
                (count, *settled) = (count + (*settled == u32::MAX) as usize, numbers[at]);
            }
            at += 1;
        }
    }
    firsts.truncate(count);
    Ok(firsts)
}
