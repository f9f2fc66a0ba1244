//! Lists of moves, one for each of a run of positions.

use core::ops::Range;
use std::vec::Vec;

use super::leaves::FIRST_LEAF;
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
    fn start(&self, list: usize) -> usize {
        if list == 0 { 0 } else { self.ends.as_slice()[list - 1] as usize }
    }

    #[inline(always)]
    pub(super) fn list(&self, number: usize) -> List<'_> {
        let (start, end) = (self.start(number), self.ends.as_slice()[number] as usize);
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

    /// Adds a move to the last list.
    #[inline(always)]
    pub(super) fn push(&mut self, step: &Step<u32>, is_scored: bool) {
        self.targets.push(if step.again { step.next | AGAIN } else { step.next });
        if is_scored {
            self.points.push(step.points);
        }
    }

    /// Adds these `lists` of `other`, with new numbers for the positions that they lead to.
    #[inline(always)]
    pub(super) fn append(
        &mut self,
        (other, lists): (&Self, Range<usize>),
        number: impl Fn(u32) -> u32,
        memory: &Memory,
    ) -> Result<(), Error> {
        let (start, before) = (other.start(lists.start), self.targets.len());
        let moves = start..other.start(lists.end);
        self.reserve(lists.len(), moves.len(), !other.points.is_empty(), memory)?;
        self.ends.extend(other.ends[lists].iter().map(|end| before as u32 + (end - start as u32)));
        self.points.extend_from_slice(other.points.get(moves.clone()).unwrap_or_default());
        self.targets.extend_from_slice(&other.targets[moves]);
        self.renumber(before, number);
        Ok(())
    }

    /// Changes the numbers of the positions that the moves lead to, from the `first` move on.
    #[inline(always)]
    pub(super) fn renumber(&mut self, first: usize, number: impl Fn(u32) -> u32) {
        let (targets, mut at) = (self.targets.as_mut_slice(), first);
        while at < targets.len() {
            if targets[at] & FIRST_LEAF == 0 {
                targets[at] = (targets[at] & AGAIN) | number(targets[at] & !AGAIN);
            }
            at += 1;
        }
    }

    #[inline(always)]
    pub(super) fn close_list(&mut self) {
        self.ends.push(self.targets.len() as u32);
    }

    pub(super) fn clear(&mut self) {
        self.ends.clear();
        self.targets.clear();
        self.points.clear();
    }

    pub(super) fn free(&mut self, memory: &Memory) {
        memory.free(&mut self.ends);
        memory.free(&mut self.targets);
        memory.free(&mut self.points);
    }
}
