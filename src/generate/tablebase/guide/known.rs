//! The solved tables, as the run-time player reads them.
//!
//! It asks about a lost position once for each move that leads there, so the answers are found beforehand.

use std::vec::Vec;

use crate::generate::tablebase::{job::Job, order::Solved};
use crate::generate::{Error, Stage};
use crate::play::tablebase::winning::{Prospect, Reader};
use crate::table::member::{LOST_SCORE, Part};
use crate::{Indexed, Outcome, rules::indexed::Place};

pub(super) struct Known<'a, G> {
    solved: &'a Solved<'a, G>,
    guide: Option<Part<'a>>,
    /// For each lost index of the table, its prospect and the guide's score.
    lost: Vec<(Prospect, i32)>,
}

impl<'a, G: Indexed + Sync> Known<'a, G> {
    /// Without a `guide`, every score is 0 and no move is passed over.
    pub(super) fn new(
        solved: &'a Solved<'a, G>,
        guide: Option<Part<'a>>,
        stage: Stage,
        job: &mut Job<'_>,
    ) -> Result<Self, Error> {
        let game = solved.game;
        let extent = job.extent;
        let blank = (Prospect { is_beaten: false, least_left: i32::MAX }, 0);
        let lost = job.each_index(stage, blank, |index| {
            let Some(position) = solved.position_if(index, Outcome::Loss) else { return Ok(blank) };
            let prospect = Prospect::of(game, position, extent.place(index));
            let guide = guide.filter(|_| !prospect.is_beaten);
            Ok((prospect, guide.map_or(0, |guide| guide.score(game, position, LOST_SCORE))))
        })?;
        Ok(Self { solved, guide, lost })
    }
}

impl<G: Indexed> Solved<'_, G> {
    /// The position at `index`, if it has this `outcome`.
    #[inline(always)]
    pub(super) fn position_if(&self, index: usize, outcome: Outcome) -> Option<G::Position> {
        self.outcomes.outcome(index as u64).filter(|&found| found == outcome)?;
        Some(self.at(index)?.0)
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
        if place.table == self.solved.outcomes.extent.table {
            self.lost[place.index as usize].0
        } else {
            Prospect::of(self.solved.game, position, place)
        }
    }

    #[inline(always)]
    fn score(&self, _: G::Position, place: Place) -> i32 {
        self.lost[place.index as usize].1
    }

    fn passes_over(&self, place: Place, rank: u32, context: usize) -> bool {
        self.guide.is_some_and(|guide| guide.mistakes.has(place.index, rank, context))
    }
}
