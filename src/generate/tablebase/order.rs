//! Solves the named tables and all that they lead to, each after those that it needs. That order is a
//! topological sort, by depth-first search.
//!
//! It is walked twice. The first walk only glances at each table, so that a mistake or a lack of memory is
//! refused before the long work begins.

use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};
use std::{format, string::String, vec, vec::Vec};

use super::retrograde::{self, Stop};
use super::unpacked::{Family, Unpacked};
use super::{cell::Cells, extent::Extent, job::Job, survey, verify};
use crate::generate::memory::{Cap, Memory};
use crate::generate::{Error, progress::Report};
use crate::{Indexed, Outcome, name::Name};

/// A table that has just been solved and verified.
pub(super) struct Solved<'a, G> {
    pub(super) game: &'a G,
    /// It holds every table that this one leads to.
    pub(super) earlier: &'a Family,
    pub(super) cells: &'a Cells,
    pub(super) outcomes: &'a Unpacked,
}

impl<G: Indexed> Solved<'_, G> {
    /// The `index` must be no gap.
    #[inline(always)]
    pub(super) fn position(&self, index: usize) -> Option<G::Position> {
        self.game.position(self.outcomes.extent.table, index as u64)
    }

    /// `None` for a gap, and where the game has ended.
    #[inline(always)]
    pub(super) fn unfinished_at(&self, index: usize) -> Option<(G::Position, Outcome)> {
        let outcome = self.outcomes.outcome(index as u64)?;
        let position = self.position(index)?;
        self.game.ended(position).is_none().then_some((position, outcome))
    }
}

/// What is to be done with each solved table.
pub(super) trait Task<G> {
    /// The least memory that it takes, besides the solved table.
    fn memory_needed(&self, extent: &Extent) -> usize;

    fn run(&mut self, solved: &Solved<'_, G>, job: &mut Job<'_>) -> Result<(), Error>;
}

pub(super) struct Workshop<'a, G> {
    pub(super) game: &'a G,
    pub(super) threads: usize,
    pub(super) cap: Option<usize>,
    pub(super) report: Report<'a>,
}

impl<G: Indexed + Sync> Workshop<'_, G> {
    pub(super) fn solve(&mut self, named: &[u32], task: &mut dyn Task<G>) -> Result<Family, Error> {
        if named.is_empty() {
            return Err(Error::NoStarts);
        }
        let game = self.game;
        let mut leads = BTreeMap::new();

        let memory = self.fresh_memory();
        walk(game, named, |extent, done| {
            let reached = match leads.entry(extent.table) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(survey::glance(game, &extent)?),
            };
            if let Some(&needed) = reached.difference(done).next() {
                return Ok(Some(needed));
            }
            let needed =
                retrograde::memory_needed(&extent).saturating_add(task.memory_needed(&extent));
            let in_all = needed.saturating_add(memory.used());
            let fits = memory.allows(needed).and_then(|()| memory.count(extent.size / 4));
            fits.map(|()| None).map_err(|error| too_large(error, &extent, Some(in_all)))
        })?;

        let memory = self.fresh_memory();
        let mut family = Family::default();
        walk(game, named, |extent, done| {
            if let Some(&needed) =
                leads.get(&extent.table).and_then(|leads| leads.difference(done).next())
            {
                return Ok(Some(needed));
            }
            let mut job = Job::new(extent, self.threads, memory.clone(), self.report);
            match solve_one(game, &family, task, &mut job) {
                Ok(outcomes) => {
                    memory.count(outcomes.codes.len())?;
                    family.add(outcomes);
                    Ok(None)
                }
                Err(Stop::NeedsTable(needed)) => Ok(Some(needed)),
                Err(Stop::Failed(error)) => Err(too_large(error, &extent, None)),
                Err(Stop::NeedsSlice(_)) => unreachable!("the solver meets that need itself"),
            }
        })?;
        Ok(family)
    }

    fn fresh_memory(&self) -> Memory {
        Memory::new(self.cap.map_or(Cap::None, Cap::Firm))
    }
}

fn solve_one<G: Indexed + Sync>(
    game: &G,
    earlier: &Family,
    task: &mut dyn Task<G>,
    job: &mut Job<'_>,
) -> Result<Unpacked, Stop> {
    if let Some(needed) =
        survey::check(game, job)?.into_iter().find(|&to| earlier.get(to).is_none())
    {
        return Err(Stop::NeedsTable(needed));
    }
    let cells = retrograde::solve(game, earlier, job)?;
    let outcomes = verify::verified(game, earlier, &cells, job)?;
    task.run(&Solved { game, earlier, cells: &cells, outcomes: &outcomes }, job)?;
    Ok(outcomes)
}

/// `attempt` is told which tables are done. It names another that must come first, or else does its own.
fn walk<G: Indexed>(
    game: &G,
    named: &[u32],
    mut attempt: impl FnMut(Extent, &BTreeSet<u32>) -> Result<Option<u32>, Error>,
) -> Result<(), Error> {
    let mut done = BTreeSet::new();
    let mut owners = BTreeMap::new();
    for &first in named {
        // Each of these leads to the next, and they are just the tables that have an owner but aren't done.
        let mut path: Vec<u32> = vec![first];
        while let Some(&table) = path.last().filter(|table| !done.contains(*table)) {
            let extent = Extent::of(game, table)?;
            claim(&mut owners, extent.name, table)?;
            match attempt(extent, &done)? {
                Some(needed) if path.contains(&needed) => {
                    return Err(circle(extent.name, Extent::of(game, needed)?.name));
                }
                Some(needed) => path.push(needed),
                None => {
                    done.insert(table);
                    path.pop();
                }
            }
        }
    }
    Ok(())
}

/// Gives a name to a table. Some disks can't tell names apart that differ only in case.
fn claim(owners: &mut BTreeMap<String, u32>, name: Name, table: u32) -> Result<(), Error> {
    let owner = *owners.entry(name.as_str().to_ascii_lowercase()).or_insert(table);
    if owner == table {
        return Ok(());
    }
    let detail =
        format!("the tables {owner} and {table} are both called {name}, or differ only in case");
    Err(Error::wrong_index("name", detail))
}

fn circle(later: Name, earlier: Name) -> Error {
    Error::wrong_index(
        "locate",
        format_args!(
            "the tables {earlier} and {later} lead to each other, but play must never return to a table that \
             it has left. If they differ only in the side to move, make them one"
        ),
    )
}

fn too_large(error: Error, extent: &Extent, needed: Option<usize>) -> Error {
    match error {
        Error::OutOfMemory { cap, .. } => {
            Error::TableTooLarge { table: extent.name.as_str().into(), cap, needed }
        }
        other => other,
    }
}
