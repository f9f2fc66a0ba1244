//! The state of a breadth-first search, and how one thread adds to it within the limits.
//!
//! The list of the positions that have been found is also the search's queue. [`rounds`](super::rounds) drives
//! the search, which is run for two [tasks](Task): to find the game's positions, and to check its key.

use core::{hash::Hash, ops::Range};
use std::vec::Vec;

use super::listing::{Batch, Lister, Listing};
use super::set::{BATCH, Key, Set, Wanted};
use super::{budget::Budget, moves::Moves};
use crate::generate::{Error, memory::Means};

/// Even with no cap, no more than a gigabyte of moves is held.
const MAX_HELD_BYTES: usize = 1 << 30;
/// Rounds that are not shared hold the moves of this many positions together.
const BLOCK: usize = 1 << 14;

/// What an explorer searches for.
pub(super) enum Task<'a, P> {
    /// The *originals*: the first position that has each key. Positions with one key count as one.
    FindOriginals {
        /// The hash of a position's key.
        key: &'a (dyn Fn(&P) -> u64 + Sync),
        /// The *twins* that originals lead to: other positions with a known key. `None` if the key is trusted.
        twins: Option<Set<P>>,
    },
    /// Every twin, so that the lister can [compare](super::key_check) it with its original. Only equal
    /// positions count as one.
    VisitTwins {
        /// The number of originals, which count towards the limit too.
        originals: usize,
        /// The originals' held moves, which are dropped if the twins need the room.
        lent: Vec<Moves>,
    },
}

impl<'a, P> Task<'a, P> {
    /// What tells the positions that are found apart.
    pub(super) fn key(&self) -> Key<'a, P> {
        match self {
            Self::FindOriginals { key, .. } => Some(*key),
            Self::VisitTwins { .. } => None,
        }
    }

    /// Whether a position that differs from the one found under its key is set aside.
    pub(super) fn collects_twins(&self) -> bool {
        matches!(self, Self::FindOriginals { twins: Some(_), .. })
    }
}

pub(super) struct Explorer<'a, P> {
    pub(super) task: Task<'a, P>,
    pub(super) list: Lister<'a, P>,
    pub(super) means: Means<'a>,
    pub(super) budget: Budget,
    /// In the order in which one thread would find them, whatever the threads.
    pub(super) found: Set<P>,
    /// Between rounds, the moves of the first so many positions have been listed. The others are the queue.
    pub(super) done: usize,
    /// The moves of all those positions in order, or none at all. Once dropped, they are not held again.
    pub(super) held: Vec<Moves>,
    /// The moves that have been listed, for both tasks together.
    pub(super) moves: usize,
    /// The rounds that have ended.
    pub(super) rounds: usize,
}

impl<P: Copy + Eq + Hash + Send + Sync> Explorer<'_, P> {
    pub(super) fn add_starts(&mut self, starts: &mut dyn Iterator<Item = P>) -> Result<(), Error> {
        let mut starts = starts.peekable();
        starts.peek().ok_or(Error::NoStarts)?;
        let mut batch = Batch::new(Listing::Starts, 0);
        while starts.peek().is_some() {
            let from = Vec::from_iter(starts.by_ref().take(BATCH));
            (self.list)(&from, &mut batch, &mut |batch| self.add(batch))?;
        }
        if self.found.len() == 0 { Err(Error::AlreadySolved) } else { Ok(()) }
    }

    /// Lists the moves of at most a batch of positions on this thread. `from` and `batch` are buffers.
    ///
    /// Unlike a shared round, it needs no memory however many moves there are, and gives the first error.
    pub(super) fn list_alone(
        &mut self,
        numbers: Range<usize>,
        from: &mut Vec<P>,
        batch: &mut Batch<P>,
    ) -> Result<(), Error> {
        debug_assert!(numbers.len() <= BATCH);
        debug_assert!(
            self.held.last().is_none_or(|last| last.first + last.ends.len() == numbers.start)
        );
        let memory = self.means.memory;
        if let Some(full) = self.held.last_mut().filter(|moves| moves.ends.len() >= BLOCK) {
            let next = Moves::new(numbers.start, full.is_scored);
            full.shrink(memory);
            self.held.push(next);
        }
        from.clear();
        from.extend(numbers.map(|number| self.found[number]));
        (self.list)(from, batch, &mut |batch| {
            self.add(batch)?;
            let last = self.held.last_mut();
            if last.is_some_and(|moves| moves.add(from.len(), &batch.edges, memory).is_err()) {
                self.drop_moves();
            }
            Ok(())
        })?;
        if let Some(last) = self.held.last_mut() {
            last.close();
        }
        Ok(())
    }

    /// Looks up the position that each move of a batch leads to, adds it if it is new, and writes its number
    /// into the move.
    fn add(&mut self, Batch { edges, wanted, .. }: &mut Batch<P>) -> Result<(), Error> {
        let edges = edges.as_mut_slice();
        let collects_twins = self.task.collects_twins();
        let mut twins = Vec::new();
        self.found.add_all(wanted, self.task.key(), self.means, |wanted, number, found| {
            edges[wanted.edge as usize].target |= number as u32;
            if collects_twins && *found != wanted.entry {
                twins.push(wanted.entry);
            }
        })?;
        self.add_twins(&twins)?;
        self.count_moves(edges.len())
    }

    /// Keeps positions that turned out to differ from the one that their lookup found.
    pub(super) fn add_twins(&mut self, twins: &[P]) -> Result<(), Error> {
        let set = match &mut self.task {
            Task::FindOriginals { twins: Some(set), .. } => set,
            Task::FindOriginals { twins: None, .. } => return Ok(()),
            // A shared round takes two new twins with one hash for the same. This adds the second after all.
            Task::VisitTwins { .. } => &mut self.found,
        };
        for twins in twins.chunks(BATCH) {
            set.add_all(&mut Wanted::all(twins, None), None, self.means, |_, _, _| ())?;
        }
        Ok(())
    }

    /// Counts so many more `moves`, and checks the limits.
    pub(super) fn count_moves(&mut self, moves: usize) -> Result<(), Error> {
        self.moves = self.moves.saturating_add(moves);
        let bytes_each =
            if self.held.first().is_some_and(|moves| moves.is_scored) { 12 } else { 4 };
        // The moves may take only what leaves half of the cap free, so that they never crowd out a position.
        if self.moves > MAX_HELD_BYTES / bytes_each || !self.means.memory.is_below(2) {
            self.drop_moves();
        }
        self.check_limits(0, 0)
    }

    /// Whether the limits allow so many more `positions` and `moves`.
    pub(super) fn check_limits(&self, positions: usize, moves: usize) -> Result<(), Error> {
        let found = self.found.len() + positions;
        let moves = self.moves.saturating_add(moves);
        match &self.task {
            Task::FindOriginals { twins, .. } => {
                self.budget.check(found, twins.as_ref().map_or(0, Set::len), moves)
            }
            Task::VisitTwins { originals, .. } => self.budget.check(*originals, found, moves),
        }
    }

    fn drop_moves(&mut self) {
        let memory = self.means.memory;
        self.held.drain(..).for_each(|moves| moves.free(memory));
        if let Task::VisitTwins { lent, .. } = &mut self.task {
            lent.drain(..).for_each(|moves| moves.free(memory));
        }
    }
}
