//! The model in floating point: its scores for one key, and the gradient of their errors.
//!
//! This is the hot loop. `N`, the number of features, is a constant so that a row of them stays in
//! vector registers, and the units are a multiple of it. Most units are 0 for any one key, and those are skipped.

use core::hint::black_box;
use std::{vec, vec::Vec};

use super::shape::Shape;
use crate::store::model::MAX_DIGITS;

/// The share of an error that reaches a feature which is off. Without it, some would stay off for good.
const LEAK: f32 = 0.02;

pub(super) struct Network<'a, const N: usize> {
    shape: Shape<'a>,
    /// Where each of the shape's parts starts.
    starts: [usize; 5],
    pub(super) weights: Vec<f32>,
    pub(super) gradient: Vec<f32>,
    // What the last key gave.
    rows: [usize; MAX_DIGITS],
    units: Vec<f32>,
    active: Vec<u16>,
    active_count: usize,
    features: [f32; N],
    unit_errors: Vec<f32>,
}

impl<'a, const N: usize> Network<'a, N> {
    pub(super) fn new(shape: Shape<'a>, weights: Vec<f32>) -> Self {
        Self {
            shape,
            starts: shape.parts().map(|part| part.range.start),
            gradient: vec![0.0; weights.len()],
            weights,
            rows: [0; MAX_DIGITS],
            units: vec![0.0; shape.units],
            active: vec![0; shape.units],
            active_count: 0,
            features: [0.0; N],
            unit_errors: vec![0.0; shape.units],
        }
    }

    #[inline(always)]
    pub(super) fn look_at(&mut self, key: u64) {
        let (weights, width) = (self.weights.as_slice(), self.shape.units);
        for (row, digit) in self.rows.iter_mut().zip(self.shape.digits) {
            let number = digit.rows[((key >> digit.shift) & digit.mask) as usize];
            *row = usize::from(number.unwrap_or(0)) * width;
        }
        let rows = &self.rows[..self.shape.digits.len()];
        for (units, first) in self.units.chunks_exact_mut(N).zip((0..).step_by(N)) {
            let mut sums = [0.0; N];
            rows.iter().for_each(|row| add(&mut sums, 1.0, block(weights, row + first)));
            units.copy_from_slice(&sums);
        }
        let (active, mut count) = (self.active.as_mut_slice(), 0);
        for (number, &unit) in (0..).zip(&self.units) {
            active[count] = number;
            count += usize::from(unit > 0.0);
        }
        self.active_count = count;

        let [_, dense, biases, ..] = self.starts;
        let mut sums: [f32; N] = *block(weights, biases);
        for &unit in &active[..count] {
            let unit = usize::from(unit);
            add(&mut sums, self.units[unit], block(weights, dense + unit * N));
        }
        self.features = sums.map(|sum| if sum > 0.0 { sum } else { 0.0 });
    }

    /// The chance of yes that the model gives this question, at the last key.
    #[inline(always)]
    pub(super) fn chance(&self, question: usize) -> f32 {
        let [.., weights, biases] = self.starts;
        let score = dot(block(&self.weights, weights + question * N), &self.features)
            + self.weights[biases + question];
        // 2 to the power of the score, as the 64th power of a short series.
        let x = score.abs().min(30.0) * (core::f32::consts::LN_2 / 64.0);
        let odds = (0..6).fold(1.0 + x * (1.0 + x / 2.0), |power: f32, _| power * power);
        let lesser = 1.0 / (1.0 + odds);
        if score > 0.0 { 1.0 - lesser } else { lesser }
    }

    /// Adds to the gradient: `weight` times that of the cross-entropy at the last key, where each
    /// question's chance was too high by its error.
    #[inline(always)]
    pub(super) fn blame(&mut self, errors: &[(usize, f32)], weight: f32) {
        let [_, dense, feature_biases, question_weights, question_biases] = self.starts;
        let (weights, gradient) = (self.weights.as_slice(), self.gradient.as_mut_slice());
        let mut feature_errors = [0.0; N];
        for &(question, error) in errors {
            let (at, error) = (question_weights + question * N, error * weight);
            add(&mut feature_errors, error, block(weights, at));
            add(block_mut(gradient, at), error, &self.features);
            gradient[question_biases + question] += error;
        }
        for (error, feature) in feature_errors.iter_mut().zip(self.features) {
            *error *= if feature > 0.0 { 1.0 } else { LEAK };
        }
        add(block_mut(gradient, feature_biases), 1.0, &feature_errors);

        self.unit_errors.fill(0.0);
        for &unit in &self.active[..self.active_count] {
            let (unit, at) = (usize::from(unit), dense + usize::from(unit) * N);
            self.unit_errors[unit] = dot(block(weights, at), &feature_errors);
            add(block_mut(gradient, at), self.units[unit], &feature_errors);
        }
        for (errors, first) in self.unit_errors.chunks_exact(N).zip((0..).step_by(N)) {
            let errors: [f32; N] = *block(errors, 0);
            for row in &self.rows[..self.shape.digits.len()] {
                add(block_mut(gradient, row + first), 1.0, &errors);
            }
        }
    }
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
    let (mut new, terms) = (*sums, *terms);
    for at in 0..N {
        new[at] += factor * terms[at];
    }
    *sums = new;
}

#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes: [f32; 4] = core::array::from_fn(|lane| a[lane] * b[lane]);
    for at in 4..N {
        lanes[at % 4] += a[at] * b[at];
    }
    // If the compiler saw the sums below, it would vectorise the loop above with only two lanes.
    let [a, b, c, d] = black_box(lanes);
    (a + c) + (b + d)
}
