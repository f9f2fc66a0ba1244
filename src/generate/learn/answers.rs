//! The answers to yes-or-no questions that spell the values of a table, as a subject of trials.

use core::convert::identity;
use std::{vec, vec::Vec};

use super::digits::{Input, padded};
use super::examples::Example;
use super::mistakes::{self, Guess, Guesses};
use super::train::{Pace, Report, train};
use super::{quiz::Quiz, quiz::Trust, shape::Shape, trials::Subject};
use crate::generate::Error;
use crate::table::learned::{Spelling, context};

/// The examples that a thread takes at a time.
const CHUNK: usize = 1 << 13;
/// The examples that judge a trial.
const JURY: usize = 1 << 19;

pub(crate) struct Answers<'a, I> {
    /// A sample of the table's positions, or all of them. Any run of them is a fair sample too.
    pub(crate) examples: &'a [Example<I>],
    pub(super) spelling: Spelling,
    /// The table's positions for each example.
    scale: f64,
    /// For each question, how many examples answer no, and how many yes.
    tally: Vec<[u64; 2]>,
    threads: usize,
}

impl<'a, I: Input> Answers<'a, I> {
    /// The `examples` are drawn from so many `positions`.
    pub(crate) fn new(
        examples: &'a [Example<I>],
        spelling: Spelling,
        positions: usize,
        threads: usize,
    ) -> Self {
        let mut tally = vec![[0; 2]; spelling.question_count() as usize];
        for example in examples {
            example.label.each_answer(&spelling, |question, answer| {
                tally[question as usize][usize::from(answer)] += 1;
            });
        }
        let scale = positions as f64 / examples.len().max(1) as f64;
        Self { examples, spelling, scale, tally, threads }
    }

    /// The same table, by fewer of its `examples`.
    pub(super) fn of_only(&self, examples: &'a [Example<I>]) -> Self {
        let positions = (self.scale * self.examples.len() as f64).round() as usize;
        Self::new(examples, self.spelling, positions, self.threads)
    }

    /// The bytes of the corrections to guessing each question's commoner answer.
    pub(crate) fn unlearned(&self) -> f64 {
        self.scale * mistakes::cost(&self.tally)
    }

    /// About how many bytes the corrections to `model` would take, if the table were like the `jury`.
    pub(crate) fn corrections_by(&self, model: &[u8], jury: &[Example<I>]) -> Result<f64, Error> {
        let guesses = OfExamples::new(model, jury, self.spelling, |_| 0);
        let counts = mistakes::count(&guesses, self.threads, &mut |_| Ok(()))?;
        Ok(mistakes::cost(&counts) * self.scale * self.examples.len() as f64 / jury.len() as f64)
    }
}

impl Answers<'_, u64> {
    /// What `model` guesses of every key.
    pub(super) fn stream(&self, model: &[u8]) -> impl Guesses {
        OfExamples::new(model, self.examples, self.spelling, |key| key)
    }
}

impl<I: Input> Subject for Answers<'_, I> {
    fn questions(&self) -> usize {
        self.tally.len()
    }

    fn answer_count(&self) -> f64 {
        self.scale * self.tally.as_flattened().iter().sum::<u64>() as f64
    }

    fn questions_per_sample(&self) -> f64 {
        self.answer_count() / (self.scale * self.examples.len() as f64)
    }

    fn train(&self, shape: Shape<'_>, samples: u64, report: Report<'_>) -> Result<Vec<u8>, Error> {
        let quiz = |examples, random| {
            Quiz::new(&shape, examples, identity, self.spelling, Trust::SLOW, random)
        };
        train(shape, self.examples, quiz, Pace::usual(samples), self.threads, report)
    }

    fn corrections(&self, model: &[u8]) -> Result<f64, Error> {
        self.corrections_by(model, &self.examples[..self.examples.len().min(JURY)])
    }
}

/// Visits what the run-time reader guesses of a position, whose corrections go by this `key`.
#[inline(always)]
pub(crate) fn each_guess<I: Input>(
    model: &I::Model<'_>,
    spelling: &Spelling,
    Example { input, label }: Example<I>,
    key: u64,
    visit: &mut impl FnMut(Guess),
) {
    let (layers, features) = input.features(model);
    label.each_answer(spelling, |number, answer| {
        let score = layers.score(&features, number);
        visit(Guess { key, number, context: context(score), is_wrong: (score > 0) != answer });
    });
}

struct OfExamples<'a, I> {
    padded: Vec<u8>,
    examples: &'a [Example<I>],
    spelling: Spelling,
    key: fn(I) -> u64,
}

impl<'a, I> OfExamples<'a, I> {
    fn new(
        model: &[u8],
        examples: &'a [Example<I>],
        spelling: Spelling,
        key: fn(I) -> u64,
    ) -> Self {
        Self { padded: padded(model), examples, spelling, key }
    }
}

impl<I: Input> Guesses for OfExamples<'_, I> {
    fn chunk_count(&self) -> usize {
        self.examples.len().div_ceil(CHUNK)
    }

    fn each_guess(&self, chunk: usize, mut visit: impl FnMut(Guess)) {
        let model = I::model(&self.padded, self.spelling.question_count());
        for &example in self.examples[chunk * CHUNK..].iter().take(CHUNK) {
            each_guess(&model, &self.spelling, example, (self.key)(example.input), &mut visit);
        }
    }
}
