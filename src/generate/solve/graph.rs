//! A game's positions, one for each key, numbered in the order in which they were found.

use core::hint::black_box;
use std::vec::Vec;

use crate::{
    generate::{
        error::Error,
        lists::Lists,
        solve::{
            index::{BATCH, Index},
            ledger::Ledger,
            segments::Segments,
            subset::Subset,
        },
    },
    rules::any::{Rules, Step},
};

/// From this many positions on, even one that was found lately is seldom in the cache.
const MANY: usize = 1 << 23;

pub(crate) struct Positions<P> {
    pub(crate) index: Index,
    pub(crate) list: Segments<P>,
}

impl<P: Copy + Eq> Positions<P> {
    /// The number of the position that has the key of `position`.
    pub(crate) fn find(&self, game: &impl Rules<Position = P>, position: P) -> Option<usize> {
        let key = game.key_of(position);
        self.index.find(key, |number| has_key(game, self.list.get(number), &position, key))
    }

    /// Loads what finding these keys will read. The loads overlap, where lookups would wait for memory
    /// one after another.
    pub(crate) fn prefetch(&self, keys: &[u64]) {
        self.index.prefetch(keys);
        if self.list.len() >= MANY && size_of::<P>() <= 32 {
            let mut numbers = [0; BATCH];
            for (number, &key) in numbers.iter_mut().zip(keys) {
                *number = self.index.find(key, |_| true).unwrap_or(0);
            }
            numbers.iter().take(keys.len()).for_each(|&n| _ = black_box(*self.list.get(n)));
        }
    }
}

/// Lists of moves.
pub(crate) struct Moves {
    /// The numbers of the positions that they lead to.
    pub(crate) lists: Lists,
    /// For each of those moves, twice its points plus one if it earns another, or [`LARGE`]. Empty
    /// in a game without points.
    gains: Vec<i32>,
    /// The moves whose points don't fit there, each with its place.
    large: Vec<Step<usize>>,
}

const LARGE: i32 = i32::MIN;

impl Moves {
    pub(crate) fn new() -> Self {
        let lists = Lists { starts: std::vec![0], items: Vec::new() };
        Self { lists, gains: Vec::new(), large: Vec::new() }
    }

    /// Adds a move to the last list, which is still open.
    #[inline(always)]
    pub(crate) fn push<G: Rules>(&mut self, step: &Step<G::Position>, number: u32) {
        self.lists.items.push(number);
        if !G::IS_SCORED {
        } else if step.points.unsigned_abs() < 1 << 30 {
            self.gains.push(2 * step.points as i32 + step.again as i32);
        } else {
            self.large.push(step.with_next(self.gains.len()));
            self.gains.push(LARGE);
        }
    }

    /// Closes the last list, unless it is empty. Says whether it did.
    #[inline(always)]
    pub(crate) fn close_list(&mut self) -> bool {
        let Lists { starts, items } = &mut self.lists;
        let has_moves = items.len() > starts.as_slice()[starts.len() - 1] as usize;
        if has_moves {
            starts.push(items.len() as u32);
        }
        has_moves
    }

    /// Makes room for this many more moves, in as many lists.
    pub(crate) fn reserve<G: Rules>(&mut self, extra: usize, ledger: &Ledger) -> Result<(), Error> {
        ledger.reserve(&mut self.lists.starts, extra + 1)?;
        ledger.reserve(&mut self.lists.items, extra)?;
        ledger.reserve(&mut self.gains, if G::IS_SCORED { extra } else { 0 })?;
        ledger.reserve(&mut self.large, if G::IS_SCORED { extra } else { 0 })
    }

    pub(crate) fn append(&mut self, other: &Self) {
        let before = self.lists.items.len();
        self.lists.starts.extend(other.lists.starts[1..].iter().map(|start| start + before as u32));
        self.lists.items.extend(&other.lists.items);
        self.gains.extend(&other.gains);
        self.large.extend(other.large.iter().map(|step| step.with_next(before + step.next)));
    }

    pub(crate) fn free(&mut self, ledger: &Ledger) {
        ledger.free(&mut self.lists.starts);
        ledger.free(&mut self.lists.items);
        ledger.free(&mut self.gains);
        ledger.free(&mut self.large);
    }

    /// What the move at this place in the lists gains, in a game of points.
    #[inline(always)]
    pub(crate) fn gain(&self, at: usize) -> Step<()> {
        match self.gains.as_slice()[at] {
            LARGE => self.large[self.large.partition_point(|step| step.next < at)].with_next(()),
            gain => Step { next: (), points: (gain >> 1) as i64, again: gain & 1 == 1 },
        }
    }
}

pub(crate) struct Graph<P> {
    pub(crate) positions: Positions<P>,
    /// The positions that have a move.
    pub(crate) unfinished: Subset,
    /// A list for each of those, if there was memory for them all.
    pub(crate) moves: Option<Moves>,
    pub(crate) move_count: usize,
}

/// Whether `known` has `key`, which is the key of `position`.
///
/// Keys are not stored, which saves a sixth of the memory. Mostly the positions are equal anyway.
#[inline(always)]
pub(crate) fn has_key<G: Rules>(
    game: &G,
    known: &G::Position,
    position: &G::Position,
    key: u64,
) -> bool {
    *known == *position || game.key_of(*known) == key
}
