//! The move of each won node, and how long each line then is against the longest defence.

use std::{vec, vec::Vec};

use super::graph::{END, Graph};
use crate::generate::learn::digits::{Input, padded};
use crate::generate::learn::mistakes::{Guess, Guesses};
use crate::generate::{tablebase::job::PIECE, threads};
use crate::play::tablebase::winning::context;
use crate::rules::indexed::FactValues;
use crate::table::member::{LOST_SCORE, QUESTIONS};

/// What a policy and its repair take.
pub(super) const BYTES_PER_NODE: usize = 48;

/// In place of a length, while the search has not reached a node or has not left it.
const UNSEEN: u32 = u32::MAX;
const ON_PATH: u32 = u32::MAX - 1;

/// What a won node's move is bound to lower. It only ever rises, so settling comes to an end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Duty {
    Free,
    Goal,
    Distance,
}

pub(super) struct Policy<'a> {
    pub(super) graph: &'a Graph,
    /// The model's score of each lost node.
    scores: Vec<i32>,
    /// For each won node, the edge that the model prefers.
    pub(super) preferred: Vec<u32>,
    /// For each won node, the edge that it takes.
    taken: Vec<u32>,
    /// For each won node, the target of that edge. For each lost node, that of its longest defence.
    next: Vec<u32>,
    pub(super) duties: Vec<Duty>,
    /// The plies from each node to the end, as of the last [`measure`](Self::measure).
    pub(super) lengths: Vec<u32>,
    /// Every node, ascending by that length. So each comes after all that its moves lead to.
    pub(super) from_the_end: Vec<u32>,
}

/// A node on the path of the search, with the targets that it has yet to follow.
struct Visit<'a> {
    node: u32,
    targets: &'a [u32],
    /// Of its longest line so far.
    length: u32,
}

impl<'a> Policy<'a> {
    /// The policy of a `model` with no corrections. It is not measured yet.
    pub(super) fn new(graph: &'a Graph, model: &[u8], threads: usize) -> Self {
        let padded = padded(model);
        let model = FactValues::model(&padded, QUESTIONS);
        let scores = each_node(graph, threads, |node| match graph.nodes[node as usize].is_won {
            false if node != END => {
                model.layers.score(&model.features(&graph.facts[node as usize]), LOST_SCORE)
            }
            _ => 0,
        });
        let preferred = each_node(graph, threads, |node| {
            let edges = graph.edges(node);
            let is_won = graph.nodes[node as usize].is_won;
            let best = edges.filter(|_| is_won).min_by_key(|&edge| rank_of(graph, &scores, edge));
            best.unwrap_or(0) as u32
        });
        Self {
            graph,
            scores,
            next: each_node(graph, threads, |node| {
                graph.targets[preferred[node as usize] as usize]
            }),
            taken: preferred.clone(),
            preferred,
            duties: vec![Duty::Free; graph.len()],
            lengths: vec![UNSEEN; graph.len()],
            from_the_end: vec![END; graph.len()],
        }
    }

    /// The node that the longest line from `node` goes to.
    #[inline(always)]
    pub(super) fn next(&self, node: u32) -> u32 {
        self.next[node as usize]
    }

    #[inline(always)]
    pub(super) fn taken(&self, node: u32) -> usize {
        self.taken[node as usize] as usize
    }

    pub(super) fn take(&mut self, node: u32, edge: usize) {
        self.taken[node as usize] = edge as u32;
        self.next[node as usize] = self.graph.targets[edge];
    }

    /// The nodes of the longest line from `start`, without the end.
    pub(super) fn line(&self, start: u32) -> impl Iterator<Item = u32> {
        core::iter::successors(Some(start), |&node| (node != END).then(|| self.next(node)))
            .filter(|&node| node != END)
    }

    pub(super) fn is_corrected(&self, node: u32) -> bool {
        self.taken[node as usize] != self.preferred[node as usize]
    }

    /// How many of a won node's moves the player must pass over to take `edge`.
    pub(super) fn passed_over(&self, node: u32, edge: usize) -> usize {
        let rank = |edge| rank_of(self.graph, &self.scores, edge);
        self.graph.edges(node).filter(|&other| rank(other) < rank(edge)).count()
    }

    /// Finds every length by a depth-first search, and [settles](Self::settle) each cycle that it meets.
    pub(super) fn measure(&mut self) {
        self.lengths.fill(UNSEEN);
        let mut path: Vec<Visit<'a>> = Vec::new();
        for &start in &self.graph.by_goal {
            if self.lengths[start as usize] == UNSEEN {
                path.push(self.enter(start));
            }
            while let Some(visit) = path.last_mut() {
                match self.follow_edges(visit) {
                    None => {
                        self.lengths[visit.node as usize] = visit.length;
                        path.pop();
                    }
                    Some(next) if self.lengths[next as usize] == UNSEEN => {
                        path.push(self.enter(next))
                    }
                    Some(next) => self.break_cycle(&mut path, next),
                }
            }
        }
        self.sort_by_length();
    }

    /// The same, far faster, if nodes have changed only to moves that were shorter. Then there is no cycle, and
    /// the old order still has each node after all that it leads to.
    pub(super) fn measure_again(&mut self) {
        for &node in &self.from_the_end[1..] {
            let at = node as usize;
            if self.graph.nodes[at].is_won {
                self.lengths[at] = 1 + self.lengths[self.next[at] as usize];
            } else {
                // Each reply as its length and then its number, so that the greatest takes no branch.
                let reply = |&target: &u32| {
                    u64::from(self.lengths[target as usize]) << 32 | u64::from(target)
                };
                let longest =
                    self.graph.targets[self.graph.edges(node)].iter().map(reply).fold(0, u64::max);
                self.lengths[at] = 1 + (longest >> 32) as u32;
                self.next[at] = longest as u32;
            }
        }
        self.sort_by_length();
    }

