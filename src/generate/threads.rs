//! Shares work that doesn't call the rules, which may be tied to the caller's thread.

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

/// Does `here` on this thread, and meanwhile `elsewhere` on as many others as it is told.
pub(crate) fn join<A, B: Send>(
    here: impl FnOnce() -> A,
    elsewhere: impl Fn(usize) -> B + Sync,
) -> (A, B) {
    // Without a limit, one thread too many keeps every core busy after `here` has ended.
    let spare = cargo_jobs().map_or(cores(), |jobs| cores().min(jobs - 1));
    let elsewhere = || elsewhere(spare.max(1));
    thread::scope(|scope| {
        let spawn = || thread::Builder::new().spawn_scoped(scope, elsewhere).ok();
        let helper = (spare > 0).then(spawn).flatten();
        (here(), helper.map_or_else(elsewhere, finish))
    })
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
