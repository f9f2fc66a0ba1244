//! A node's *goal* is its distance if a move above tier 0 counts as the bound in plies more. So the moves that
//! lower it give nothing away where a win can do without.
//!
//! They are found by Dijkstra's method with a bucket for each goal, backwards along the un-moves.

use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::{collections::BTreeMap, vec::Vec};

use super::graph::{Choice, END, EXIT, Edges, Graph, LAST_STEP, Lost, Node, Won};
use super::numbering::each_bit;
use crate::generate::tablebase::job::{Job, PIECE};
use crate::generate::{Error, Stage, threads};

/// The words of marks that each thread looks at before the findings are stored.
const WORDS_AT_ONCE: usize = 1 << 15;

pub(super) struct Goals {
    /// By node. None is ever too low, and each is above that of a choice, or of all replies.
    of_won: Vec<u32>,
    of_lost: Vec<u32>,
    toll: u32,
    /// The won nodes that stand for a position, ascending by goal.
    pub(super) won_in_order: Vec<Won>,
}

impl Goals {
    pub(super) fn new(graph: &Graph<'_>, job: &mut Job<'_>) -> Result<Self, Error> {
        let mut goals = Self {
            of_won: job.memory.filled(graph.won.len(), || u32::MAX)?,
            of_lost: job.memory.filled(graph.lost.len(), || u32::MAX)?,
            toll: graph.bound,
            won_in_order: Vec::new(),
        };
        job.memory.grow(&mut goals.won_in_order, graph.won_nodes().len())?;
        for node in [Node::Won(END), Node::Won(LAST_STEP), Node::Lost(EXIT)] {
            goals.set(node, graph.distance(node));
        }

        let before = job.memory.clone();
        job.memory.take(size_of::<u32>() * graph.len())?;
        let mut search = Search {
            graph,
            marks: job.memory.filled(graph.section.len().div_ceil(64), AtomicU64::default)?,
            must_sweep: AtomicBool::new(true),
            buckets: BTreeMap::new(),
        };
        // Only the nodes within two plies of the end can have a goal without another node's.
        search.look(&mut goals, 2, 0, job)?;
        search.must_sweep = AtomicBool::new(false);
        while let Some((goal, mut indices)) = search.buckets.pop_first() {
            indices.sort_unstable();
            indices.retain(|&index| {
                graph.node_at(index as usize).map(|at| goals.of(at)) == Some(goal)
            });
            let won = indices.iter().filter_map(|&index| graph.won.number(index as usize));
            goals.won_in_order.extend(won);
            search.mark_predecessors(&indices, job)?;
            search.look(&mut goals, goal.saturating_add(1), goal.saturating_add(1), job)?;
        }
        job.memory = before;
        // The solver may have had no need of the un-move that is missing.
        if let Some(lost) = goals.of_lost.iter().position(|&goal| goal == u32::MAX) {
            return Err(unreached(graph.index(Node::Lost(lost as Lost)), job));
        } else if let Some(won) = goals.of_won.iter().position(|&goal| goal == u32::MAX) {
            return Err(unreached(graph.index(Node::Won(won as Won)), job));
        }
        Ok(goals)
    }

    #[inline(always)]
    pub(super) fn of(&self, node: Node) -> u32 {
        match node {
            Node::Won(won) => self.of_won[won as usize],
            Node::Lost(lost) => self.of_lost[lost as usize],
        }
    }

    fn set(&mut self, node: Node, goal: u32) {
        match node {
            Node::Won(won) => self.of_won[won as usize] = goal,
            Node::Lost(lost) => self.of_lost[lost as usize] = goal,
        }
    }

    /// The goal of a won node, were it to take this `choice`.
    #[inline(always)]
    pub(super) fn by(&self, choice: Choice) -> u32 {
        let toll = if choice.tier > 0 { self.toll } else { 0 };
        self.of(Node::Lost(choice.target)).saturating_add(1 + toll)
    }

    /// The plies of a node's shortest line that gives nothing away, if it has one within the bound.
    #[inline(always)]
    pub(super) fn tidy_distance(&self, graph: &Graph<'_>, node: Node) -> u32 {
        match self.of(node) {
            goal if goal <= graph.bound => goal,
            _ => graph.distance(node),
        }
    }

