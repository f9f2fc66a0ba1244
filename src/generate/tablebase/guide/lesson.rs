//! Trains a guide's model on the choices of won nodes.
//!
//! The scores of the moves make a softmax, which is drawn towards the moves that lose the fewest plies. That
//! fixes only the order among neighbours. A little regression on the distance itself ties the scores of all
//! positions together, which leaves fewer cycles, and gives the loser something to resist by.

use std::vec::Vec;

use super::graph::Graph;
use super::policy::Policy;
use super::repair::repair;
use crate::generate::Error;
use crate::generate::learn::digits::{self, Digit, Input, padded};
use crate::generate::learn::network::{Activations, Network, power_of_two};
use crate::generate::learn::train::{Lesson, Report, train};
use crate::generate::learn::{
    mistakes, of_facts::OfFacts, random::Random, shape::Shape, trials::Subject,
};
use crate::rules::indexed::FactValues;
use crate::store::hash;
use crate::table::member::{LOST_SCORE, QUESTIONS, WON_SCORE};

/// The reward of a move halves this many times for each ply that it loses.
const PENALTY_PER_PLY: f32 = 0.5;
/// The regression aims at this much score for each ply of distance, and has this weight beside the softmax.
const SCORE_PER_PLY: f32 = 0.25;
const REGRESSION: f32 = 0.01;
/// The share of the choices at which the won position's own score is trained too.
const WON_SHARE: f32 = 0.3;
/// The most moves of one node that are compared.
const MAX_MOVES: usize = 64;
/// A smaller error is propagated only now and then, but as if it were this large.
const MIN_ERROR: f32 = 0.1;
/// The won nodes that judge the worth of a fact.
const JURY: usize = 1 << 12;
/// Up to this many nodes, even a policy with no model is quick to repair.
const SMALL_GRAPH: usize = 20_000;

/// A graph as a subject of trials.
pub(super) struct Course<'a> {
    graph: &'a Graph,
    /// The won nodes with more than one move in their first tier, shuffled.
    choices: Vec<u32>,
    /// The mean distance of those. The regression aims at a score of 0 there.
    middle: f32,
    threads: usize,
}

impl<'a> Course<'a> {
    pub(super) fn new(graph: &'a Graph, threads: usize) -> Self {
        let mut choices =
            Vec::from_iter(graph.won_nodes().filter(|&node| moves(graph, node).count() > 1));
        choices.sort_by_cached_key(|&node| hash::mix(node.into()));
        let plies: u64 = choices.iter().map(|&node| u64::from(graph.tidy_distance(node))).sum();
        let middle = (plies as f64 / choices.len().max(1) as f64) as f32;
        Self { graph, choices, middle, threads }
    }
}

/// The edges that the scores decide among.
fn moves(graph: &Graph, node: u32) -> impl Iterator<Item = usize> {
    graph.edges(node).take_while(|&edge| graph.tiers[edge] == 0).take(MAX_MOVES)
}

impl Subject for Course<'_> {
    fn questions(&self) -> usize {
        QUESTIONS as usize
    }

    fn answer_count(&self) -> f64 {
        self.choices.len() as f64
    }

    fn questions_per_sample(&self) -> f64 {
        1.0
    }

    fn train(&self, shape: Shape<'_>, samples: u64, report: Report<'_>) -> Result<Vec<u8>, Error> {
        let lesson = |choices, random| Choosing {
            course: self,
            choices,
            next: 0,
            random,
            activations: (0..MAX_MOVES).map(|_| Activations::new(&shape)).collect(),
        };
        train(shape, &self.choices, lesson, samples, self.threads, report)
    }

    fn corrections(&self, model: &[u8]) -> Result<f64, Error> {
        if model[0] == 0 && self.graph.len() > SMALL_GRAPH {
            // With no model, about every second choice is wrong, and each correction takes a byte or two.
            return Ok(self.choices.len() as f64 / 2.0);
        }
        let mut policy = Policy::new(self.graph, model, self.threads);
        repair(&mut policy, &mut || Ok(()))?;
        Ok(mistakes::cost(&mistakes::count(&policy, self.threads, &mut |_| Ok(()))?))
    }
}

