//! The part of a section where the guide matters, as a graph. A large one has too many edges to keep, so the
//! rules list them whenever they are wanted.
//!
//! Its nodes are the lost positions that have a move, and the won ones whose best move stays in the slice. A won
//! node's edges are its *choices*, which keep the win. A lost node's are its *replies*. Each is one ply.

use core::ops::Range;
use std::{boxed::Box, vec::Vec};

use super::{known::Known, numbering::Numbering};
use crate::generate::tablebase::{cell::Cells, job::Job, outcomes::TRAINING_BYTES};
use crate::generate::{Error, Stage};
use crate::play::tablebase::winning::{Rank, each_candidate};
use crate::rules::indexed::{FactValues, Facts, Place};
use crate::{Indexed, Outcome};

/// The number of a won node. The first two stand for no single position.
pub(super) type Won = u32;
/// Where a reply has ended the game or left the slice.
pub(super) const END: Won = 0;
/// Every won position whose best move does so.
pub(super) const LAST_STEP: Won = 1;
pub(super) const FIRST_WON: Won = 2;

/// The number of a lost node. The first stands for no position.
pub(super) type Lost = u32;
/// Where a choice has left the slice.
pub(super) const EXIT: Lost = 0;
pub(super) const FIRST_LOST: Lost = 1;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Node {
    Won(Won),
    Lost(Lost),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    /// It is 0 for the moves that give the least away, and the player ranks by it before the score.
    pub(super) tier: u32,
    pub(super) target: Lost,
}

/// What the graph asks of the rules. It is a trait object, so that the rest is not compiled for each game.
pub(super) trait Rules: Sync {
    /// Adds the ranks of the winning moves at a won index.
    fn ranks(&self, index: usize, ranks: &mut Vec<Rank>);

    /// Adds the index that each move leads to, or [`OUTSIDE`] if it leaves the slice.
    fn successors(&self, index: usize, successors: &mut Vec<u32>);

    /// Adds the indices of the un-moves within the table, and says whether they are known.
    fn predecessors(&self, index: usize, predecessors: &mut Vec<u64>) -> bool;

    fn facts(&self, index: usize) -> FactValues;
}

/// No table has this index.
const OUTSIDE: u32 = u32::MAX;

// Each index here has been verified to stand for a position. If the rules go back on that, the proof fails.
impl<G: Indexed + Sync> Rules for Known<'_, G> {
    fn ranks(&self, index: usize, ranks: &mut Vec<Rank>) {
        let Some(position) = self.solved.position(index) else { return };
        let place = self.solved.outcomes.extent.place(index);
        each_candidate(self.solved.game, self, position, place, |found| ranks.push(found.rank));
    }

    fn successors(&self, index: usize, successors: &mut Vec<u32>) {
        let Some(position) = self.solved.position(index) else { return };
        let game = self.solved.game;
        let from = self.solved.outcomes.extent.place(index);
        let slice = from.slice(game);
        game.moves(
            position,
            #[inline(always)]
            |_, next| {
                let Place { table, index } = Place::of(game, next);
                let stays = table == from.table && slice.contains(&index);
                successors.push(if stays { index as u32 } else { OUTSIDE });
            },
        );
    }

    fn predecessors(&self, index: usize, predecessors: &mut Vec<u64>) -> bool {
        let game = self.solved.game;
        self.solved.position(index).is_some_and(|position| {
            game.unmoves(
                position,
                #[inline(always)]
                |earlier| {
                    let Place { table, index } = Place::of(game, earlier);
                    if table == self.solved.outcomes.extent.table {
                        predecessors.push(index);
                    }
                },
            )
        })
    }

    fn facts(&self, index: usize) -> FactValues {
        let facts = |position| Facts::of(self.solved.game, position).values;
        self.solved.position(index).map(facts).unwrap_or_default()
    }
}

pub(super) struct Graph<'a> {
    pub(super) rules: &'a dyn Rules,
    cells: &'a Cells,
    pub(super) section: Range<usize>,
    pub(super) won: Numbering,
    pub(super) lost: &'a Numbering,
    /// The most plies that a line may have. No node's distance is greater.
    pub(super) bound: u32,
    /// How many positions [`LAST_STEP`] stands for.
    pub(super) last_steps: u64,
    /// The edges of each node, or else empty.
    kept_choices: Vec<Box<[Choice]>>,
    kept_replies: Vec<Box<[Won]>>,
}

/// The most nodes of a graph that is not large. In unit tests they are few, so that those meet large ones.
const MAX_KEPT: usize = if cfg!(test) { 2000 } else { 4_000_000 };

/// Scratch for listing edges.
#[derive(Default)]
pub(super) struct Edges {
    ranks: Vec<Rank>,
    choices: Vec<Choice>,
    replies: Vec<Won>,
}

impl<'a> Graph<'a> {
    pub(super) fn new<G: Indexed + Sync>(
        known: &'a Known<'a, G>,
        section: Range<usize>,
        bound: u32,
        job: &mut Job<'_>,
    ) -> Result<Self, Error> {
        let solved = known.solved;
        let extent = job.extent;
        let best_stays = |index: usize| {
            let mut best: Option<Rank> = None;
            if let Some(position) = solved.position(index) {
                each_candidate(solved.game, known, position, extent.place(index), |found| {
                    best = Some(found.rank.min(best.unwrap_or(found.rank)));
                });
            }
            best.is_some_and(|best| best.stays)
        };
        let is_node = |index| match solved.distance_if(index, Outcome::Win) {
            Some(1) => best_stays(index),
            distance => distance.is_some(),
        };
        let won =
            Numbering::new(section.clone(), FIRST_WON as usize, Stage::Guiding, job, is_node)?;
        let wins =
            section.clone().filter(|&index| solved.distance_if(index, Outcome::Win).is_some());
        let last_steps = (wins.count() + FIRST_WON as usize - won.len()) as u64;
        Ok(Self {
            rules: known,
            cells: solved.cells,
            section,
            won,
            lost: &known.lost,
            bound,
            last_steps,
            kept_choices: Vec::new(),
            kept_replies: Vec::new(),
        })
    }

