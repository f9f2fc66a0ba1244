//! Proves a guide: from every won and every lost position, the run-time player ends the game or leaves the
//! slice within the bound, whatever the defence.
//!
//! It knows nothing of how the guide was made. It asks the player for each won position's move, and then
//! finds the longest line from every position by a depth-first search of the rules' own moves.

use std::{format, vec::Vec};

use super::{bound, known::Known};
use crate::generate::tablebase::{job::Job, job::PIECE, order::Solved};
use crate::generate::{Error, Stage, verify::stored::unreadable};
use crate::play::tablebase::winning;
use crate::table::member::{Lines, Part};
use crate::{Indexed, Outcome, rules::indexed::Place};

/// In place of the index that a move leads to, if it ends the game or leaves the slice.
const OUT: u32 = u32::MAX;
/// In place of a length, while the search has not reached an index or has not left it.
const UNSEEN: u16 = u16::MAX;
const ON_PATH: u16 = u16::MAX - 1;

/// A guide that fails is a [`Error::WrongTable`]. Its `part` may be empty.
pub(crate) fn prove<G: Indexed + Sync>(
    solved: &Solved<'_, G>,
    part: &[u8],
    job: &mut Job<'_>,
) -> Result<Lines, Error> {
    let before = job.memory.clone();
    let extent = job.extent;
    let guide = (!part.is_empty()).then(|| Part::parse(part)).transpose().map_err(unreadable)?;
    let known = Known::new(solved, guide, Stage::Replaying, job)?;
    let played = job.each_index(Stage::Replaying, OUT, |index| {
        let won = solved.position_if(index, Outcome::Win);
        let Some(position) = won.filter(|&won| solved.game.ended(won).is_none()) else {
            return Ok(OUT);
        };
        match winning::choose(solved.game, &known, position, extent.place(index)) {
            Some(chosen) => {
                Ok(if chosen.rank.stays { chosen.rank.place.index as u32 } else { OUT })
            }
            None => Err(fails(solved, index, "has no winning move")),
        }
    })?;
    drop(known);

    let lengths = job.memory.filled(extent.size, || UNSEEN)?;
    let mut search =
        LongestLines { solved, played, lengths, bound: bound(solved), stack: Vec::new() };
    let mut longest = 0;
    let mut guided_plies = 0u64;
    let mut shortest_plies = 0u64;
    for index in 0..extent.size {
        if index % (64 * PIECE) == 0 {
            job.report(Stage::Replaying, 0, None)?;
        }
        let Some(outcome @ (Outcome::Win | Outcome::Loss)) = solved.cells.outcome(index as u64)
        else {
            continue;
        };
        let length = search.length(index)?;
        longest = longest.max(length);
        if outcome == Outcome::Win {
            guided_plies += u64::from(length);
            shortest_plies += u64::from(solved.cells.get(index).distance().unwrap_or(0));
        }
    }
    job.memory = before;
    let stretch = (1000 * guided_plies).checked_div(shortest_plies).unwrap_or(1000);
    Ok(Lines { longest, stretch: stretch.try_into().unwrap_or(u16::MAX) })
}

struct LongestLines<'a, G> {
    solved: &'a Solved<'a, G>,
    /// For each won index, where the player's move leads.
    played: Vec<u32>,
    /// For each won or lost index, the plies of its longest line. None is above the bound.
    lengths: Vec<u16>,
    bound: u32,
    /// The indices that are waiting for a length. Those that are on the path have their successors above them.
    stack: Vec<u32>,
}

impl<G: Indexed> LongestLines<'_, G> {
    fn length(&mut self, start: usize) -> Result<u16, Error> {
        let mut successors = Vec::new();
        self.stack.push(start as u32);
        while let Some(index) = self.stack.last().map(|&index| index as usize) {
            if self.lengths[index] < ON_PATH {
                self.stack.pop();
                continue;
            }
            self.lengths[index] = ON_PATH;
            self.list_successors(index, &mut successors);
            let waiting = self.stack.len();
            let mut length = 0;
            for &next in &successors {
                match self.lengths.get(next as usize) {
                    None => length = length.max(1),
                    Some(&UNSEEN) => self.stack.push(next),
                    Some(&ON_PATH) => {
                        return Err(fails(self.solved, index, "can go round in circles"));
                    }
                    Some(&rest) => length = length.max(u32::from(rest) + 1),
                }
            }
            if length > self.bound {
                return Err(fails(
                    self.solved,
                    index,
                    &format!("can take over {} plies", self.bound),
                ));
            }
            if self.stack.len() == waiting {
                self.lengths[index] = length as u16;
            }
        }
        Ok(self.lengths[start])
    }

    /// The player's move at a won index, and every move at a lost one.
    fn list_successors(&self, index: usize, successors: &mut Vec<u32>) {
        let Solved { game, outcomes, .. } = self.solved;
        successors.clear();
        match self.solved.unfinished_at(index) {
            Some((_, Outcome::Win)) => successors.push(self.played[index]),
            Some((position, _)) => {
                let slice = outcomes.extent.place(index).slice(game);
                game.moves(position, |_, next| {
                    let Place { table, index } = Place::of(game, next);
                    let stays = table == outcomes.extent.table && slice.contains(&index);
                    successors.push(if stays { index as u32 } else { OUT });
                });
            }
            None => {}
        }
    }
}

#[cold]
fn fails<G: Indexed>(solved: &Solved<'_, G>, index: usize, how: &str) -> Error {
    let position =
        solved.at(index).map(|(position, _)| format!("{position:?}")).unwrap_or_default();
    let name = solved.outcomes.extent.name;
    Error::wrong_table(format!("from {position} the guide of the table {name} {how}"))
}
