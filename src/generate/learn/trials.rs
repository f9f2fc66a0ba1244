//! Chooses the digits' width and the model's size by short trials, and then trains that model.
//!
//! Time is counted in the nanoseconds that one core of an ordinary machine would take, and never by
//! a clock, which would make the result differ from run to run.

use std::{println, vec::Vec};

use super::examples::Examples;
use super::mistakes::{self, Guesses};
use super::shape::{self, Digit, SIZES, Shape};
use super::train::{Report, train};
use crate::generate::{Error, emit};
use crate::store::model::MAX_DIGIT_WIDTH;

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
const SIZE_TRIALS: usize = 4;
const FINAL_SHARE: f64 = 0.65;
/// The first trial is no longer than this, so that a game with nothing to learn is soon given up.
const MAX_PROBE_TIME: f64 = 0.6e9;
const MIN_PROBE_SIZE: f64 = 500.0;
const MAX_PROBE_SIZE: f64 = 4000.0;

/// What a byte of a trial's corrections counts for, beside a byte of its model. It is above 1 to favour
/// larger models, which gain most from the full training.
const CORRECTION_WEIGHT: f64 = 1.3;
/// A model needs about this many samples for each weight, so a short training takes a small one.
const SAMPLES_PER_WEIGHT: f64 = 1000.0;

/// No digits, units or features. Its every guess is no.
const EMPTY_MODEL: [u8; 3] = [0; 3];

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) effort: f64,
    pub(super) max_model: usize,
    pub(super) threads: usize,
}

/// The best model that was found, unless no model is any better.
pub(super) fn best_model(
    examples: &mut Examples,
    settings: Settings,
    report: Report<'_>,
) -> Result<Option<Vec<u8>>, Error> {
    let keyless = examples.answer_count() as f64 / 8.0;
    let unlearned = mistakes::cost(&examples.answers);
    let mut cuts: Vec<_> =
        (2..=MAX_DIGIT_WIDTH).map(|width| shape::digits(&examples.list, width)).collect();
    cuts.dedup();
    let mut trials = Trials { examples, settings, report, done: 0.0, best: None, least: keyless };
    // Where nearly every key has one outcome, a list of the others may be all that it takes.
    if unlearned < keyless / 2.0 {
        trials.judge(EMPTY_MODEL.to_vec());
    }
    let ladders: Vec<_> = cuts
        .iter()
        .map(|digits| trials.ladder(digits))
        .filter(|ladder| !ladder.is_empty())
        .collect();
    if ladders.is_empty() || settings.effort == 0.0 {
        return Ok(trials.best);
    }
    warn_if_unoptimised();

    // Small models of about one size show which width suits the key.
    let wanted = (trials.least / 24.0).clamp(MIN_PROBE_SIZE, MAX_PROBE_SIZE) as usize;
    let probe = |ladder: &[Shape<'_>]| {
        (0..ladder.len()).min_by_key(|&rung| ladder[rung].size().abs_diff(wanted)).unwrap_or(0)
    };
    let probe_all = |trials: &mut Trials<'_>, share: f64| -> Result<Vec<f64>, Error> {
        ladders.iter().map(|ladder| trials.run(ladder[probe(ladder)], share)).collect()
    };
    let first_share = WIDTH_SHARE.min(MAX_PROBE_TIME * settings.effort / trials.time());
    let mut probed = probe_all(&mut trials, first_share)?;
    // Even of hashed keys, a model learns a little by heart.
    let is_useless = |(ladder, corrections): (&Vec<Shape<'_>>, &f64)| {
        corrections + ladder[probe(ladder)].size() as f64 / 2.0 > 0.97 * unlearned
    };
    if ladders.iter().zip(&probed).all(is_useless) {
        return Ok(trials.best);
    } else if first_share < WIDTH_SHARE / 2.0 {
        probed = probe_all(&mut trials, WIDTH_SHARE / 2.0)?;
    }
    // Corrections tend to halve as a model doubles, and to grow faster as it shrinks.
    let forecast = |width: usize, least_shrinkage: f64| {
        let (ladder, corrections) = (&ladders[width], probed[width]);
        let totals = ladder.iter().map(|shape| {
            let shrinkage = ladder[probe(ladder)].size() as f64 / shape.size() as f64;
            let corrections = corrections * shrinkage.max(least_shrinkage) * shrinkage.max(1.0);
            shape.size() as f64 + CORRECTION_WEIGHT * corrections
        });
        totals.enumerate().fold((0, f64::MAX), |a, b| if b.1 < a.1 { b } else { a })
    };
    // A width must not win just because it allows the largest model.
    let nearby = |width: usize| forecast(width, 1.0 / 4.0).1;
    let width = (0..ladders.len()).min_by(|&a, &b| nearby(a).total_cmp(&nearby(b))).unwrap_or(0);
    let (ladder, rung) = (&ladders[width], forecast(width, 0.0).0);
    let shape = trials.climb(ladder, rung)?;
    trials.done = trials.done.max(1.0 - FINAL_SHARE);
    if (shape.size() as f64) < trials.least {
        trials.run(shape, FINAL_SHARE)?;
    }
    Ok(trials.best)
}

