//! Fits a model's weights to the examples, by Adam.
//!
//! Two copies of the model each train on half of the examples, and are averaged every few
//! milliseconds. There are always two, so the threads have no bearing on the result. Late in the
//! training the narrow weights are fixed to their stored values, a few at a time, while the others
//! make up for the rounding.

use std::{vec, vec::Vec};

use super::examples::{Example, Examples};
use super::network::Network;
use super::shape::{Part, Shape};
use crate::generate::{Error, threads};
use crate::{store::hash::mix, table::learned::Spelling};

/// The fewest and the most examples behind one step. A long training can afford larger, steadier steps.
const BATCH: (usize, usize) = (256, 1024);
/// The steps between two averagings.
const STEPS_PER_ROUND: usize = 24;
const MIN_ROUNDS: u64 = 16;

/// For a key of one digit. A unit sums a weight of each digit, so with more of them each must move less.
const RATE: f32 = 0.12;
/// The pull towards 0 on a narrow weight at its limit, beside a pull of about 1 from the gradient.
const DECAY: f32 = 0.008;
/// As fractions of the training: until when the rate rises, from when it falls, and between when
/// the weights are fixed.
const WARM_UP: f32 = 0.02;
const COOL_DOWN: f32 = 0.2;
const FIXING: (f32, f32) = (0.7, 0.98);

/// Even a key that the model knows well is looked at this often, in case it is being forgotten.
const MIN_PRIORITY: f32 = 0.02;
/// A smaller error is blamed only now and then, but as if it were this large.
const MIN_ERROR: f32 = 0.15;

/// Hears the fraction done, and may cancel the work.
pub(super) type Report<'a> = &'a mut dyn FnMut(f64) -> Result<(), Error>;

/// The model after training on about this many `samples`.
pub(super) fn train(
    shape: Shape<'_>,
    examples: &mut Examples,
    samples: u64,
    threads: usize,
    report: Report<'_>,
) -> Result<Vec<u8>, Error> {
    let run = match shape.features {
        8 => run::<8>,
        16 => run::<16>,
        _ => run::<32>,
    };
    Ok(shape.encode(&run(shape, examples, samples, threads, report)?))
}

fn run<const N: usize>(
    shape: Shape<'_>,
    Examples { list, spelling, .. }: &mut Examples,
    samples: u64,
    threads: usize,
    report: Report<'_>,
) -> Result<Vec<f32>, Error> {
    let batch = (samples.isqrt() as usize / 16).clamp(BATCH.0, BATCH.1);
    let rounds = (samples / (2 * batch * STEPS_PER_ROUND) as u64).max(MIN_ROUNDS);
    let (parts, mut random) = (shape.parts(), Random(0));
    let top_rate = RATE / (shape.digits.len() as f32).sqrt();
    let spreads = parts.iter().flat_map(|part| part.range.clone().map(|_| part.spread));
    let mut weights: Vec<f32> =
        spreads.map(|spread| spread * (2.0 * random.next() - 1.0)).collect();
    // 0 for a weight that is fixed.
    let mut rates: Vec<f32> =
        parts.iter().flat_map(|part| vec![part.rate; part.range.len()]).collect();
    list.iter_mut().for_each(|example| example.priority = 1.0);
    let half = list.len().div_ceil(2);
    let mut copies: Vec<_> = (1..)
        .zip(list.chunks_mut(half))
        .map(|(seed, half)| Trainer::<N>::new(shape, half, seed))
        .collect();

    for round in 0..rounds {
        let done = (round as f32 + 0.5) / rounds as f32;
        let rate = top_rate * (done / WARM_UP).min((1.0 - done) / (1.0 - COOL_DOWN)).min(1.0);
        threads::map(threads, copies.iter_mut(), |copy| {
            copy.network.weights.copy_from_slice(&weights);
            for _ in 0..STEPS_PER_ROUND {
                copy.gather(spelling, batch);
                copy.step(&parts, &rates, rate);
            }
        });
        weights.fill(0.0);
        let share = 1.0 / copies.len() as f32;
        for copy in &copies {
            let own = &copy.network.weights;
            weights.iter_mut().zip(own).for_each(|(weight, own)| *weight += share * own);
        }
        if done > FIXING.0 {
            fix(&parts, &mut weights, &mut rates, (done - FIXING.0) / (FIXING.1 - FIXING.0));
        }
        report((round + 1) as f64 / rounds as f64)?;
    }
    Ok(weights)
}

