//! A graph as a subject of trials: a bounded sample of its choices, and what a model of them would cost.

use core::ops::Range;
use std::vec::Vec;

use super::graph::{Edges, FIRST_WON, Graph, Lost, Node, Won};
use super::lesson::{Choosing, MAX_MOVES};
use super::{goals::Goals, policy::Policy, repair::repair};
use crate::generate::learn::digits::{self, Digit, Input, padded};
use crate::generate::learn::train::{Pace, Report, train};
use crate::generate::learn::{mistakes, of_facts::OfFacts, shape::Shape, trials::Subject};
use crate::generate::tablebase::{extent::Shuffle, job::Job, job::PIECE};
use crate::generate::{Error, Stage, threads};
use crate::rules::indexed::FactValues;
use crate::table::member::{LOST_SCORE, QUESTIONS};

/// The sample ends once it has this many moves.
const MAX_SAMPLE: usize = 16_000_000;
/// The dilemmas that judge the worth of a fact, and those that judge a model of a large graph.
const JURY: usize = 1 << 12;
const LARGE_JURY: usize = 1 << 15;
/// Up to this many nodes, even a policy with no model is quick to repair.
const SMALL_GRAPH: usize = 20_000;
/// A large graph's repair takes longer than a trial, so its corrections are only forecast, from the plies that the
/// preferred moves lose. The rate is about that of four men in chess.
const BYTES_PER_LOST_PLY: f64 = 0.015;

/// A won node with more than one move in its first tier.
pub(super) struct Dilemma {
    pub(super) example: u32,
    /// Those moves, among the course's.
    pub(super) moves: Range<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    /// That of the lost node where it leads.
    pub(super) example: u32,
    /// By how much its goal is above the least of its dilemma.
    pub(super) lost_plies: u8,
}

/// A node of the sample.
#[derive(Clone, Copy)]
pub(super) struct Example {
    pub(super) facts: FactValues,
    pub(super) tidy_distance: u16,
}

pub(super) struct Course<'a> {
    graph: &'a Graph<'a>,
    goals: &'a Goals,
    /// Shuffled.
    dilemmas: Vec<Dilemma>,
    pub(super) moves: Vec<Move>,
    pub(super) examples: Vec<Example>,
    /// The graph's dilemmas for each of the sample's.
    scale: f64,
    /// The mean distance of the dilemmas. The regression aims at a score of 0 there.
    pub(super) middle: f32,
    threads: usize,
}

impl<'a> Course<'a> {
    pub(super) fn new(
        graph: &'a Graph<'a>,
        goals: &'a Goals,
        job: &mut Job<'_>,
    ) -> Result<Self, Error> {
        let mut dilemmas = Vec::new();
        let mut moves = Vec::new();
        // The node of each example, and the example of each lost node that has one.
        let mut nodes = Vec::new();
        let mut examples_of_lost = job.memory.filled(graph.lost.len(), || None)?;

        let shuffle = Shuffle(FIRST_WON as usize..graph.won.len());
        let turn_count = shuffle.turn_count();
        let mut turns_done = 0;
        while turns_done < turn_count && moves.len() < MAX_SAMPLE {
            let turns = turns_done..turn_count.min(turns_done + 16 * PIECE);
            turns_done = turns.end;
            let list = |turns| Ok::<_, Error>(list_dilemmas(graph, goals, shuffle.at(turns)));
            for (won, options) in job.each_piece(Stage::Guiding, turns, list)?.into_iter().flatten()
            {
                job.memory.reserve(&mut dilemmas, 1)?;
                job.memory.reserve(&mut moves, options.len())?;
                job.memory.reserve(&mut nodes, options.len() + 1)?;
                let mut new_example = |node| {
                    nodes.push(node);
                    nodes.len() as u32 - 1
                };
                let first = moves.len() as u32;
                for (lost, lost_plies) in options {
                    let slot = &mut examples_of_lost[lost as usize];
                    let example = *slot.get_or_insert_with(|| new_example(Node::Lost(lost)));
                    moves.push(Move { example, lost_plies });
                }
                let example = new_example(Node::Won(won));
                dilemmas.push(Dilemma { example, moves: first..moves.len() as u32 });
            }
        }
        job.memory.free(&mut examples_of_lost);

        let examples = job.each_item(Stage::Guiding, nodes.len(), 1, |number| {
            let facts = graph.rules.facts(graph.index(nodes[number]));
            Ok(Example { facts, tidy_distance: goals.tidy_distance(graph, nodes[number]) as u16 })
        })?;
        job.memory.free(&mut nodes);
        let plies = |dilemma: &Dilemma| u64::from(examples[dilemma.example as usize].tidy_distance);
        let middle = dilemmas.iter().map(plies).sum::<u64>() as f64 / dilemmas.len().max(1) as f64;
        Ok(Self {
            graph,
            goals,
            dilemmas,
            moves,
            examples,
            scale: turn_count as f64 / turns_done as f64,
            middle: middle as f32,
            threads: job.threads,
        })
    }

