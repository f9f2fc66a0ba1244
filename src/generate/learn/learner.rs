//! The learner's settings, and the steps from a solution to its learned table.

use core::{fmt, ops::ControlFlow};
use std::vec::Vec;

use super::trials::{Subject, Training};
use super::{answers::Answers, mistakes, of_keys::best_model};
use super::{examples::Examples, kept::Kept, train};
use crate::generate::progress::{Report, Unwatched, never_cancelling, reporter};
use crate::generate::{
    Error, PackedLearned, Progress, Solution, Stage, Summary, pack, solution::held_values,
    solve::solved::View, threads, verify::evidence::Outcomes, verify::stored,
    verify::values::verified,
};
use crate::{Game, Layout, LearnedTable, table::header::Header, table::value::Value};

/// The memory that any training takes, besides its examples.
const FIXED_TRAINING_BYTES: usize = 1 << 19;
/// A model is never larger than the keyless table. Training takes this much for each of its bytes.
const TRAINING_BYTES_PER_MODEL_BYTE: u64 = 100;
/// That comes to no more than this, even for the largest model.
const MAX_TRAINING_BYTES: u64 = 16 << 20;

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
pub struct Learner<'a, G: Game, F = Unwatched, T = ()> {
    solution: &'a Solution<G, T>,
    settings: Training,
    report: F,
}

impl<G: Game, T> Solution<G, T> {
    /// Packs a [`LearnedTable`](crate::LearnedTable): the answers of a keyless table, often in a
    /// tenth of its bytes. Training takes seconds or minutes, in optimised code.
    ///
    /// Short for `self.learner().pack()`.
    ///
    /// # Errors
    ///
    /// As [`pack`](Self::pack).
    pub fn pack_learned(&self) -> Result<PackedLearned, Error> {
        self.learner().pack()
    }

    /// [`pack_learned`](Self::pack_learned), with settings.
    pub fn learner(&self) -> Learner<'_, G, Unwatched, T> {
        let settings =
            Training { effort: 1.0, max_model: usize::MAX, threads: self.solved.view().threads };
        Learner { solution: self, settings, report: |_| ControlFlow::Continue(()) }
    }
}

impl<'a, G: Game, F: FnMut(Progress) -> ControlFlow<()>, T> Learner<'a, G, F, T> {
    /// Multiplies the time that training takes, by 0 to 1,000. The default is 1. More makes a
    /// smaller table, and 0 trains nothing.
    pub fn effort(mut self, factor: f64) -> Self {
        self.settings.set_effort(factor);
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
    pub fn progress(
        self,
        report: impl FnMut(Progress),
    ) -> Learner<'a, G, impl FnMut(Progress) -> ControlFlow<()>, T> {
        self.progress_or_cancel(never_cancelling(report))
    }

    /// Like [`progress`](Self::progress), but if `report` breaks, the work ends with
    /// [`Error::Cancelled`].
    pub fn progress_or_cancel<R: FnMut(Progress) -> ControlFlow<()>>(
        self,
        report: R,
    ) -> Learner<'a, G, R, T> {
        Learner { solution: self.solution, settings: self.settings, report }
    }

    /// Trains a model, packs its mistakes, and reads every key back.
    ///
    /// If nothing can be learned, the table is at most 64 bytes larger than a keyless one.
    ///
    /// A build script keeps the model in `OUT_DIR`. While the keys, values and settings stay the same,
    /// its next run trains nothing.
    ///
    /// # Errors
    ///
    /// As [`Solution::pack_learned`].
    pub fn pack(self) -> Result<PackedLearned, Error> {
        let Self { solution, settings, report } = self;
        let border = solution.solved.border(solution.packs_border)?;
        let view = solution.solved.view_with(&border);
        let bytes = learn(
            view,
            &held_values(view, solution.packs_finished),
            solution.distances_to_pack()?,
            settings,
            &mut reporter(report),
        );
        let bytes = bytes.map_err(|error| error.after(solution.len(), true))?;
        let table = LearnedTable::from_bytes(&bytes).map_err(stored::unreadable)?;
        let summary = solution.summary(Layout::Keyless, bytes.len());
        Ok(PackedLearned {
            summary: Summary { model_size: Some(table.model_size()), ..summary },
            bytes,
        })
    }
}

/// A learned table of the positions that have a `value`.
fn learn(
    solved: View<'_>,
    value: &(dyn Fn(usize) -> Option<Value> + Sync),
    with_distances: bool,
    settings: Training,
    report: Report<'_>,
) -> Result<Vec<u8>, Error> {
    let count = solved.game.len();
    let mut reported = -1.0;
    let mut report = |fraction: f64| {
        if fraction < reported + 0.001 {
            return Ok(());
        }
        reported = fraction;
        report(Progress {
            done: Some((fraction * 1e6) as u32),
            ..Progress::new(Stage::Learning, count, None)
        })
    };
    report(0.0)?;
    let solved = View { threads: settings.threads, ..solved };
    let examples =
        verified::<Outcomes, _>(&solved, &|keys| Examples::new(keys, value, with_distances))?;
    let Examples { list, header, spelling } = &examples;
    let answers = Answers::new(list, *spelling, list.len(), settings.threads);
    let keyless_at_least = answers.answer_count() as u64 / 8;

    let memory = solved.memory.clone();
    memory.count(size_of_val(examples.list.as_slice()))?;
    let for_weights = (TRAINING_BYTES_PER_MODEL_BYTE * keyless_at_least).min(MAX_TRAINING_BYTES);
    let for_priorities = size_of::<f32>() * examples.list.len();
    memory.take(FIXED_TRAINING_BYTES + for_weights as usize + for_priorities)?;
    let model = kept_or_trained(&answers, *header, settings, &mut report)?;
    let mut bytes = match model.as_slice() {
        [] => None,
        model => {
            let stream = answers.stream(model);
            let (widths, store) =
                mistakes::pack(&stream, &memory, settings.threads, &mut |_| Ok(()))?;
            Some([&header.to_bytes()[..], &widths, &spelling.highest, model, &store].concat())
        }
    };
    drop(examples);

    let keys = &solved.keys();
    keys.memory.count(bytes.as_ref().map_or(0, Vec::len))?;
    if bytes.as_ref().is_none_or(|bytes| bytes.len() as u64 > keyless_at_least) {
        let plain = mistakes::without_a_model(&pack::keyless(keys, value, with_distances)?);
        bytes = bytes.into_iter().chain(plain).min_by_key(|bytes| bytes.len());
    }
    let bytes = bytes.ok_or_else(stored::shared_key)?;
    let table = LearnedTable::from_bytes(&bytes).map_err(stored::unreadable)?;
    stored::keyless(keys, value, with_distances, &|key| table.value(key))?;
    report(1.0)?;
    Ok(bytes)
}

/// The bytes of the best model, of which there are none if no model pays.
fn kept_or_trained(
    answers: &Answers<'_, u64>,
    header: Header,
    settings: Training,
    report: train::Report<'_>,
) -> Result<Vec<u8>, Error> {
    let header = header.to_bytes();
    let kept = Kept::of(&(header, answers.examples, settings.effort.to_bits(), settings.max_model));
    let model = match kept.as_ref().and_then(Kept::read) {
        Some(model) => model,
        None => best_model(answers, settings, report)?.unwrap_or_default(),
    };
    if let Some(kept) = kept {
        kept.write(&model);
    }
    Ok(model)
}

impl<G: Game, F, T> fmt::Debug for Learner<'_, G, F, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Learner").field(self.solution).field(&self.settings).finish()
    }
}