    fn by_best_choice(&self, graph: &Graph<'_>, node: Won, edges: &mut Edges) -> u32 {
        graph.choices(node, edges).iter().map(|&choice| self.by(choice)).fold(u32::MAX, u32::min)
    }

    fn by_longest_reply(&self, graph: &Graph<'_>, node: Lost, edges: &mut Edges) -> u32 {
        let goals = graph.replies(node, edges).iter().map(|&reply| self.of(Node::Won(reply)));
        goals.fold(0, u32::max).saturating_add(1)
    }
}

fn unreached(index: usize, job: &Job<'_>) -> Error {
    let name = job.extent.name;
    Error::wrong_index(
        "unmoves",
        format_args!(
            "it leaves out the position at the index {index} of the table {name}, or one that play goes on to from there"
        ),
    )
}

struct Search<'a> {
    graph: &'a Graph<'a>,
    /// A bit for each index of the section that has a move to a node whose goal has just become sure.
    marks: Vec<AtomicU64>,
    /// Whether the marks are incomplete, so that every index counts as marked.
    must_sweep: AtomicBool,
    /// The indices of the nodes that have been given each goal which is not sure yet. Some have a lower one by now.
    buckets: BTreeMap<u32, Vec<u32>>,
}

impl Search<'_> {
    fn mark_predecessors(&self, indices: &[u32], job: &mut Job<'_>) -> Result<(), Error> {
        let section = &self.graph.section;
        let mark = |piece: core::ops::Range<usize>| {
            let mut predecessors = Vec::new();
            for &index in &indices[piece] {
                predecessors.clear();
                if !self.graph.rules.predecessors(index as usize, &mut predecessors) {
                    self.must_sweep.store(true, Relaxed);
                    break;
                }
                let offsets = predecessors.iter().map(|at| at.wrapping_sub(section.start as u64));
                for offset in offsets.filter(|&offset| offset < section.len() as u64) {
                    let word = &self.marks[offset as usize / 64];
                    // A load is far cheaper than an atomic update.
                    if word.load(Relaxed) >> (offset % 64) & 1 == 0 {
                        word.fetch_or(1 << (offset % 64), Relaxed);
                    }
                }
            }
            Ok::<_, Error>(())
        };
        job.each_piece_of_pass(Stage::Guiding, 0..indices.len(), false, mark).map(drop)
    }

    /// Rates the marked nodes again, and clears the marks. A node whose distance is beyond the `horizon` will be
    /// marked again later. No goal that isn't sure is below the `least`.
    fn look(
        &mut self,
        goals: &mut Goals,
        horizon: u32,
        least: u32,
        job: &mut Job<'_>,
    ) -> Result<(), Error> {
        for words in threads::pieces(0..self.marks.len(), WORDS_AT_ONCE * job.threads) {
            let lowered = threads::map(job.threads, threads::pieces(words, PIECE / 8), |words| {
                let mut lowered = Vec::new();
                let mut edges = Edges::default();
                for index in words.flat_map(|word| self.take_marks(word)) {
                    let Some(node) = self.graph.node_at(index) else { continue };
                    if goals.of(node) <= least || self.graph.distance_at(index) > horizon {
                        continue;
                    }
                    let goal = match node {
                        Node::Won(won) => goals.by_best_choice(self.graph, won, &mut edges),
                        Node::Lost(lost) => goals.by_longest_reply(self.graph, lost, &mut edges),
                    };
                    if goal < goals.of(node) {
                        lowered.push((node, goal));
                    }
                }
                lowered
            });
            for (node, goal) in lowered.into_iter().flatten() {
                goals.set(node, goal);
                self.buckets.entry(goal).or_default().push(self.graph.index(node) as u32);
            }
            job.report(Stage::Guiding, 0, None)?;
        }
        Ok(())
    }

    /// The marked indices of one `word`, which no other thread has. Some may be past the section's end.
    #[inline(always)]
    fn take_marks(&self, word: usize) -> impl Iterator<Item = usize> {
        let marks = self.marks[word].load(Relaxed);
        if marks != 0 {
            self.marks[word].store(0, Relaxed);
        }
        let first = self.graph.section.start + 64 * word;
        each_bit(if self.must_sweep.load(Relaxed) { u64::MAX } else { marks })
            .map(move |bit| first + bit)
    }
}
