//! Shares a round of exploring among the threads, and numbers the positions as one thread would.
//!
//! This is a parallel breadth-first search over a lock-free hash table. A job that meets a new position
//! *claims* a slot for it by compare-and-swap, under a provisional number. Whoever
//! meets the same position later finds that claim. When all jobs have ended, each new position gets
//! its number where it first occurs in the order of the jobs.

use core::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use core::{hash::Hash, ops::Range};
use std::vec::Vec;

use super::listing::{Batch, Listing};
use super::{
    explorer::Explorer, explorer::Task, moves::Moves, set::BATCH, set::Key, set::Wanted,
    slots::Probe,
};
use crate::generate::memory::{Means, pad, push_scratch, reserve_scratch};
use crate::generate::{Error, threads};

/// A few, so that the threads end a round together.
const JOBS_PER_THREAD: usize = 8;
/// A job takes this many provisional numbers at a time.
const TAKEN: usize = 4 * BATCH;

/// The provisional numbers of a round. In a slot they are counted on from the last known position.
#[derive(Default)]
pub(super) struct Provisional {
    /// The hash of the position that has each. It is written before the number is in any slot.
    hashes: Vec<AtomicU64>,
    /// How many the jobs have taken. No two jobs have the same.
    taken: AtomicUsize,
    /// A job fails if it takes a number past this, or lists more moves. The set and `hashes` have this much room.
    room: usize,
}

/// Aligned, so that threads at work on neighbours share no cache line.
#[repr(align(128))]
struct Job<P> {
    positions: Range<usize>,
    /// Its moves, if they are held. One that has a claim lacks its target's number until the round ends.
    moves: Option<Moves>,
    /// How many moves it has listed.
    count: usize,
    /// One for each move to a position that is new in this round, or to a twin, in the order of the moves.
    claims: Vec<Claim<P>>,
    /// The number that each of those found or took. It may be provisional until the round is [renumbered](renumber).
    numbers: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Claim<P> {
    position: P,
    /// It has stopped at the slot that holds the number.
    probe: Probe,
    /// The index of the move among the job's.
    edge: u32,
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
        let Means { memory, threads } = self.means;
        let known = self.found.len();
        let jobs = (JOBS_PER_THREAD * threads).min(moves / TAKEN);
        let job_len = numbers.len().div_ceil(jobs);
        let room = moves + TAKEN * jobs;
        self.found.reserve(room, self.task.key(), self.means)?;
        pad(&mut provisional.hashes, room, || [const { AtomicU64::new(0) }; 1024])?;
        provisional.taken = AtomicUsize::new(0);
        provisional.room = room;
        let mut jobs = Vec::from_iter(threads::pieces(numbers, job_len).map(|positions| {
            let moves = self.held.first().map(|like| Moves::new(positions.start, like.is_scored));
            Job { positions, moves, count: 0, claims: Vec::new(), numbers: Vec::new() }
        }));
        let listed = threads::try_map(threads, jobs.iter_mut(), |job| self.work(job, provisional));
        let claims = jobs.iter().map(|job| job.claims.len()).sum();
        let moves = jobs.iter().fold(0, |sum, job| job.count.saturating_add(sum));
        if listed.and_then(|_| self.check_limits(claims, moves)).is_err() {
            for Job { moves, claims, numbers, .. } in jobs {
                if let Some(moves) = moves {
                    moves.free(memory);
                }
                // Every slot that was filled in this round is emptied, so no probe for an older entry is cut short.
                for (claim, number) in claims.iter().zip(numbers) {
                    if number as usize >= known {
                        self.found.slots.set(claim.probe, None);
                    }
                }
            }
            return Ok(false);
        }

        let firsts = renumber(&mut jobs, known, *provisional.taken.get_mut())?;
        let new = |&(job, at): &(u32, u32)| {
            let claim = &jobs[job as usize].claims[at as usize];
            (claim.position, claim.probe)
        };
        self.found.extend(&firsts, new, threads);
        let twins = threads::try_map(threads, jobs.iter_mut(), |job| self.finish(job))?;
        self.held.extend(jobs.iter_mut().filter_map(|job| job.moves.take()));
        for (job, twins) in jobs.iter().zip(twins) {
            self.add_twins(&twins)?;
            self.count_moves(job.count)?;
        }
        Ok(true)
    }

