//! Shares work that doesn't call the rules, which may be tied to the caller's thread.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{panic::resume_unwind, thread, vec::Vec};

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

/// Does `here` on this thread, and meanwhile `elsewhere` on another.
pub(crate) fn join<A, B: Send>(
    here: impl FnOnce() -> A,
    elsewhere: impl Fn() -> B + Sync,
) -> (A, B) {
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, &elsewhere);
        (here(), helper.map_or_else(|_| elsewhere(), finish))
    })
}

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) fn finish<T>(helper: thread::ScopedJoinHandle<'_, T>) -> T {
    helper.join().unwrap_or_else(|panic| resume_unwind(panic))
}
