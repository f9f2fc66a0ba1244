//! Shares work among threads.

use std::{
    env, fs,
    hint::black_box,
    ops::Range,
    panic::resume_unwind,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError, mpsc},
    thread, vec,
    vec::Vec,
};

use super::Error;

/// The stack of a main thread on Linux and macOS. Rules that run there must run on a helper too.
const STACK: usize = 8 << 20;

/// Calls `own` on this thread, and `help` on each of so many `helpers` that have this much `stack`,
/// or `RUST_MIN_STACK` if that is more. `own` is told how many of them could be started, which may be none.
pub(crate) fn beside(
    helpers: usize,
    stack: usize,
    help: &(dyn Fn() + Sync),
    own: &mut dyn FnMut(usize),
) {
    // A thread that is given a size no longer heeds the variable by itself.
    let stack = stack.max(number_in("RUST_MIN_STACK").unwrap_or(0));
    let helpers = if has_room_for(helpers.saturating_mul(stack)) { helpers } else { 0 };
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(stack).spawn_scoped(scope, help).ok();
        let helpers: Vec<_> = (0..helpers).map_while(start).collect();
        own(helpers.len());
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
    });
}

/// A thread that gets its stack and then no more address space aborts the process. So where that is
/// limited, much more must be free: so much that the allocator can't have it at hand.
fn has_room_for(stacks: usize) -> bool {
    static IS_LIMITED: LazyLock<bool> = LazyLock::new(|| {
        let limits = fs::read_to_string("/proc/self/limits").unwrap_or_default();
        let limit = limits.lines().find_map(|line| line.strip_prefix("Max address space"));
        limit.is_some_and(|limit| !limit.trim_start().starts_with("unlimited"))
    });
    let needed = stacks.saturating_add(72 << 20);
    !*IS_LIMITED || black_box(&mut Vec::<u8>::new()).try_reserve(needed).is_ok()
}

/// The result of `work` on each of the `jobs`, in order, from at most this many `threads`.
pub(crate) fn map<J, T: Send>(
    threads: usize,
    jobs: impl ExactSizeIterator<Item = J> + Send,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    let threads = threads.min(jobs.len());
    let results = Mutex::new(Vec::from_iter((0..jobs.len()).map(|_| None)));
    let queue = Mutex::new(Some(jobs.enumerate()));
    let take_jobs = || {
        let _stops_the_others = OnPanic(|| *lock(&queue) = None);
        let next = || lock(&queue).as_mut()?.next();
        while let Some((number, job)) = next() {
            let result = Some(work(job));
            lock(&results)[number] = result;
        }
    };
    if threads > 1 {
        beside(threads - 1, STACK, &take_jobs, &mut |_| take_jobs())
    } else {
        take_jobs()
    }
    lock(&results).drain(..).flatten().collect()
}

/// The same for `work` that can fail. The error is that of the first job that has one, and later jobs
/// may be skipped.
pub(crate) fn try_map<J, T: Send, E: Send>(
    threads: usize,
    jobs: impl ExactSizeIterator<Item = J> + Send,
    work: impl Fn(J) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let first_failed = AtomicUsize::new(usize::MAX);
    let results = map(threads, jobs.enumerate(), |(number, job)| {
        let result = (number < first_failed.load(Relaxed)).then(|| work(job))?;
        Some(result.inspect_err(|_| _ = first_failed.fetch_min(number, Relaxed)))
    });
    results.into_iter().flatten().collect()
}

/// The same for long jobs, which say how far they are. This thread only passes on the mean to `report`, and if that
/// fails, so does each job's next report.
pub(crate) fn try_map_watched<J: Sync, T: Send>(
    threads: usize,
    jobs: &[J],
    report: &mut dyn FnMut(f64) -> Result<(), Error>,
    work: impl Fn(&J, &mut dyn FnMut(f64) -> Result<(), Error>) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let (sender, receiver) = mpsc::channel();
    let sender = Mutex::new(Some(sender));
    let results = Mutex::new(Ok(Vec::new()));
    let work_on_all = || {
        // Once this is dropped, even by a panic, the reports end.
        let Some(sender) = lock(&sender).take() else { return };
        *lock(&results) = try_map(threads, jobs.iter().enumerate(), |(number, job)| {
            work(job, &mut |done| sender.send((number, done)).map_err(|_| Error::Cancelled))
        });
    };
    let mut receiver = Some(receiver);
    let mut fractions = vec![0.0; jobs.len()];
    let mut pass_on = |number: usize, done: f64| {
        fractions[number] = done;
        report(fractions.iter().sum::<f64>() / jobs.len() as f64)
    };
    let mut reported = Ok(());
    beside(1, STACK, &work_on_all, &mut |helpers| {
        if helpers == 0 {
            let alone = |(number, job)| work(job, &mut |done| pass_on(number, done));
            *lock(&results) = jobs.iter().enumerate().map(alone).collect();
        } else {
            let mut messages = receiver.take().into_iter().flatten();
            reported = messages.try_for_each(|(number, done)| pass_on(number, done));
        }
    });
    reported.and(results.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Cuts the `numbers` into runs of `len`.
pub(crate) fn pieces(
    numbers: Range<usize>,
    len: usize,
) -> impl ExactSizeIterator<Item = Range<usize>> + DoubleEndedIterator {
    numbers.clone().step_by(len).map(move |first| first..numbers.end.min(first + len))
}

/// A panic on another thread is passed on when that is joined, so a poisoned lock needs no second one.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
    let jobs = number_in("NUM_JOBS").filter(|&jobs| jobs > 0);
    allowed(thread::available_parallelism().map_or(1, usize::from).min(jobs.unwrap_or(usize::MAX)))
}

fn number_in(variable: &str) -> Option<usize> {
    env::var(variable).ok()?.parse().ok()
}

/// The nearest number of threads to the one `wanted` that is allowed.
pub(crate) fn allowed(wanted: usize) -> usize {
    wanted.clamp(1, 256)
}
