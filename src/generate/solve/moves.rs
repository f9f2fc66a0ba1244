//! Lists of moves, one for each of a run of positions.

use std::vec::Vec;

use crate::Step;
use crate::generate::{Error, memory::Memory};

/// Set in a target if the mover also moves there.
pub(super) const AGAIN: u32 = 1 << 31;

#[derive(Default)]
pub(super) struct Moves {
    /// Where each list ends.
    pub(super) ends: Vec<u32>,
    /// The positions or leaves that the moves lead to.
    pub(super) targets: Vec<u32>,
    /// What each gains. Empty in a game without points.
    pub(super) points: Vec<i64>,
}

/// The moves of one position.
#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    pub(super) targets: &'a [u32],
    pub(super) points: &'a [i64],
}

impl Moves {
    #[inline(always)]
    pub(super) fn list(&self, number: usize) -> List<'_> {
        let ends = self.ends.as_slice();
        let (start, end) =
            (if number == 0 { 0 } else { ends[number - 1] as usize }, ends[number] as usize);
        let points = if self.points.is_empty() { &[] } else { &self.points[start..end] };
        List { targets: &self.targets[start..end], points }
    }

    /// Makes room for this many more `lists` and `moves`.
    #[inline(always)]
    pub(super) fn reserve(
        &mut self,
        lists: usize,
        moves: usize,
        is_scored: bool,
        memory: &Memory,
    ) -> Result<(), Error> {
        memory.reserve(&mut self.ends, lists)?;
        memory.reserve(&mut self.targets, moves)?;
        memory.reserve(&mut self.points, if is_scored { moves } else { 0 })
    }

    /// Adds a move to the last list, with its points and extra turn if the game has those.
    #[inline(always)]
    pub(super) fn push(&mut self, target: u32, gain: Option<(i64, bool)>) {
        self.targets.push(if let Some((_, true)) = gain { target | AGAIN } else { target });
        if let Some((points, _)) = gain {
            self.points.push(points);
        }
    }

    #[inline(always)]
    pub(super) fn push_step(&mut self, step: &Step<u32>, is_scored: bool) {
        self.push(step.next, if is_scored { Some((step.points, step.again)) } else { None });
    }

    #[inline(always)]
    pub(super) fn close_list(&mut self) {
        self.ends.push(self.targets.len() as u32);
    }

    pub(super) fn free(&mut self, memory: &Memory) {
        memory.free(&mut self.ends);
        memory.free(&mut self.targets);
        memory.free(&mut self.points);
    }
}
