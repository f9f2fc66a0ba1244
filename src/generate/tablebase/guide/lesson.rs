//! Trains a guide's model on the dilemmas of a course.
//!
//! The scores of the moves make a softmax, which is drawn towards the moves that lose the fewest plies. That
//! fixes only the order among neighbours. A little regression on the distance itself ties the scores of all
//! positions together, which leaves fewer cycles, and gives the loser something to resist by.

use std::vec::Vec;

use super::course::{Course, Dilemma, Example};
use crate::generate::learn::network::{Activations, Network, power_of_two};
use crate::generate::learn::{random::Random, shape::Shape, train::Lesson};
use crate::rules::indexed::FactValues;
use crate::table::member::{LOST_SCORE, WON_SCORE};

/// The reward of a move halves this many times for each ply that it loses.
const PENALTY_PER_PLY: f32 = 0.5;
/// The regression aims at this much score for each ply of distance, and has this weight beside the softmax.
const SCORE_PER_PLY: f32 = 0.25;
const REGRESSION: f32 = 0.01;
/// The share of the dilemmas at which the won position's own score is trained too.
const WON_SHARE: f32 = 0.3;
/// The most moves of one node that are compared.
pub(super) const MAX_MOVES: usize = 64;
/// A smaller error is propagated only now and then, but as if it were this large.
const MIN_ERROR: f32 = 0.1;

/// What one copy of the model learns from.
pub(super) struct Choosing<'a> {
    course: &'a Course<'a>,
    /// Its share of the course's dilemmas, which is never empty, and which of them comes next.
    dilemmas: &'a [Dilemma],
    next: usize,
    random: Random,
    /// One for each move of the dilemma in hand.
    activations: Vec<Activations>,
}

impl Lesson for Choosing<'_> {
    fn gather<const N: usize>(&mut self, network: &mut Network<'_, N>, batch: usize) {
        // A forward pass counts one, and a backward pass two.
        let mut work = 0;
        while work < 3 * batch {
            let dilemma = &self.dilemmas[self.next];
            self.next = (self.next + 1) % self.dilemmas.len();
            work += self.compare_moves(network, dilemma);
            if self.random.fraction() < WON_SHARE {
                let won = &self.course.examples[dilemma.example as usize];
                network.forward(won.facts, &mut self.activations[0]);
                let score = network.score(&self.activations[0], WON_SCORE as usize);
                let error = self.regression_error(score, won);
                network.backward(&self.activations[0], &[(WON_SCORE as usize, error)], 1.0);
                work += 3;
            }
        }
    }
}

impl<'a> Choosing<'a> {
    pub(super) fn new(
        course: &'a Course<'a>,
        shape: &Shape<'_>,
        dilemmas: &'a [Dilemma],
        random: Random,
    ) -> Self {
        let activations = (0..MAX_MOVES).map(|_| Activations::new(shape)).collect();
        Self { course, dilemmas, next: 0, random, activations }
    }

    /// Adds the gradient of one dilemma, and says how much work that was.
    ///
    /// The loss is the logarithm of the mean *reward* of a move that the softmax draws, negated. The reward
    /// falls off exponentially with the plies that the move loses.
    #[inline(always)]
    fn compare_moves<const N: usize>(
        &mut self,
        network: &mut Network<'_, N>,
        dilemma: &Dilemma,
    ) -> usize {
        let examples = &self.course.examples;
        let moves = self.course.moves_of(dilemma);
        let count = moves.len();
        // Copied first, so that their cache misses overlap.
        let mut facts = [FactValues::default(); MAX_MOVES];
        for (facts, a_move) in facts.iter_mut().zip(moves) {
            *facts = examples[a_move.example as usize].facts;
        }
        let mut scores = [0.0; MAX_MOVES];
        for at in 0..count {
            network.forward(facts[at], &mut self.activations[at]);
            scores[at] = network.score(&self.activations[at], LOST_SCORE as usize);
        }

        let mut penalised = [0.0; MAX_MOVES];
        for at in 0..count {
            penalised[at] = scores[at] + PENALTY_PER_PLY * f32::from(moves[at].lost_plies);
        }
        let chances = softmin(&scores[..count]);
        let rewarded = softmin(&penalised[..count]);

        let regressed = (self.random.fraction() * count as f32) as usize;
        let mut work = count;
        for at in 0..count {
            let mut error = rewarded[at] - chances[at];
            if at == regressed {
                error += self.regression_error(scores[at], &examples[moves[at].example as usize]);
            }
            let chance_of_backward = (error.abs() / MIN_ERROR).min(1.0);
            if self.random.fraction() < chance_of_backward {
                network.backward(
                    &self.activations[at],
                    &[(LOST_SCORE as usize, error)],
                    1.0 / chance_of_backward,
                );
                work += 2;
            }
        }
        work
    }

    /// The slope of a Huber loss.
    #[inline(always)]
    fn regression_error(&self, score: f32, example: &Example) -> f32 {
        let plies = f32::from(example.tidy_distance) - self.course.middle;
        REGRESSION * (score - SCORE_PER_PLY * plies).clamp(-2.0, 2.0)
    }
}

/// Chances that add up to 1, and halve with each point of score.
#[inline(always)]
fn softmin(scores: &[f32]) -> [f32; MAX_MOVES] {
    let least = scores.iter().copied().fold(f32::MAX, f32::min);
    let mut chances = [0.0; MAX_MOVES];
    chances
        .iter_mut()
        .zip(scores)
        .for_each(|(chance, score)| *chance = 1.0 / power_of_two(score - least));
    let total: f32 = chances[..scores.len()].iter().sum();
    chances[..scores.len()].iter_mut().for_each(|chance| *chance /= total);
    chances
}
