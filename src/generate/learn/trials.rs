//! Chooses a model by short trials, and then trains it in full.
//!
//! Its size comes from hill climbing on a *ladder* of ever larger shapes. What that minimises is the
//! description length: the model's bytes and its corrections'.
//!
//! Time is counted in the nanoseconds that one core of an ordinary machine would take, and never by
//! a clock, which would make the result differ from run to run.

use std::{println, vec::Vec};

use super::digits::Digit;
use super::{shape::Shape, train::Report};
use crate::generate::{Error, out_dir::out_dir};

const MAX_EFFORT: f64 = 1000.0;

/// The time for each answer, up to so many answers. Past that it grows with their square root.
const TIME_PER_ANSWER: f64 = 90e3;
const MANY_ANSWERS: f64 = 1.3e6;
/// A table that is small already has little to gain. So the time is also at most this much for each of its
/// bytes, counted as if it were [`SMALL_TABLE`] bytes larger. But every answer must be seen a few times.
const TIME_PER_BYTE: f64 = 6e6;
const SMALL_TABLE: f64 = 2000.0;
const MIN_TIME_PER_ANSWER: f64 = 2e3;
const MIN_TIME: f64 = 2e9;
/// A small game takes up to this many times as long. That costs little, and shorter trials would mislead.
const MAX_PATIENCE: f64 = 2.0;

/// The shares of the time: for each width, for each of a few sizes, and for the chosen model.
const WIDTH_SHARE: f64 = 0.025;
const SIZE_SHARE: f64 = 0.06;
const FINAL_SHARE: f64 = 0.65;
/// The first trial is no longer than this, so that a game with nothing to learn is soon given up.
const MAX_PROBE_TIME: f64 = 0.6e9;
const MAX_FACT_PROBE_TIME: f64 = 3e9;
const MIN_PROBE_SIZE: f64 = 500.0;
const MAX_PROBE_SIZE: f64 = 4000.0;

/// A model needs about this many samples for each weight, so a short training takes a small one.
const SAMPLES_PER_WEIGHT: f64 = 1000.0;

/// A smaller model is worth a training if it has at most this share of the bytes.
const SHRINKAGE: f64 = 0.8;

/// No digits, units or features. Its every guess is no.
pub(crate) const EMPTY_MODEL: [u8; 3] = [0; 3];

/// What the user asks of a training.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Training {
    pub(crate) effort: f64,
    pub(crate) max_model: usize,
    pub(crate) threads: usize,
}

impl Training {
    /// The nearest effort to this one that is allowed.
    pub(crate) fn set_effort(&mut self, factor: f64) {
        self.effort = if factor > 0.0 { factor.min(MAX_EFFORT) } else { 0.0 };
    }
}

#[derive(Clone, Copy)]
pub(super) struct Climbing {
    /// The most sizes that are tried.
    pub(super) trials: usize,
    /// What a byte of a trial's corrections counts for, beside a byte of its model.
    pub(super) correction_weight: f64,
}

/// What a model is to be found for.
pub(crate) trait Subject {
    fn questions(&self) -> usize;

    /// How many answers the finished table must give.
    fn answer_count(&self) -> f64;

    /// The mean number of questions in a sample of the training.
    fn questions_per_sample(&self) -> f64;

    /// The bytes of a model that has trained on about this many `samples`.
    fn train(&self, shape: Shape<'_>, samples: u64, report: Report<'_>) -> Result<Vec<u8>, Error>;

    /// About how many bytes the corrections to this model would take.
    fn corrections(&self, model: &[u8]) -> Result<f64, Error>;
}

/// A short training of one small shape from a ladder.
pub(super) struct Probe<'a> {
    pub(super) ladder: &'a [Shape<'a>],
    /// The bytes of the model, and about those of its corrections.
    pub(super) size: f64,
    pub(super) corrections: f64,
}

/// The rung of a ladder that should give the smallest table, and about how small.
struct Forecast {
    rung: usize,
    total: f64,
}

impl Probe<'_> {
    /// No model is trusted to leave less than `least_share` of the probe's corrections.
    fn forecast(&self, correction_weight: f64, least_share: f64) -> Forecast {
        // That one model makes no mistake doesn't show that a far smaller one would make none.
        let probed = self.corrections.max(self.size / 100.0);
        let mut best = Forecast { rung: 0, total: f64::MAX };
        for (rung, shape) in self.ladder.iter().enumerate() {
            // Corrections tend to halve as a model doubles, and to grow faster as it shrinks.
            let shrinkage = self.size / shape.size() as f64;
            let corrections = probed * shrinkage.max(least_share) * shrinkage.max(1.0);
            let total = shape.size() as f64 + correction_weight * corrections;
            if total < best.total {
                best = Forecast { rung, total };
            }
        }
        best
    }
}

