//! Chooses and trains a model of facts where the positions are too many to hold, and trials would take too long.
//!
//! A small model is trained on a sample. What its corrections would cost is a measure of how hard the positions
//! are, and both the best size for a model and the time that it deserves are in proportion to that. The chosen
//! model then trains on every position, since it is large enough to learn a sample by heart.

use std::vec::Vec;

use super::answers::Answers;
use super::digits::Digit;
use super::examples::Example;
use super::of_facts::{OfFacts, by_worth, probe_shape, within};
use super::quiz::{Quiz, Trust};
use super::shape::Shape;
use super::train::{COPIES, Pace, Report, train};
use super::trials::{EMPTY_MODEL, Subject, Training, time_per_sample, warn_if_unoptimised};
use crate::generate::Error;
use crate::rules::indexed::FactValues;

/// The ladder: the most rows, the units and the features.
const SIZES: [(usize, usize, usize); 10] = [
    (128, 8, 8),
    (352, 16, 16),
    (512, 32, 16),
    (768, 48, 16),
    (768, 64, 32),
    (1024, 96, 32),
    (2048, 96, 32),
    (2048, 128, 32),
    (2048, 192, 32),
    (2048, 256, 32),
];
/// From so many units on, a model gets a bank for each value of the first fact, if those are this few. In
/// unit tests every model does.
const UNITS_FOR_BANKS: usize = if cfg!(test) { 8 } else { 64 };
const MAX_BANKS: usize = 8;

/// A wide second layer has small weights, which a coarser step would mostly round to 0 or 1.
const DENSE_STEP: f32 = 1.0 / 16.0;

/// What training takes: five numbers for each weight of the largest model, in each copy.
pub(crate) const TRAINING_BYTES: usize = 20 * (2048 + 32 * MAX_BANKS) * 256 * COPIES;

/// The passes that the small model makes over its sample, counted as if it skipped nothing.
const PROBE_PASSES: u64 = 4;
/// For each byte of that model's corrections: the bytes of model that pay, and the time to train them.
const BYTES_PER_BYTE: f64 = 0.17;
const TIME_PER_BYTE: f64 = 1.4e6;
/// What finding the facts adds to the time of a sample.
const TIME_TO_SPELL_OUT: f64 = 1500.0;
/// Finding the hard positions comes on top, and takes so many samples for each position.
const SAMPLES_TO_SIFT: f64 = 0.5;

/// What a small model shows of some positions.
pub(crate) struct Forecast {
    /// From the most worth down, but a fact that can pick a bank comes first.
    digits: Vec<Digit>,
    /// The bytes of its corrections.
    hardness: f64,
}

impl Forecast {
    /// It doesn't depend on the effort, which so has no bearing on the size of a model.
    pub(crate) fn new(sample: &Answers<'_, FactValues>, report: Report<'_>) -> Result<Self, Error> {
        let all = sample.digits();
        if all.is_empty() || sample.examples.len() < 2 {
            return Ok(Self { digits: Vec::new(), hardness: 0.0 });
        }
        warn_if_unoptimised();
        // Where mistakes are rare, even the small model learns those of its own examples by heart.
        let (pupils, jury) = sample.examples.split_at(sample.examples.len() * 3 / 4);
        let pupils = sample.of_only(pupils);
        let samples = PROBE_PASSES * pupils.examples.len() as u64;
        let model = pupils.train(probe_shape(&all, sample.questions()), samples, report)?;
        let jury = sample.of_only(jury);
        let hardness = jury.corrections_by(&model, jury.examples)?;
        let mut digits = by_worth(&jury, &model, &all)?;
        digits.sort_by_key(|digit| !(digit.place == 0 && digit.row_count() <= MAX_BANKS));
        Ok(Self { digits, hardness })
    }

    /// How many of the largest models would pay. It need not be whole.
    pub(crate) fn models(&self, questions: usize) -> f64 {
        let [.., (rows, units, features)] = SIZES;
        let digits = within(&self.digits, rows);
        BYTES_PER_BYTE * self.hardness / shape(&digits, units, features, questions).size() as f64
    }

    /// A model of the positions of which `sample` had some. All are among the `examples`, which are shuffled, and
    /// which `spell_out` turns into facts and a label.
    pub(crate) fn model<E: Copy + Sync>(
        &self,
        sample: &Answers<'_, FactValues>,
        examples: &[E],
        spell_out: &(dyn Fn(E) -> Example<FactValues> + Sync),
        settings: Training,
        report: Report<'_>,
    ) -> Result<Vec<u8>, Error> {
        let wanted = BYTES_PER_BYTE * self.hardness;
        let choices = SIZES.map(|(rows, ..)| within(&self.digits, rows));
        let rungs = choices.iter().zip(SIZES).filter(|(digits, _)| !digits.is_empty());
        let ladder = rungs.map(|(digits, (_, units, features))| {
            shape(digits, units, features, sample.questions())
        });
        let misfit =
            |shape: &Shape<'_>| (shape.size() as f64 / wanted).max(wanted / shape.size() as f64);
        let Some(shape) = ladder.min_by(|a, b| misfit(a).total_cmp(&misfit(b))) else {
            return Ok(EMPTY_MODEL.to_vec());
        };

        let time = TIME_PER_BYTE * self.hardness;
        let samples =
            time / (TIME_TO_SPELL_OUT + time_per_sample(&shape, sample.questions_per_sample()));
        let samples = settings.effort * (samples + SAMPLES_TO_SIFT * examples.len() as f64);
        let quiz = |examples, random| {
            Quiz::new(&shape, examples, spell_out, sample.spelling, Trust::QUICK, random)
        };
        let model =
            train(shape, examples, quiz, Pace::long(samples as u64), settings.threads, report)?;
        // Where there was nothing to learn, a model only costs its bytes.
        let pays = model.len() as f64 + sample.corrections(&model)? < sample.unlearned();
        Ok(if pays { model } else { EMPTY_MODEL.to_vec() })
    }
}

fn shape(digits: &[Digit], units: usize, features: usize, questions: usize) -> Shape<'_> {
    let values = digits.first().filter(|digit| digit.place == 0).map_or(1, Digit::row_count);
    let banks = if units >= UNITS_FOR_BANKS && values <= MAX_BANKS { values } else { 1 };
    Shape { digits, units, features, questions, banks, dense_step: DENSE_STEP }
}
