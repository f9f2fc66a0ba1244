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
use super::{adam::Adam, examples::Examples, network::Network, quiz::Quiz, random::Random};
use crate::generate::{Error, threads};

/// The examples behind one step. A long training can afford larger, steadier steps.
const MIN_BATCH: usize = 256;
const MAX_BATCH: usize = 1024;
const COPIES: usize = 2;
/// The steps between two averagings.
const STEPS_PER_ROUND: usize = 24;
const MIN_ROUNDS: u64 = 16;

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
pub(super) type Report<'a> = &'a mut dyn FnMut(f64) -> Result<(), Error>;

/// The model after training on about this many `samples`.
pub(super) fn train(
    shape: Shape<'_>,
    examples: &Examples,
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

/// One copy of the model, with its half of the examples.
struct Replica<'a, const N: usize> {
    network: Network<'a, N>,
    quiz: Quiz<'a, N>,
    adam: Adam,
}

fn run<const N: usize>(
    shape: Shape<'_>,
    examples: &Examples,
    samples: u64,
    threads: usize,
    report: Report<'_>,
) -> Result<Vec<f32>, Error> {
    let batch = (samples.isqrt() as usize / 16).clamp(MIN_BATCH, MAX_BATCH);
    let rounds = (samples / (COPIES * batch * STEPS_PER_ROUND) as u64).max(MIN_ROUNDS);
    let parts = shape.parts();
    let top_rate = RATE / (shape.digits.len() as f32).sqrt();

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
    let halves = examples.list.chunks(examples.list.len().div_ceil(COPIES));
    let replica = |(stream, half)| Replica::<N> {
        network: Network::new(shape),
        quiz: Quiz::new(&shape, half, examples.spelling, Random::new(stream)),
        adam: Adam::new(shape.weight_count()),
    };
    let mut replicas = Vec::from_iter((1..).zip(halves).map(replica));

    for round in 0..rounds {
        let done = (round as f32 + 0.5) / rounds as f32;
        let rate = top_rate * (done / WARM_UP).min((1.0 - done) / (1.0 - COOL_DOWN)).min(1.0);
        threads::map(threads, replicas.iter_mut(), |Replica { network, quiz, adam }| {
            network.weights.copy_from_slice(&weights);
            for _ in 0..STEPS_PER_ROUND {
                quiz.gather(network, batch);
                adam.step(&parts, &mut network.weights, &mut network.gradient, &rates, rate);
            }
        });
        weights.fill(0.0);
        let share = 1.0 / replicas.len() as f32;
        for Replica { network, .. } in &replicas {
            weights.iter_mut().zip(&network.weights).for_each(|(mean, own)| *mean += share * own);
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
