//! Solves a table by retrograde analysis, one slice at a time.
//!
//! A first pass looks at every index of the slice. It decides the finished positions, and those that the
//! moves out of the slice decide. Then round `n` decides the positions at distance `n`: it looks at those
//! that the un-moves of round `n - 1` have marked, and rates each by its moves. What no round decides is
//! a draw.
//!
//! A round heeds only distances below its own, so the threads have no bearing on its result.

use core::ops::Range;
use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::{format, vec, vec::Vec};

use super::cell::{Cell, Cells, MAX_DISTANCE};
use super::extent::{Extent, misplaced};
use super::{job::Job, unpacked::Family};
use crate::generate::{Error, Stage};
use crate::{Indexed, Outcome, rules::indexed::Place};

/// Why a table or a slice can't be solved, or not yet.
pub(super) enum Stop {
    /// A move leads to this table, which must be solved first.
    NeedsTable(u32),
    /// The same for a slice of the table in hand. It never leaves this module.
    NeedsSlice(usize),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SliceState {
    Untouched,
    /// Its first pass has begun, and is waiting for the slices that it leads to.
    Waiting,
    Solved,
}

/// The bytes that solving a table takes.
pub(super) fn memory_needed(extent: &Extent) -> usize {
    (extent.size + extent.size / 8).saturating_mul(2).saturating_add(extent.slice_count())
}

pub(super) fn solve<G: Indexed + Sync>(
    game: &G,
    earlier: &Family,
    job: &mut Job<'_>,
) -> Result<Cells, Stop> {
    let extent = job.extent;
    let limit = game.draw_after().map_or(u16::MAX, |plies| plies.min(u16::MAX.into()) as u16);
    let no_marks = || job.memory.filled(extent.size.div_ceil(64), AtomicU64::default);
    let mut solver = Solver {
        game,
        earlier,
        extent,
        cells: Cells { list: job.memory.filled(extent.size, || Cell::UNSEEN.shared())?, limit },
        marks: [no_marks()?, no_marks()?],
        must_sweep: AtomicBool::new(false),
        states: job.memory.filled(extent.slice_count(), || SliceState::Untouched)?,
    };
    for slice in 0..extent.slice_count() {
        solver.solve_after_its_needs(slice, job)?;
    }
    solver.marks.iter_mut().for_each(|marks| job.memory.free(marks));
    job.memory.free(&mut solver.states);
    Ok(solver.cells)
}

struct Solver<'a, G> {
    game: &'a G,
    earlier: &'a Family,
    extent: Extent,
    cells: Cells,
    /// A bit for each index that the next even round is to look at, and for the next odd one.
    marks: [Vec<AtomicU64>; 2],
    /// Whether `unmoves` has ever been "not known". If so the marks are incomplete, and rounds look at
    /// every open position.
    must_sweep: AtomicBool,
    states: Vec<SliceState>,
}