    pub(super) fn len(&self) -> usize {
        self.won.len() + self.lost.len()
    }

    pub(super) fn is_large(&self) -> bool {
        self.len() > MAX_KEPT
    }

    /// Lists the edges once and for all, unless the graph is large or memory is short. That changes only the time.
    pub(super) fn keep_edges(&mut self, job: &mut Job<'_>) -> Result<(), Error> {
        /// What a list takes besides its items.
        const OVERHEAD: usize = 32;
        const SAMPLED: usize = 64;
        if self.is_large() {
            return Ok(());
        }
        let choices = |won: usize| match won as Won {
            ..FIRST_WON => Box::default(),
            won => Box::from(self.choices(won, &mut Edges::default())),
        };
        let replies = |lost: usize| match lost as Lost {
            EXIT => Box::default(),
            lost => Box::from(self.replies(lost, &mut Edges::default())),
        };
        let of_won =
            (0..self.won.len()).step_by(SAMPLED).map(|won| size_of_val::<[Choice]>(&choices(won)));
        let of_lost =
            (0..self.lost.len()).step_by(SAMPLED).map(|lost| size_of_val::<[Won]>(&replies(lost)));
        let bytes = SAMPLED * of_won.chain(of_lost).sum::<usize>() + OVERHEAD * self.len();
        // The later steps need room too.
        if job.memory.allows(bytes.saturating_mul(8).saturating_add(TRAINING_BYTES)).is_ok() {
            job.memory.count(bytes)?;
            let choices =
                job.each_item(Stage::Guiding, self.won.len(), 1, |won| Ok(choices(won)))?;
            self.kept_replies =
                job.each_item(Stage::Guiding, self.lost.len(), 1, |lost| Ok(replies(lost)))?;
            self.kept_choices = choices;
        }
        Ok(())
    }

    /// The won nodes that stand for one position each.
    pub(super) fn won_nodes(&self) -> Range<Won> {
        FIRST_WON..self.won.len() as u32
    }

    pub(super) fn node_at(&self, index: usize) -> Option<Node> {
        self.won.number(index).map(Node::Won).or_else(|| self.lost.number(index).map(Node::Lost))
    }

    /// The `node` must stand for a position.
    #[inline(always)]
    pub(super) fn index(&self, node: Node) -> usize {
        match node {
            Node::Won(won) => self.won.index(won),
            Node::Lost(lost) => self.lost.index(lost),
        }
    }

    /// The fewest plies to the end against the longest defence.
    #[inline(always)]
    pub(super) fn distance(&self, node: Node) -> u32 {
        match node {
            Node::Won(END) | Node::Lost(EXIT) => 0,
            Node::Won(LAST_STEP) => 1,
            _ => self.distance_at(self.index(node)),
        }
    }

    /// 0 unless the index is won or lost.
    #[inline(always)]
    pub(super) fn distance_at(&self, index: usize) -> u32 {
        self.cells.get(index).distance().map_or(0, u32::from)
    }

    /// They differ, and ascend. The player never passes over a move that leaves the slice, so that is the last.
    pub(super) fn choices<'e>(&'e self, node: Won, edges: &'e mut Edges) -> &'e [Choice] {
        if let Some(kept) = self.kept_choices.get(node as usize) {
            return kept;
        }
        let Edges { ranks, choices, .. } = edges;
        ranks.clear();
        choices.clear();
        self.rules.ranks(self.won.index(node), ranks);
        // The gifts decide the tiers, and the best move stays.
        let exit = ranks.iter().filter(|rank| !rank.stays).map(|rank| rank.gift).min();
        let least = ranks.iter().map(|rank| rank.gift).min().unwrap_or(0);
        for rank in ranks.iter().filter(|rank| exit.is_none_or(|exit| rank.gift < exit)) {
            let target = self.lost.number(rank.place.index as usize).unwrap_or(EXIT);
            choices.push(Choice { tier: rank.gift - least, target });
        }
        choices.extend(exit.map(|gift| Choice { tier: gift - least, target: EXIT }));
        choices
            .sort_unstable_by_key(|choice| u64::from(choice.tier) << 32 | u64::from(choice.target));
        choices.dedup();
        choices
    }

    /// In no order, and perhaps with repeats. After the first [`LAST_STEP`], the others are given as [`END`].
    pub(super) fn replies<'e>(&'e self, node: Lost, edges: &'e mut Edges) -> &'e [Won] {
        if let Some(kept) = self.kept_replies.get(node as usize) {
            return kept;
        }
        let replies = &mut edges.replies;
        replies.clear();
        self.rules.successors(self.lost.index(node), replies);
        // Telling the two apart takes a look at the cell, which is seldom in the cache.
        let mut has_last_step = false;
        for reply in replies.iter_mut() {
            let index = *reply as usize;
            *reply = match self.won.number(index) {
                Some(won) => won,
                None if has_last_step || *reply == OUTSIDE || self.distance_at(index) == 0 => END,
                None => {
                    has_last_step = true;
                    LAST_STEP
                }
            };
        }
        replies
    }
}
