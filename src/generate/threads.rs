//! Shares work among threads.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, panic::resume_unwind, thread, vec::Vec};

/// `work` for each of `0..count`, in order, on at most this many `threads`.
pub(crate) fn map<T: Send>(
    threads: usize,
    count: usize,
    work: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take_jobs = || {
        let _stops_the_others = OnPanic(|| next.store(count, Relaxed));
        let jobs = core::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        jobs.take_while(|&job| job < count).map(|job| (job, work(job))).collect::<Vec<_>>()
    };
    let mut done = thread::scope(|scope| {
        // Where no thread can be had, this one does it all.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, take_jobs).ok();
        let helpers: Vec<_> = (1..threads.min(count)).map_while(spawn).collect();
        let mut done = take_jobs();
        done.extend(helpers.into_iter().flat_map(finish));
        done
    });
    done.sort_unstable_by_key(|&(job, _)| job);
    done.into_iter().map(|(_, result)| result).collect()
}

/// The threads for work that goes on while this thread is busy too, if there may be `threads`.
pub(crate) fn beside_this_one(threads: usize) -> usize {
    // Without a limit, one thread too many keeps every core busy after this one has ended.
    if threads < cores() || cargo_jobs().is_some() { threads - 1 } else { threads }
}

/// Calls its function if it is dropped by a panic.
pub(crate) struct OnPanic<F: Fn()>(pub(crate) F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}

/// The threads to use: one for each core, but in a build script no more than Cargo's jobs.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from).min(cargo_jobs().unwrap_or(usize::MAX))
}

/// The nearest number of threads to the one `wanted` that is allowed.
pub(crate) fn allowed(wanted: usize) -> usize {
    wanted.clamp(1, 256)
}

fn cargo_jobs() -> Option<usize> {
    env::var("NUM_JOBS").ok()?.parse().ok().filter(|&jobs| jobs > 0)
}

pub(crate) fn finish<T>(helper: thread::ScopedJoinHandle<'_, T>) -> T {
    helper.join().unwrap_or_else(|panic| resume_unwind(panic))
}
