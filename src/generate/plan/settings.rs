//! What the planner has been asked for.

use crate::generate::solve::key_check::Check;

/// The side that a strategy plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Whoever moves at a start.
    First,
    /// The other.
    Second,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PlanSettings {
    pub(super) plies: u8,
    /// `None` for both.
    pub(super) side: Option<Side>,
    pub(super) memory: usize,
    pub(super) threads: usize,
    pub(super) limit: usize,
    pub(super) check: Check,
}
