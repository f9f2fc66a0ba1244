//! The bytes of a tablebase, as `crate::table::tablebase` and `crate::table::member` read them.

use core::fmt;
use std::{collections::BTreeMap, vec::Vec};

use super::outcomes::Learned;
use super::summary::{TableSummary, TablebaseSummary};
use crate::generate::{Error, emit::emit, pack::order_byte};
use crate::table::header::{Header, Kind};
use crate::table::member::{Counts, Lines, Member, Origin};
use crate::table::part::SEVERAL;
use crate::{Layout, Tablebase, name::Name};

/// The `parts` of sections that have `span` indices each, as [`Parts`](crate::table::part::Parts) reads them.
pub(super) fn joined<'a>(span: usize, parts: impl IntoIterator<Item = &'a Vec<u8>>) -> Vec<u8> {
    let parts = Vec::from_iter(parts);
    if let [lone] = parts[..] {
        return lone.clone();
    }
    let count = u8::try_from(parts.len()).expect("no table has so many sections");
    let mut bytes = [&[SEVERAL, count][..], &(span as u32).to_le_bytes()].concat();
    let mut end = bytes.len() + 4 * parts.len();
    for part in &parts {
        end += part.len();
        bytes.extend((end as u32).to_le_bytes());
    }
    parts.iter().for_each(|part| bytes.extend(*part));
    bytes
}

/// One table.
#[derive(Clone, PartialEq)]
pub(super) struct PackedMember {
    pub(super) name: Name,
    /// [`Member::check`] passes them.
    bytes: Vec<u8>,
}

impl PackedMember {
    /// With no guide.
    pub(super) fn new(name: Name, origin: Origin, counts: Counts, outcomes: &Learned) -> Self {
        let mut bytes = [origin.fingerprint, origin.lineage].map(u16::to_le_bytes).concat();
        bytes.extend(counts.positions.map(u32::to_le_bytes).as_flattened());
        bytes.extend(counts.drawn_by_rule.to_le_bytes());
        bytes.extend(counts.longest_stay.to_le_bytes());
        bytes.push(order_byte(outcomes.order));
        bytes.extend((outcomes.parts.len() as u32).to_le_bytes());
        bytes.extend(&outcomes.parts);
        Self { name, bytes }
    }

    /// A copy of a table of a [`Tablebase`].
    #[cfg(all(feature = "file", feature = "generate"))]
    pub(super) fn of(name: Name, member: &Member<'_>) -> Self {
        Self { name, bytes: [&member.head[..], member.outcome_bytes, member.guide_bytes].concat() }
    }

    pub(super) fn view(&self) -> Member<'_> {
        Member::split(&self.bytes).expect("these bytes were just written or checked")
    }

    pub(super) fn without_guide(mut self) -> Self {
        self.bytes.truncate(self.bytes.len() - self.view().guide_bytes.len());
        self
    }

    /// There are no `parts` where the table finishes its wins without any.
    pub(super) fn with_guide(self, lines: Lines, parts: &[u8]) -> Self {
        let mut member = self.without_guide();
        member.bytes.extend([lines.longest, lines.stretch].map(u16::to_le_bytes).as_flattened());
        member.bytes.extend(parts);
        member
    }
}

/// The bytes of a [`Tablebase`], made and verified by a [`TablebaseMaker`](crate::generate::TablebaseMaker).
#[derive(Clone)]
#[must_use]
pub struct PackedTablebase {
    bytes: Vec<u8>,
    summary: TablebaseSummary,
}

impl PackedTablebase {
    /// The `members` go by their numbers.
    pub(super) fn new(members: &BTreeMap<u32, PackedMember>) -> Self {
        let len = members.len() as u32;
        let header = Header {
            kind: Kind::Tablebase,
            layout: Layout::Keyless,
            width: 0,
            meaning: [0; 2],
            len,
        };
        let mut bytes = Vec::from(header.to_bytes());
        let mut end = 0;
        for (&table, member) in members {
            end += member.bytes.len() as u32;
            bytes.extend([table, end].map(u32::to_le_bytes).as_flattened());
        }
        members.values().for_each(|member| bytes.extend(&member.bytes));

        let summary = |(&table, member): (&u32, &PackedMember)| {
            TableSummary::of(table, member.name, &member.view())
        };
        let tables = members.iter().map(summary).collect();
        Self { summary: TablebaseSummary { tables, size: bytes.len() }, bytes }
    }

    /// Lends the tablebase.
    #[must_use]
    pub fn table(&self) -> Tablebase<'_> {
        Tablebase::from_bytes(&self.bytes).expect("each table was read back or checked")
    }

    /// What it holds, and what it costs.
    #[must_use]
    pub fn summary(&self) -> &TablebaseSummary {
        &self.summary
    }

    /// Writes the tablebase where [`include_tablebase!`](crate::include_tablebase) finds it by `name`.
    ///
    /// # Errors
    ///
    /// As [`Packed::emit`](crate::generate::Packed::emit).
    pub fn emit(&self, name: &str) -> Result<(), Error> {
        emit(name, &self.bytes, &self.summary)
    }
}

impl fmt::Debug for PackedTablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PackedTablebase").field(&self.summary).finish()
    }
}
