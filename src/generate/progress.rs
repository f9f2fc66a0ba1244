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
    /// In millionths.
    done: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    Solving,
    Searching,
    Planning,
    Replaying,
    Learning,
}

impl Progress {
    /// How much of this stage is done, from 0 to 1, where that can be known.
    #[must_use]
    pub fn fraction(&self) -> Option<f64> {
        self.done.map(|millionths| f64::from(millionths) / 1e6)
    }

    pub(super) fn learning(positions: usize, fraction: f64) -> Self {
        Self { stage: Stage::Learning, positions, searched: 0, done: Some((fraction * 1e6) as u32) }
    }

    pub(super) fn solving(positions: usize) -> Self {
        Self { positions, ..Self::default() }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stage, positions, searched, done } = self;
        f.pad(&match stage {
            Stage::Solving => format!("solving: {positions} positions"),
            Stage::Searching => format!("searching: {positions} positions, {searched} searched"),
            Stage::Planning => format!("planning: {positions} positions, {searched} searched"),
            Stage::Replaying => format!("replaying: {positions} positions"),
            Stage::Learning => format!("learning: {}%", done.unwrap_or(0) / 10_000),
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
        *self.latest() = Progress { stage, positions, ..Progress::default() };
    }

    pub(super) fn share(&self, stage: Stage, positions: usize, all: usize) {
        let done = Some((1e6 * positions as f64 / all as f64) as u32);
        *self.latest() = Progress { stage, positions, searched: 0, done };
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
