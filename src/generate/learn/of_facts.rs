//! Finds a model of facts: first which facts tell the most, and then how many of them pay.
//!
//! A fact costs a row of weights for each of its values, and a small table can't afford them all. So a
//! model of every fact is trained briefly, and each fact's worth is its permutation importance: how much
//! worse that model does when the fact is shuffled among the examples.

use std::vec::Vec;

use super::digits::{self, Digit};
use super::trials::{Climbing, EMPTY_MODEL, Probe, Subject, Training, Trials, warn_if_unoptimised};
use super::{shape::Shape, train::Report};
use crate::generate::Error;

/// The ladder: the most rows, the units and the features. The units are a multiple of the features.
const SIZES: [(usize, usize, usize); 17] = [
    (16, 8, 8),
    (32, 8, 8),
    (64, 8, 8),
    (128, 8, 8),
    (192, 8, 8),
    (288, 8, 8),
    (224, 16, 8),
    (352, 16, 16),
    (352, 24, 8),
    (352, 32, 16),
    (384, 48, 16),
    (384, 64, 32),
    (512, 64, 32),
    (480, 96, 32),
    (640, 128, 32),
    (usize::MAX, 192, 32),
    (usize::MAX, 256, 32),
];

/// Full training leaves far fewer corrections than a trial does.
const CLIMBING: Climbing = Climbing { trials: 7, correction_weight: 0.85 };

/// The model that ranks the facts, and its share of the time.
const PROBE_UNITS: usize = 32;
const PROBE_FEATURES: usize = 16;
const PROBE_SHARE: f64 = 0.04;

/// A subject whose model reads facts.
pub(crate) trait OfFacts: Subject {
    /// A digit for each fact that varies.
    fn digits(&self) -> Vec<Digit>;

    /// How badly `model` does on a few examples, in any unit, if this fact is `shuffled` among them.
    fn loss(&self, model: &[u8], shuffled: Option<usize>) -> Result<f64, Error>;
}

/// The model that makes the smallest table, which may be the empty one.
pub(crate) fn best_model(
    subject: &impl OfFacts,
    settings: Training,
    report: Report<'_>,
) -> Result<Vec<u8>, Error> {
    let all = subject.digits();
    if all.is_empty() || settings.effort == 0.0 {
        return Ok(EMPTY_MODEL.to_vec());
    }
    let mut trials = Trials::new(subject, settings, CLIMBING, report, f64::MAX);
    trials.judge(EMPTY_MODEL.to_vec())?;
    let (_, units, features) = SIZES[0];
    if trials.ladder([(&[][..], units, features)]).is_empty() {
        return Ok(EMPTY_MODEL.to_vec());
    }
    warn_if_unoptimised();

    let shape = probe_shape(&all, subject.questions());
    let model = trials.probe_briefly(shape, PROBE_SHARE)?;
    let ranked = by_worth(subject, &model, &all)?;
    let corrections = trials.judge(model)?;

    let choices = SIZES.map(|(rows, ..)| within(&ranked, rows));
    let rungs = choices.iter().zip(SIZES).filter(|(digits, _)| !digits.is_empty());
    let mut ladder =
        trials.ladder(rungs.map(|(digits, (_, units, features))| (&digits[..], units, features)));
    ladder.dedup_by_key(|shape| shape.size());
    if !ladder.is_empty() {
        let probe = Probe { ladder: &ladder, size: shape.size() as f64, corrections };
        let shape = trials.climb(&probe)?;
        trials.finish(&ladder, shape)?;
    }
    Ok(trials.best.unwrap_or(EMPTY_MODEL.to_vec()))
}

pub(super) fn probe_shape(digits: &[Digit], questions: usize) -> Shape<'_> {
    Shape::plain(digits, PROBE_UNITS, PROBE_FEATURES, questions)
}

/// The digits, from the one that is worth the most for its rows down.
pub(super) fn by_worth(
    subject: &impl OfFacts,
    model: &[u8],
    all: &[Digit],
) -> Result<Vec<Digit>, Error> {
    /// Besides its rows, a fact costs time at every lookup.
    const FIXED_COST: usize = 4;
    let unshuffled = subject.loss(model, None)?;
    let mut ranked = Vec::new();
    for digit in all {
        let importance = subject.loss(model, Some(digit.place.into()))? - unshuffled;
        // Shuffling overrates a small fact, since a new model would learn much of it from the large ones.
        let cost = ((digit.row_count() + FIXED_COST) as f64).sqrt();
        ranked.push((importance / cost, digit.clone()));
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(ranked.into_iter().map(|(_, digit)| digit).collect())
}

/// The greedy answer to the knapsack problem: each of the `ranked` digits that still fits so many `rows`.
pub(super) fn within(ranked: &[Digit], mut rows: usize) -> Vec<Digit> {
    let mut chosen = Vec::new();
    for digit in ranked {
        if let Some(left) = rows.checked_sub(digit.row_count()) {
            rows = left;
            chosen.push(digit.clone());
        }
    }
    digits::numbered(chosen)
}
