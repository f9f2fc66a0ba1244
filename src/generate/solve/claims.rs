//! Shares a round of exploring among the threads, and numbers the positions as one thread would.
//!
//! A job that meets a new position *claims* a slot for it, under a provisional number. Whoever
//! meets the same position later finds that claim. When all jobs have ended, each new position gets
//! its number where it first occurs in the order of the jobs.

use core::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use core::{hash::Hash, ops::Range};
use std::vec::Vec;

use super::listing::{Batch, Listing};
use super::{explorer::Explorer, moves::Moves, set::BATCH, set::Wanted, slots::Search};
use crate::generate::memory::{Means, pad, push_scratch, reserve_scratch};
use crate::generate::{Error, threads};

/// A few, so that the threads end a round together.
const JOBS_PER_THREAD: usize = 8;
/// A job takes this many provisional numbers at a time.
const TAKEN: usize = 4 * BATCH;

/// The hash under each provisional number, and how many of those the jobs have taken.
#[derive(Default)]
pub(super) struct Provisional {
    hashes: Vec<AtomicU64>,
    taken: AtomicUsize,
    /// The most that they may take, and the most moves of one job.
    room: usize,
}

/// Aligned, so that threads at work on neighbours share no cache line.
#[repr(align(128))]
struct Job<P> {
    positions: Range<usize>,
    /// Its moves, if they are held, and how many there are.
    moves: Option<Moves>,
    count: usize,
    /// The new positions and the twins, each with its search and the index of its move.
    claims: Vec<(P, Search, u32)>,
    numbers: Vec<u32>,
}

