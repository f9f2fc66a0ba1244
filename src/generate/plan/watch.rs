//! What passes between the planner's threads and the caller's: progress, and the wish to stop.

use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::{sync::Mutex, vec::Vec};

use crate::generate::{Error, Progress, Stage, threads::lock};

#[derive(Default)]
pub(super) struct Watch {
    /// The most that each stage has come to, the current one last. Some stages are begun again.
    stages: Mutex<Vec<Progress>>,
    searched: AtomicU64,
    is_stopped: AtomicBool,
}

impl Watch {
    pub(super) fn count(&self, stage: Stage, positions: usize) -> Result<(), Error> {
        self.note(Progress::new(stage, positions, None))
    }

    pub(super) fn note(&self, mut progress: Progress) -> Result<(), Error> {
        let mut stages = lock(&self.stages);
        if let Some(at) = stages.iter().position(|earlier| earlier.stage == progress.stage) {
            let earlier = stages.remove(at);
            progress.positions = progress.positions.max(earlier.positions);
            progress.done = progress.done.max(earlier.done);
        }
        stages.push(progress);
        self.go_on()
    }

    pub(super) fn add_searched(&self, positions: u64) {
        self.searched.fetch_add(positions, Relaxed);
    }

    pub(super) fn read(&self) -> Progress {
        Progress {
            searched: self.searched.load(Relaxed),
            ..lock(&self.stages).last().copied().unwrap_or_default()
        }
    }

    pub(super) fn go_on(&self) -> Result<(), Error> {
        if self.is_stopped.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(super) fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }
}
