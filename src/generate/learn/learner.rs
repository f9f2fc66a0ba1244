//! The learner's settings.

use core::{fmt, ops::ControlFlow};
use std::vec::Vec;

use crate::{
    Game, Layout, LearnedTable,
    generate::{
        error::Error,
        learn::{
            examples::Examples,
            mistakes::{self, Guesses},
            trials::best_model,
        },
        pack,
        packed::{PackedLearned, Summary},
        progress::{Cancellable, Listener, Progress, Stage},
        solution::{Solution, held_values},
        threads,
        verify::stored,
    },
};

const MAX_EFFORT: f64 = 1000.0;
/// What training takes besides its examples: in any case, for each byte of a keyless table, and at most.
const TRAINING_BYTES: (usize, u64, u64) = (1 << 19, 100, 16 << 20);

/// [`Solution::pack_learned`], with settings. [`Solution::learner`] gives one.
///
/// The same solution, effort and limit give the same bytes with any threads, and on any machine but
/// i586, whose floats are wider.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// let solution = wintable::generate::solve(&Matches, [21])?;
/// let learner = solution.learner().effort(0.5).max_model_size(2000);
/// let packed = learner.progress(|progress| eprintln!("{progress}")).pack()?;
/// assert!(packed.table().model_size() <= 2000);
/// # Ok::<(), wintable::generate::Error>(())
/// ```
#[must_use]
pub struct Learner<'a, G: Game, F = fn(Progress)> {
    solution: &'a Solution<G>,
    settings: Settings,
    report: F,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) effort: f64,
    pub(super) max_model: usize,
    pub(super) threads: usize,
}

impl<'a, G: Game> Learner<'a, G> {
    pub(in crate::generate) fn new(solution: &'a Solution<G>) -> Self {
        let settings = Settings {
            effort: 1.0,
            max_model: usize::MAX,
            threads: solution.solved.team.packing_threads,
        };
        Self { solution, settings, report: |_| {} }
    }
}

impl<'a, G: Game, F: Listener> Learner<'a, G, F> {
    /// Multiplies the time that training takes, by 0 to 1,000. The default is 1. More makes a
    /// smaller table, and 0 trains nothing.
    pub fn effort(mut self, factor: f64) -> Self {
        self.settings.effort = if factor > 0.0 { factor.min(MAX_EFFORT) } else { 0.0 };
        self
    }

    /// Allows the model at most this many bytes, and so bounds the time of a lookup. By default it
    /// is as large as makes the whole table smallest. Even an empty model has 3 bytes.
    pub fn max_model_size(mut self, bytes: usize) -> Self {
        self.settings.max_model = bytes;
        self
    }

    /// Sets the number of threads, which by default are [the solver's](crate::generate::Solver::threads).
    /// Training uses at most two of them, and packing all.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads::allowed(threads);
        self
    }

    /// Calls `report` on the caller's thread, for each thousandth of the work and at its end. Its
    /// [fraction](Progress::fraction) is always known.
    pub fn progress<R: FnMut(Progress)>(self, report: R) -> Learner<'a, G, R> {
        Learner { solution: self.solution, settings: self.settings, report }
    }

    /// Like [`progress`](Self::progress), but if `report` breaks, the work ends with
    /// [`Error::Cancelled`].
    pub fn progress_or_cancel<R: FnMut(Progress) -> ControlFlow<()>>(
        self,
        report: R,
    ) -> Learner<'a, G, Cancellable<R>> {
        Learner { solution: self.solution, settings: self.settings, report: Cancellable(report) }
    }

    /// Trains a model, packs its mistakes, and reads every key back.
    ///
    /// If nothing can be learned, the table is at most 64 bytes larger than a keyless one.
    ///
    /// # Errors
    ///
    /// As [`Solution::pack_learned`].
    pub fn pack(self) -> Result<PackedLearned, Error> {
        let Self { solution, settings, mut report } = self;
        let (value, with_distances) =
            (held_values(&solution.ratings, solution.held()), solution.packs_distances);
        let (count, mut reported) =
            (solution.held().map_or(solution.len(), |held| held.count), -1.0);
        let mut report = |fraction: f64| {
            if fraction < reported + 0.001 {
                return Ok(());
            }
            reported = fraction;
            let done = Some((fraction * 1e6) as u32);
            report.hear_progress(Progress { done, ..Progress::new(Stage::Learning, count, None) })
        };
        report(0.0)?;
        let mut examples = solution.verified(|keys| Examples::new(keys, &value, with_distances))?;
        let (keyless_at_least, ledger) =
            (examples.answer_count() / 8, solution.solved.balance.ledger());
        let training =
            TRAINING_BYTES.0 + (TRAINING_BYTES.1 * keyless_at_least).min(TRAINING_BYTES.2) as usize;
        ledger.take(size_of_val(examples.list.as_slice()) + training)?;
        let model = best_model(&mut examples, settings, &mut report)?;
        let learned =
            model.map(|model| Guesses::new(&model, &examples, settings.threads).pack(&ledger));
        let mut bytes = learned.transpose()?;
        drop(examples);

        let bytes = solution.solved.with_keys(settings.threads, |keys| {
            keys.ledger.take(bytes.as_ref().map_or(0, Vec::len))?;
            if bytes.as_ref().is_none_or(|bytes| bytes.len() as u64 > keyless_at_least) {
                let plain =
                    mistakes::without_a_model(&pack::keyless(keys, &value, with_distances)?);
                bytes = bytes.into_iter().chain(plain).min_by_key(|bytes| bytes.len());
            }
            let bytes = bytes.ok_or_else(stored::shared_key)?;
            let table = LearnedTable::from_bytes(&bytes).map_err(stored::unreadable)?;
            stored::keyless(keys, &value, with_distances, &|key| table.value(key))?;
            Ok::<_, Error>(bytes)
        })?;
        report(1.0)?;
        let table = LearnedTable::from_bytes(&bytes).map_err(stored::unreadable)?;
        let summary = solution.summary(Layout::Keyless, bytes.len());
        Ok(PackedLearned {
            summary: Summary { model_size: Some(table.model_size()), ..summary },
            bytes,
        })
    }
}

impl<G: Game, F> fmt::Debug for Learner<'_, G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Learner").field(self.solution).field(&self.settings).finish()
    }
}
