//! All of a game's positions, one for each key. They are numbered shard by shard.

use core::{borrow::Borrow, ops::Range};
use std::{format, string::String, vec::Vec};

use super::leaves::{Leaves, leaf};
use super::set::{BATCH, Set};
use super::shard::{SHARDS, has_key, hash, shard_of};
use crate::generate::Error;
use crate::rules::any::{Rules, legal_steps};
use crate::{Step, play::tables::Tables};

pub(crate) struct Numbering {
    /// The number of each shard's first position, and then the number of positions.
    pub(super) firsts: [u32; SHARDS + 1],
    /// Runs of numbers, nearest the starts first.
    pub(crate) runs: Vec<Range<u32>>,
}

impl Numbering {
    /// The `runs` start at 64 times a place plus its shard.
    pub(super) fn new(lens: impl Iterator<Item = usize>, mut runs: Vec<Range<u32>>) -> Self {
        let mut numbering = Self { firsts: [0; SHARDS + 1], runs: Vec::new() };
        for (shard, len) in lens.enumerate() {
            numbering.firsts[shard + 1] = numbering.firsts[shard] + len as u32;
        }
        for run in &mut runs {
            *run =
                numbering.number_of(run.start)..numbering.number_of(run.start) + run.len() as u32;
        }
        Self { runs, ..numbering }
    }

    /// Nearest the starts first.
    pub(super) fn in_order(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.runs.iter().cloned().flatten()
    }

    pub(crate) fn len(&self) -> usize {
        self.firsts[SHARDS] as usize
    }

    /// The place of the position with this `number`. It sets `shard`, which should be a good guess.
    #[inline(always)]
    pub(super) fn locate(&self, number: u32, shard: &mut usize) -> usize {
        if number < self.firsts[*shard] || number >= self.firsts[*shard + 1] {
            // Shards are much of a size, so this is nearly always right.
            *shard = (number / (self.firsts[SHARDS] / SHARDS as u32 + 1)) as usize;
            while number < self.firsts[*shard] {
                *shard -= 1;
            }
            while number >= self.firsts[*shard + 1] {
                *shard += 1;
            }
        }
        (number - self.firsts[*shard]) as usize
    }

    /// The number of what the explorer knew as 64 times its place plus its shard.
    #[inline(always)]
    pub(super) fn number_of(&self, found: u32) -> u32 {
        self.firsts[found as usize % SHARDS] + found / SHARDS as u32
    }
}

/// A move from the position with this index in a list, to the position with this number or to a leaf.
pub(crate) type Edge = (usize, Step<u32>);

/// A game whose positions are numbers. What works on that is compiled once, and not for each game.
pub(crate) trait Numbered: Sync {
    fn numbering(&self) -> &Numbering;

    /// Asks the rules for the moves of the positions `from`, and visits them in order, in batches. If
    /// `skips_ended`, a finished game is not looked up, but counts as a leaf.
    fn each_move(
        &self,
        from: &[u32],
        skips_ended: bool,
        visit: &mut dyn FnMut(&[Edge]),
    ) -> Result<(), Error>;

    fn ending(&self, number: u32) -> Option<i64>;

    fn name(&self, number: u32) -> String;

    /// Fills `keys` from the position with the `first` number on, and says how many it has filled.
    fn read_keys(&self, first: usize, keys: &mut [u64]) -> usize;
}

/// `H` is the game, or a reference to it.
pub(crate) struct Positions<G: Rules, H = G, T = ()> {
    pub(crate) game: H,
    pub(crate) leaves: Leaves<T>,
    pub(crate) numbering: Numbering,
    pub(super) shards: Vec<Set<G::Position>>,
}

impl<G: Rules, H: Borrow<G>, T> Positions<G, H, T> {
    /// The number of the position that has the key of `position`.
    pub(crate) fn find(&self, position: G::Position) -> Option<usize> {
        let game = self.game.borrow();
        self.look_up(game, &(hash(game, position), position)).map(|number| number as usize)
    }

