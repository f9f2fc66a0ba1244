//! What a tablebase holds, and what it costs.

use core::fmt;
use std::{string::String, vec::Vec};

use crate::name::Name;
use crate::table::member::{Counts, Member};
use crate::table::part::Parts;

/// What a tablebase holds, and what it costs. It displays as a line for the whole, and one for each table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TablebaseSummary {
    /// In the order of their numbers.
    pub tables: Vec<TableSummary>,
    /// The bytes of the whole, or 0 if it is not packed.
    pub size: usize,
}

/// One table of a tablebase. It counts one position for each index that is no gap, finished ones included.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableSummary {
    /// Its number.
    pub table: u32,
    /// Its [name](crate::Indexed::name).
    pub name: String,
    /// The number of its positions.
    pub positions: u64,
    /// How many of them the side to move wins.
    pub wins: u64,
    /// How many of them are drawn.
    pub draws: u64,
    /// How many of them the side to move loses.
    pub losses: u64,
    /// How many of the draws one side would win, if only it could stay in the slice for longer than
    /// [`draw_after`](crate::Indexed::draw_after) allows.
    pub drawn_by_rule: u64,
    /// As [`Tablebase::longest_stay`](crate::Tablebase::longest_stay).
    pub longest_stay: u32,
    /// The bytes of its outcomes, or 0 if they are not packed.
    pub outcomes_size: usize,
    /// How many of those are models. The rest are their corrections.
    pub model_size: usize,
    /// Its guide, unless that was left out.
    pub guide: Option<GuideSummary>,
}

/// What a table's guide costs, and how well it plays against the longest defence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GuideSummary {
    /// Its bytes. They are 0 where the table finishes its wins without one.
    pub size: usize,
    /// The most plies that it stays in one slice.
    pub longest_line: u32,
    /// The mean plies that its wins stay in their slice, as a multiple of the least that they could.
    pub stretch: f64,
}

impl TableSummary {
    pub(super) fn unpacked(table: u32, name: Name, counts: Counts) -> Self {
        let [losses, draws, wins] = counts.positions.map(u64::from);
        Self {
            table,
            name: name.as_str().into(),
            positions: losses + draws + wins,
            wins,
            draws,
            losses,
            drawn_by_rule: counts.drawn_by_rule.into(),
            longest_stay: counts.longest_stay.into(),
            outcomes_size: 0,
            model_size: 0,
            guide: None,
        }
    }

    pub(super) fn of(table: u32, name: Name, member: &Member<'_>) -> Self {
        let guide = member.lines().map(|lines| GuideSummary {
            size: member.guide_parts().len(),
            longest_line: lines.longest.into(),
            stretch: f64::from(lines.stretch) / 1000.0,
        });
        let model_size =
            Parts(member.outcome_bytes).each().map(|part| part.model.layers.size as usize);
        Self {
            outcomes_size: member.outcome_bytes.len(),
            model_size: model_size.sum(),
            guide,
            ..Self::unpacked(table, name, member.counts())
        }
    }
}

impl fmt::Display for TablebaseSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let positions: u64 = self.tables.iter().map(|table| table.positions).sum();
        let plural = if self.tables.len() == 1 { "" } else { "s" };
        write!(f, "{} table{plural} of {positions} positions", self.tables.len())?;
        if self.size > 0 {
            write!(f, ", {} bytes", self.size)?;
        }
        // Indented, so that Cargo takes no name in a build script's output for a directive.
        self.tables.iter().try_for_each(|table| write!(f, "\n  {table}"))
    }
}

impl fmt::Display for TableSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, positions, wins, draws, losses, longest_stay, .. } = self;
        write!(f, "{name}: {positions} positions ({wins} wins, {draws} draws, {losses} losses), ")?;
        write!(f, "longest stay {longest_stay}")?;
        if self.drawn_by_rule > 0 {
            write!(f, ", {} drawn by the rule", self.drawn_by_rule)?;
        }
        if self.outcomes_size > 0 {
            write!(f, "; outcomes {} bytes ({} of model)", self.outcomes_size, self.model_size)?;
        }
        if let Some(GuideSummary { size, longest_line, stretch }) = self.guide {
            write!(f, "; guide {size} bytes, longest line {longest_line}, ")?;
            write!(f, "wins {stretch:.2} times the shortest")?;
        }
        Ok(())
    }
}
