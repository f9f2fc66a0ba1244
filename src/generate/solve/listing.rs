//! Asks the rules where a batch of positions leads.

use core::ops::Range;
use std::{eprintln, panic::resume_unwind, vec::Vec};

use super::budget::{Budget, abandon, catch_abandoned};
use super::key_check::{Check, compare, fingerprint};
use super::shard::{SHARDS, hash, shard_of};
use super::{leaves::End, moves::Moves};
use crate::Step;
use crate::generate::Error;
use crate::generate::memory::{Cap, Memory, push_scratch};
use crate::rules::any::{Rules, legal_steps};

/// What a batch holds.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    /// Starts, each of which leads to itself.
    Starts,
    Originals,
    /// Twins, which are also compared with their originals.
    Twins(Check),
}

/// The positions of one round.
pub(super) struct Batch<'a, P> {
    pub(super) end: End<'a, P>,
    pub(super) phase: Phase,
    pub(super) positions: Vec<P>,
    /// For each twin its original, and for each original its shard.
    pub(super) originals: Vec<P>,
    pub(super) shards: Vec<u8>,
}

/// What listing a position's moves gives.
#[derive(Clone, Copy)]
pub(super) enum Listed<P> {
    /// A move, after the hash of the key that it leads to.
    Move(u64, Step<P>),
    Leaf(Step<u32>),
    NoMore,
}

/// Takes the moves of a batch.
pub(super) trait Sink<P> {
    /// If the move is an original's, `from` is the shard of that.
    fn add(&mut self, from: Option<u8>, a_move: Listed<P>) -> Result<(), Error>;
}

impl<P: Copy + Eq + core::fmt::Debug> Batch<'_, P> {
    /// Lists the moves of the positions with these `numbers`, until there is an error. If the rules
    /// then go on for `patience` more moves, they are abandoned.
    pub(super) fn list<G: Rules<Position = P>>(
        &self,
        game: &G,
        numbers: Range<usize>,
        (budget, patience): (Budget, usize),
        sink: &mut impl Sink<P>,
    ) -> Result<(), Error> {
        let (mut number, mut last_original) = (numbers.start, None);
        let listed = catch_abandoned(|| {
            while number < numbers.end {
                let position = self.positions.as_slice()[number];
                let from = if let Phase::Originals = self.phase {
                    Some(self.shards.as_slice()[number])
                } else {
                    None
                };
                let sum = match self.phase {
                    Phase::Starts => {
                        let step = Step { next: position, points: 0, again: false };
                        sink.add(from, self.listed(hash(game, position), step)).map(|()| 0)?
                    }
                    _ => self.list_one(game, (position, from), patience, sink)?,
                };
                sink.add(from, Listed::NoMore)?;
                if let Phase::Twins(check) = self.phase {
                    let original = self.originals.as_slice()[number];
                    let known = last_original.filter(|&(last, _)| last == original);
                    let (_, expected) = *last_original.insert(
                        known.unwrap_or_else(|| (original, sum_of_moves(game, original, budget))),
                    );
                    compare(game, [original, position], [expected, sum], check)?;
                }
                number += 1;
            }
            Ok(())
        });
        listed.unwrap_or_else(|panic| {
            eprintln!(
                "note: the solver was at {:?}, or at one of its successors",
                self.positions[number]
            );
            resume_unwind(panic)
        })
    }

    #[inline(always)]
    fn listed(&self, hash: u64, step: Step<P>) -> Listed<P> {
        match if let Some(end) = self.end { end(&step) } else { None } {
            Some(to_leaf) => Listed::Leaf(to_leaf),
            None => Listed::Move(hash, step),
        }
    }

    /// For a twin, it gives the sum of the moves' fingerprints.
    #[inline(always)]
    fn list_one<G: Rules<Position = P>>(
        &self,
        game: &G,
        (position, from): (P, Option<u8>),
        mut patience: usize,
        sink: &mut impl Sink<P>,
    ) -> Result<u64, Error> {
        let (mut failure, mut has_failed, mut sum, is_twin) =
            (None, false, 0u64, matches!(self.phase, Phase::Twins(_)));
        legal_steps(
            game,
            position,
            #[inline(always)]
            |_, step| {
                if has_failed {
                    return wait_or_abandon(&mut failure, &mut patience);
                }
                let hash = hash(game, step.next);
                if is_twin {
                    sum = sum.wrapping_add(fingerprint(hash, &step));
                }
                if let Err(error) = sink.add(from, self.listed(hash, step)) {
                    (failure, has_failed) = (Some(error), true);
                }
            },
        );
        if let Some(error) = failure { Err(error) } else { Ok(sum) }
    }
}

#[cold]
fn wait_or_abandon(failure: &mut Option<Error>, patience: &mut usize) {
    match patience.checked_sub(1) {
        Some(less) => *patience = less,
        None => *failure = failure.take().map(abandon),
    }
}

fn sum_of_moves<G: Rules>(game: &G, position: G::Position, budget: Budget) -> u64 {
    let (mut sum, mut count) = (0u64, 0);
    legal_steps(game, position, |_, step| {
        (sum, count) = (sum.wrapping_add(fingerprint(hash(game, step.next), &step)), count + 1);
        _ = budget.check(0, 0, count).map_err(abandon);
    });
    sum
}

/// Where the moves of one job lead, sorted by shard. It is aligned as a shard is.
#[repr(align(128))]
pub(super) struct Outbox<P> {
    /// Positions with the hashes of their keys.
    pub(super) by_shard: [Vec<(u64, P)>; SHARDS],
    /// Unless it is a leaf, a target is 64 times its place in one of those lists, plus the shard.
    pub(super) moves: Moves,
    is_scored: bool,
    max_moves: usize,
}

impl<P> Outbox<P> {
    pub(super) fn new(is_scored: bool) -> Self {
        let by_shard = [const { Vec::new() }; SHARDS];
        Self { by_shard, moves: Moves::default(), is_scored, max_moves: 0 }
    }

    /// Empties it for a job of so many `positions`, which fails if it has more than `max_moves`.
    pub(super) fn clear(&mut self, positions: usize, max_moves: usize) -> Result<(), Error> {
        for list in &mut self.by_shard {
            list.clear();
            // A shard that one job favoured must not keep all that room.
            list.shrink_to(4 * max_moves / SHARDS);
        }
        self.max_moves = max_moves;
        self.moves.clear();
        self.moves.reserve(positions, max_moves, self.is_scored, &Memory::new(Cap::None))
    }
}

impl<P: Copy> Sink<P> for Outbox<P> {
    #[inline(always)]
    fn add(&mut self, _: Option<u8>, listed: Listed<P>) -> Result<(), Error> {
        match listed {
            Listed::NoMore => self.moves.close_list(),
            _ if self.moves.targets.len() == self.max_moves => {
                return Err(Error::out_of_memory(None));
            }
            Listed::Leaf(step) => self.moves.push(&step, self.is_scored),
            Listed::Move(hash, step) => {
                let list = &mut self.by_shard[shard_of(hash)];
                let target = SHARDS * list.len() + shard_of(hash);
                self.moves.push(&step.with_next(target as u32), self.is_scored);
                push_scratch(list, (hash, step.next))?;
            }
        }
        Ok(())
    }
}