impl<P: Copy + Eq + Hash + Send + Sync> Explorer<'_, P> {
    /// Lists the positions with these `numbers` on all threads, with room for about so many `moves`.
    /// If that is too little, or there may be an error, it takes every claim back and gives `false`.
    pub(super) fn share(
        &mut self,
        numbers: Range<usize>,
        moves: usize,
        provisional: &mut Provisional,
    ) -> Result<bool, Error> {
        let (Means { memory, threads }, known) = (self.means, self.found.len());
        let jobs = (JOBS_PER_THREAD * threads).min(moves / TAKEN);
        let (job_len, room) = (numbers.len().div_ceil(jobs), moves + TAKEN * jobs);
        self.found.reserve(room, self.key, self.means)?;
        pad(&mut provisional.hashes, room, || [const { AtomicU64::new(0) }; 1024])?;
        (provisional.taken, provisional.room) = (AtomicUsize::new(0), room);
        let mut jobs = Vec::from_iter(threads::pieces(numbers, job_len).map(|positions| {
            let moves = self.held.first().map(|like| Moves::new(positions.start, like.is_scored));
            Job { positions, moves, count: 0, claims: Vec::new(), numbers: Vec::new() }
        }));
        let listed = threads::try_map(threads, jobs.iter_mut(), |job| self.work(job, provisional));
        let claims = jobs.iter().map(|job| job.claims.len()).sum();
        let moves = jobs.iter().fold(0, |sum, job| job.count.saturating_add(sum));
        if listed.and_then(|_| self.check_limits(claims, moves)).is_err() {
            for Job { moves, claims, numbers, .. } in jobs {
                moves.into_iter().for_each(|moves| moves.free(memory));
                let new = claims.iter().zip(numbers).filter(|claim| claim.1 as usize >= known);
                new.for_each(|(&(_, search, _), _)| self.found.slots.set(search, None));
            }
            return Ok(false);
        }

        let firsts = settle(&mut jobs, known, *provisional.taken.get_mut())?;
        let new = |&(job, at): &(u32, u32)| {
            let (position, search, _) = jobs[job as usize].claims[at as usize];
            (position, search)
        };
        self.found.extend(&firsts, new, threads);
        let twins = threads::try_map(threads, jobs.iter_mut(), |job| self.finish(job))?;
        self.held.extend(jobs.iter_mut().filter_map(|job| job.moves.take()));
        jobs.iter().zip(twins).try_for_each(|(job, twins)| self.count(job.count, &twins))?;
        Ok(true)
    }

    fn work(&self, job: &mut Job<P>, provisional: &Provisional) -> Result<(), Error> {
        let (found, memory, mut from) = (&self.found, self.means.memory, Vec::new());
        let (mut batch, mut own) = (Batch::new(Listing::Moves, self.budget.moves), 0..0);
        for numbers in threads::pieces(job.positions.clone(), BATCH) {
            from.clear();
            from.extend(numbers.map(|number| found[number]));
            (self.list)(&from, &mut batch, &mut |Batch { edges, wanted, .. }| {
                if own.len() < BATCH {
                    let first = provisional.taken.fetch_add(TAKEN, Relaxed);
                    own = first..first + TAKEN;
                }
                if own.end.max(job.count) > provisional.room {
                    return Err(Error::out_of_memory(None));
                }
                reserve_scratch(&mut job.claims, BATCH)?;
                reserve_scratch(&mut job.numbers, BATCH)?;
                found.prepare(wanted);
                for wanted in wanted {
                    let number = self.find_or_claim(wanted, &provisional.hashes, own.start);
                    let Wanted { entry, search, edge, .. } = *wanted;
                    if number >= found.len() || (self.twins.is_some() && found[number] != entry) {
                        job.claims.push((entry, search, job.count as u32 + edge));
                        job.numbers.push(number as u32);
                        // Even if it wasn't used, so that the room bounds the memory of all claims.
                        own.start += 1;
                    } else {
                        edges[edge as usize].target |= number as u32;
                    }
                }
                job.count += edges.len();
                job.moves.iter_mut().try_for_each(|moves| moves.add(from.len(), edges, memory))
            })?;
            job.moves.iter_mut().for_each(Moves::close);
        }
        job.moves.iter_mut().for_each(|moves| moves.shrink(memory));
        Ok(())
    }

    /// The provisional numbers lie past the others, and `next` counts from there.
    #[inline(always)]
    fn find_or_claim(&self, wanted: &mut Wanted<P>, hashes: &[AtomicU64], next: usize) -> usize {
        let (found, hash) = (&self.found, wanted.hash);
        loop {
            match found.go_on(wanted, self.key, |claim| hashes[claim].load(Relaxed) == hash) {
                Some(number) => return number,
                // Stored before the claim, so that a thread which reads the slot sees this too.
                None => hashes[next].store(hash, Relaxed),
            }
            if found.slots.seize(wanted.search, found.len() + next) {
                return found.len() + next;
            }
        }
    }

    /// Gives a job's moves the final numbers, and lists the twins that they lead to.
    fn finish(&self, job: &mut Job<P>) -> Result<Vec<P>, Error> {
        // Claims go by hashes, and where there is no key, different positions may share one.
        let (mut twins, compares) = (Vec::new(), self.twins.is_some() || self.key.is_none());
        for (&(position, _, edge), &number) in job.claims.iter().zip(&job.numbers) {
            if let Some(moves) = &mut job.moves {
                moves.targets.as_mut_slice()[edge as usize] |= number;
            }
            if compares && self.found[number as usize] != position {
                push_scratch(&mut twins, position)?;
            }
        }
        Ok(twins)
    }
}

/// Replaces the provisional numbers, which lie past those that are `known`, in the order in which they
/// first occur. Gives the job and the index of the claim for each new position.
///
/// This is the one step that is not shared, so it has no branch that can't be predicted.
fn settle<P>(jobs: &mut [Job<P>], known: usize, taken: usize) -> Result<Vec<(u32, u32)>, Error> {
    let (mut finals, mut firsts, mut count) = (Vec::new(), Vec::new(), 0);
    pad(&mut finals, taken, || [u32::MAX; 1024])?;
    pad(&mut firsts, taken + 1, || [(0, 0); 1024])?;
    for (index, job) in jobs.iter_mut().enumerate() {
        let (numbers, mut at) = (job.numbers.as_mut_slice(), 0);
        while at < numbers.len() {
            if numbers[at] as usize >= known {
                let settled = &mut finals.as_mut_slice()[numbers[at] as usize - known];
                let (is_new, next) = (*settled == u32::MAX, (known + count) as u32);
                *settled = if *settled < next { *settled } else { next };
                (firsts.as_mut_slice()[count], numbers[at]) = ((index as u32, at as u32), *settled);
                count += is_new as usize;
            }
            at += 1;
        }
    }
    firsts.truncate(count);
    Ok(firsts)
}
