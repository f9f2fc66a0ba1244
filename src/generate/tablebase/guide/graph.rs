//! The part of a table where the guide matters, as a graph in compressed sparse rows.
//!
//! Its nodes are the lost positions, and the won ones whose best move stays in the slice. An edge from a won
//! node is a move that keeps the win, and one from a lost node is any move. Each is one ply.

use core::ops::Range;
use std::{vec, vec::Vec};

use super::known::Known;
use crate::generate::tablebase::{job::Job, job::PIECE, order::Solved};
use crate::generate::{Error, Stage, memory::Memory, threads};
use crate::play::tablebase::winning::{Rank, each_candidate};
use crate::rules::indexed::{FactValues, Facts, MAX_FACTS, Place};
use crate::{Indexed, Outcome};

/// The node where the game has ended or left the slice.
pub(super) const END: u32 = 0;
/// The node of every won position whose best move goes there.
const LAST_STEP: u32 = 1;
/// Until the nodes are numbered, an edge holds the index that it leads to plus this.
const FIRST_NODE: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) index: u32,
    /// Its edges end here, and start where those of the node before it end.
    edges_end: u32,
    /// The fewest plies to [`END`] against the longest defence.
    pub(super) distance: u16,
    pub(super) is_won: bool,
}

#[derive(Default)]
pub(super) struct Graph {
    /// After the first two, in the order of their indices.
    pub(super) nodes: Vec<Node>,
    pub(super) facts: Vec<FactValues>,
    /// The node that each edge leads to. Those of one node differ.
    pub(super) targets: Vec<u32>,
    /// The *tier* of each edge from a won node. It is 0 for the moves that give the least away, and the player
    /// ranks by it before the score. A node's edges ascend by their tier, and then by their target.
    pub(super) tiers: Vec<u16>,
    /// Each node's distance if a move above tier 0 counts as [`bound`](Self::bound) plies more. So the moves
    /// that lower it give nothing away where a win can do without.
    pub(super) goals: Vec<u32>,
    /// The nodes, ascending by goal.
    pub(super) by_goal: Vec<u32>,
    /// The most plies that a line may have. No node's distance is greater.
    pub(super) bound: u32,
    /// How many positions [`LAST_STEP`] stands for.
    pub(super) last_steps: u64,
}

