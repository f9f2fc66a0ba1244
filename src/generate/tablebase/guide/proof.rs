//! Proves a guide: from every won and every lost position, the run-time player ends the game or leaves the
//! slice within the bound, whatever the defence.
//!
//! It knows nothing of how the guide was made. It asks the player for each won position's move, and then
//! finds the longest line from every position by a depth-first search of the rules' own moves.

use core::ops::Range;
use std::{format, vec::Vec};

use super::{bound, known::Known, sections};
use crate::generate::tablebase::{job::Job, job::PIECE, order::Solved};
use crate::generate::{Error, Stage, verify::stored::unreadable};
use crate::play::tablebase::winning;
use crate::table::{member::Lines, part::Parts};
use crate::{Indexed, Outcome, rules::indexed::Place};

/// In place of the offset that a move leads to, if it ends the game or leaves the slice.
const OUT: u32 = u32::MAX;
/// In place of a length, while the search has not reached an index or has not left it.
const UNSEEN: u16 = u16::MAX;
const ON_PATH: u16 = u16::MAX - 1;

/// Over the lines of some positions.
#[derive(Default)]
struct Tally {
    longest: u16,
    /// The sums over the won ones.
    guided_plies: u64,
    shortest_plies: u64,
}

/// A guide that fails is a [`Error::WrongTable`]. Its `bytes` may be empty.
pub(crate) fn prove<G: Indexed + Sync>(
    solved: &Solved<'_, G>,
    bytes: &[u8],
    job: &mut Job<'_>,
) -> Result<Lines, Error> {
    let parts =
        (!bytes.is_empty()).then(|| Parts::checked(bytes)).transpose().map_err(unreadable)?;
    let mut tally = Tally::default();
    for section in sections(job) {
        let before = job.memory.clone();
        let played = play(solved, section.clone(), parts, job)?;
        let lengths = job.memory.filled(section.len(), || UNSEEN)?;
        LongestLines { solved, section, played, lengths, bound: bound(solved) }
            .tally(&mut tally, job)?;
        job.memory = before;
    }
    let stretch = (1000 * tally.guided_plies).checked_div(tally.shortest_plies).unwrap_or(1000);
    Ok(Lines { longest: tally.longest, stretch: stretch.try_into().unwrap_or(u16::MAX) })
}

/// For each won index of the `section`, the offset there of where the player's move leads.
fn play<G: Indexed + Sync>(
    solved: &Solved<'_, G>,
    section: Range<usize>,
    parts: Option<Parts<'_>>,
    job: &mut Job<'_>,
) -> Result<Vec<u32>, Error> {
    let extent = job.extent;
    let before = job.memory.used();
    let known = Known::new(solved, section.clone(), parts, Stage::Replaying, job)?;
    let size_of_known = job.memory.used() - before;
    let played = job.each_index(Stage::Replaying, section.clone(), |index| {
        let won = solved.distance_if(index, Outcome::Win).and_then(|_| solved.position(index));
        let Some(position) = won else { return Ok(OUT) };
        match winning::choose(solved.game, &known, position, extent.place(index)) {
            Some(chosen) if chosen.rank.stays => {
                Ok((chosen.rank.place.index as usize - section.start) as u32)
            }
            Some(_) => Ok(OUT),
            None => Err(fails(solved, index, "has no winning move")),
        }
    })?;
    job.memory.give_back(size_of_known);
    Ok(played)
}

/// Positions go by their *offset* in the section.
struct LongestLines<'a, G> {
    solved: &'a Solved<'a, G>,
    section: Range<usize>,
    /// For each won position, where the player's move leads.
    played: Vec<u32>,
    /// For each won or lost position, the plies of its longest line. None is above the bound.
    lengths: Vec<u16>,
    bound: u32,
}

