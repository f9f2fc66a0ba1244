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
/// The units of a row that are added at once where there are so many: as many as fit the vector registers. It has
/// no bearing on the sums.
const WIDE: usize = if cfg!(target_feature = "avx2") {
    64 << cfg!(target_feature = "avx512f") as usize
} else {
    32
};

pub(crate) struct Network<'a, const N: usize> {
    shape: Shape<'a>,
    /// For each bank, where its share of each part but the rows starts, in both of the lists below.
    starts: Vec<[usize; 4]>,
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
    /// Those of its bank.
    starts: [usize; 4],
    /// The sums of the rows, not yet rectified.
    units: Vec<f32>,
    /// The first `active_count` are the numbers of the units that are above 0, in order.
    active: Vec<u8>,
    active_count: usize,
    /// Rectified, so none is below 0.
    features: Vec<f32>,
}

impl Activations {
    pub(crate) fn new(shape: &Shape<'_>) -> Self {
        Self {
            rows: [0; MAX_INPUTS],
            starts: [0; 4],
            units: vec![0.0; shape.units],
            active: vec![0; shape.units + 8],
            active_count: 0,
            features: vec![0.0; shape.features],
        }
    }
}

impl<'a, const N: usize> Network<'a, N> {
    pub(super) fn new(shape: Shape<'a>) -> Self {
        debug_assert!(shape.features == N && shape.units % N == 0);
        let [_, banked @ ..] = shape.parts().map(|part| part.range);
        let starts = |bank| banked.each_ref().map(|all| all.start + bank * all.len() / shape.banks);
        Self {
            shape,
            starts: (0..shape.banks).map(starts).collect(),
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
        let (wide, rest) = found.units.split_at_mut(self.shape.units / WIDE * WIDE);
        sum_rows::<WIDE>(weights, rows, 0, wide);
        sum_rows::<N>(weights, rows, wide.len(), rest);
        let bank = if self.shape.banks > 1 { self.shape.digits[0].row(input) } else { 0 };
        found.starts = self.starts[usize::from(bank)];

        found.active_count = list_active::<N>(&found.units, &mut found.active);
        let [dense, biases, ..] = found.starts;
        let mut sums: [f32; N] = *block(weights, biases);
        weigh(&found.units, &found.active[..found.active_count], &weights[dense..], &mut sums);
        for (feature, sum) in block_mut::<N>(&mut found.features, 0).iter_mut().zip(sums) {
            *feature = if sum > 0.0 { sum } else { 0.0 };
        }
    }

    /// The base-2 logarithm of the odds on yes.
    #[inline(always)]
    pub(crate) fn score(&self, found: &Activations, question: usize) -> f32 {
        let [.., weights, biases] = found.starts;
        dot(block(&self.weights, weights + question * N), block::<N>(&found.features, 0))
            + self.weights[biases + question]
    }

    /// Adds `weight` times the gradient of a loss. The `errors` are its slopes by some questions' scores.
    #[inline(always)]
    pub(crate) fn backward(&mut self, found: &Activations, errors: &[(usize, f32)], weight: f32) {
        let [dense, feature_biases, question_weights, question_biases] = found.starts;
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

        let rows = &found.rows[..self.shape.digits.len()];
        let (wide, rest) = self.unit_errors.split_at(self.shape.units / WIDE * WIDE);
        add_to_rows::<WIDE>(gradient, rows, 0, wide);
        add_to_rows::<N>(gradient, rows, wide.len(), rest);
    }
}

/// Lists the numbers of the `units` that are above 0, and counts them. It takes eight at a time, and has no
/// branch on a unit, which could not be predicted.
#[inline(always)]
fn list_active<const N: usize>(units: &[f32], active: &mut [u8]) -> usize {
    /// For each byte, the places of its ones, a byte each.
    static PLACES: [u64; 256] = {
        let mut places = [0; 256];
        let mut byte = 1;
        while byte < places.len() {
            places[byte] = places[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
            byte += 1;
        }
        places
    };
    const IN_EACH_BYTE: u64 = u64::MAX / 255;
    let mut count = 0;
    for (units, first) in units.chunks_exact(N).zip((0..).step_by(N)) {
        let flags = (0..N).fold(0, |flags, at| flags | u32::from(units[at] > 0.0) << at);
        for (byte, first) in flags.to_le_bytes().into_iter().zip((first..).step_by(8)).take(N / 8) {
            let numbers = PLACES[usize::from(byte)] + first * IN_EACH_BYTE;
            active[count..count + 8].copy_from_slice(&numbers.to_le_bytes());
            count += byte.count_ones() as usize;
        }
    }
    count
}

/// Adds the second layer's row of each `active` unit, times that unit. Inlined, it is vectorised badly.
#[inline(never)]
fn weigh<const N: usize>(units: &[f32], active: &[u8], dense: &[f32], sums: &mut [f32; N]) {
    let mut new = *sums;
    for unit in active.iter().copied().map(usize::from) {
        add(&mut new, units[unit], block(dense, unit * N));
    }
    *sums = new;
}

/// Finds the `units` from the `first` on, so many at a time.
#[inline(always)]
fn sum_rows<const WIDTH: usize>(weights: &[f32], rows: &[usize], first: usize, units: &mut [f32]) {
    for (units, first) in units.chunks_exact_mut(WIDTH).zip((first..).step_by(WIDTH)) {
        let mut sums = [0.0; WIDTH];
        for row in rows {
            add(&mut sums, 1.0, block(weights, row + first));
        }
        units.copy_from_slice(&sums);
    }
}

/// Adds the `errors` of the units from the `first` on, so many at a time.
#[inline(always)]
fn add_to_rows<const WIDTH: usize>(
    gradient: &mut [f32],
    rows: &[usize],
    first: usize,
    errors: &[f32],
) {
    for (errors, first) in errors.chunks_exact(WIDTH).zip((first..).step_by(WIDTH)) {
        let errors: [f32; WIDTH] = *block(errors, 0);
        for row in rows {
            add(block_mut(gradient, row + first), 1.0, &errors);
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