    /// Lists the moves of a job's positions, and looks up or claims where they lead.
    fn work(&self, job: &mut Job<P>, provisional: &Provisional) -> Result<(), Error> {
        let found = &self.found;
        let memory = self.means.memory;
        let key = self.task.key();
        let collects_twins = self.task.collects_twins();
        let mut from = Vec::new();
        let mut batch = Batch::new(Listing::Moves, self.budget.moves);
        // The provisional numbers that this job has taken and not yet used.
        let mut own = 0..0;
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
                    let number = self.find_or_claim(wanted, key, &provisional.hashes, own.start);
                    let Wanted { entry, probe, edge, .. } = *wanted;
                    if number >= found.len() || (collects_twins && found[number] != entry) {
                        job.claims.push(Claim {
                            position: entry,
                            probe,
                            edge: job.count as u32 + edge,
                        });
                        job.numbers.push(number as u32);
                        // Every claim uses up a provisional number, even one that found its slot filled. So there
                        // are never more claims than `room`, which bounds their memory.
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

    /// The number of a known position, or of an earlier claim with the same hash. Failing both, it claims a
    /// slot under the provisional number `next`.
    #[inline(always)]
    fn find_or_claim(
        &self,
        wanted: &mut Wanted<P>,
        key: Key<'_, P>,
        hashes: &[AtomicU64],
        next: usize,
    ) -> usize {
        let found = &self.found;
        let hash = wanted.hash;
        loop {
            match found.go_on(wanted, key, |claim| hashes[claim].load(Relaxed) == hash) {
                Some(number) => return number,
                // Stored before the claim, so that a thread which reads the slot sees this too.
                None => hashes[next].store(hash, Relaxed),
            }
            if found.slots.seize(wanted.probe, found.len() + next) {
                return found.len() + next;
            }
        }
    }

    /// Gives a job's moves the final numbers, and lists the twins that they lead to.
    fn finish(&self, job: &mut Job<P>) -> Result<Vec<P>, Error> {
        debug_assert_eq!(job.claims.len(), job.numbers.len());
        let compares = match &self.task {
            Task::FindOriginals { twins, .. } => twins.is_some(),
            // Claims are matched by their hashes alone, which two different twins may share.
            Task::VisitTwins { .. } => true,
        };
        let mut twins = Vec::new();
        for (&Claim { position, edge, .. }, &number) in job.claims.iter().zip(&job.numbers) {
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
fn renumber<P>(jobs: &mut [Job<P>], known: usize, taken: usize) -> Result<Vec<(u32, u32)>, Error> {
    // The final number for each provisional one, or `u32::MAX` until that has occurred.
    let mut finals = Vec::new();
    // The first `count` are the result. The next is overwritten until a claim turns out to be new.
    let mut firsts = Vec::new();
    let mut count = 0;
    pad(&mut finals, taken, || [u32::MAX; 1024])?;
    pad(&mut firsts, taken + 1, || [(0, 0); 1024])?;
    for (index, job) in jobs.iter_mut().enumerate() {
        let numbers = job.numbers.as_mut_slice();
        let mut at = 0;
        while at < numbers.len() {
            if numbers[at] as usize >= known {
                let settled = &mut finals.as_mut_slice()[numbers[at] as usize - known];
                let is_new = *settled == u32::MAX;
                let next = (known + count) as u32;
                *settled = if *settled < next { *settled } else { next };
                firsts.as_mut_slice()[count] = (index as u32, at as u32);
                numbers[at] = *settled;
                count += is_new as usize;
            }
            at += 1;
        }
    }
    firsts.truncate(count);
    Ok(firsts)
}
