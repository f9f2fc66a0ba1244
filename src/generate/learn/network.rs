//! The model in floating point: a forward pass for one input, and backpropagation of its errors.
//!
//! This is the hot loop. `N`, the number of features, is a constant so that a row of them stays in
//! vector registers, and the units are a multiple of it. Both layers are rectified, so most units are 0
//! for any one input, and those are skipped.

use core::hint::black_box;
use core::ops::{Deref, DerefMut};
use std::{vec, vec::Vec};

use super::{digits::Input, shape::Shape};
use crate::store::layers::MAX_INPUTS;

/// The share of an error that reaches a feature which is off. Without it, some would stay off for good.
const LEAK: f32 = 0.02;

pub(crate) struct Network<'a, const N: usize> {
    shape: Shape<'a>,
    /// Where each of the shape's parts starts, in both of the lists below.
    starts: [usize; 5],
    pub(super) weights: Aligned,
    /// Summed over every call of [`backward`](Self::backward) since the last step.
    pub(super) gradient: Aligned,
    /// Scratch for [`backward`](Self::backward).
    unit_errors: Vec<f32>,
}

/// What a forward pass found. It holds until the weights change.
pub(crate) struct Activations {
    /// For each digit, where its row starts among the weights.
    rows: [usize; MAX_INPUTS],
    /// The sums of the rows, not yet rectified.
    units: Vec<f32>,
    /// The first `active_count` are the numbers of the units that are above 0, in order.
    active: Vec<u16>,
    active_count: usize,
    /// Rectified, so none is below 0.
    features: Vec<f32>,
}

impl Activations {
    pub(crate) fn new(shape: &Shape<'_>) -> Self {
        Self {
            rows: [0; MAX_INPUTS],
            units: vec![0.0; shape.units],
            active: vec![0; shape.units],
            active_count: 0,
            features: vec![0.0; shape.features],
        }
    }
}

impl<'a, const N: usize> Network<'a, N> {
    pub(super) fn new(shape: Shape<'a>) -> Self {
        debug_assert!(shape.features == N && shape.units % N == 0);
        Self {
            shape,
            starts: shape.parts().map(|part| part.range.start),
            weights: Aligned::zeros(shape.weight_count()),
            gradient: Aligned::zeros(shape.weight_count()),
            unit_errors: vec![0.0; shape.units],
        }
    }

    #[inline(always)]
    pub(crate) fn forward(&self, input: impl Input, found: &mut Activations) {
        let weights = &*self.weights;
        for (row, digit) in found.rows.iter_mut().zip(self.shape.digits) {
            *row = usize::from(digit.row(input)) * self.shape.units;
        }
        let rows = &found.rows[..self.shape.digits.len()];
        for (units, first) in found.units.chunks_exact_mut(N).zip((0..).step_by(N)) {
            let mut sums = [0.0; N];
            rows.iter().for_each(|row| add(&mut sums, 1.0, block(weights, row + first)));
            units.copy_from_slice(&sums);
        }

        // Without a branch, which could not be predicted.
        let active = found.active.as_mut_slice();
        let mut count = 0;
        for (number, &unit) in (0..).zip(&found.units) {
            active[count] = number;
            count += usize::from(unit > 0.0);
        }
        found.active_count = count;

        let [_, dense, biases, ..] = self.starts;
        let mut sums: [f32; N] = *block(weights, biases);
        for &unit in &active[..count] {
            let unit = usize::from(unit);
            add(&mut sums, found.units[unit], block(weights, dense + unit * N));
        }
        *block_mut(&mut found.features, 0) = sums.map(|sum| if sum > 0.0 { sum } else { 0.0 });
    }

    /// The base-2 logarithm of the odds on yes.
    #[inline(always)]
    pub(crate) fn score(&self, found: &Activations, question: usize) -> f32 {
        let [.., weights, biases] = self.starts;
        dot(block(&self.weights, weights + question * N), block::<N>(&found.features, 0))
            + self.weights[biases + question]
    }

