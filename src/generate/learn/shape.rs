//! How large a model is, and where its weights lie.

use core::ops::Range;
use std::{vec, vec::Vec};

use super::digits::Digit;
use crate::store::layers::{FEATURE_BIAS_SCALE, SCORE_BIAS_SCALE, SCORE_SCALE, WEIGHT_OFFSET};
use crate::store::model::HAS_BANKS;

/// The real number that one step of a stored weight stands for. The reader's scales fix the last.
const ROW_STEP: f32 = 1.0 / 4.0;
const USUAL_DENSE_STEP: f32 = 1.0 / 8.0;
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
    /// 1, or else the number of the first digit's rows, each of which then picks a bank.
    pub(super) banks: usize,
    /// The [step](Part::step) of the second layer.
    pub(super) dense_step: f32,
}

impl<'a> Shape<'a> {
    /// With one bank.
    pub(super) fn plain(
        digits: &'a [Digit],
        units: usize,
        features: usize,
        questions: usize,
    ) -> Self {
        Self { digits, units, features, questions, banks: 1, dense_step: USUAL_DENSE_STEP }
    }

    /// The rows, the second layer, its biases, the questions' weights, and their biases. Each starts
    /// where the last one ends. All but the rows have a run of weights for each bank.
    pub(super) fn parts(&self) -> [Part; 5] {
        let Self { digits, units, features, questions, banks, dense_step } = *self;
        let feature_step = ROW_STEP * dense_step;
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
            range: next(banks * units * features),
            step: dense_step,
            is_narrow: true,
            spread: spread(3.0, units),
            rate: spread(5.0, units.max(32)),
        };
        let feature_biases = Part {
            range: next(banks * features),
            step: feature_step * FEATURE_BIAS_SCALE as f32,
            is_narrow: false,
            spread: 0.0,
            rate: 1.0,
        };
        let question_weights = Part {
            range: next(banks * questions * features),
            step: SCORE_STEP / feature_step,
            is_narrow: false,
            spread: spread(3.0, features),
            rate: 0.8,
        };
        let question_biases = Part {
            range: next(banks * questions),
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
        if self.banks > 1 {
            bytes[0] += HAS_BANKS;
        }
        self.digits.iter().for_each(|digit| digit.encode(&mut bytes));

        let in_steps = |part: Part| -> Vec<u8> {
            let steps = |weight: &f32| (weight / part.step).round() as i8 as u8;
            weights[part.range.clone()].iter().map(steps).collect()
        };
        let [rows, banked @ ..] = self.parts().map(in_steps);
        let narrow = |weight: u8| weight.wrapping_add(WEIGHT_OFFSET as u8);
        let two_in_a_byte = |pair: &[u8]| narrow(pair[0]) | (narrow(pair[1]) << 4);
        bytes.extend(rows.chunks(2).map(two_in_a_byte));
        for bank in 0..self.banks {
            let [dense, feature_biases, question_weights, question_biases] = banked
                .each_ref()
                .map(|all| &all[bank * all.len() / self.banks..][..all.len() / self.banks]);
            bytes.extend(dense.chunks(2).map(two_in_a_byte));
            bytes.extend(feature_biases);
            for (&bias, weights) in
                question_biases.iter().zip(question_weights.chunks(self.features))
            {
                bytes.push(bias);
                bytes.extend(weights);
            }
        }
        bytes
    }
}