impl Graph {
    pub(super) fn new<G: Indexed + Sync>(
        solved: &Solved<'_, G>,
        bound: u32,
        job: &mut Job<'_>,
    ) -> Result<Self, Error> {
        let mut graph = Self { bound, ..Self::default() };
        graph.push(Node { index: 0, edges_end: 0, distance: 0, is_won: false }, [0; MAX_FACTS]);
        graph.push_edge(END, 0);
        graph.push(Node { index: 0, edges_end: 0, distance: 1, is_won: true }, [0; MAX_FACTS]);

        let known = Known::new(solved, None, Stage::Guiding, job)?;
        for batch in threads::pieces(0..job.extent.size, 4 * PIECE * job.threads) {
            let list = |piece| Ok::<_, Error>(Self::of_piece(solved, &known, piece));
            for piece in job.each_piece(Stage::Guiding, batch, list)? {
                graph.append(piece, &job.memory)?;
            }
        }
        drop(known);

        let mut numbers = job.memory.filled(job.extent.size, || LAST_STEP)?;
        for (number, node) in (0..).zip(&graph.nodes).skip(FIRST_NODE as usize) {
            numbers[node.index as usize] = number;
        }
        for target in graph.targets.iter_mut().filter(|target| **target >= FIRST_NODE) {
            *target = numbers[(*target - FIRST_NODE) as usize];
        }
        job.memory.free(&mut numbers);
        graph.find_goals(job)?;
        Ok(graph)
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    pub(super) fn edges(&self, node: u32) -> Range<usize> {
        let start = node.checked_sub(1).map_or(0, |before| self.nodes[before as usize].edges_end);
        start as usize..self.nodes[node as usize].edges_end as usize
    }

    /// The won nodes that stand for one position each.
    pub(super) fn won_nodes(&self) -> impl Iterator<Item = u32> {
        (FIRST_NODE..self.len() as u32).filter(|&node| self.nodes[node as usize].is_won)
    }

    /// The goal of a won node, were it to take this `edge`.
    #[inline(always)]
    pub(super) fn goal_by(&self, edge: usize) -> u32 {
        let toll = if self.tiers[edge] > 0 { self.bound } else { 0 };
        self.goals[self.targets[edge] as usize].saturating_add(1 + toll)
    }

    /// The plies of a node's shortest line that gives nothing away, if it has one within the bound.
    #[inline(always)]
    pub(super) fn tidy_distance(&self, node: u32) -> u32 {
        match self.goals[node as usize] {
            goal if goal <= self.bound => goal,
            _ => self.nodes[node as usize].distance.into(),
        }
    }

    /// Whether every line of winning moves reaches the end within the bound. It takes away the nodes that no
    /// edge leads to, a layer at a time, as in Kahn's topological sort.
    pub(super) fn any_choice_finishes(&self) -> bool {
        let mut incoming = vec![0u32; self.len()];
        self.targets.iter().for_each(|&target| incoming[target as usize] += 1);
        let mut layer =
            Vec::from_iter((0..self.len() as u32).filter(|&node| incoming[node as usize] == 0));
        let mut left = self.len();
        // One layer more is the end itself. Another may be the last step, if no position stands for it.
        for _ in 0..=self.bound {
            left -= layer.len();
            for node in core::mem::take(&mut layer) {
                for &target in &self.targets[self.edges(node)] {
                    incoming[target as usize] -= 1;
                    if incoming[target as usize] == 0 {
                        layer.push(target);
                    }
                }
            }
        }
        left == 0
    }

    /// The nodes among some indices. Their edges are not numbered yet.
    fn of_piece<G: Indexed>(
        solved: &Solved<'_, G>,
        known: &Known<'_, G>,
        piece: Range<usize>,
    ) -> Self {
        let game = solved.game;
        let extent = solved.outcomes.extent;
        let mut graph = Self::default();
        let mut ranks = Vec::new();
        for index in piece {
            let Some(distance @ 1..) = solved.cells.get(index).distance() else { continue };
            let Some((position, outcome @ (Outcome::Win | Outcome::Loss))) = solved.at(index)
            else {
                continue;
            };
            if outcome == Outcome::Win {
                ranks.clear();
                each_candidate(game, known, position, extent.place(index), |found| {
                    ranks.push(found.rank)
                });
                if !ranks.iter().min().is_some_and(|best| best.stays) {
                    graph.last_steps += 1;
                    continue;
                }
                graph.push_choices(&mut ranks);
            } else {
                let slice = extent.place(index).slice(game);
                game.moves(position, |_, next| {
                    let Place { table, index } = Place::of(game, next);
                    let goes_on = table == extent.table
                        && slice.contains(&index)
                        && solved.cells.get(index as usize).distance() != Some(0);
                    graph.push_edge(if goes_on { FIRST_NODE + index as u32 } else { END }, 0);
                });
            }
            let node = Node {
                index: index as u32,
                edges_end: 0,
                distance,
                is_won: outcome == Outcome::Win,
            };
            graph.push(node, Facts::of(game, position).values);
        }
        graph
    }

    /// The edges of a won node. The player never passes over a move that leaves the slice, so that is the last.
    fn push_choices(&mut self, ranks: &mut Vec<Rank>) {
        ranks.sort_unstable();
        ranks.dedup();
        let tiers = ranks.chunk_by(|a, b| (a.gift, a.stays) == (b.gift, b.stays));
        for (tier, ranks) in (0..=u16::MAX).zip(tiers) {
            if !ranks[0].stays {
                return self.push_edge(END, tier);
            }
            ranks
                .iter()
                .for_each(|rank| self.push_edge(FIRST_NODE + rank.place.index as u32, tier));
        }
    }

    fn push_edge(&mut self, target: u32, tier: u16) {
        self.targets.push(target);
        self.tiers.push(tier);
    }

    /// Gives `node` the edges that were pushed since the last one.
    fn push(&mut self, node: Node, facts: FactValues) {
        self.nodes.push(Node { edges_end: self.targets.len() as u32, ..node });
        self.facts.push(facts);
    }

    fn append(&mut self, piece: Self, memory: &Memory) -> Result<(), Error> {
        // So many edges would take 24 GB.
        let offset = u32::try_from(self.targets.len() + piece.targets.len())
            .map(|end| end - piece.targets.len() as u32)
            .map_err(|_| Error::out_of_memory(None))?;
        memory.reserve(&mut self.nodes, piece.len())?;
        memory.reserve(&mut self.facts, piece.len())?;
        memory.reserve(&mut self.targets, piece.targets.len())?;
        memory.reserve(&mut self.tiers, piece.targets.len())?;
        self.nodes.extend(
            piece.nodes.iter().map(|&node| Node { edges_end: node.edges_end + offset, ..node }),
        );
        self.facts.extend(piece.facts);
        self.targets.extend(piece.targets);
        self.tiers.extend(piece.tiers);
        self.last_steps += piece.last_steps;
        Ok(())
    }

    /// Value iteration from above, nearest the end first. If nothing need be given away, one sweep does it.
    fn find_goals(&mut self, job: &mut Job<'_>) -> Result<(), Error> {
        let mut order = job.memory.filled(self.len(), || 0)?;
        order.iter_mut().zip(0..).for_each(|(slot, node)| *slot = node);
        order.sort_by_key(|&node| self.nodes[node as usize].distance);
        self.goals = job.memory.filled(self.len(), || u32::MAX)?;
        self.goals[END as usize] = 0;
        // The nodes whose goal is above their distance, and so may still fall.
        let mut unsettled = order[1..].to_vec();
        let mut has_changed = true;
        while core::mem::take(&mut has_changed) {
            unsettled.retain(|&node| {
                let Node { is_won, distance, .. } = self.nodes[node as usize];
                let goals = self.edges(node).map(|edge| self.goal_by(edge));
                let goal = if is_won { goals.min() } else { goals.max() }
                    .expect("only the end has no edge");
                has_changed |= goal < core::mem::replace(&mut self.goals[node as usize], goal);
                goal > distance.into()
            });
            job.report(Stage::Guiding, 0, None)?;
        }
        order.sort_by_key(|&node| self.goals[node as usize]);
        self.by_goal = order;
        Ok(())
    }
}
