//! Adjacency lists in compressed sparse row form: the moves of a run of positions, end to end.

use std::vec::Vec;

use crate::{Step, generate::Error, generate::memory::Memory};

/// Set in a target if the mover also moves there.
pub(crate) const AGAIN: u32 = 1 << 31;

/// A move of the position with the index `from` in some list.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) from: u32,
    /// The number of a position, or a leaf.
    pub(crate) target: u32,
    pub(crate) points: i64,
}

impl Edge {
    #[inline(always)]
    pub(crate) fn new(from: usize, &Step { next, points, again }: &Step<u32>) -> Self {
        Self { from: from as u32, target: next | (again as u32 * AGAIN), points }
    }
}

pub(crate) struct Moves {
    /// The number of the first position.
    pub(super) first: usize,
    /// Where in `targets` each list ends. The ends of closed lists never fall. An open list with no move has 0.
    pub(super) ends: Vec<u32>,
    /// As in an [`Edge`].
    pub(super) targets: Vec<u32>,
    /// What each move gains. Empty in a game without points.
    points: Vec<i64>,
    /// The first so many lists are *closed*: they get no more moves.
    closed: usize,
    pub(super) is_scored: bool,
}

/// The moves of one position.
#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    pub(super) targets: &'a [u32],
    pub(super) points: &'a [i64],
}

impl Moves {
    pub(super) fn new(first: usize, is_scored: bool) -> Self {
        Self {
            first,
            ends: Vec::new(),
            targets: Vec::new(),
            points: Vec::new(),
            closed: 0,
            is_scored,
        }
    }

    #[inline(always)]
    pub(super) fn list(&self, index: usize) -> List<'_> {
        let ends = self.ends.as_slice();
        let start = if index == 0 { 0 } else { ends[index - 1] as usize };
        let end = ends[index] as usize;
        let points = if self.is_scored { &self.points[start..end] } else { &[] };
        List { targets: &self.targets[start..end], points }
    }

    /// Adds moves, in order, to the so many `lists` that follow the closed ones.
    pub(super) fn add(
        &mut self,
        lists: usize,
        edges: &[Edge],
        memory: &Memory,
    ) -> Result<(), Error> {
        let missing = self.closed + lists - self.ends.len();
        memory.reserve(&mut self.ends, missing)?;
        memory.reserve(&mut self.targets, edges.len())?;
        self.ends.resize(self.closed + lists, 0);
        let ends = &mut self.ends[self.closed..];
        let mut at = 0;
        while at < edges.len() {
            ends[edges[at].from as usize] = (self.targets.len() + at + 1) as u32;
            at += 1;
        }
        self.targets.extend(edges.iter().map(|edge| edge.target));
        if self.is_scored {
            memory.reserve(&mut self.points, edges.len())?;
            self.points.extend(edges.iter().map(|edge| edge.points));
        }
        Ok(())
    }

    /// Closes the open lists. One that got no move ends where the one before it does.
    pub(super) fn close(&mut self) {
        let ends = self.ends.as_mut_slice();
        let mut at = self.closed.max(1);
        while at < ends.len() {
            ends[at] = if ends[at] < ends[at - 1] { ends[at - 1] } else { ends[at] };
            at += 1;
        }
        self.closed = ends.len();
        debug_assert_eq!(ends.last().map_or(0, |&end| end as usize), self.targets.len());
    }

    pub(super) fn shrink(&mut self, memory: &Memory) {
        memory.shrink(&mut self.ends);
        memory.shrink(&mut self.targets);
        memory.shrink(&mut self.points);
    }

    pub(super) fn free(mut self, memory: &Memory) {
        memory.free(&mut self.ends);
        memory.free(&mut self.targets);
        memory.free(&mut self.points);
    }
}
