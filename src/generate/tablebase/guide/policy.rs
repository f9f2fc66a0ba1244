//! The move of each won node: the one that a model prefers, unless it is corrected.

use std::{collections::BTreeMap, vec::Vec};

use super::graph::{Choice, EXIT, Edges, FIRST_LOST, FIRST_WON, Graph, Lost, Node, Won};
use crate::generate::learn::digits::{Input, padded};
use crate::generate::learn::mistakes::{Guess, Guesses};
use crate::generate::{tablebase::job::PIECE, threads};
use crate::play::tablebase::winning::context;
use crate::rules::indexed::FactValues;
use crate::table::member::{LOST_SCORE, QUESTIONS};

/// In place of a context, where the player has one move and asks nothing.
const NO_QUESTION: u8 = u8::MAX;

pub(super) struct Policy<'a> {
    pub(super) graph: &'a Graph<'a>,
    /// The model's score of each lost node.
    scores: Vec<i32>,
    /// For each won node, where its move leads.
    targets: Vec<Lost>,
    /// For each won node, the context of the question whether to pass over the preferred move.
    contexts: Vec<u8>,
    /// Just the nodes whose move is not the preferred one, each with where that leads.
    pub(super) corrected: BTreeMap<Won, Lost>,
}

impl<'a> Policy<'a> {
    /// The policy of a `model` with no corrections.
    pub(super) fn new(graph: &'a Graph<'a>, model: &[u8], threads: usize) -> Self {
        let padded = padded(model);
        let model = FactValues::model(&padded, QUESTIONS);
        let mut scores = std::vec![0; graph.lost.len()];
        let pieces = scores[FIRST_LOST as usize..].chunks_mut(PIECE).enumerate();
        threads::map(threads, pieces, |(piece, scores)| {
            for (score, lost) in scores.iter_mut().zip(FIRST_LOST + (piece * PIECE) as u32..) {
                let facts = graph.rules.facts(graph.index(Node::Lost(lost)));
                *score = model.layers.score(&model.features(&facts), LOST_SCORE);
            }
        });

        let mut targets = std::vec![EXIT; graph.won.len()];
        let mut contexts = std::vec![NO_QUESTION; graph.won.len()];
        let pieces = targets[FIRST_WON as usize..].chunks_mut(PIECE);
        let pieces = pieces.zip(contexts[FIRST_WON as usize..].chunks_mut(PIECE)).enumerate();
        threads::map(threads, pieces, |(piece, (targets, contexts))| {
            let mut edges = Edges::default();
            for (at, won) in (0..targets.len()).zip(FIRST_WON + (piece * PIECE) as u32..) {
                let mut ranks =
                    graph.choices(won, &mut edges).iter().map(|&each| rank(&scores, each));
                let Some(mut best) = ranks.next() else { continue };
                let mut second = None;
                for other in ranks {
                    let worse = best.max(other);
                    best = best.min(other);
                    second = Some(worse.min(second.unwrap_or(worse)));
                }
                targets[at] = best.target;
                contexts[at] = second.map_or(NO_QUESTION, |next| best.context(0, next) as u8);
            }
        });
        Self { graph, scores, targets, contexts, corrected: BTreeMap::new() }
    }

    /// Where the move of a won node leads.
    #[inline(always)]
    pub(super) fn target(&self, node: Won) -> Lost {
        self.targets[node as usize]
    }

    /// The move of a won node, among its `choices`.
    pub(super) fn taken(&self, node: Won, choices: &[Choice]) -> Choice {
        let target = self.target(node);
        let found = choices.iter().copied().find(|choice| choice.target == target);
        // It is missing only if the rules contradict themselves, and then the proof fails.
        found.unwrap_or(Choice { tier: 0, target })
    }

    pub(super) fn take(&mut self, node: Won, target: Lost) {
        let before = core::mem::replace(&mut self.targets[node as usize], target);
        if *self.corrected.entry(node).or_insert(before) == target {
            self.corrected.remove(&node);
        }
    }

    pub(super) fn rank(&self, choice: Choice) -> Rank {
        rank(&self.scores, choice)
    }
}

/// The order in which the run-time player takes the choices of a won node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    tier: u32,
    score: i32,
    target: Lost,
}

#[inline(always)]
fn rank(scores: &[i32], Choice { tier, target }: Choice) -> Rank {
    Rank { tier, score: scores[target as usize], target }
}

impl Rank {
    /// That of the question with this `number`, whether to pass over this move for the `next`.
    fn context(self, number: u32, next: Self) -> usize {
        context(number, (self.tier == next.tier).then(|| next.score.abs_diff(self.score)))
    }
}

/// The questions that the run-time player asks: of each move in turn, whether to pass it over.
impl Guesses for Policy<'_> {
    fn chunk_count(&self) -> usize {
        self.graph.won.len().div_ceil(PIECE)
    }

    fn each_guess(&self, chunk: usize, mut visit: impl FnMut(Guess)) {
        let graph = self.graph;
        let nodes = (chunk * PIECE) as Won..graph.won.len().min((chunk + 1) * PIECE) as Won;
        let mut corrected = self.corrected.range(nodes.clone()).peekable();
        let mut edges = Edges::default();
        for node in nodes.filter(|&node| self.contexts[node as usize] != NO_QUESTION) {
            let key = graph.index(Node::Won(node)) as u64;
            if corrected.next_if(|&(&next, _)| next == node).is_none() {
                let context = self.contexts[node as usize].into();
                visit(Guess { key, number: 0, context, is_wrong: false });
                continue;
            }
            let choices = graph.choices(node, &mut edges).iter();
            let mut ranks = Vec::from_iter(choices.map(|&choice| self.rank(choice)));
            ranks.sort_unstable();
            for (number, pair) in (0..).zip(ranks.windows(2)) {
                let is_wrong = pair[0].target != self.target(node);
                visit(Guess { key, number, context: pair[0].context(number, pair[1]), is_wrong });
                if !is_wrong {
                    break;
                }
            }
        }
    }
}
