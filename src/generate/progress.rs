//! How far long work has come.

use core::{fmt, ops::ControlFlow};
use std::format;

use super::Error;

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
    /// Comparing the positions that share a key.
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
        Self { stage, positions, searched: 0, done }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stage, positions, searched, done } = *self;
        let percent = done.map(|done| format!(", {}%", done / 10_000)).unwrap_or_default();
        f.pad(&match stage {
            Stage::Solving => format!("solving: {positions} positions"),
            Stage::Checking => format!("checking the key: {positions} positions"),
            Stage::Rating => format!("rating: {positions} positions{percent}"),
            Stage::Proving => format!("proving: {searched} positions searched{percent}"),
            Stage::Planning => format!("planning: {positions} positions, {searched} searched"),
            Stage::Replaying => format!("replaying: {positions} positions"),
            Stage::Learning => format!("learning: {}%", done.unwrap_or(0) / 10_000),
        })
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
