//! How large a model is, and where its weights lie.

use core::ops::Range;
use std::{vec, vec::Vec};

use super::digits::Digit;
use crate::store::layers::{FEATURE_BIAS_SCALE, SCORE_BIAS_SCALE, SCORE_SCALE, WEIGHT_OFFSET};

/// The real number that one step of a stored weight stands for. The reader's scales fix the last two.
const ROW_STEP: f32 = 1.0 / 4.0;
const DENSE_STEP: f32 = 1.0 / 8.0;
const FEATURE_STEP: f32 = ROW_STEP * DENSE_STEP;
const SCORE_STEP: f32 = 1.0 / SCORE_SCALE as f32;

/// Weights that are stored and trained alike.
pub(super) struct Part {
    /// Where they stand among all the weights.
    pub(super) range: Range<usize>,
    /// A stored weight is a whole multiple of this.
    pub(super) step: f32,
    /// Whether a weight has four bits, and not eight.
    pub(super) is_narrow: bool,
    /// The greatest weight at the start of a training.
    pub(super) spread: f32,
    /// The speed of training, beside that of the other parts.
    pub(super) rate: f32,
}

impl Part {
    /// The least and the greatest weight that can be stored.
    pub(super) fn limits(&self) -> (f32, f32) {
        let steps = if self.is_narrow { WEIGHT_OFFSET as f32 } else { 128.0 };
        (-steps * self.step, (steps - 1.0) * self.step)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Shape<'a> {
    pub(crate) digits: &'a [Digit],
    pub(crate) units: usize,
    pub(crate) features: usize,
    pub(super) questions: usize,
}

impl Shape<'_> {
    /// The rows, the second layer, its biases, the questions' weights, and their biases. Each starts
    /// where the last one ends.
    pub(super) fn parts(&self) -> [Part; 5] {
        let Self { digits, units, features, questions } = *self;
        let row_count: usize = digits.iter().map(Digit::row_count).sum();
        // He's initialisation: the more terms a sum has, the smaller each is.
        let spread = |scale: f32, terms: usize| (scale / terms as f32).sqrt();
        let mut end = 0;
        let mut next = |len: usize| {
            end += len;
            end - len..end
        };
        let rows = Part {
            range: next(row_count * units),
            step: ROW_STEP,
            is_narrow: true,
            spread: spread(4.0, digits.len()),
            rate: 1.3,
        };
        let dense = Part {
            range: next(units * features),
            step: DENSE_STEP,
            is_narrow: true,
            spread: spread(3.0, units),
            rate: spread(5.0, units.max(32)),
        };
        let feature_biases = Part {
            range: next(features),
            step: FEATURE_STEP * FEATURE_BIAS_SCALE as f32,
            is_narrow: false,
            spread: 0.0,
            rate: 1.0,
        };
        let question_weights = Part {
            range: next(questions * features),
            step: SCORE_STEP / FEATURE_STEP,
            is_narrow: false,
            spread: spread(3.0, features),
            rate: 0.8,
        };
        let question_biases = Part {
            range: next(questions),
            step: SCORE_STEP * SCORE_BIAS_SCALE as f32,
            is_narrow: false,
            spread: 0.0,
            rate: 1.0,
        };
        [rows, dense, feature_biases, question_weights, question_biases]
    }

    pub(super) fn weight_count(&self) -> usize {
        let [.., last] = self.parts();
        last.range.end
    }

    /// In bytes.
    pub(super) fn size(&self) -> usize {
        self.encode(&vec![0.0; self.weight_count()]).len()
    }

    /// The bytes that `crate::store::model` reads.
    pub(super) fn encode(&self, weights: &[f32]) -> Vec<u8> {
        let mut bytes =
            [self.digits.len(), self.units / 2, self.features / 2].map(|n| n as u8).to_vec();
        self.digits.iter().for_each(|digit| digit.encode(&mut bytes));

        let in_steps = |part: Part| -> Vec<u8> {
            let steps = |weight: &f32| (weight / part.step).round() as i8 as u8;
            weights[part.range.clone()].iter().map(steps).collect()
        };
        let [rows, dense, feature_biases, question_weights, question_biases] =
            self.parts().map(in_steps);
        let narrow = |weight: u8| weight.wrapping_add(WEIGHT_OFFSET as u8);
        for pair in [rows, dense].concat().chunks(2) {
            bytes.push(narrow(pair[0]) | (narrow(pair[1]) << 4));
        }
        bytes.extend(feature_biases);
        for (&bias, weights) in question_biases.iter().zip(question_weights.chunks(self.features)) {
            bytes.push(bias);
            bytes.extend(weights);
        }
        bytes
    }
}
