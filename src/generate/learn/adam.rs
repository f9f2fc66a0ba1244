//! Adam with decoupled weight decay (AdamW): each weight moves against the running mean of its slope,
//! divided by the root of the running mean of the slope's square.

use std::{vec, vec::Vec};

use super::shape::Part;

/// The pull towards 0 on a narrow weight at its limit, beside a pull of about 1 from the gradient.
const DECAY: f32 = 0.008;

pub(super) struct Adam {
    /// For each weight, the running mean of its slope, and of the slope's square. A square is never 0.
    means: Vec<f32>,
    squares: Vec<f32>,
    /// The share of each square that is still the 0 that it started as. It is Adam's bias correction.
    staleness: f32,
}

impl Adam {
    pub(super) fn new(weight_count: usize) -> Self {
        Self { means: vec![0.0; weight_count], squares: vec![0.0; weight_count], staleness: 1.0 }
    }

    /// Moves each weight by about `rate` times its own of the `rates`, within its part's limits. It
    /// leaves the `gradient` at 0.
    pub(super) fn step(
        &mut self,
        parts: &[Part],
        weights: &mut [f32],
        gradient: &mut [f32],
        rates: &[f32],
        rate: f32,
    ) {
        // The tiny terms here and below keep the numbers from becoming subnormal, which is slow.
        self.staleness = 0.99 * self.staleness + 1e-20;
        let rate = rate * (1.0 - self.staleness).sqrt();
        for part in parts {
            let (low, high) = part.limits();
            let decay = if part.is_narrow { DECAY / high } else { 0.0 };
            let weights = &mut weights[part.range.clone()];
            let gradient = &mut gradient[part.range.clone()];
            let means = &mut self.means[part.range.clone()];
            let squares = &mut self.squares[part.range.clone()];
            let rates = &rates[part.range.clone()];
            for at in 0..weights.len() {
                let slope = core::mem::take(&mut gradient[at]);
                let mean = 0.95 * means[at] + 0.05 * slope + 1e-20;
                let square = 0.99 * squares[at] + 0.01 * slope * slope + 1e-10;
                let pull = mean / square.sqrt() + decay * weights[at];
                weights[at] = (weights[at] - rate * rates[at] * pull).clamp(low, high);
                means[at] = mean;
                squares[at] = square;
            }
        }
    }
}
