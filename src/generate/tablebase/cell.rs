//! The value of one index, in two bytes.

use core::sync::atomic::{AtomicU16, Ordering::Relaxed};
use std::vec::Vec;

use crate::{Outcome, table::keyless::OUTCOMES};

/// A position's *distance* is the plies until the game ends or leaves the slice, when the winner hurries and
/// the loser stalls. It takes no account of `draw_after`, but for the values of other slices.
pub(super) const MAX_DISTANCE: u16 = 32_000;

/// Cells ascend from the quickest loss, through the draws, to the quickest win. So the best move leads to the
/// least cell, and finding that takes no branch, which would have to wait for memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell(u16);

impl Cell {
    /// A draw, unless a later round of its slice decides it.
    pub(super) const OPEN: Self = Self(0x8000);
    /// The game has ended in a draw.
    pub(super) const DRAWN: Self = Self(0x8001);
    pub(super) const GAP: Self = Self(0x8002);
    /// The solver has not looked at the index yet.
    pub(super) const UNSEEN: Self = Self(0x8003);

    #[inline(always)]
    pub(super) const fn loss_in(distance: u16) -> Self {
        Self(distance)
    }

    #[inline(always)]
    pub(super) const fn win_in(distance: u16) -> Self {
        Self(u16::MAX - distance)
    }

    /// Where the game ends with this outcome, or leaves the slice for it.
    #[inline(always)]
    pub(super) fn finished(outcome: Outcome) -> Self {
        [Self::loss_in(0), Self::DRAWN, Self::win_in(0)][outcome as usize]
    }

    /// `None` unless it is won or lost.
    #[inline(always)]
    pub(super) fn distance(self) -> Option<u16> {
        Some(self.0.min(u16::MAX - self.0)).filter(|&distance| distance <= MAX_DISTANCE + 1)
    }

    /// The outcome if a win may take at most `limit` plies. `None` if it holds no position.
    #[inline(always)]
    pub(super) fn outcome(self, limit: u16) -> Option<Outcome> {
        let limit = limit.min(MAX_DISTANCE);
        let number =
            usize::from(self > Self::loss_in(limit)) + usize::from(self >= Self::win_in(limit));
        (self != Self::GAP && self != Self::UNSEEN).then_some(OUTCOMES[number])
    }

    pub(super) fn shared(self) -> AtomicU16 {
        AtomicU16::new(self.0)
    }
}

/// A cell for each index of a table. Threads may write one while others read it.
pub(super) struct Cells {
    pub(super) list: Vec<AtomicU16>,
    /// The greatest distance that is no draw under `draw_after`.
    pub(super) limit: u16,
}

impl Cells {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Cell {
        Cell(self.list[index].load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn set(&self, index: usize, cell: Cell) {
        self.list[index].store(cell.0, Relaxed);
    }

    /// At a count of 0. `None` for a gap, or past the end.
    #[inline(always)]
    pub(super) fn outcome(&self, index: u64) -> Option<Outcome> {
        Cell(self.list.get(usize::try_from(index).ok()?)?.load(Relaxed)).outcome(self.limit)
    }
}
