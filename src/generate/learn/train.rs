//! Fits a model's weights to the examples, by stochastic gradient descent.
//!
//! It is local SGD: two copies of the model each train on half of the examples, and are averaged every
//! few milliseconds. There are always two, so the threads have no bearing on the result.
//!
//! It ends with incremental quantisation: the narrow weights are fixed to their stored values, a few at
//! a time, while the others make up for the rounding.

use core::ops::Range;
use std::vec::Vec;

use super::shape::{Part, Shape};
use super::{adam::Adam, network::Network, random::Random};
use crate::generate::{Error, threads};

/// The steps between two averagings.
const STEPS_PER_ROUND: usize = 24;
const MIN_ROUNDS: u64 = 16;
/// More would use more threads, but learn far less from the same samples.
pub(crate) const COPIES: usize = 2;

/// The learning rate for a key of one digit. A unit sums a weight of each digit, so with more of them
/// each must move less.
const RATE: f32 = 0.12;
/// The fraction of the training until which the rate rises.
const WARM_UP: f32 = 0.02;
/// The fraction from which it falls, to 0 at the end.
const COOL_DOWN: f32 = 0.2;
/// The part of the training in which the narrow weights are fixed.
const FIXING: Range<f32> = 0.7..0.98;

/// Hears the fraction done, and may cancel the work.
pub(crate) type Report<'a> = &'a mut dyn FnMut(f64) -> Result<(), Error>;

/// How long a training is, and how large its steps are.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    samples: u64,
    /// The samples behind one step of one copy.
    batch: usize,
    /// Beside the usual learning rate.
    haste: f32,
}

impl Pace {
    /// A longer training can afford larger, steadier steps.
    pub(crate) fn usual(samples: u64) -> Self {
        Self { samples, batch: (samples.isqrt() as usize / 16).clamp(256, 1024), haste: 1.0 }
    }

    /// For a model so large that a step takes as long as a hundred samples.
    pub(super) fn long(samples: u64) -> Self {
        Self { samples, batch: (samples.isqrt() as usize / 4).clamp(256, 4096), haste: 1.4 }
    }
}

/// What one copy of a model learns from.
pub(crate) trait Lesson: Send {
    /// Adds to the network's gradient, with about the work of `batch` forward and backward passes.
    fn gather<const N: usize>(&mut self, network: &mut Network<'_, N>, batch: usize);
}

/// The model after training at this `pace`. The `lesson` of each copy is made from its
/// share of the `examples`, of which there must be one at least.
pub(crate) fn train<'a, E, L: Lesson>(
    shape: Shape<'_>,
    examples: &'a [E],
    lesson: impl Fn(&'a [E], Random) -> L,
    pace: Pace,
    threads: usize,
    report: Report<'_>,
) -> Result<Vec<u8>, Error> {
    let shares = (1..).zip(examples.chunks(examples.len().div_ceil(COPIES)));
    let lessons = shares.map(|(stream, share)| lesson(share, Random::new(stream))).collect();
    let run = match shape.features {
        8 => run::<L, 8>,
        16 => run::<L, 16>,
        _ => run::<L, 32>,
    };
    Ok(shape.encode(&run(shape, lessons, pace, threads, report)?))
}

/// One copy of the model.
struct Replica<'a, L, const N: usize> {
    network: Network<'a, N>,
    lesson: L,
    adam: Adam,
}

fn run<L: Lesson, const N: usize>(
    shape: Shape<'_>,
    lessons: Vec<L>,
    pace: Pace,
    threads: usize,
    report: Report<'_>,
) -> Result<Vec<f32>, Error> {
    let Pace { samples, batch, haste } = pace;
    let rounds = (samples / (COPIES * batch * STEPS_PER_ROUND) as u64).max(MIN_ROUNDS);
    let parts = shape.parts();
    let top_rate = haste * RATE / (shape.digits.len() as f32).sqrt();

    // Between two rounds, these are the mean of the copies' weights.
    let mut weights = Vec::with_capacity(shape.weight_count());
    // A weight's rate is 0 once it is fixed, and then it never changes again.
    let mut rates = Vec::with_capacity(shape.weight_count());
    let mut random = Random::new(0);
    for part in &parts {
        for _ in part.range.clone() {
            weights.push(part.spread * (2.0 * random.fraction() - 1.0));
            rates.push(part.rate);
        }
    }
    let replica = |lesson| Replica::<L, N> {
        network: Network::new(shape),
        lesson,
        adam: Adam::new(shape.weight_count()),
    };
    let mut replicas = Vec::from_iter(lessons.into_iter().map(replica));

    for round in 0..rounds {
        let done = (round as f32 + 0.5) / rounds as f32;
        let rate = top_rate * (done / WARM_UP).min((1.0 - done) / (1.0 - COOL_DOWN)).min(1.0);
        threads::map(threads, replicas.iter_mut(), |Replica { network, lesson, adam }| {
            network.weights.copy_from_slice(&weights);
            for _ in 0..STEPS_PER_ROUND {
                lesson.gather(network, batch);
                adam.step(&parts, &mut network.weights, &mut network.gradient, &rates, rate);
            }
        });
        weights.fill(0.0);
        let share = 1.0 / replicas.len() as f32;
        for Replica { network, .. } in &replicas {
            weights.iter_mut().zip(&*network.weights).for_each(|(mean, own)| *mean += share * own);
        }
        if done > FIXING.start {
            let fixed = (done - FIXING.start) / (FIXING.end - FIXING.start);
            fix(&parts, &mut weights, &mut rates, fixed);
        }
        report((round + 1) as f64 / rounds as f64)?;
    }
    Ok(weights)
}

/// Fixes the narrow weights that lie near a stored value. When this is all `done`, every one does.
fn fix(parts: &[Part], weights: &mut [f32], rates: &mut [f32], done: f32) {
    /// Adding so large a number drops the fraction, and unlike `round` it vectorises.
    const ROUNDER: f32 = 12_582_912.0;
    for part in parts.iter().filter(|part| part.is_narrow) {
        let reach = part.step / 2.0 * done * done * done;
        let rates = &mut rates[part.range.clone()];
        for (weight, rate) in weights[part.range.clone()].iter_mut().zip(rates) {
            let nearest = ((*weight / part.step + ROUNDER) - ROUNDER) * part.step;
            if (*weight - nearest).abs() <= reach {
                *weight = nearest;
                *rate = 0.0;
            }
        }
    }
}
