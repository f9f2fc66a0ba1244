//! The positions that have been found, and how one thread adds to them within the limits.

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

pub(super) struct Explorer<'a, P> {
    pub(super) list: Lister<'a, P>,
    pub(super) key: Key<'a, P>,
    pub(super) means: Means<'a>,
    pub(super) budget: Budget,
    /// The first position that had each key, and the others if the key is to be checked.
    pub(super) found: Set<P>,
    pub(super) twins: Option<Set<P>>,
    /// The moves of the first, or nothing.
    pub(super) held: Vec<Moves>,
    /// When it explores twins: the number of originals, which count towards the limit too, and their
    /// moves, which it may drop to make room.
    pub(super) keys: usize,
    pub(super) lent: Vec<Moves>,
    /// The positions and moves that have been listed, and in how many rounds.
    pub(super) done: usize,
    pub(super) moves: usize,
    pub(super) rounds: usize,
}

impl<P: Copy + Eq + Hash + Send + Sync> Explorer<'_, P> {
    pub(super) fn add_starts(&mut self, starts: &mut dyn Iterator<Item = P>) -> Result<(), Error> {
        let (mut starts, mut batch) = (starts.peekable(), Batch::new(Listing::Starts, 0));
        starts.peek().ok_or(Error::NoStarts)?;
        while starts.peek().is_some() {
            let from = Vec::from_iter(starts.by_ref().take(BATCH));
            (self.list)(&from, &mut batch, &mut |batch| self.add(batch))?;
        }
        if self.found.len() == 0 { Err(Error::AlreadySolved) } else { Ok(()) }
    }

    /// Unlike a shared round, it needs no memory however many moves there are, and gives the first error.
    pub(super) fn list_alone(
        &mut self,
        numbers: Range<usize>,
        from: &mut Vec<P>,
        batch: &mut Batch<P>,
    ) -> Result<(), Error> {
        if let Some(full) = self.held.last_mut().filter(|moves| moves.ends.len() >= BLOCK) {
            let next = Moves::new(numbers.start, full.is_scored);
            full.shrink(self.means.memory);
            self.held.push(next);
        }
        from.clear();
        from.extend(numbers.map(|number| self.found[number]));
        (self.list)(from, batch, &mut |batch| {
            self.add(batch)?;
            let (last, memory) = (self.held.last_mut(), self.means.memory);
            if last.is_some_and(|moves| moves.add(from.len(), &batch.edges, memory).is_err()) {
                self.drop_moves();
            }
            Ok(())
        })?;
        self.held.last_mut().map(Moves::close);
        Ok(())
    }

    /// Adds where the moves of a batch lead, and gives them the numbers of that.
    fn add(&mut self, Batch { edges, wanted, .. }: &mut Batch<P>) -> Result<(), Error> {
        let (edges, mut twins, keeps_twins) =
            (edges.as_mut_slice(), Vec::new(), self.twins.is_some());
        self.found.add_all(wanted, self.key, self.means, |wanted, number, found| {
            edges[wanted.edge as usize].target |= number as u32;
            if keeps_twins && *found != wanted.entry {
                twins.push(wanted.entry);
            }
        })?;
        self.count(edges.len(), &twins)
    }

    /// Counts so many more `moves`, adds the `twins` that they lead to, and checks the limits.
    pub(super) fn count(&mut self, moves: usize, twins: &[P]) -> Result<(), Error> {
        // The explorer of twins has no second set. To it, these only share the hash of another's claim.
        let set = self.twins.as_mut().unwrap_or(&mut self.found);
        for twins in twins.chunks(BATCH) {
            set.add_all(&mut Wanted::all(twins, None), None, self.means, |_, _, _| ())?;
        }
        self.moves = self.moves.saturating_add(moves);
        let each = if self.held.first().is_some_and(|moves| moves.is_scored) { 12 } else { 4 };
        // The moves may take only what leaves half of the cap free, so that they never crowd out a position.
        if self.moves > MAX_HELD_BYTES / each || !self.means.memory.is_below(2) {
            self.drop_moves();
        }
        self.check_limits(0, 0)
    }

    /// Whether the limits allow so many more `positions` and `moves`.
    pub(super) fn check_limits(&self, positions: usize, moves: usize) -> Result<(), Error> {
        let (found, twins) =
            (self.found.len() + positions, self.twins.as_ref().map_or(0, Set::len));
        let (keys, twins) = if self.key.is_some() { (found, twins) } else { (self.keys, found) };
        self.budget.check(keys, twins, self.moves.saturating_add(moves))
    }

    fn drop_moves(&mut self) {
        self.held
            .drain(..)
            .chain(self.lent.drain(..))
            .for_each(|moves| moves.free(self.means.memory));
    }
}
