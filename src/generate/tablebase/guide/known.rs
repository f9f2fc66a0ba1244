//! The solved tables, as the run-time player reads them in one section.
//!
//! It asks about a lost position once for each move that leads there, so the answers are found beforehand.

use core::ops::Range;
use std::vec::Vec;

use super::numbering::Numbering;
use crate::generate::tablebase::{job::Job, order::Solved};
use crate::generate::{Error, Stage};
use crate::play::tablebase::winning::{Prospect, Reader};
use crate::table::member::LOST_SCORE;
use crate::{Indexed, Outcome, rules::indexed::Place, table::part::Parts};

pub(super) struct Known<'a, G> {
    pub(super) solved: &'a Solved<'a, G>,
    guide: Option<Parts<'a>>,
    /// The section's lost positions that still have a move, numbered from 1.
    pub(super) lost: Numbering,
    /// For each of those, its [`Prospect::least_left`], and its score if there is a guide.
    least_left: Vec<i32>,
    scores: Vec<i32>,
}

impl<'a, G: Indexed + Sync> Known<'a, G> {
    /// Without a `guide`, every score is 0 and no move is passed over.
    pub(super) fn new(
        solved: &'a Solved<'a, G>,
        section: Range<usize>,
        guide: Option<Parts<'a>>,
        stage: Stage,
        job: &mut Job<'_>,
    ) -> Result<Self, Error> {
        let game = solved.game;
        let extent = job.extent;
        let is_lost = |index| solved.distance_if(index, Outcome::Loss).is_some();
        let lost = Numbering::new(section, 1, stage, job, is_lost)?;
        let mut for_each_lost = |item: &(dyn Fn(G::Position, Place) -> i32 + Sync)| {
            job.each_item(stage, lost.len(), 1, |number| {
                let place = (number > 0).then(|| extent.place(lost.index(number as u32)));
                let found =
                    |place: Place| Some(item(solved.position(place.index as usize)?, place));
                Ok(place.and_then(found).unwrap_or(0))
            })
        };
        let least_left = for_each_lost(&|at, place| Prospect::of(game, at, place).least_left)?;
        let scores = match guide {
            Some(guide) => for_each_lost(&|at, place| {
                guide.at(place.index).map_or(0, |part| part.score(game, at, LOST_SCORE))
            })?,
            None => Vec::new(),
        };
        Ok(Self { solved, guide, lost, least_left, scores })
    }
}

impl<G: Indexed> Known<'_, G> {
    #[inline(always)]
    fn number(&self, place: Place) -> Option<usize> {
        let is_own = place.table == self.solved.outcomes.extent.table;
        Some(self.lost.number(is_own.then_some(place.index as usize)?)? as usize)
    }
}

impl<G: Indexed> Solved<'_, G> {
    /// The distance at `index`, if its position has this `outcome` and a move.
    #[inline(always)]
    pub(super) fn distance_if(&self, index: usize, outcome: Outcome) -> Option<u16> {
        let cell = self.cells.get(index);
        cell.distance()
            .filter(|&plies| plies > 0 && cell.outcome(self.cells.limit) == Some(outcome))
    }
}

impl<G: Indexed> Reader<G> for Known<'_, G> {
    #[inline(always)]
    fn outcome_at(&self, position: G::Position, place: Place) -> Option<Outcome> {
        let Solved { game, earlier, outcomes, .. } = self.solved;
        if place.table == outcomes.extent.table {
            outcomes.outcome(place.index)
        } else {
            game.ended(position).or_else(|| earlier.outcome(place))
        }
    }

    #[inline(always)]
    fn prospect(&self, position: G::Position, place: Place) -> Prospect {
        match self.number(place) {
            Some(number) => Prospect { is_beaten: false, least_left: self.least_left[number] },
            None => Prospect::of(self.solved.game, position, place),
        }
    }

    #[inline(always)]
    fn score(&self, _: G::Position, place: Place) -> i32 {
        let number = self.guide.and_then(|_| self.number(place));
        number.map_or(0, |number| self.scores[number])
    }

    fn passes_over(&self, place: Place, rank: u32, context: usize) -> bool {
        let part = self.guide.and_then(|guide| guide.at(place.index));
        part.is_some_and(|part| part.mistakes.has(place.index, rank, context))
    }
}
