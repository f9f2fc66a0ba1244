//! Gives the moves of unfinished positions: from memory if they are held, and otherwise from the rules.

use core::cell::Cell;
use std::{format, vec, vec::Vec};

use crate::{
    generate::{
        error::Error,
        progress::{Progress, Stage},
        solve::{
            graph::{Moves, Positions},
            job::{Job, Report},
            ledger::Ledger,
            listing::{Listing, Lookup},
            subset::Subset,
        },
    },
    rules::any::{Rules, legal_steps},
};

/// The positions that are looked at between two reports of progress.
const REPORT_INTERVAL: usize = 1 << 20;

/// The moves of the positions with these numbers, in parts. Each has a list for each of its positions.
pub(crate) type Ask<'a> = &'a dyn Fn(&[u32]) -> Result<Vec<Moves>, Error>;

pub(crate) struct Source<'a> {
    pub(crate) unfinished: &'a Subset,
    pub(crate) held: Option<Moves>,
    pub(crate) ask: Ask<'a>,
    /// The most positions to ask about at once.
    pub(crate) round: usize,
    pub(crate) ledger: &'a Ledger,
    pub(crate) report: Report<'a>,
    /// The positions that have been given their values, and those looked at since the last report.
    pub(crate) settled: Cell<usize>,
    pub(crate) looked_at: Cell<usize>,
}

/// A position's moves: a list, and its place there.
pub(crate) type List<'a> = (&'a Moves, usize);

impl Source<'_> {
    /// Visits the positions with these `numbers`, each with its moves.
    #[inline(always)]
    pub(crate) fn each(
        &self,
        numbers: &[u32],
        mut visit: impl FnMut(usize, List<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let asked = if self.held.is_some() { Vec::new() } else { (self.ask)(numbers)? };
        let (mut at, mut part, mut list) = (0, 0, 0);
        while at < numbers.len() {
            let number = numbers[at] as usize;
            let moves = match &self.held {
                Some(held) => (held, self.unfinished.locate(number).1),
                None => {
                    (part, list) = if list + 1 < asked[part].lists.starts.len() {
                        (part, list + 1)
                    } else {
                        (part + 1, 1)
                    };
                    (&asked[part], list - 1)
                }
            };
            visit(number, moves)?;
            at += 1;
        }
        Ok(())
    }

    /// Lists the unfinished positions below `end` that are `wanted`, from the last, until there are enough
    /// for a round. Returns where it stopped.
    #[inline(always)]
    pub(crate) fn next_round(
        &self,
        mut end: usize,
        numbers: &mut Vec<u32>,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<usize, Error> {
        self.tick()?;
        numbers.clear();
        while end > 0 && numbers.len() < self.round {
            end -= 1;
            if self.unfinished.contains(end) && wanted(end) {
                numbers.push(end as u32);
            }
        }
        self.looked_at.set(self.looked_at.get() + numbers.len());
        Ok(end)
    }

    /// Counts a look at a position, and now and then reports progress.
    #[inline(always)]
    pub(crate) fn tick(&self) -> Result<(), Error> {
        if self.looked_at.replace(self.looked_at.get() + 1) < REPORT_INTERVAL {
            return Ok(());
        }
        self.looked_at.set(0);
        (self.report)(Progress::new(Stage::Rating, self.settled.get(), Some(self.unfinished.count)))
    }

    #[inline(always)]
    pub(crate) fn count_settled(&self) {
        self.settled.set(self.settled.get() + 1);
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.held.as_ref().map_or(0, |held| size_of::<u32>() * held.lists.items.capacity())
    }

    /// Says whether there were any.
    pub(crate) fn drop_moves(&mut self) -> bool {
        self.held.take().map(|mut held| held.free(self.ledger)).is_some()
    }

    /// Memory that rating can't do without.
    pub(crate) fn filled<T: Copy>(&mut self, len: usize, value: T) -> Result<Vec<T>, Error> {
        if len.saturating_mul(size_of::<T>()) > self.ledger.room() {
            self.drop_moves();
        }
        self.retry_without_moves(|source| source.ledger.filled(len, value))
    }

    /// `work` must be able to go on from where it failed.
    pub(crate) fn retry_without_moves<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match work(self) {
            Err(Error::OutOfMemory { .. }) if self.drop_moves() => work(self),
            result => result,
        }
    }
}

/// Lists moves for a [`Source`], in jobs of `len` positions.
pub(crate) fn ask<G: Rules>(
    job: &Job<'_, G>,
    positions: &Positions<G::Position>,
    numbers: &[u32],
    len: usize,
) -> Result<Vec<Moves>, Error> {
    let mut strangers = vec![Vec::new(); numbers.len().div_ceil(len)];
    let parts =
        job.team.map(job.game, positions, &mut strangers, |game, positions, job, strangers| {
            let (mut listing, mut have_moves) =
                (Listing::new(game, positions, Lookup::Key, strangers), true);
            for &number in numbers[job * len..].iter().take(len) {
                legal_steps(game, *positions.list.get(number as usize), |_, step| {
                    listing.add_unless_ended(step)
                });
                have_moves &= listing.close_list();
            }
            have_moves.then(|| listing.finish().moves)
        });
    let detail = match (strangers.iter().flatten().next(), parts.into_iter().collect()) {
        (None, Some(parts)) => return Ok(parts),
        (Some(position), _) => format!("{position:?} is now reached, but was not before"),
        (None, None) => "a position has lost its moves".into(),
    };
    Err(Error::Disagreement { detail })
}
