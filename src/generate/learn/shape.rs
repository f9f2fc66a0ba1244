//! How a model cuts its keys, how large it is, and where its weights lie.

use core::ops::Range;
use std::{vec, vec::Vec};

use super::examples::Example;
use crate::store::bits;
use crate::store::model::{FEATURE_BIAS_SCALE, SCORE_BIAS_SCALE, SCORE_SCALE, WEIGHT_OFFSET};

/// The units of the first layer and the features, each pair about half as large again as the last. The
/// units are a multiple of the features.
pub(super) const SIZES: [(usize, usize); 11] = [
    (8, 8),
    (16, 8),
    (16, 16),
    (24, 8),
    (32, 16),
    (48, 16),
    (64, 32),
    (96, 32),
    (128, 32),
    (192, 32),
    (256, 32),
];

#[derive(Clone, PartialEq)]
pub(super) struct Digit {
    pub(super) shift: u32,
    pub(super) mask: u64,
    /// For each value, its row if some key has it.
    pub(super) rows: Vec<Option<u16>>,
}

/// Cuts the bits that vary among the keys into digits of at most `width` bits, which is at least 2.
///
/// A bit that never varies is taken for the end of a field, so gaps cost nothing.
pub(super) fn digits(examples: &[Example], width: u32) -> Vec<Digit> {
    let mut varying = examples.iter().fold(0, |all, each| all | (each.key ^ examples[0].key));
    let mut digits = Vec::new();
    while varying != 0 {
        let shift = varying.trailing_zeros();
        let mask = bits::mask(width.min((varying >> shift).trailing_ones()));
        digits.push(Digit { shift, mask, rows: vec![None; mask as usize + 1] });
        varying &= !(mask << shift);
    }
    for example in examples {
        for digit in &mut digits {
            digit.rows[((example.key >> digit.shift) & digit.mask) as usize] = Some(0);
        }
    }
    let used = digits.iter_mut().flat_map(|digit| &mut digit.rows).flatten();
    used.zip(0..).for_each(|(row, number)| *row = number);
    digits
}

/// The real number that one step of a stored weight stands for. The reader's scales fix the last two.
const ROW_STEP: f32 = 1.0 / 4.0;
const DENSE_STEP: f32 = 1.0 / 8.0;
const FEATURE_STEP: f32 = ROW_STEP * DENSE_STEP;
const SCORE_STEP: f32 = 1.0 / SCORE_SCALE as f32;

/// Weights that are stored and trained alike.
pub(super) struct Part {
    pub(super) range: Range<usize>,
    pub(super) step: f32,
    /// Whether a weight has four bits, and not eight.
    pub(super) is_narrow: bool,
    /// The greatest weight at the start, and the relative speed of training.
    pub(super) spread: f32,
    pub(super) rate: f32,
}

impl Part {
    pub(super) fn limits(&self) -> (f32, f32) {
        let steps = if self.is_narrow { WEIGHT_OFFSET as f32 } else { 128.0 };
        (-steps * self.step, (steps - 1.0) * self.step)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub(super) digits: &'a [Digit],
    pub(super) units: usize,
    pub(super) features: usize,
    pub(super) questions: usize,
}

impl Shape<'_> {
    /// The rows, the second layer, its biases, the questions' weights, and their biases.
    pub(super) fn parts(&self) -> [Part; 5] {
        let Self { digits, units, features, questions } = *self;
        let rows = digits.iter().flat_map(|digit| &digit.rows).flatten().count();
        let spread = |scale: f32, inputs: usize| (scale / inputs as f32).sqrt();
        let mut end = 0;
        [
            (rows * units, ROW_STEP, true, spread(4.0, digits.len()), 1.3),
            (units * features, DENSE_STEP, true, spread(3.0, units), spread(5.0, units.max(32))),
            (features, FEATURE_STEP * FEATURE_BIAS_SCALE as f32, false, 0.0, 1.0),
            (questions * features, SCORE_STEP / FEATURE_STEP, false, spread(3.0, features), 0.8),
            (questions, SCORE_STEP * SCORE_BIAS_SCALE as f32, false, 0.0, 1.0),
        ]
        .map(|(len, step, is_narrow, spread, rate)| {
            end += len;
            Part { range: end - len..end, step, is_narrow, spread, rate }
        })
    }

    pub(super) fn weight_count(&self) -> usize {
        self.parts()[4].range.end
    }

    pub(super) fn size(&self) -> usize {
        self.encode(&vec![0.0; self.weight_count()]).len()
    }

    /// The bytes that `crate::store::model` reads.
    pub(super) fn encode(&self, weights: &[f32]) -> Vec<u8> {
        let mut bytes =
            [self.digits.len(), self.units / 2, self.features / 2].map(|n| n as u8).to_vec();
        for Digit { shift, mask, rows } in self.digits {
            let last_row = rows.iter().flatten().count() - 1;
            bytes.extend([*shift as u8, mask.count_ones() as u8, last_row as u8]);
            let used = |rows: &[Option<u16>]| {
                rows.iter().rfold(0, |used, row| 2 * used + u8::from(row.is_some()))
            };
            bytes.extend(rows.chunks(8).map(used));
        }
        let [rows, dense, feature_biases, question_weights, question_biases] =
            self.parts().map(|part| {
                Vec::from_iter(
                    weights[part.range].iter().map(|w| (w / part.step).round() as i8 as u8),
                )
            });
        let narrow = |weight: u8| weight.wrapping_add(WEIGHT_OFFSET as u8);
        bytes.extend(
            [rows, dense].concat().chunks(2).map(|pair| narrow(pair[0]) | (narrow(pair[1]) << 4)),
        );
        bytes.extend(feature_biases);
        for (bias, weights) in
            question_biases.into_iter().zip(question_weights.chunks(self.features))
        {
            bytes.push(bias);
            bytes.extend(weights);
        }
        bytes
    }
}