impl<G: Indexed + Sync> LongestLines<'_, G> {
    fn tally(mut self, tally: &mut Tally, job: &mut Job<'_>) -> Result<(), Error> {
        let cells = self.solved.cells;
        let mut stack = Vec::new();
        let mut successors = Vec::new();
        for (offset, index) in self.section.clone().enumerate() {
            if offset % (64 * PIECE) == 0 {
                job.report(Stage::Replaying, 0, None)?;
            }
            if cells.outcome(index as u64) == Some(Outcome::Win) {
                self.search(offset, &mut stack, &mut successors)?;
                tally.longest = tally.longest.max(self.lengths[offset]);
                tally.guided_plies += u64::from(self.lengths[offset]);
                tally.shortest_plies += u64::from(cells.get(index).distance().unwrap_or(0));
            }
        }
        // No move of the player leads to the lost positions that are left, so they can be done in any order.
        let longest =
            job.each_piece_of_pass(Stage::Replaying, 0..self.section.len(), false, |offsets| {
                let mut longest = 0;
                let mut successors = Vec::new();
                for offset in offsets.filter(|&offset| self.lengths[offset] == UNSEEN) {
                    if cells.outcome((self.section.start + offset) as u64) == Some(Outcome::Loss) {
                        self.list_successors(offset, &mut successors);
                        longest = longest.max(self.length_after(offset, &successors)?);
                    }
                }
                Ok::<_, Error>(longest)
            })?;
        tally.longest = longest.into_iter().fold(tally.longest, u16::max);
        Ok(())
    }

    /// Gives `start` a length. The `stack` has the offsets that are waiting for one, and those that are on the
    /// path have their successors above them.
    fn search(
        &mut self,
        start: usize,
        stack: &mut Vec<u32>,
        successors: &mut Vec<u32>,
    ) -> Result<(), Error> {
        stack.push(start as u32);
        while let Some(offset) = stack.last().map(|&offset| offset as usize) {
            if self.lengths[offset] < ON_PATH {
                stack.pop();
                continue;
            }
            self.lengths[offset] = ON_PATH;
            self.list_successors(offset, successors);
            let waiting = stack.len();
            for &next in successors.iter() {
                match self.lengths.get(next as usize) {
                    Some(&UNSEEN) => stack.push(next),
                    Some(&ON_PATH) => return Err(self.fails(offset, "can go round in circles")),
                    _ => {}
                }
            }
            if stack.len() == waiting {
                self.lengths[offset] = self.length_after(offset, successors)?;
            }
        }
        Ok(())
    }

    /// The length of a position whose `successors` all have theirs.
    fn length_after(&self, offset: usize, successors: &[u32]) -> Result<u16, Error> {
        let by =
            |&next: &u32| 1 + self.lengths.get(next as usize).map_or(0, |&rest| u32::from(rest));
        match successors.iter().map(by).fold(0, u32::max) {
            length if length <= self.bound => Ok(length as u16),
            _ => Err(self.fails(offset, &format!("can take over {} plies", self.bound))),
        }
    }

    /// The player's move at a won position, and every move at a lost one.
    fn list_successors(&self, offset: usize, successors: &mut Vec<u32>) {
        let Solved { game, outcomes, .. } = self.solved;
        let index = self.section.start + offset;
        successors.clear();
        if self.solved.distance_if(index, Outcome::Win).is_some() {
            successors.push(self.played[offset]);
        } else if let Some((position, _)) = self.solved.unfinished_at(index) {
            let slice = outcomes.extent.place(index).slice(game);
            game.moves(position, |_, next| {
                let Place { table, index } = Place::of(game, next);
                let stays = table == outcomes.extent.table && slice.contains(&index);
                successors.push(if stays {
                    (index as usize - self.section.start) as u32
                } else {
                    OUT
                });
            });
        }
    }

    fn fails(&self, offset: usize, how: &str) -> Error {
        fails(self.solved, self.section.start + offset, how)
    }
}

#[cold]
fn fails<G: Indexed>(solved: &Solved<'_, G>, index: usize, how: &str) -> Error {
    let position = solved.position(index).map(|at| format!("{at:?}")).unwrap_or_default();
    let name = solved.outcomes.extent.name;
    Error::wrong_table(format!("from {position} the guide of the table {name} {how}"))
}