/// Fixes the narrow weights that lie near a stored value. When this is all `done`, every one does.
fn fix(parts: &[Part], weights: &mut [f32], rates: &mut [f32], done: f32) {
    for part in parts.iter().filter(|part| part.is_narrow) {
        let reach = part.step / 2.0 * done * done * done;
        for (weight, rate) in
            weights[part.range.clone()].iter_mut().zip(&mut rates[part.range.clone()])
        {
            // Adding so large a number drops the fraction, and unlike `round` it vectorises.
            let nearest = ((*weight / part.step + 12_582_912.0) - 12_582_912.0) * part.step;
            if (*weight - nearest).abs() <= reach {
                (*weight, *rate) = (nearest, 0.0);
            }
        }
    }
}

/// One copy of the model, with its half of the examples.
struct Trainer<'a, const N: usize> {
    network: Network<'a, N>,
    examples: &'a mut [Example],
    next: usize,
    random: Random,
    /// Adam's running means of the gradient and of its square, and the share of the latter that is
    /// still its starting value.
    means: Vec<f32>,
    squares: Vec<f32>,
    staleness: f32,
}

impl<'a, const N: usize> Trainer<'a, N> {
    fn new(shape: Shape<'a>, examples: &'a mut [Example], seed: u64) -> Self {
        let zeros = || vec![0.0; shape.weight_count()];
        let (network, random) = (Network::new(shape, zeros()), Random(seed << 56));
        Self {
            network,
            examples,
            next: 0,
            random,
            means: zeros(),
            squares: zeros(),
            staleness: 1.0,
        }
    }

    /// Sums a batch's gradient. Most keys soon teach little, so they are mostly skipped, and count
    /// for that much more when they are not.
    fn gather(&mut self, spelling: &Spelling, batch: usize) {
        let (mut work, mut errors) = (0, [(0, 0.0); 48]);
        // A draw and a look cost one each, and blame two more.
        while work < 3 * batch {
            let mut picked = [0; 32];
            let count = self.pick(&mut picked);
            work += 1;
            for &number in &picked[..count] {
                let example = &mut self.examples[number];
                self.network.look_at(example.key);
                let (mut len, mut total) = (0, 0.0);
                example.each_answer(
                    spelling,
                    #[inline(always)]
                    |question, answer| {
                        let error = self.network.chance(question as usize) - f32::from(answer);
                        errors[len] = (question as usize, error);
                        (len, total) = (len + 1, total + error.abs());
                    },
                );
                // A key that is rarely seen and suddenly wrong would jolt the model, and is soon seen again anyway.
                let weight = 1.0 / example.priority.max(total.min(1.0));
                example.priority =
                    (1.5 * total.sqrt()).max(example.priority / 4.0).clamp(MIN_PRIORITY, 1.0);
                let chance = (weight * total / MIN_ERROR).min(1.0);
                work += 1;
                if self.random.next() < chance {
                    self.network.blame(&errors[..len], weight / chance);
                    work += 2;
                }
            }
        }
    }

    /// Draws from the next examples by their priorities, without a branch that can't be predicted.
    #[inline(always)]
    fn pick(&mut self, picked: &mut [usize; 32]) -> usize {
        let run = self.next..self.examples.len().min(self.next + picked.len());
        self.next = if run.end == self.examples.len() { 0 } else { run.end };
        let (mut count, mut credit) = (0, self.random.next());
        for number in run {
            picked[count % 32] = number;
            credit += self.examples[number].priority;
            count = credit as usize;
        }
        count.min(picked.len())
    }

    fn step(&mut self, parts: &[Part], rates: &[f32], rate: f32) {
        // The small terms keep both means from becoming subnormal, which is slow.
        self.staleness = 0.99 * self.staleness + 1e-20;
        let rate = rate * (1.0 - self.staleness).sqrt();
        for part in parts {
            let ((low, high), range) = (part.limits(), || part.range.clone());
            let decay = if part.is_narrow { DECAY / high } else { 0.0 };
            let (weights, gradient) =
                (&mut self.network.weights[range()], &mut self.network.gradient[range()]);
            let (means, squares, rates) =
                (&mut self.means[range()], &mut self.squares[range()], &rates[range()]);
            for at in 0..weights.len() {
                let slope = core::mem::take(&mut gradient[at]);
                let mean = 0.95 * means[at] + 0.05 * slope + 1e-20;
                let square = 0.99 * squares[at] + 0.01 * slope * slope + 1e-10;
                let weight =
                    weights[at] - rate * rates[at] * (mean / square.sqrt() + decay * weights[at]);
                (weights[at], means[at], squares[at]) = (weight.clamp(low, high), mean, square);
            }
        }
    }
}

struct Random(u64);

impl Random {
    /// From 0 up to 1.
    #[inline(always)]
    fn next(&mut self) -> f32 {
        self.0 += 1;
        (mix(self.0) >> 40) as u32 as f32 / (1 << 24) as f32
    }
}