impl OfFacts for Course<'_> {
    fn digits(&self) -> Vec<Digit> {
        let graph = self.graph;
        let seen = |&node: &u32| moves(graph, node).map(|edge| graph.targets[edge]).chain([node]);
        let mut is_seen = std::vec![false; graph.len()];
        self.choices.iter().flat_map(seen).for_each(|node| is_seen[node as usize] = true);
        digits::of_facts(
            graph
                .facts
                .iter()
                .zip(is_seen)
                .filter(|(_, is_seen)| *is_seen)
                .map(|(&facts, _)| facts),
        )
    }

    /// The plies that the preferred moves lose.
    fn loss(&self, model: &[u8], shuffled: Option<usize>) -> Result<f64, Error> {
        let graph = self.graph;
        let padded = padded(model);
        let model = FactValues::model(&padded, QUESTIONS);
        let mut lost = 0;
        for (&node, &other) in self.choices.iter().zip(self.choices.iter().rev()).take(JURY) {
            // All of a node's moves get one value from elsewhere, so that the fact tells nothing.
            let stranger = graph.facts[graph.targets[graph.edges(other).start] as usize];
            let score = |&edge: &usize| {
                let mut facts = graph.facts[graph.targets[edge] as usize];
                if let Some(fact) = shuffled {
                    facts[fact] = stranger[fact];
                }
                model.layers.score(&model.features(&facts), LOST_SCORE)
            };
            let preferred = moves(graph, node).min_by_key(score).expect("a choice has moves");
            lost += u64::from((graph.goal_by(preferred) - graph.goals[node as usize]).min(16));
        }
        Ok(lost as f64)
    }
}

/// What one copy of the model learns from.
struct Choosing<'a> {
    course: &'a Course<'a>,
    /// Its share of the course's choices, which is never empty, and which of them comes next.
    choices: &'a [u32],
    next: usize,
    random: Random,
    /// One for each move of the node in hand.
    activations: Vec<Activations>,
}

impl Lesson for Choosing<'_> {
    fn gather<const N: usize>(&mut self, network: &mut Network<'_, N>, batch: usize) {
        // A forward pass counts one, and a backward pass two.
        let mut work = 0;
        while work < 3 * batch {
            let node = self.choices[self.next];
            self.next = (self.next + 1) % self.choices.len();
            work += self.compare_moves(network, node);
            if self.random.fraction() < WON_SHARE {
                network.forward(self.course.graph.facts[node as usize], &mut self.activations[0]);
                let error = self.regression_error(
                    network.score(&self.activations[0], WON_SCORE as usize),
                    node,
                );
                network.backward(&self.activations[0], &[(WON_SCORE as usize, error)], 1.0);
                work += 3;
            }
        }
    }
}

impl Choosing<'_> {
    /// Adds the gradient of one choice, and says how much work that was.
    ///
    /// The loss is the logarithm of the mean *reward* of a move that the softmax draws, negated. The reward
    /// falls off exponentially with the plies that the move loses.
    #[inline(always)]
    fn compare_moves<const N: usize>(&mut self, network: &mut Network<'_, N>, node: u32) -> usize {
        let graph = self.course.graph;
        // Copied first, so that their cache misses overlap.
        let mut facts = [FactValues::default(); MAX_MOVES];
        let mut goals = [0; MAX_MOVES];
        let mut count = 0;
        for edge in moves(graph, node) {
            facts[count] = graph.facts[graph.targets[edge] as usize];
            goals[count] = graph.goal_by(edge);
            count += 1;
        }
        let mut scores = [0.0; MAX_MOVES];
        for at in 0..count {
            network.forward(facts[at], &mut self.activations[at]);
            scores[at] = network.score(&self.activations[at], LOST_SCORE as usize);
        }

        let least_goal = goals[..count].iter().copied().fold(u32::MAX, u32::min);
        let mut penalised = [0.0; MAX_MOVES];
        for at in 0..count {
            penalised[at] = scores[at] + PENALTY_PER_PLY * (goals[at] - least_goal).min(32) as f32;
        }
        let chances = softmin(&scores[..count]);
        let rewarded = softmin(&penalised[..count]);

        let regressed = (self.random.fraction() * count as f32) as usize;
        let mut work = count;
        for at in 0..count {
            let mut error = rewarded[at] - chances[at];
            if at == regressed {
                error +=
                    self.regression_error(scores[at], graph.targets[graph.edges(node).start + at]);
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
    fn regression_error(&self, score: f32, node: u32) -> f32 {
        let plies = self.course.graph.tidy_distance(node) as f32 - self.course.middle;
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
