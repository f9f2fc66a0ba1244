//! The positions whose outcomes a table must store: those where the game goes on, and no capture wins. A reader
//! finds the others' by itself.

use core::ops::Range;
use std::{format, vec::Vec};

use super::extent::{Extent, Shuffle};
use super::job::{Job, PIECE};
use super::order::Solved;
use crate::generate::learn::examples::{Example, Label};
use crate::generate::{Error, Stage, threads};
use crate::rules::indexed::{FactValues, Facts, MAX_FACTS, best_capture};
use crate::store::hash;
use crate::table::{keyless::OUTCOMES, learned::Spelling};
use crate::{Indexed, Outcome};

#[derive(Clone, Copy)]
pub(super) struct Puzzle<P> {
    pub(super) position: P,
    pub(super) outcome: Outcome,
    pub(super) best_capture: Option<Outcome>,
}

/// A puzzle in four bytes: its offset in a section, and then its best capture and its outcome in two bits each.
#[derive(Clone, Copy)]
pub(super) struct Brief(u32);

/// The most indices of a section whose puzzles are [`Brief`]s. Unit tests have small ones, so that they
/// meet several.
pub(super) const MAX_SPAN: usize = if cfg!(test) { 1 << 14 } else { 1 << 28 };

impl<G: Indexed + Sync> Solved<'_, G> {
    /// The position at `index` unless it is finished, even if a capture wins.
    #[inline(always)]
    pub(super) fn with_captures(&self, index: usize) -> Result<Option<Puzzle<G::Position>>, Error> {
        let Some((position, outcome)) = self.unfinished_at(index) else { return Ok(None) };
        let table = self.outcomes.extent.table;
        match best_capture(self.game, position, table, |_, place| self.earlier.outcome(place)) {
            Ok(best_capture) if best_capture <= Some(outcome) => {
                Ok(Some(Puzzle { position, outcome, best_capture }))
            }
            _ => Err(Error::wrong_index(
                "captures",
                format_args!(
                    "at {position:?} it visits a position that no move to another table leads to"
                ),
            )),
        }
    }

    /// The [census](Self::census) has found any error.
    #[inline(always)]
    pub(super) fn puzzle(&self, index: usize) -> Option<Puzzle<G::Position>> {
        self.with_captures(index).ok()?.filter(|found| found.best_capture != Some(Outcome::Win))
    }

    #[inline(always)]
    pub(super) fn example(
        &self,
        puzzle: Puzzle<G::Position>,
        spelling: &Spelling,
    ) -> Example<FactValues> {
        let input = Facts::of(self.game, puzzle.position).with(puzzle.best_capture);
        Example { input, label: Label::new(&spelling.outcomes, puzzle.outcome, 0) }
    }

    /// Counts the puzzles by their outcome, and checks the captures and the number of facts of every position.
    pub(super) fn census(&self, job: &mut Job<'_>) -> Result<[usize; 3], Error> {
        let Extent { size, name, .. } = job.extent;
        let Some((first, _)) = (0..size).find_map(|index| self.unfinished_at(index)) else {
            return Ok([0; 3]);
        };
        let expected = Facts::of(self.game, first).count;
        let first = format!("{first:?}");
        if expected > MAX_FACTS {
            let detail = format!("{first} has {expected} of them, and the most is {MAX_FACTS}");
            return Err(Error::wrong_index("facts", detail));
        }
        let pieces = job.each_piece(Stage::Learning, 0..size, |piece| {
            let mut counts = [0; 3];
            for index in piece {
                let Some(Puzzle { position, outcome, best_capture }) = self.with_captures(index)? else {
                    continue;
                };
                let found = Facts::of(self.game, position).count;
                if found != expected {
                    let detail = format!(
                        "{first} has {expected} of them and {position:?} has {found}, but within the table \
                         {name} their number must not vary"
                    );
                    return Err(Error::wrong_index("facts", detail));
                } else if found == MAX_FACTS && best_capture.is_some() {
                    let detail = format!("{position:?} has {found} of them, which leaves none for its `captures`");
                    return Err(Error::wrong_index("facts", detail));
                }
                counts[outcome as usize] += usize::from(best_capture != Some(Outcome::Win));
            }
            Ok(counts)
        })?;
        Ok(core::array::from_fn(|outcome| pieces.iter().map(|counts| counts[outcome]).sum()))
    }

    /// So many of the table's puzzles, shuffled. It must have as many.
    pub(super) fn sample(
        &self,
        wanted: usize,
        spelling: &Spelling,
        job: &mut Job<'_>,
    ) -> Result<Vec<Example<FactValues>>, Error> {
        let mut examples = Vec::new();
        job.memory.grow(&mut examples, wanted)?;
        let shuffle = Shuffle(0..job.extent.size);
        for turns in threads::pieces(0..shuffle.turn_count(), 16 * PIECE) {
            if examples.len() == wanted {
                break;
            }
            let pieces = job.each_piece(Stage::Learning, turns, |turns| {
                let puzzles = shuffle.at(turns).filter_map(|index| self.puzzle(index));
                Ok::<_, Error>(Vec::from_iter(puzzles.map(|puzzle| self.example(puzzle, spelling))))
            })?;
            examples.extend(pieces.into_iter().flatten().take(wanted - examples.len()));
        }
        Ok(examples)
    }

    /// All the puzzles of a `section`, shuffled.
    pub(super) fn briefs(
        &self,
        section: Range<usize>,
        job: &mut Job<'_>,
    ) -> Result<Vec<Brief>, Error> {
        debug_assert!(section.len() <= MAX_SPAN);
        let brief = |index: usize| {
            let Puzzle { outcome, best_capture, .. } = self.puzzle(index)?;
            let capture = best_capture.map_or(3, |outcome| outcome as u32);
            Some(Brief(((index - section.start) as u32) << 4 | capture << 2 | outcome as u32))
        };
        let mut briefs = Vec::new();
        for batch in threads::pieces(section.clone(), 1024 * PIECE) {
            let list =
                |piece: Range<usize>| Ok::<_, Error>(Vec::from_iter(piece.filter_map(brief)));
            for piece in job.each_piece(Stage::Learning, batch, list)? {
                job.memory.reserve(&mut briefs, piece.len())?;
                briefs.extend(piece);
            }
        }
        job.memory.shrink(&mut briefs);
        // Fisher and Yates's shuffle.
        for last in (1..briefs.len()).rev() {
            briefs.swap(last, hash::reduce(hash::mix(last as u64), last as u32 + 1) as usize);
        }
        Ok(briefs)
    }

    /// The `brief` is of the section that starts at index `first`.
    #[inline(always)]
    pub(super) fn spell_out(
        &self,
        Brief(bits): Brief,
        first: usize,
        spelling: &Spelling,
    ) -> Example<FactValues> {
        let outcome = OUTCOMES[bits as usize % 4 % 3];
        let best_capture = OUTCOMES.get(bits as usize / 4 % 4).copied();
        match self.position(first + (bits >> 4) as usize) {
            Some(position) => self.example(Puzzle { position, outcome, best_capture }, spelling),
            // The rules have gone back on their word, and reading the table back will say so.
            None => {
                Example { input: [0; MAX_FACTS], label: Label::new(&spelling.outcomes, outcome, 0) }
            }
        }
    }
}
