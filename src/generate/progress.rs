//! How far long work has come.

use core::{fmt, ops::ControlFlow};
use std::format;

use super::Error;
use crate::name::Name;

/// How far long work has come. It displays as one short line.
///
/// Within a stage, no figure ever falls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// The positions that this stage of the work has dealt with.
    pub positions: usize,
    /// The positions that the planner's search has visited.
    pub searched: u64,
    /// The table of a tablebase that the work is on. The stages start anew for each.
    pub table: Option<u32>,
    pub(crate) name: Option<Name>,
    /// In millionths.
    pub(crate) done: Option<u32>,
}

/// A part of long work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Finding every position, or the values of heaps.
    #[default]
    Solving,
    /// Comparing the positions that share a key or an index.
    Checking,
    /// Finding the values of the positions. Draws by endless play come last, all at once.
    Rating,
    /// Searching for the values of the starts, or of a book's positions.
    Proving,
    /// Choosing a strategy's moves.
    Planning,
    /// Playing the packed strategy against every reply.
    Replaying,
    /// Training a model.
    Learning,
    /// Deriving each value of a tablebase's table again, from the moves alone.
    Verifying,
    /// Packing the corrections to a tablebase's model.
    Packing,
    /// Reading every position of a tablebase's table back, as a program will.
    Reading,
    /// Making a table's guide. Its proof is [`Replaying`](Self::Replaying).
    Guiding,
}

impl Progress {
    /// How much of this stage is done, from 0 to 1, where that can be known.
    #[must_use]
    pub fn fraction(&self) -> Option<f64> {
        self.done.map(|millionths| f64::from(millionths) / 1e6)
    }

    /// So many `positions` out of `all`, if that is known.
    pub(crate) fn new(stage: Stage, positions: usize, all: Option<usize>) -> Self {
        let done = all.map(|all| (1e6 * positions as f64 / all.max(1) as f64) as u32);
        Self { stage, positions, done, ..Self::default() }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stage, positions, searched, done, name, .. } = *self;
        let percent = done.map(|done| format!(", {}%", done / 10_000)).unwrap_or_default();
        let checked = if name.is_some() { "index" } else { "key" };
        let name = name.map(|name| format!("{name}: ")).unwrap_or_default();
        let in_percent = |words: &str| format!("{words}: {}%", done.unwrap_or(0) / 10_000);
        let line = match stage {
            Stage::Solving => format!("solving: {positions} positions"),
            Stage::Checking => format!("checking the {checked}: {positions} positions"),
            Stage::Rating => format!("rating: {positions} positions{percent}"),
            Stage::Proving => format!("proving: {searched} positions searched{percent}"),
            Stage::Planning => format!("planning: {positions} positions, {searched} searched"),
            Stage::Replaying => format!("replaying: {positions} positions"),
            Stage::Learning => in_percent("learning"),
            Stage::Verifying => in_percent("verifying"),
            Stage::Packing => in_percent("packing"),
            Stage::Reading => in_percent("reading back"),
            Stage::Guiding => in_percent("guiding"),
        };
        f.pad(&(name + &line))
    }
}

/// The type of a callback before one has been set.
pub(crate) type Unwatched = fn(Progress) -> ControlFlow<()>;

/// Passes progress on to the user. It gives an error to cancel the work.
pub(crate) type Report<'a> = &'a mut dyn FnMut(Progress) -> Result<(), Error>;

pub(crate) fn reporter(
    mut callback: impl FnMut(Progress) -> ControlFlow<()>,
) -> impl FnMut(Progress) -> Result<(), Error> {
    move |progress| if callback(progress).is_break() { Err(Error::Cancelled) } else { Ok(()) }
}

pub(crate) fn never_cancelling(
    mut callback: impl FnMut(Progress),
) -> impl FnMut(Progress) -> ControlFlow<()> {
    move |progress| {
        callback(progress);
        ControlFlow::Continue(())
    }
}