struct Trials<'a> {
    examples: &'a mut Examples,
    settings: Settings,
    report: Report<'a>,
    /// The share of the time that is spent.
    done: f64,
    /// The model that makes the smallest table so far, and about how small.
    best: Option<Vec<u8>>,
    least: f64,
}

impl Trials<'_> {
    /// The shapes with these digits that are allowed and could pay, from the smallest up.
    fn ladder<'a>(&self, digits: &'a [Digit]) -> Vec<Shape<'a>> {
        let questions = self.examples.answers.len();
        let shapes = SIZES.map(|(units, features)| Shape { digits, units, features, questions });
        let fits = |shape: &Shape<'_>| {
            let needed = SAMPLES_PER_WEIGHT * shape.weight_count() as f64;
            let is_trainable = shape.units <= 32 || self.samples(shape, FINAL_SHARE) >= needed;
            is_trainable
                && shape.size() <= self.settings.max_model
                && (shape.size() as f64) < self.least
        };
        shapes.into_iter().take_while(fits).collect()
    }

    /// Tries the shape on this `rung` and its neighbours, in the direction that pays.
    fn climb<'a>(&mut self, ladder: &[Shape<'a>], rung: usize) -> Result<Shape<'a>, Error> {
        let (mut best, mut totals) = (rung, std::vec![None; ladder.len()]);
        for _ in 0..SIZE_TRIALS {
            let nearby = [best, best.saturating_sub(1), best + 1];
            let could_pay = |rung: usize| rung <= best || (ladder[rung].size() as f64) < self.least;
            let is_next = |&rung: &usize| totals.get(rung) == Some(&None) && could_pay(rung);
            let Some(rung) = nearby.into_iter().find(is_next) else { break };
            let corrections = self.run(ladder[rung], SIZE_SHARE)?;
            totals[rung] = Some(ladder[rung].size() as f64 + CORRECTION_WEIGHT * corrections);
            if totals[rung] < totals[best] {
                best = rung;
            }
        }
        Ok(ladder[best])
    }

    /// Trains a model for this `share` of the time, and says what its corrections would cost.
    fn run(&mut self, shape: Shape<'_>, share: f64) -> Result<f64, Error> {
        let (samples, threads) = (self.samples(&shape, share) as u64, self.settings.threads);
        // The shares can sum to a little over 1.
        let report = &mut |done: f64| (self.report)((self.done + done * share) / 1.2);
        let model = train(shape, self.examples, samples, threads, report)?;
        self.done += share;
        Ok(self.judge(model))
    }

    /// Keeps the model if it is the best so far, and says what its corrections would cost.
    fn judge(&mut self, model: Vec<u8>) -> f64 {
        let corrections = Guesses::new(&model, self.examples, self.settings.threads).cost();
        if model.len() as f64 + corrections < self.least {
            self.least = model.len() as f64 + corrections;
            self.best = Some(model);
        }
        corrections
    }

    /// The time for all the work, as it looks now.
    fn time(&self) -> f64 {
        let answers = self.examples.answer_count() as f64;
        let most = TIME_PER_ANSWER * answers.min((answers * MANY_ANSWERS).sqrt());
        let least = MIN_TIME.max(MIN_TIME_PER_ANSWER * answers);
        (TIME_PER_BYTE * (self.least + SMALL_TABLE)).min(most).max(least) * self.settings.effort
    }

    /// How many samples fit this `share` of the time.
    fn samples(&self, shape: &Shape<'_>, share: f64) -> f64 {
        let questions = self.examples.answer_count() as f64 / self.examples.list.len() as f64;
        let per_unit = 0.5 * shape.digits.len() as f64 + 0.15 * shape.features as f64;
        let patience =
            (MANY_ANSWERS / self.examples.answer_count() as f64).clamp(1.0, MAX_PATIENCE);
        share * patience * self.time() / (100.0 + 50.0 * questions + per_unit * shape.units as f64)
    }
}

fn warn_if_unoptimised() {
    if option_env!("WINTABLE_OPT_LEVEL") == Some("0") && emit::out_dir().is_some() {
        println!(
            "cargo:warning=wintable is training a model unoptimised, which is about 100 times slower. \
             Add `opt-level = 3` under both `[profile.dev.build-override]` and \
             `[profile.release.build-override]` in the Cargo.toml at the root of the workspace."
        );
    }
}