    pub(super) fn moves_of(&self, dilemma: &Dilemma) -> &[Move] {
        &self.moves[dilemma.moves.start as usize..dilemma.moves.end as usize]
    }

    /// The mean of the plies that the preferred moves lose, at the first `count` dilemmas.
    fn lost_plies(&self, model: &[u8], count: usize, shuffled: Option<usize>) -> f64 {
        let padded = padded(model);
        let model = FactValues::model(&padded, QUESTIONS);
        let jury = &self.dilemmas[..count.min(self.dilemmas.len())];
        let lost_at = |number: usize| {
            // All of a dilemma's moves get one value from elsewhere, so that the fact tells nothing.
            let stranger = self.moves_of(&jury[jury.len() - 1 - number])[0].example;
            let score = |a_move: &&Move| {
                let mut facts = self.examples[a_move.example as usize].facts;
                if let Some(fact) = shuffled {
                    facts[fact] = self.examples[stranger as usize].facts[fact];
                }
                model.layers.score(&model.features(&facts), LOST_SCORE)
            };
            let preferred = self.moves_of(&jury[number]).iter().min_by_key(score);
            u64::from(preferred.expect("a dilemma has moves").lost_plies.min(16))
        };
        let pieces = threads::pieces(0..jury.len(), JURY / 4);
        let sums = threads::map(self.threads, pieces, |piece| piece.map(lost_at).sum::<u64>());
        sums.iter().sum::<u64>() as f64 / jury.len().max(1) as f64
    }
}

/// The dilemmas among some won `nodes`, each with its moves and the plies that they lose.
fn list_dilemmas(
    graph: &Graph<'_>,
    goals: &Goals,
    nodes: impl Iterator<Item = usize>,
) -> Vec<(Won, Vec<(Lost, u8)>)> {
    let mut dilemmas = Vec::new();
    let mut edges = Edges::default();
    for node in nodes.map(|node| node as Won) {
        let choices = graph.choices(node, &mut edges);
        let count = choices.partition_point(|choice| choice.tier == 0).min(MAX_MOVES);
        if count > 1 {
            let choices = choices[..count].iter();
            let least = choices.clone().map(|&choice| goals.by(choice)).fold(u32::MAX, u32::min);
            let options =
                choices.map(|&each| (each.target, (goals.by(each) - least).min(32) as u8));
            dilemmas.push((node, options.collect()));
        }
    }
    dilemmas
}

impl Subject for Course<'_> {
    fn questions(&self) -> usize {
        QUESTIONS as usize
    }

    fn answer_count(&self) -> f64 {
        self.scale * self.dilemmas.len() as f64
    }

    fn questions_per_sample(&self) -> f64 {
        1.0
    }

    fn train(&self, shape: Shape<'_>, samples: u64, report: Report<'_>) -> Result<Vec<u8>, Error> {
        let lesson = |dilemmas, random| Choosing::new(self, &shape, dilemmas, random);
        train(shape, &self.dilemmas, lesson, Pace::usual(samples), self.threads, report)
    }

    fn corrections(&self, model: &[u8]) -> Result<f64, Error> {
        if model[0] == 0 && self.graph.len() > SMALL_GRAPH {
            // With no model, about every second choice is wrong, and each correction takes a byte or two.
            return Ok(self.answer_count() / 2.0);
        } else if self.graph.is_large() {
            let lost = self.lost_plies(model, LARGE_JURY, None);
            return Ok(BYTES_PER_LOST_PLY * self.answer_count() * lost);
        }
        let policy = Policy::new(self.graph, model, self.threads);
        let policy = repair(policy, self.goals, self.threads, &mut || Ok(()))?;
        Ok(mistakes::cost(&mistakes::count(&policy, self.threads, &mut |_| Ok(()))?))
    }
}

impl OfFacts for Course<'_> {
    fn digits(&self) -> Vec<Digit> {
        digits::of_facts(self.examples.iter().map(|example| example.facts))
    }

    fn loss(&self, model: &[u8], shuffled: Option<usize>) -> Result<f64, Error> {
        Ok(self.lost_plies(model, JURY, shuffled))
    }
}