    /// Every position with its number, nearest the starts first.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (G::Position, usize)> {
        let (mut numbers, mut shard) = (self.numbering.in_order(), 0);
        (0..self.numbering.len()).map(move |_| {
            let number = numbers.next().expect("the runs hold every position");
            (self.get(number, &mut shard), number as usize)
        })
    }

    #[inline(always)]
    fn get(&self, number: u32, shard: &mut usize) -> G::Position {
        let place = self.numbering.locate(number, shard);
        self.shards.as_slice()[*shard].list.as_slice()[place]
    }

    #[inline(always)]
    fn look_up(&self, game: &G, entry: &(u64, G::Position)) -> Option<u32> {
        let shard = shard_of(entry.0);
        let place = self.shards.as_slice()[shard].find(
            entry.0,
            #[inline(always)]
            |known| has_key(game, known, entry),
        )?;
        Some(self.numbering.firsts[shard] + place as u32)
    }

    /// Gives each of the `wanted` its number, in the edge whose index stands beside it.
    fn number_all(
        &self,
        from: &[u32],
        wanted: &[((u64, G::Position), usize)],
        edges: &mut [Edge],
    ) -> Result<(), Error> {
        let (game, mut at) = (self.game.borrow(), 0);
        if self.shards[0].is_large() {
            wanted.iter().for_each(|&((hash, _), _)| self.shards[shard_of(hash)].touch_slot(hash));
            wanted.iter().for_each(|&((hash, _), _)| self.shards[shard_of(hash)].touch_entry(hash));
        }
        while at < wanted.len() {
            let (entry, (index, step)) = (&wanted[at].0, &mut edges[wanted[at].1]);
            let Some(number) = self.look_up(game, entry) else {
                let (position, key) = (self.get(from[*index], &mut 0), game.key_of(entry.1));
                let detail = format!("{position:?} leads to the key {key}, which was never solved");
                return Err(Error::Disagreement { detail });
            };
            (step.next, at) = (number, at + 1);
        }
        Ok(())
    }
}

impl<G: Rules<Position: Sync>, H: Borrow<G> + Sync, T: Tables<G> + Sync> Numbered
    for Positions<G, H, T>
{
    fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    fn each_move(
        &self,
        from: &[u32],
        skips_ended: bool,
        visit: &mut dyn FnMut(&[Edge]),
    ) -> Result<(), Error> {
        let (game, mut result) = (self.game.borrow(), Ok(()));
        let (mut edges, mut wanted) = (Vec::with_capacity(BATCH), Vec::with_capacity(BATCH));
        let mut flush = |edges: &mut Vec<Edge>, wanted: &mut Vec<_>| {
            if result.is_ok() {
                result = self.number_all(from, wanted, edges).map(|()| visit(edges));
            }
            edges.clear();
            wanted.clear();
        };
        let (mut index, mut shard) = (0, 0);
        while index < from.len() {
            legal_steps(
                game,
                self.get(from[index], &mut shard),
                #[inline(always)]
                |_, step| {
                    let ending = if skips_ended { game.ending_of(step.next) } else { None };
                    let to_leaf = match ending {
                        Some(ending) => Some(step.with_next(leaf(ending))),
                        None if T::ARE_NONE => None,
                        None => self.leaves.end(game, &step),
                    };
                    if let Some(to_leaf) = to_leaf {
                        edges.push((index, to_leaf));
                    } else {
                        wanted.push(((hash(game, step.next), step.next), edges.len()));
                        edges.push((index, step.with_next(0)));
                    }
                    if edges.len() == BATCH {
                        flush(&mut edges, &mut wanted);
                    }
                },
            );
            index += 1;
        }
        flush(&mut edges, &mut wanted);
        result
    }

    fn ending(&self, number: u32) -> Option<i64> {
        self.game.borrow().ending_of(self.get(number, &mut 0))
    }

    fn name(&self, number: u32) -> String {
        format!("{:?}", self.get(number, &mut 0))
    }

    fn read_keys(&self, first: usize, keys: &mut [u64]) -> usize {
        let (game, mut shard, mut at) = (self.game.borrow(), 0, 0);
        let place = self.numbering.locate(first as u32, &mut shard);
        let positions = &self.shards[shard].list[place..];
        while at < keys.len() && at < positions.len() {
            keys[at] = game.key_of(positions[at]);
            at += 1;
        }
        at
    }
}
