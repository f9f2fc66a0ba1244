//! What is done with each table once it is solved: make it, check it, or nothing.

use std::{collections::BTreeMap, format, vec::Vec};

use super::order::{Solved, Task};
use super::outcomes::{self, Learned};
use super::{extent::Extent, guide, job::Job, lineage::Lineages, packed::PackedMember};
use crate::generate::{Error, learn::trials::Training};
use crate::table::member::{Lines, Member};
use crate::{Indexed, Tablebase};

/// Where finished tables are kept from one run to the next.
pub(super) trait Shelf {
    /// Whether tables can be put there.
    fn prepare(&self) -> Result<(), Error>;

    /// The table as an earlier run left it, unless it is missing or damaged. It may be wrong.
    fn get(&self, extent: &Extent) -> Option<PackedMember>;

    fn put(&self, table: u32, member: &PackedMember) -> Result<(), Error>;
}

pub(super) struct Making<'a> {
    pub(super) training: Training,
    pub(super) with_guides: bool,
    pub(super) shelf: Option<&'a dyn Shelf>,
    pub(super) lineages: Lineages,
    /// Each of these has been read back, and its guide proved.
    pub(super) made: BTreeMap<u32, PackedMember>,
}

impl<G: Indexed + Sync> Task<G> for Making<'_> {
    fn memory_needed(&self, extent: &Extent) -> usize {
        // The sample to learn from goes by the positions, which may be few among the indices.
        if self.with_guides { guide::memory_needed(extent) } else { outcomes::TRAINING_BYTES }
    }

    fn run(&mut self, solved: &Solved<'_, G>, job: &mut Job<'_>) -> Result<(), Error> {
        let extent = job.extent;
        let kept = self.shelf.and_then(|shelf| shelf.get(&extent));
        let kept_view = kept.as_ref().map(PackedMember::view);
        let mut member = self.outcomes(solved, kept_view, job)?;
        // A file whose outcomes stand keeps its guide, even if this run has no use for one.
        let is_as_kept = kept.clone().map(PackedMember::without_guide).as_ref() == Some(&member);
        if let (Some(shelf), false) = (self.shelf, is_as_kept || self.with_guides) {
            shelf.put(extent.table, &member)?;
        }
        if self.with_guides {
            let (lines, parts) = self.guide(solved, kept_view, job)?;
            member = member.with_guide(lines, &parts);
            if let Some(shelf) = self.shelf.filter(|_| kept.as_ref() != Some(&member)) {
                shelf.put(extent.table, &member)?;
            }
        }
        self.made.insert(extent.table, member);
        Ok(())
    }
}

impl Making<'_> {
    /// The table with no guide. It has the `kept` outcomes if every one of them is right.
    fn outcomes<G: Indexed + Sync>(
        &mut self,
        solved: &Solved<'_, G>,
        kept: Option<Member<'_>>,
        job: &mut Job<'_>,
    ) -> Result<PackedMember, Error> {
        let Extent { table, name, .. } = job.extent;
        let origin = self.lineages.origin(solved.game, table);
        let member = |outcomes| PackedMember::new(name, origin, solved.outcomes.counts, &outcomes);
        if let Some((kept, spelling)) = kept.and_then(|kept| Some((kept, kept.spelling()?))) {
            if if_right(outcomes::read_back(solved, &kept, job))?.is_some() {
                return Ok(member(Learned {
                    order: spelling.outcomes,
                    parts: kept.outcome_bytes.into(),
                }));
            }
        }
        let member = member(outcomes::learn(solved, self.training, job)?);
        outcomes::read_back(solved, &member.view(), job).map_err(just_made)?;
        Ok(member)
    }

    /// The `kept` guide if it can be proved, and otherwise a new one.
    fn guide<G: Indexed + Sync>(
        &self,
        solved: &Solved<'_, G>,
        kept: Option<Member<'_>>,
        job: &mut Job<'_>,
    ) -> Result<(Lines, Vec<u8>), Error> {
        if let Some(parts) =
            kept.filter(|kept| kept.lines().is_some()).map(|kept| kept.guide_parts())
        {
            if let Some(lines) = if_right(guide::prove(solved, parts, job))? {
                return Ok((lines, parts.into()));
            }
        }
        let parts = guide::make(solved, self.training, job)?;
        Ok((guide::prove(solved, &parts, job).map_err(just_made)?, parts))
    }
}

/// `None` if a check found the table wrong. Its other errors stay errors.
fn if_right<T>(checked: Result<T, Error>) -> Result<Option<T>, Error> {
    match checked {
        Err(Error::WrongTable { .. }) => Ok(None),
        other => other.map(Some),
    }
}

/// A table that was just made can be wrong only if the rules contradict themselves.
fn just_made(error: Error) -> Error {
    match error {
        Error::WrongTable { detail, .. } => Error::Disagreement { detail },
        other => other,
    }
}

/// Compares the tables of a tablebase with the solved ones.
pub(super) struct Checking<'a>(pub(super) Tablebase<'a>);

impl<G: Indexed + Sync> Task<G> for Checking<'_> {
    fn memory_needed(&self, _: &Extent) -> usize {
        0
    }

    fn run(&mut self, solved: &Solved<'_, G>, job: &mut Job<'_>) -> Result<(), Error> {
        let Some(member) = self.0.member(job.extent.table) else { return Ok(()) };
        outcomes::read_back(solved, &member, job)?;
        if member.lines().is_some() {
            guide::prove(solved, member.guide_parts(), job)?;
        }
        if member.counts() != solved.outcomes.counts {
            let detail = format!("the counts or the longest stay of {} differ", job.extent.name);
            return Err(Error::wrong_table(detail));
        }
        Ok(())
    }
}

pub(super) struct OnlySolving;

impl<G> Task<G> for OnlySolving {
    fn memory_needed(&self, _: &Extent) -> usize {
        0
    }

    fn run(&mut self, _: &Solved<'_, G>, _: &mut Job<'_>) -> Result<(), Error> {
        Ok(())
    }
}
