//! A solved heap game, in memory.

use core::fmt;
use std::{format, string::String, vec, vec::Vec};

use super::period::proof_length;
use crate::generate::{Error, pack, packed::packed, verify::stored};
use crate::{HeapGame, HeapMove, HeapTable, play::heap_oracle::winning_move, table::heap::fold};

/// The Grundy values of a heap game: of every heap if a period was proved, and otherwise up to the
/// limit.
///
/// ```
/// use wintable::{HeapRules, generate::solve_heaps};
///
/// let solution = solve_heaps(HeapRules::Take(&[1, 3, 4]))?;
/// assert_eq!((solution.period(), solution.preperiod()), (Some(7), Some(0)));
/// assert_eq!(solution.grundy(7_000_000_005), Some(3));
/// # Ok::<(), wintable::generate::Error>(())
/// ```
pub struct HeapSolution<G> {
    pub(in crate::generate) game: G,
    pub(in crate::generate) values: Vec<u32>,
    /// 0 if none was proved.
    pub(in crate::generate) period: u32,
}

impl<G: HeapGame> HeapSolution<G> {
    /// The value of one heap. `None` if no period was proved and `heap` lies past the limit.
    pub fn grundy(&self, heap: u64) -> Option<u32> {
        Some(self.values[fold(heap, self.stored(), self.period)? as usize])
    }

    /// The least period of the values, if one was proved.
    pub fn period(&self) -> Option<u32> {
        Some(self.period).filter(|&period| period > 0)
    }

    /// The first heap from which that period holds.
    pub fn preperiod(&self) -> Option<u32> {
        Some(self.stored() - self.period()?)
    }

    /// As [`HeapOracle::winning_move`](crate::HeapOracle::winning_move).
    pub fn winning_move(&self, heaps: &[u64]) -> Option<HeapMove> {
        winning_move(&self.game, heaps, self.stored(), |heap| self.grundy(heap))
    }

    /// Packs a [`HeapTable`], and [checks](check_heaps) it. That tries every move, so with splits or
    /// a long list of takes its time is quadratic in the table's length.
    ///
    /// # Errors
    ///
    /// If the table, read back as it will be at run time, disagrees with the rules.
    pub fn pack(&self) -> Result<PackedHeaps, Error> {
        let bytes = pack::heaps(&self.values, self.period)?;
        let table = HeapTable::from_bytes(&bytes).map_err(stored::unreadable)?;
        verify(&self.game, table).map_err(|detail| Error::Disagreement { detail })?;
        let period = self.period();
        let preperiod = self.preperiod();
        let summary =
            HeapSummary { heaps: self.values.len(), period, preperiod, size: bytes.len() };
        Ok(PackedHeaps { bytes, summary })
    }

    fn stored(&self) -> u32 {
        self.values.len() as u32
    }
}

impl<G> fmt::Debug for HeapSolution<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeapSolution").field("len", &self.values.len()).finish_non_exhaustive()
    }
}

/// Like [`check`](crate::generate::check), for a heap game. It also proves the table's period anew.
///
/// # Errors
///
/// If a value is wrong, or the table has a period that can't be proved of these rules.
pub fn check_heaps(game: impl HeapGame, table: HeapTable<'_>) -> Result<(), Error> {
    verify(&game, table).map_err(|detail| Error::WrongTable { detail, may_be_stage: false })
}

/// By the definition alone, with none of the solver's short cuts: from each heap, the moves reach
/// every lower value and not its own.
fn verify(game: &impl HeapGame, table: HeapTable<'_>) -> Result<(), String> {
    let len = match table.preperiod().zip(table.period()) {
        None => Some(table.key_count().into()),
        Some((preperiod, period)) => {
            game.family().and_then(|rules| proof_length(rules)(preperiod.into(), period.into()))
        }
    };
    let len =
        len.filter(|&len| len <= u32::MAX.into()).ok_or("these rules can't prove its period")?;
    let mut values = Vec::new();
    let mut reached_from = vec![0];
    for heap in 0..len {
        // A true value is at most one above the greatest exclusive or of earlier ones. Refusing any
        // larger one keeps a wrong table from causing a huge allocation.
        let value =
            table.grundy(heap).filter(|&value| u64::from(value) <= reached_from.len() as u64);
        let value = value.ok_or_else(|| format!("heap {heap} has no possible value"))? as usize;
        reached_from.resize(reached_from.len().max((value + 1).next_power_of_two()), 0);
        let known = values.as_slice();
        let marks = reached_from.as_mut_slice();
        let mut is_sound = true;
        if heap > 0 {
            game.moves(heap, |a, b| match a < heap && b < heap {
                true => marks[(known[a as usize] ^ known[b as usize]) as usize] = heap + 1,
                false => is_sound = false,
            });
        }
        if !is_sound || marks.iter().position(|&from| from != heap + 1) != Some(value) {
            return Err(format!(
                "heap {heap} has the value {value}, which its moves don't bear out"
            ));
        }
        values.push(value as u32);
    }
    Ok(())
}

/// What heap game was solved, and what its table costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeapSummary {
    /// The number of heaps, from 0 on, whose values are stored.
    pub heaps: usize,
    /// The least period, if one was proved.
    pub period: Option<u32>,
    /// The first heap from which that period holds.
    pub preperiod: Option<u32>,
    /// The table's size in bytes.
    pub size: usize,
}

impl fmt::Display for HeapSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { heaps, period, preperiod, size } = *self;
        match period.zip(preperiod) {
            Some((period, from)) => write!(f, "period {period} from heap {from}, {size} bytes"),
            None => write!(f, "{heaps} heaps and no proved period, {size} bytes"),
        }
    }
}

packed! {
    /// The bytes of a [`HeapTable`], packed and verified by [`HeapSolution::pack`].
    PackedHeaps: HeapTable, HeapSummary, "include_heap_table"
}