impl<G: Indexed + Sync> Solver<'_, G> {
    /// A depth-first search of the slices.
    fn solve_after_its_needs(&mut self, first: usize, job: &mut Job<'_>) -> Result<(), Stop> {
        // Each of these leads to the next.
        let mut path = vec![first];
        while let Some(&slice) = path.last() {
            if self.states[slice] == SliceState::Solved {
                path.pop();
                continue;
            }
            self.states[slice] = SliceState::Waiting;
            match self.solve_slice(self.extent.slice(slice), job) {
                Ok(()) => self.states[slice] = SliceState::Solved,
                Err(Stop::NeedsSlice(needed)) if self.states[needed] == SliceState::Waiting => {
                    return Err(self.circle(slice, needed).into());
                }
                Err(Stop::NeedsSlice(needed)) => path.push(needed),
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    fn solve_slice(&self, slice: Range<usize>, job: &mut Job<'_>) -> Result<(), Stop> {
        job.each_piece(Stage::Solving, slice.clone(), |piece| self.first_pass(piece, &slice))?;
        for round in 1.. {
            let sweeps = self.must_sweep.load(Relaxed);
            let work = |piece| self.round(piece, &slice, round, sweeps);
            let has_decided =
                job.each_piece_of_pass(Stage::Solving, slice.clone(), false, work)?.contains(&true);
            // The first pass may have decided positions at distance 1, so round 2 always runs.
            if !has_decided && round > 1 {
                break;
            }
            if round > MAX_DISTANCE {
                let name = self.extent.name;
                let detail = format!(
                    "a win stays over {MAX_DISTANCE} plies in one slice of the table {name}: make them smaller"
                );
                return Err(Error::wrong_index("slice_size", detail).into());
            }
        }
        Ok(())
    }

    /// If it has to wait for another slice, it goes on later from where it was.
    fn first_pass(&self, piece: Range<usize>, slice: &Range<usize>) -> Result<(), Stop> {
        for index in piece.filter(|&index| self.cells.get(index) == Cell::UNSEEN) {
            let Some(position) = self.extent.place(index).position(self.game) else {
                self.cells.set(index, Cell::GAP);
                continue;
            };
            let cell = match self.game.ended(position) {
                Some(outcome) => Cell::finished(outcome),
                None => self.rate::<true>(position, slice, 1)?,
            };
            self.decide(index, position, cell, slice);
        }
        Ok(())
    }

    /// Says whether it has decided a position.
    fn round(
        &self,
        piece: Range<usize>,
        slice: &Range<usize>,
        round: u16,
        sweeps: bool,
    ) -> Result<bool, Stop> {
        let marks = &self.marks[usize::from(round % 2)];
        let mut has_decided = false;
        for word in piece.start / 64..piece.end.div_ceil(64) {
            let mut chosen = if sweeps { u64::MAX } else { marks[word].load(Relaxed) };
            if chosen == 0 {
                continue;
            }
            // The first and the last word may be shared with other pieces.
            chosen &= u64::MAX << piece.start.saturating_sub(64 * word);
            chosen &= u64::MAX >> (64 * word + 64).saturating_sub(piece.end);
            marks[word].fetch_and(!chosen, Relaxed);
            while chosen != 0 {
                let index = 64 * word + chosen.trailing_zeros() as usize;
                chosen &= chosen - 1;
                if self.cells.get(index) != Cell::OPEN {
                    continue;
                }
                // If the rules now call it a gap, the verifier will say so.
                let Some(position) = self.game.position(self.extent.table, index as u64) else {
                    continue;
                };
                let cell = self.rate::<false>(position, slice, round)?;
                if cell != Cell::OPEN {
                    self.decide(index, position, cell, slice);
                    has_decided = true;
                }
            }
        }
        Ok(has_decided)
    }

    /// The cell of an unfinished position that no earlier `round` has decided. The first pass finds
    /// everything in its own slice open.
    #[inline(always)]
    fn rate<const IS_FIRST_PASS: bool>(
        &self,
        position: G::Position,
        slice: &Range<usize>,
        round: u16,
    ) -> Result<Cell, Stop> {
        let mut has_a_move = false;
        let mut least = Cell::win_in(0);
        let mut stop = None;
        self.game.moves(
            position,
            #[inline(always)]
            |_, next| {
                let place = Place::of(self.game, next);
                has_a_move = true;
                least = least.min(match self.index_in(slice, place) {
                    Some(_) if IS_FIRST_PASS => Cell::OPEN,
                    Some(index) => self.cells.get(index),
                    None => Cell::finished(self.outside(position, next, place, &mut stop)),
                });
            },
        );
        match stop {
            Some(stop) => Err(stop),
            None if !has_a_move => Ok(Cell::loss_in(0)),
            None if least < Cell::loss_in(round) => Ok(Cell::win_in(round)),
            None if least > Cell::win_in(round) => Ok(Cell::loss_in(round)),
            None => Ok(Cell::OPEN),
        }
    }

    /// The outcome of `next`, which is in another slice. If that is not to be had, `stop` says why.
    #[inline(never)]
    fn outside(
        &self,
        from: G::Position,
        next: G::Position,
        place: Place,
        stop: &mut Option<Stop>,
    ) -> Outcome {
        let outcome = if place.table == self.extent.table {
            let slice =
                usize::try_from(place.index / self.extent.slice_size as u64).unwrap_or(usize::MAX);
            match self.states.get(slice) {
                Some(SliceState::Untouched | SliceState::Waiting)
                    if place.index < self.extent.size as u64 =>
                {
                    Err(Stop::NeedsSlice(slice))
                }
                _ => Ok(self.cells.outcome(place.index)),
            }
        } else if let Some(outcome) = self.game.ended(next) {
            return outcome;
        } else {
            let table = self.earlier.get(place.table).ok_or(Stop::NeedsTable(place.table));
            table.map(|table| table.outcome(place.index))
        };
        match outcome {
            Ok(Some(outcome)) => return outcome,
            Ok(None) => *stop = Some(misplaced(self.game, from, next, place).into()),
            Err(needs) => *stop = Some(needs),
        }
        Outcome::Draw
    }

    /// Stores a cell. If it is won or lost, the round after its distance is to look at its un-moves.
    #[inline(always)]
    fn decide(&self, index: usize, position: G::Position, cell: Cell, slice: &Range<usize>) {
        self.cells.set(index, cell);
        let Some(distance) = cell.distance() else { return };
        let marks = &self.marks[usize::from((distance + 1) % 2)];
        let is_known = self.game.unmoves(
            position,
            #[inline(always)]
            |earlier| {
                if let Some(index) = self.index_in(slice, Place::of(self.game, earlier)) {
                    let bit = 1 << (index % 64);
                    // A load is far cheaper than an atomic update.
                    if marks[index / 64].load(Relaxed) & bit == 0 {
                        marks[index / 64].fetch_or(bit, Relaxed);
                    }
                }
            },
        );
        if !is_known && !self.must_sweep.load(Relaxed) {
            self.must_sweep.store(true, Relaxed);
        }
    }

    #[inline(always)]
    fn index_in(&self, slice: &Range<usize>, place: Place) -> Option<usize> {
        let is_inside = place.index.wrapping_sub(slice.start as u64) < slice.len() as u64;
        (place.table == self.extent.table && is_inside).then_some(place.index as usize)
    }

    fn circle(&self, slice: usize, other: usize) -> Error {
        let name = self.extent.name;
        let indices = [other, slice].map(|slice| self.extent.slice(slice));
        Error::wrong_index(
            "slice_size",
            format_args!(
                "the slices {other} and {slice} of the table {name}, with the indices {:?} and {:?}, lead to \
                 each other, but play must never return to a slice that it has left",
                indices[0], indices[1]
            ),
        )
    }
}
