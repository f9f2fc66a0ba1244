//! A stage's *border*: the keys and values of the leaves that its moves lead to.
//!
//! A keyless or learned table can't tell that a move has left it. So it holds the border too, and a player
//! that has only that table finds the true value of every move from a position of the stage.

use std::vec::Vec;

use super::{positions::Positions, set::BATCH};
use crate::generate::memory::{Means, Memory, push_scratch};
use crate::generate::{Error, threads};
use crate::play::tables::Tables;
use crate::rules::any::{Rules, legal_steps};

const JOBS_PER_THREAD: usize = 16;

/// A leaf's key and its [value](super::values).
pub(crate) type Leaf = (u64, i64);

pub(crate) struct Border {
    /// Sorted by key. No key is there twice, or is that of a position of the stage.
    pub(crate) leaves: Vec<Leaf>,
    /// The solution's count of memory, with those leaves added.
    pub(crate) memory: Memory,
}

impl Border {
    pub(crate) fn empty(memory: &Memory) -> Self {
        Self { leaves: Vec::new(), memory: memory.clone() }
    }

    /// The border of a stage of a game without points.
    pub(super) fn of<G: Rules<Position: Sync> + Sync, T: Tables<G> + Sync>(
        positions: &Positions<G, T>,
        Means { memory, threads }: Means<'_>,
    ) -> Result<Self, Error> {
        let mut border = Self::empty(memory);
        if T::ARE_NONE || positions.leaves.have_distances().is_none() {
            return Ok(border);
        }
        let job_len = (memory.scratch() / threads / (1 << 14)).clamp(1, 4 * BATCH);
        let mut distinct = 0;
        for round in threads::pieces(0..positions.set.len(), JOBS_PER_THREAD * threads * job_len) {
            let jobs = threads::pieces(round, job_len);
            for leaves in threads::try_map(threads, jobs, |job| leaves_of(positions, job))? {
                border.memory.reserve(&mut border.leaves, leaves.len())?;
                border.leaves.extend(leaves);
            }
            // Many moves lead to each leaf. Waiting until the list has doubled keeps the sorting cheap.
            if border.leaves.len() > 2 * distinct {
                border.sort();
                distinct = border.leaves.len();
            }
        }
        border.sort();
        border.memory.shrink(&mut border.leaves);
        Ok(border)
    }

    fn sort(&mut self) {
        self.leaves.sort_unstable();
        self.leaves.dedup_by_key(|&mut (key, _)| key);
    }
}

/// The leaf of each move that leads to one, from the positions with these `numbers`.
fn leaves_of<G: Rules, T: Tables<G>>(
    positions: &Positions<G, T>,
    numbers: core::ops::Range<usize>,
) -> Result<Vec<Leaf>, Error> {
    let Positions { game, leaves, set } = positions;
    let mut found = Vec::new();
    let mut pushed = Ok(());
    for number in numbers {
        legal_steps(game, set[number], |_, step| {
            let Some(value) = leaves.value(game, step.next) else { return };
            // Stages that `table_for` tells apart may share keys, and a table has one value for each.
            if pushed.is_ok() && positions.find(step.next).is_none() {
                pushed = push_scratch(&mut found, (game.key_of(step.next), value));
            }
        });
    }
    pushed.map(|()| found)
}