    /// A counting sort.
    fn sort_by_length(&mut self) {
        let longest = self.lengths.iter().copied().fold(0, u32::max);
        let mut starts = vec![0; longest as usize + 2];
        self.lengths.iter().for_each(|&length| starts[length as usize + 1] += 1);
        (1..starts.len()).for_each(|length| starts[length] += starts[length - 1]);
        for (node, &length) in (0..).zip(&self.lengths) {
            self.from_the_end[starts[length as usize]] = node;
            starts[length as usize] += 1;
        }
    }

    #[inline(always)]
    fn enter(&mut self, node: u32) -> Visit<'a> {
        self.lengths[node as usize] = ON_PATH;
        let graph = self.graph;
        let targets = match graph.nodes[node as usize].is_won {
            true => &graph.targets[self.taken(node)..][..1],
            false => &graph.targets[graph.edges(node)],
        };
        Visit { node, targets, length: 0 }
    }

    /// Goes on until an edge leads to a node that has no length yet, and gives that node.
    #[inline(always)]
    fn follow_edges(&mut self, visit: &mut Visit<'a>) -> Option<u32> {
        while let &[target, ref rest @ ..] = visit.targets {
            let length = self.lengths[target as usize];
            if length >= ON_PATH {
                return Some(target);
            }
            if length >= visit.length {
                visit.length = length + 1;
                self.next[visit.node as usize] = target;
            }
            visit.targets = rest;
        }
        None
    }

    /// The `path` has come back to `start`. The search goes on from the node that is settled.
    fn break_cycle(&mut self, path: &mut Vec<Visit<'a>>, start: u32) {
        let cycle_at =
            path.iter().rposition(|visit| visit.node == start).expect("it is on the path");
        let cycle = Vec::from_iter(path[cycle_at..].iter().map(|visit| visit.node));
        let settled =
            self.settle(&cycle).expect("not every move of a cycle can get nearer the end");
        while let Some(visit) = path.pop() {
            self.lengths[visit.node as usize] = UNSEEN;
            if visit.node == settled {
                break;
            }
        }
        path.push(self.enter(settled));
    }

    /// Binds one of these nodes to a move that gets nearer the end: that with the least goal among those whose
    /// move doesn't. `None` if every move lowers the distance already.
    pub(super) fn settle(&mut self, nodes: &[u32]) -> Option<u32> {
        let graph = self.graph;
        for duty in [Duty::Goal, Duty::Distance] {
            let does_its_duty = |node: u32, edge: usize| match duty {
                Duty::Goal => graph.goal_by(edge) == graph.goals[node as usize],
                _ => {
                    graph.nodes[graph.targets[edge] as usize].distance
                        < graph.nodes[node as usize].distance
                }
            };
            let fails = |&node: &u32| {
                graph.nodes[node as usize].is_won
                    && self.duties[node as usize] < duty
                    && !does_its_duty(node, self.taken(node))
            };
            let Some(node) =
                nodes.iter().copied().filter(fails).min_by_key(|&node| graph.goals[node as usize])
            else {
                continue;
            };
            let merit = |&edge: &usize| {
                let length = self.lengths[graph.targets[edge] as usize].min(ON_PATH);
                (graph.tiers[edge], length, rank_of(graph, &self.scores, edge))
            };
            let edge =
                graph.edges(node).filter(|&edge| does_its_duty(node, edge)).min_by_key(merit);
            self.take(node, edge.expect("a won node has a move that gets nearer"));
            self.duties[node as usize] = duty;
            return Some(node);
        }
        None
    }
}

/// The order in which the run-time player takes the edges of a won node.
#[inline(always)]
fn rank_of(graph: &Graph, scores: &[i32], edge: usize) -> (u16, i32, usize) {
    (graph.tiers[edge], scores[graph.targets[edge] as usize], edge)
}

fn each_node<T: Copy + Default + Send>(
    graph: &Graph,
    threads: usize,
    item: impl Fn(u32) -> T + Sync,
) -> Vec<T> {
    let mut items = vec![T::default(); graph.len()];
    threads::map(threads, items.chunks_mut(PIECE).enumerate(), |(piece, items)| {
        items.iter_mut().zip((piece * PIECE) as u32..).for_each(|(slot, node)| *slot = item(node));
    });
    items
}

/// The questions that the run-time player asks: of each move in turn, whether to pass it over.
impl Guesses for Policy<'_> {
    fn chunk_count(&self) -> usize {
        self.graph.len().div_ceil(PIECE)
    }

    fn each_guess(&self, chunk: usize, mut visit: impl FnMut(Guess)) {
        let graph = self.graph;
        let mut ranks = Vec::new();
        for (node, at) in graph.nodes.iter().zip(0..).skip(chunk * PIECE).take(PIECE) {
            if !node.is_won {
                continue;
            }
            ranks.clear();
            ranks.extend(graph.edges(at).map(|edge| rank_of(graph, &self.scores, edge)));
            if !self.is_corrected(at) && ranks.len() > 2 {
                // Only the first two matter.
                ranks.select_nth_unstable(1);
                ranks.truncate(2);
            }
            ranks.sort_unstable();
            for (number, pair) in (0..).zip(ranks.windows(2)) {
                let [(tier, score, edge), (next_tier, next_score, _)] = [pair[0], pair[1]];
                let lead = (tier == next_tier).then(|| next_score.abs_diff(score));
                let is_wrong = edge != self.taken(at);
                visit(Guess {
                    key: node.index.into(),
                    number,
                    context: context(number, lead),
                    is_wrong,
                });
                if !is_wrong {
                    break;
                }
            }
        }
    }
}
