//! Finds every position that is reachable from the starts, a level at a time.
//!
//! It goes in rounds. First the threads list the moves of some positions each, into an outbox. Then they
//! take a shard each, and insert from the outboxes in order. That gives every position the place that one
//! thread would give it, however large the rounds are.

use core::ops::Range;
use std::vec::Vec;

use super::listing::{Batch, Outbox, Phase};
use super::{
    budget::Budget, found::Found, key_check::Check, leaves::End, moves::Moves, set::Set,
    shard::SHARDS,
};
use crate::generate::memory::{Cap, Memory, reserve_scratch};
use crate::generate::{Error, Progress, Stage, progress::Report, threads};
use crate::rules::any::Rules;

/// What this many positions lead to is queued together, shard by shard. So positions that were found near
/// each other stay near, and later steps find most successors in the cache.
const WINDOW: usize = 1 << 16;
/// The most moves in a round for each thread, and the fewest that are worth the outboxes.
const MAX_ROUND: usize = 1 << 18;
const MIN_ROUND: usize = 1 << 11;
/// A few, so that the threads end a round together.
const JOBS_PER_THREAD: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) limit: usize,
    pub(crate) check: Check,
    pub(crate) cap: Cap,
    pub(crate) threads: usize,
}

pub(crate) struct Explored<P> {
    pub(super) shards: Vec<Set<P>>,
    /// The positions in the order of their levels. A run starts at 64 times a place plus its shard.
    pub(super) runs: Vec<Range<u32>>,
    pub(super) held: Vec<Moves>,
    pub(super) moves: usize,
    pub(super) memory: Memory,
}

pub(crate) fn explore<G: Rules<Position: Send + Sync> + Sync>(
    game: &G,
    end: End<'_, G::Position>,
    starts: &mut dyn Iterator<Item = G::Position>,
    Settings { limit, check, cap, threads }: Settings,
    report: Report<'_>,
) -> Result<Explored<G::Position>, Error> {
    let memory = Memory::new(cap);
    let found = Found::new(game, &memory, Budget::new(limit), check != Check::Nothing);
    let batch = Batch {
        end,
        phase: Phase::Starts,
        positions: Vec::new(),
        originals: Vec::new(),
        shards: Vec::new(),
    };
    let mut explorer = Explorer {
        game,
        memory: &memory,
        threads,
        report,
        found,
        batch,
        outboxes: Vec::new(),
        runs: Vec::new(),
        queued: [0; SHARDS],
        done: 0,
        branching: 1,
        room: 0,
    };
    let runs = explorer
        .find_originals(starts)
        .map_err(|error| error.after(explorer.found.originals(), false));
    let checked = runs.and_then(|runs| {
        explorer.found.shards.iter_mut().for_each(|shard| shard.is_closed = true);
        let mut twins = explorer
            .levels(Phase::Twins(check))
            .map_err(|error| error.after(explorer.found.originals(), true))?;
        memory.free(&mut twins);
        Ok(runs)
    });
    if let (Err(Error::TooManyPositions { .. }), false) = (&checked, check == Check::Nothing) {
        explorer.look_for_a_wrong_key(check)?;
    }
    let (runs, Found { shards, held, moves, .. }) = (checked?, explorer.found);
    let shards = shards.into_iter().map(|mut shard| {
        shard.twins.free(&memory);
        memory.shrink(&mut shard.originals.list);
        shard.originals
    });
    Ok(Explored { shards: shards.collect(), runs, held, moves, memory })
}

struct Explorer<'a, G: Rules> {
    game: &'a G,
    memory: &'a Memory,
    threads: usize,
    report: Report<'a>,
    found: Found<'a, G>,
    batch: Batch<'a, G::Position>,
    outboxes: Vec<Outbox<G::Position>>,
    /// The positions that are to be listed in this phase, and how many of each shard those are.
    runs: Vec<Range<u32>>,
    queued: [u32; SHARDS],
    /// The positions that this phase has listed, and the moves that each of the next is expected to have.
    done: usize,
    branching: usize,
    /// The positions that the next round may take.
    room: usize,
}