    /// Adds `weight` times the gradient of a loss. The `errors` are its slopes by some questions' scores.
    #[inline(always)]
    pub(crate) fn backward(&mut self, found: &Activations, errors: &[(usize, f32)], weight: f32) {
        let [_, dense, feature_biases, question_weights, question_biases] = self.starts;
        let weights = &*self.weights;
        let gradient = &mut *self.gradient;

        let features: &[f32; N] = block(&found.features, 0);
        let mut feature_errors = [0.0; N];
        for &(question, error) in errors {
            let at = question_weights + question * N;
            let error = error * weight;
            add(&mut feature_errors, error, block(weights, at));
            add(block_mut(gradient, at), error, features);
            gradient[question_biases + question] += error;
        }
        for (error, &feature) in feature_errors.iter_mut().zip(features) {
            *error *= if feature > 0.0 { 1.0 } else { LEAK };
        }
        add(block_mut(gradient, feature_biases), 1.0, &feature_errors);

        self.unit_errors.fill(0.0);
        for &unit in &found.active[..found.active_count] {
            let unit = usize::from(unit);
            let at = dense + unit * N;
            self.unit_errors[unit] = dot(block(weights, at), &feature_errors);
            add(block_mut(gradient, at), found.units[unit], &feature_errors);
        }

        for (errors, first) in self.unit_errors.chunks_exact(N).zip((0..).step_by(N)) {
            let errors: [f32; N] = *block(errors, 0);
            for row in &found.rows[..self.shape.digits.len()] {
                add(block_mut(gradient, row + first), 1.0, &errors);
            }
        }
    }
}

/// Numbers that start on a cache line, so that no vector of them straddles two.
pub(super) struct Aligned {
    padded: Vec<f32>,
    start: usize,
}

impl Aligned {
    fn zeros(len: usize) -> Self {
        const LINE: usize = 64;
        let mut padded = vec![0.0; len + LINE];
        let start = padded.as_ptr().align_offset(LINE).min(LINE);
        padded.truncate(start + len);
        Self { padded, start }
    }
}

impl Deref for Aligned {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.padded[self.start..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.padded[self.start..]
    }
}

/// The logistic function: the chance of yes at this score.
#[inline(always)]
pub(super) fn chance(score: f32) -> f32 {
    let lesser = 1.0 / (1.0 + power_of_two(score.abs()));
    if score > 0.0 { 1.0 - lesser } else { lesser }
}

/// For an `exponent` of at least 0. It is the 64th power of a short series, since `exp2` differs
/// from one machine to another.
#[inline(always)]
pub(crate) fn power_of_two(exponent: f32) -> f32 {
    let x = exponent.min(30.0) * (core::f32::consts::LN_2 / 64.0);
    (0..6).fold(1.0 + x * (1.0 + x / 2.0), |power: f32, _| power * power)
}

#[inline(always)]
fn block<const N: usize>(all: &[f32], at: usize) -> &[f32; N] {
    all[at..at + N].try_into().expect("the slice has that length")
}

#[inline(always)]
fn block_mut<const N: usize>(all: &mut [f32], at: usize) -> &mut [f32; N] {
    (&mut all[at..at + N]).try_into().expect("the slice has that length")
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    // Through copies, so that the compiler need not fear an overlap.
    let mut new = *sums;
    let terms = *terms;
    for at in 0..N {
        new[at] += factor * terms[at];
    }
    *sums = new;
}

/// It sums in halves, an order that suits vectors of any width.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut terms: [f32; N] = core::array::from_fn(|at| a[at] * b[at]);
    let mut half = N / 2;
    while half >= 4 {
        for at in 0..half {
            terms[at] += terms[at + half];
        }
        half /= 2;
    }
    // If the compiler saw the sums below, it would vectorise the loop above with only two lanes.
    let [a, b, c, d] = black_box([terms[0], terms[1], terms[2], terms[3]]);
    (a + c) + (b + d)
}
