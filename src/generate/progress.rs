//! How far long work has come.

use core::{
    fmt,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};
use std::format;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// How far long work has come. It displays as one short line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    stage: Stage,
    /// The positions that this stage of the work has dealt with.
    pub positions: usize,
    /// The positions that the planner's search has visited.
    pub searched: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    Solving,
    Planning,
    Replaying,
}

impl Progress {
    pub(super) fn solving(positions: usize) -> Self {
        Self { positions, ..Self::default() }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stage, positions, searched } = self;
        f.pad(&match stage {
            Stage::Solving => format!("solving: {positions} positions"),
            Stage::Planning => format!("planning: {positions} positions, {searched} searched"),
            Stage::Replaying => format!("replaying: {positions} positions"),
        })
    }
}

/// Progress that several threads make, and another reads.
#[derive(Default)]
pub(super) struct SharedProgress {
    latest: Mutex<Progress>,
    searched: AtomicU64,
}

impl SharedProgress {
    pub(super) fn count(&self, stage: Stage, positions: usize) {
        *self.latest() = Progress { stage, positions, searched: 0 };
    }

    pub(super) fn add_searched(&self, positions: u64) {
        self.searched.fetch_add(positions, Relaxed);
    }

    pub(super) fn read(&self) -> Progress {
        Progress { searched: self.searched.load(Relaxed), ..*self.latest() }
    }

    fn latest(&self) -> MutexGuard<'_, Progress> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