pub(super) struct Trials<'a> {
    subject: &'a dyn Subject,
    settings: Training,
    climbing: Climbing,
    report: Report<'a>,
    /// The fraction that has been reported as done. It stays below 1.
    done: f64,
    /// The model that makes the smallest table so far, or `None` while that is the one with no model.
    pub(super) best: Option<Vec<u8>>,
    /// About how many bytes that table has. It never grows.
    pub(super) least: f64,
}

impl<'t> Trials<'t> {
    /// Without a model, the table has `least` bytes.
    pub(super) fn new(
        subject: &'t dyn Subject,
        settings: Training,
        climbing: Climbing,
        report: Report<'t>,
        least: f64,
    ) -> Self {
        Self { subject, settings, climbing, report, done: 0.0, best: None, least }
    }

    /// Of these ever larger digits, units and features, the shapes that are allowed and could pay.
    pub(super) fn ladder<'a>(
        &self,
        rungs: impl IntoIterator<Item = (&'a [Digit], usize, usize)>,
    ) -> Vec<Shape<'a>> {
        let questions = self.subject.questions();
        let shape = |(digits, units, features)| Shape::plain(digits, units, features, questions);
        let fits = |shape: &Shape<'_>| {
            let needed = SAMPLES_PER_WEIGHT * shape.weight_count() as f64;
            let is_trainable = shape.units <= 32 || self.samples(shape, FINAL_SHARE) >= needed;
            is_trainable
                && shape.size() <= self.settings.max_model
                && (shape.size() as f64) < self.least
        };
        rungs.into_iter().map(shape).take_while(fits).collect()
    }

    /// Small models of about one size show which ladder suits the key. `None` if none of them does
    /// much better than the `unlearned` corrections of no model at all.
    pub(super) fn best_probe<'a>(
        &mut self,
        ladders: &'a [Vec<Shape<'a>>],
        unlearned: f64,
    ) -> Result<Option<Probe<'a>>, Error> {
        let wanted = (self.least / 24.0).clamp(MIN_PROBE_SIZE, MAX_PROBE_SIZE) as usize;
        let first_share = WIDTH_SHARE.min(MAX_PROBE_TIME * self.settings.effort / self.time());
        let mut probe_all = |share: f64| -> Result<Vec<Probe<'a>>, Error> {
            ladders.iter().map(|ladder| self.probe(ladder, wanted, share)).collect()
        };
        let mut probes = probe_all(first_share)?;
        // Even of hashed keys, a model learns a little by heart.
        if probes.iter().all(|probe| probe.corrections + probe.size / 2.0 > 0.97 * unlearned) {
            return Ok(None);
        }
        if first_share < WIDTH_SHARE / 2.0 {
            probes = probe_all(WIDTH_SHARE / 2.0)?;
        }
        // A width must not win just because it allows the largest model.
        let total =
            |probe: &Probe<'_>| probe.forecast(self.climbing.correction_weight, 1.0 / 4.0).total;
        Ok(probes.into_iter().min_by(|a, b| total(a).total_cmp(&total(b))))
    }

    /// Trains for up to this `share` of the time. Before any model is known, the table looks far larger
    /// than it is, and so the time far too long.
    pub(super) fn probe_briefly(&mut self, shape: Shape<'_>, share: f64) -> Result<Vec<u8>, Error> {
        self.train(shape, share.min(MAX_FACT_PROBE_TIME * self.settings.effort / self.time()))
    }

    /// Trains the shape whose size is nearest the `wanted` one.
    fn probe<'a>(
        &mut self,
        ladder: &'a [Shape<'a>],
        wanted: usize,
        share: f64,
    ) -> Result<Probe<'a>, Error> {
        let nearest = ladder.iter().min_by_key(|shape| shape.size().abs_diff(wanted));
        let shape = *nearest.expect("no ladder is empty");
        Ok(Probe { ladder, size: shape.size() as f64, corrections: self.run(shape, share)? })
    }

    /// Tries the shape that the `probe` points to, then the one that the best trial points to, and then the
    /// neighbours of the best.
    pub(super) fn climb<'a>(&mut self, probe: &Probe<'a>) -> Result<Shape<'a>, Error> {
        let Climbing { trials, correction_weight } = self.climbing;
        let ladder = probe.ladder;
        // The weighted size of the table on each rung that has been tried. The `best` has the least.
        let mut totals = std::vec![None; ladder.len()];
        let mut best = probe.forecast(correction_weight, 0.0).rung;
        let mut pointed_to = best;
        for _ in 0..trials {
            let nearby = [pointed_to, best.saturating_sub(1), best + 1];
            let could_pay = |rung: usize| rung <= best || (ladder[rung].size() as f64) < self.least;
            let is_next = |&rung: &usize| totals.get(rung) == Some(&None) && could_pay(rung);
            let Some(rung) = nearby.into_iter().find(is_next) else { break };
            let size = ladder[rung].size() as f64;
            let corrections = self.run(ladder[rung], SIZE_SHARE)?;
            totals[rung] = Some(size + correction_weight * corrections);
            if totals[rung] <= totals[best] {
                best = rung;
                pointed_to =
                    Probe { ladder, size, corrections }.forecast(correction_weight, 0.0).rung;
            }
        }
        Ok(ladder[best])
    }

    /// Trains `shape` in full. The short trials favour large models, which learn faster. So while the
    /// model is nearly all of the table, smaller ones are trained in full too.
    pub(super) fn finish<'a>(
        &mut self,
        ladder: &[Shape<'a>],
        mut shape: Shape<'a>,
    ) -> Result<(), Error> {
        let mut last_total = f64::MAX;
        loop {
            let size = shape.size() as f64;
            let corrections = if size < self.least { self.run(shape, FINAL_SHARE)? } else { 0.0 };
            let smaller = ladder.iter().filter(|other| other.size() as f64 <= SHRINKAGE * size);
            let Some(&smaller) = smaller.max_by_key(|other| other.size()) else { return Ok(()) };
            // The corrections are likely to double at least.
            let could_pay = corrections < size - smaller.size() as f64;
            if !could_pay || size + corrections >= last_total {
                return Ok(());
            }
            last_total = size + corrections;
            shape = smaller;
        }
    }

    /// Trains a model for this `share` of the time, and says what its corrections would cost.
    fn run(&mut self, shape: Shape<'_>, share: f64) -> Result<f64, Error> {
        let model = self.train(shape, share)?;
        self.judge(model)
    }

    fn train(&mut self, shape: Shape<'_>, share: f64) -> Result<Vec<u8>, Error> {
        let samples = self.samples(&shape, share) as u64;
        // The shares can sum to more than 1, so none is reported as all that is left.
        let span = share.min(0.8 * (1.0 - self.done));
        let report = &mut |done: f64| (self.report)(self.done + done * span);
        let model = self.subject.train(shape, samples, report)?;
        self.done += span;
        Ok(model)
    }

    /// Keeps the model if it is the best so far, and says what its corrections would cost.
    pub(super) fn judge(&mut self, model: Vec<u8>) -> Result<f64, Error> {
        let corrections = self.subject.corrections(&model)?;
        if model.len() as f64 + corrections < self.least {
            self.least = model.len() as f64 + corrections;
            self.best = Some(model);
        }
        Ok(corrections)
    }

    /// The time for all the work, as it looks now.
    fn time(&self) -> f64 {
        let answers = self.subject.answer_count();
        let most = TIME_PER_ANSWER * answers.min((answers * MANY_ANSWERS).sqrt());
        let least = MIN_TIME.max(MIN_TIME_PER_ANSWER * answers);
        (TIME_PER_BYTE * (self.least + SMALL_TABLE)).min(most).max(least) * self.settings.effort
    }

    /// How many samples fit this `share` of the time.
    fn samples(&self, shape: &Shape<'_>, share: f64) -> f64 {
        let answers = self.subject.answer_count();
        let per_sample = time_per_sample(shape, self.subject.questions_per_sample());
        let patience = (MANY_ANSWERS / answers).clamp(1.0, MAX_PATIENCE);
        share * patience * self.time() / per_sample
    }
}

/// The time of a sample that has so many `questions` on average.
pub(super) fn time_per_sample(shape: &Shape<'_>, questions: f64) -> f64 {
    let per_unit = 0.5 * shape.digits.len() as f64 + 0.15 * shape.features as f64;
    100.0 + 50.0 * questions + per_unit * shape.units as f64
}

pub(super) fn warn_if_unoptimised() {
    if option_env!("WINTABLE_OPT_LEVEL") == Some("0") && out_dir().is_some() {
        println!(
            "cargo:warning=wintable is training a model unoptimised, which is about 100 times slower. \
             Add `opt-level = 3` under both `[profile.dev.build-override]` and \
             `[profile.release.build-override]` in the Cargo.toml at the root of the workspace."
        );
    }
}