impl<G: Rules<Position: Send + Sync> + Sync> Explorer<'_, G> {
    fn find_originals(
        &mut self,
        starts: &mut dyn Iterator<Item = G::Position>,
    ) -> Result<Vec<Range<u32>>, Error> {
        let mut starts = starts.peekable();
        starts.peek().ok_or(Error::NoStarts)?;
        while starts.peek().is_some() {
            self.round()?;
            reserve_scratch(&mut self.batch.positions, self.room)?;
            self.batch.positions.extend(starts.by_ref().take(self.room));
        }
        self.round()?;
        if self.found.positions == 0 {
            return Err(Error::AlreadySolved);
        }
        let runs = self.levels(Phase::Originals)?;
        (self.report)(Progress::new(Stage::Solving, self.done, None)).map(|()| runs)
    }

    /// A wrong key can be why a game is too large, and is the more useful error. So the twins that were
    /// seen are checked, and some that lie behind them.
    fn look_for_a_wrong_key(&mut self, check: Check) -> Result<(), Error> {
        let Found { budget, positions, moves, .. } = &mut self.found;
        *budget = Budget {
            positions: *positions + 2 * budget.positions,
            moves: moves.saturating_add(budget.moves),
        };
        self.found.drop_moves();
        match self.levels(Phase::Twins(check)) {
            Err(
                error @ (Error::WrongKey { .. } | Error::WrongEstimate { .. } | Error::Cancelled),
            ) => Err(error),
            _ => Ok(()),
        }
    }

    /// Lists the moves of the originals or the twins, and of all that they lead to. Gives their runs.
    fn levels(&mut self, phase: Phase) -> Result<Vec<Range<u32>>, Error> {
        (self.batch.phase, self.done, self.room, self.found.touched) = (phase, 0, 1, u64::MAX);
        if let Phase::Twins(_) = phase {
            (self.runs, self.queued) = (Vec::new(), [0; SHARDS]);
        }
        let mut next = 0;
        loop {
            self.queue_the_new()?;
            let level_end = self.runs.len();
            if next == level_end {
                return Ok(core::mem::take(&mut self.runs));
            }
            while next < level_end {
                let (first, len) = (self.runs[next].start as usize, self.runs[next].len());
                self.take(first % SHARDS, first / SHARDS..first / SHARDS + len)?;
                next += 1;
            }
            self.round()?;
        }
    }

    /// Adds a run for each shard that has grown.
    fn queue_the_new(&mut self) -> Result<(), Error> {
        while self.found.touched != 0 {
            let number = self.found.touched.trailing_zeros();
            let (shard, start) =
                (&self.found.shards[number as usize], &mut self.queued[number as usize]);
            let end = match self.batch.phase {
                Phase::Twins(_) => shard.twins.list.len() as u32,
                _ => shard.originals.list.len() as u32,
            };
            if end > *start {
                let first = SHARDS as u32 * *start + number;
                self.memory.reserve(&mut self.runs, 1)?;
                self.runs.push(first..first + end - *start);
            }
            (*start, self.found.touched) = (end, self.found.touched ^ (1 << number));
        }
        Ok(())
    }

    /// Adds these `places` of a shard to the batch, and runs a round whenever that is full.
    fn take(&mut self, number: usize, mut places: Range<usize>) -> Result<(), Error> {
        while !places.is_empty() {
            let (Batch { phase, positions, originals, shards, .. }, shard) =
                (&mut self.batch, &self.found.shards[number]);
            let taken = places.start..places.end.min(places.start + self.room - positions.len());
            places.start = taken.end;
            reserve_scratch(positions, taken.len())?;
            if let Phase::Originals = phase {
                positions.extend_from_slice(&shard.originals.list[taken]);
                shards.resize(positions.len(), number as u8);
            } else {
                reserve_scratch(originals, taken.len())?;
                positions.extend(shard.twins.list[taken.clone()].iter().map(|twin| twin.position));
                originals.extend(
                    shard.twins.list[taken]
                        .iter()
                        .map(|twin| shard.originals.list[twin.original as usize]),
                );
            }
            if positions.len() == self.room {
                self.round()?;
            }
        }
        Ok(())
    }

    /// Lists the batch's moves and inserts where they lead. Then it sizes the next round by this one.
    fn round(&mut self) -> Result<(), Error> {
        let (len, before) = (self.batch.positions.len(), self.found.moves);
        let listed = if len * self.branching < MIN_ROUND {
            self.list_alone(0..len)
        } else {
            self.list_together()
        };
        self.batch.positions.clear();
        self.batch.originals.clear();
        self.batch.shards.clear();
        listed?;

        // It falls slowly, since the two sides may have very different numbers of moves.
        let latest =
            (self.found.moves - before).checked_div(len).map_or(self.branching, |each| each + 1);
        self.branching = latest.max(self.branching - self.branching / 4);
        self.done += len;
        self.room = (self.round_moves() / self.branching)
            .min(8 * self.done)
            .clamp(1, WINDOW - self.done % WINDOW);
        if len == 0 || self.done % WINDOW != 0 {
            return Ok(());
        }
        self.queue_the_new()?;
        match self.batch.phase {
            Phase::Starts => Ok(()),
            Phase::Originals => (self.report)(Progress::new(Stage::Solving, self.done, None)),
            Phase::Twins(_) => (self.report)(Progress::new(Stage::Checking, self.done, None)),
        }
    }

    /// The moves that a round should have. An outbox may take several times the room that it needs.
    fn round_moves(&self) -> usize {
        let fitting = self.memory.scratch() / (8 * (size_of::<G::Position>() + 24));
        fitting.min(MAX_ROUND * self.threads).min(self.found.budget.moves - self.found.moves)
    }

    fn list_alone(&mut self, numbers: Range<usize>) -> Result<(), Error> {
        self.batch.list(self.game, numbers, (self.found.budget, 256), &mut self.found)?;
        self.found.insert_waiting()
    }

    fn list_together(&mut self) -> Result<(), Error> {
        let (game, batch, budget, len) =
            (self.game, &self.batch, self.found.budget, self.batch.positions.len());
        let job_len = len.div_ceil(JOBS_PER_THREAD * self.threads);
        let jobs = len.div_ceil(job_len);
        let max_moves = (2 * self.round_moves() / jobs).min(16 * job_len * self.branching);
        let numbers =
            |jobs: Range<usize>| len.min(jobs.start * job_len)..len.min(jobs.end * job_len);
        self.outboxes.resize_with(jobs.max(self.outboxes.len()), || Outbox::new(G::IS_SCORED));
        let patience = budget.moves - self.found.moves;
        let list = |(job, outbox): (usize, &mut Outbox<_>)| {
            outbox.clear(job_len, max_moves)?;
            batch.list(game, numbers(job..job + 1), (budget, patience), outbox)
        };
        let listed = threads::map(self.threads, self.outboxes[..jobs].iter_mut().enumerate(), list);
        // A job fails if it has far more moves than was expected, or finds a fault. Listing it again in
        // its turn needs no outbox, and gives the error that one thread would meet first.
        let mut first = 0;
        for end in (0..=jobs).filter(|&job| job == jobs || listed[job].is_err()) {
            if first < end {
                let from = self.batch.shards.get(numbers(first..end)).unwrap_or_default();
                self.found.insert(&self.outboxes[first..end], from, self.threads)?;
            }
            self.list_alone(numbers(end..end + 1))?;
            first = end + 1;
        }
        Ok(())
    }
}
