//! Derives every cell of a table again, from `moves` alone, by logic that shares nothing with the solver.
//!
//! That each cell follows from its successors proves them all, by induction on the distance: a win has a
//! move to a nearer loss, a loss has only moves to nearer wins, and a draw has neither. So a missing un-move
//! is an error, and never a wrong table.

use core::ops::Range;
use std::{format, vec::Vec};

use super::cell::{Cell, Cells};
use super::extent::{Extent, misplaced};
use super::job::{Job, PIECE};
use super::unpacked::{Family, GAP, Unpacked};
use crate::generate::{Error, Stage, threads};
use crate::{Indexed, Outcome, rules::indexed::Place, table::member::Counts};

pub(super) fn verified<G: Indexed + Sync>(
    game: &G,
    earlier: &Family,
    cells: &Cells,
    job: &mut Job<'_>,
) -> Result<Unpacked, Error> {
    let extent = job.extent;
    let verifier = Verifier { game, earlier, cells, extent };
    let pieces = job.each_piece(Stage::Verifying, 0..extent.size, |piece| {
        let mut counts = Counts::default();
        let mut slice = 0..0;
        for index in piece {
            if index >= slice.end {
                slice = extent.slice_at(index);
            }
            verifier.check(index, &slice)?;
            count(&mut counts, cells.get(index), cells.limit);
        }
        Ok::<_, Error>(counts)
    })?;
    let counts = pieces.into_iter().fold(Counts::default(), sum);
    if counts.positions == [0; 3] {
        let detail = format!(
            "every index of the table {} is a gap, or has a position that `locate` puts elsewhere",
            extent.name
        );
        return Err(Error::wrong_index("position", detail));
    }

    let mut codes = job.memory.filled(extent.size.div_ceil(4), || 0)?;
    threads::map(job.threads, codes.chunks_mut(PIECE).enumerate(), |(piece, codes)| {
        let code = |index: usize| cells.outcome(index as u64).map_or(GAP, |outcome| outcome as u8);
        for (byte, first) in codes.iter_mut().zip((4 * PIECE * piece..).step_by(4)) {
            *byte = (0..4).map(|at| code(first + at) << (2 * at)).sum();
        }
    });
    Ok(Unpacked { extent, counts, codes })
}

fn count(counts: &mut Counts, cell: Cell, limit: u16) {
    let Some(outcome) = cell.outcome(limit) else { return };
    counts.positions[outcome as usize] += 1;
    match cell.distance() {
        Some(_) if outcome == Outcome::Draw => counts.drawn_by_rule += 1,
        distance => counts.longest_stay = counts.longest_stay.max(distance.unwrap_or(0)),
    }
}

fn sum(a: Counts, b: Counts) -> Counts {
    Counts {
        positions: core::array::from_fn(|outcome| a.positions[outcome] + b.positions[outcome]),
        drawn_by_rule: a.drawn_by_rule + b.drawn_by_rule,
        longest_stay: a.longest_stay.max(b.longest_stay),
    }
}

struct Verifier<'a, G> {
    game: &'a G,
    earlier: &'a Family,
    cells: &'a Cells,
    extent: Extent,
}

impl<G: Indexed> Verifier<'_, G> {
    #[inline(always)]
    fn check(&self, index: usize, slice: &Range<usize>) -> Result<(), Error> {
        let position = self.extent.place(index).position(self.game);
        let derived = match position.map(|position| (position, self.game.ended(position))) {
            None => Cell::GAP,
            Some((_, Some(outcome))) => Cell::finished(outcome),
            Some((position, None)) => self.derive(position, slice)?,
        };
        if derived == self.cells.get(index) { Ok(()) } else { Err(self.blame(position, index)) }
    }

    /// The cell that an unfinished position must have, by those that its moves lead to.
    #[inline(always)]
    fn derive(&self, position: G::Position, slice: &Range<usize>) -> Result<Cell, Error> {
        let mut best = None;
        let mut stray = None;
        self.game.moves(
            position,
            #[inline(always)]
            |_, next| {
                let place = Place::of(self.game, next);
                let is_inside = place.index.wrapping_sub(slice.start as u64) < slice.len() as u64;
                let cell = match place.table == self.extent.table && is_inside {
                    true => self.cells.get(place.index as usize),
                    false => self.outside(next, place),
                };
                best = Some(cell.min(best.unwrap_or(cell)));
                if cell == Cell::GAP {
                    stray = Some(next);
                }
            },
        );
        if let Some(next) = stray {
            return Err(misplaced(self.game, position, next, Place::of(self.game, next)));
        }
        Ok(match best.map(|best| (best < Cell::OPEN, best.distance())) {
            None => Cell::loss_in(0),
            Some((_, None)) => Cell::OPEN,
            Some((true, Some(distance))) => Cell::win_in(distance + 1),
            Some((false, Some(distance))) => Cell::loss_in(distance + 1),
        })
    }

    /// In another slice the count starts anew, so only the outcome matters.
    #[inline(never)]
    fn outside(&self, next: G::Position, place: Place) -> Cell {
        let outcome = match place.table == self.extent.table {
            true => self.cells.outcome(place.index),
            false => self.game.ended(next).or_else(|| self.earlier.outcome(place)),
        };
        outcome.map_or(Cell::GAP, Cell::finished)
    }

    /// A cell is wrong. That is the fault of `unmoves` if the position is missing from those of a successor.
    #[cold]
    fn blame(&self, position: Option<G::Position>, index: usize) -> Error {
        let game = self.game;
        let mut successors = Vec::new();
        if let Some(position) = position.filter(|&position| game.ended(position).is_none()) {
            game.moves(position, |_, next| successors.push(Place::of(game, next)));
        }
        let slice = self.extent.slice_at(index);
        successors
            .retain(|to| to.table == self.extent.table && slice.contains(&(to.index as usize)));
        for next in successors.into_iter().filter_map(|place| place.position(game)) {
            let mut is_visited = false;
            let visit =
                |earlier| is_visited |= Place::of(game, earlier) == self.extent.place(index);
            if let (true, false, Some(from)) = (game.unmoves(next, visit), is_visited, position) {
                let detail = format!("at {next:?} it leaves out {from:?}, which has a move there");
                return Error::wrong_index("unmoves", detail);
            }
        }
        let name = self.extent.name;
        Error::Disagreement {
            detail: format!("{position:?} has a wrong value in the table {name}"),
        }
    }
}
