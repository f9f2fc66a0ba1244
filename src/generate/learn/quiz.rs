//! Asks a model the examples' questions, and sums the gradient of the cross-entropy of its answers.
//!
//! Most examples soon teach little. So they are drawn by importance sampling: one that the model knows
//! well is mostly skipped, and counts for that much more when it is not.

use std::{vec, vec::Vec};

use super::examples::Example;
use super::network::{Activations, Network, chance};
use super::{digits::Input, random::Random, shape::Shape, train::Lesson};
use crate::table::learned::Spelling;

/// A smaller error is propagated only now and then, but as if it were this large.
const MIN_ERROR: f32 = 0.15;
/// The examples that one draw passes over.
const RUN: usize = 32;
/// The fewest examples that are drawn before any is looked at.
const AT_ONCE: usize = 32;
/// More than a label has questions: two for the outcome, six for the high part, and 30 low bits.
const MAX_QUESTIONS: usize = 48;

/// How soon an example that the model knows well is left alone.
#[derive(Clone, Copy)]
pub(super) struct Trust {
    /// At each look, its priority falls by this factor at most.
    pub(super) fall: f32,
    /// It is still looked at this often, in case it is being forgotten.
    pub(super) min_priority: f32,
}

impl Trust {
    /// For a training that passes over its examples many times.
    pub(super) const SLOW: Self = Self { fall: 4.0, min_priority: 0.02 };
    pub(super) const QUICK: Self = Self { fall: 32.0, min_priority: 0.005 };
}

pub(super) struct Quiz<'a, E, F> {
    /// Never empty.
    examples: &'a [E],
    /// Turns one of those into an [`Example`].
    spell_out: F,
    spelling: Spelling,
    trust: Trust,
    /// For each example, the chance that a draw stops at it: from the least priority to 1.
    priorities: Vec<f32>,
    /// The example at which the next draw starts.
    next: usize,
    random: Random,
    activations: Activations,
}

impl<'a, E, F> Quiz<'a, E, F> {
    pub(super) fn new(
        shape: &Shape<'_>,
        examples: &'a [E],
        spell_out: F,
        spelling: Spelling,
        trust: Trust,
        random: Random,
    ) -> Self {
        debug_assert!(!examples.is_empty());
        Self {
            examples,
            spell_out,
            spelling,
            trust,
            priorities: vec![1.0; examples.len()],
            next: 0,
            random,
            activations: Activations::new(shape),
        }
    }

    /// Systematic sampling from the next run of examples: one is drawn wherever the sum of the
    /// priorities passes a whole number. It has no branch that can't be predicted.
    #[inline(always)]
    fn draw(&mut self, drawn: &mut [usize; RUN]) -> usize {
        let run = self.next..self.examples.len().min(self.next + RUN);
        self.next = if run.end == self.examples.len() { 0 } else { run.end };
        let mut sum = self.random.fraction();
        let mut count = 0;
        for number in run {
            drawn[count % RUN] = number;
            sum += self.priorities[number];
            count = sum as usize;
        }
        count.min(RUN)
    }

    /// Looks at one example, and says whether its errors were propagated. `errors` is scratch.
    #[inline(always)]
    fn ask<const N: usize>(
        &mut self,
        network: &mut Network<'_, N>,
        number: usize,
        Example { input, label }: Example<impl Input>,
        errors: &mut [(usize, f32); MAX_QUESTIONS],
    ) -> bool {
        network.forward(input, &mut self.activations);
        let mut count = 0;
        let mut total = 0.0;
        label.each_answer(
            &self.spelling,
            #[inline(always)]
            |question, answer| {
                let score = network.score(&self.activations, question as usize);
                let error = chance(score) - f32::from(answer);
                errors[count] = (question as usize, error);
                count += 1;
                total += error.abs();
            },
        );

        // An example that is rarely seen and suddenly wrong would jolt the model. It is soon seen
        // again anyway, so its weight is held down.
        let priority = &mut self.priorities[number];
        let weight = 1.0 / priority.max(total.min(1.0));
        *priority = (1.5 * total.sqrt())
            .max(*priority / self.trust.fall)
            .clamp(self.trust.min_priority, 1.0);

        let chance_of_backward = (weight * total / MIN_ERROR).min(1.0);
        let goes_backward = self.random.fraction() < chance_of_backward;
        if goes_backward {
            network.backward(&self.activations, &errors[..count], weight / chance_of_backward);
        }
        goes_backward
    }
}

impl<E: Copy + Sync, I: Input, F: Fn(E) -> Example<I> + Send> Lesson for Quiz<'_, E, F> {
    fn gather<const N: usize>(&mut self, network: &mut Network<'_, N>, batch: usize) {
        // A draw and a forward pass count one each, and a backward pass two.
        let mut work = 0;
        let mut drawn = Vec::with_capacity(AT_ONCE + RUN);
        let mut errors = [(0, 0.0); MAX_QUESTIONS];
        while work < 3 * batch {
            drawn.clear();
            while drawn.len() < AT_ONCE {
                let mut numbers = [0; RUN];
                let count = self.draw(&mut numbers);
                drawn.extend(numbers[..count].iter().map(|&number| (number, self.examples[0])));
                work += 1;
            }
            // In a loop of their own, so that their cache misses overlap.
            drawn.iter_mut().for_each(|(number, example)| *example = self.examples[*number]);
            for &(number, example) in &drawn {
                let went_backward =
                    self.ask(network, number, (self.spell_out)(example), &mut errors);
                work += if went_backward { 3 } else { 1 };
            }
        }
    }
}
