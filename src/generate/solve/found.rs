//! The positions that have been found so far, and their moves while those fit the memory.

use std::vec::Vec;

use super::listing::{Listed, Outbox, Sink};
use super::shard::{SHARDS, Shard, shard_of};
use super::{budget::Budget, moves::Moves};
use crate::generate::memory::{Memory, push_scratch};
use crate::generate::{Error, threads};
use crate::rules::any::Rules;

/// Even with no cap, no more than a gigabyte of moves is held.
const MAX_HELD_MOVES: usize = 1 << 28;
/// Enough for their cache misses to overlap.
const MAX_WAITING: usize = 32;

pub(super) struct Found<'a, G: Rules> {
    game: &'a G,
    memory: &'a Memory,
    pub(super) budget: Budget,
    pub(super) shards: Vec<Shard<G::Position>>,
    /// The moves of each shard's originals, or nothing. A target is 64 times its place plus its shard.
    pub(super) held: Vec<Moves>,
    /// The numbers of positions, twins included, and of moves.
    pub(super) positions: usize,
    pub(super) moves: usize,
    /// A bit for each shard that may have grown.
    pub(super) touched: u64,
    /// What the [`Sink`] has taken and not yet inserted.
    waiting: Vec<(Option<u8>, Listed<G::Position>)>,
}

impl<'a, G: Rules<Position: Send + Sync> + Sync> Found<'a, G> {
    pub(super) fn new(game: &'a G, memory: &'a Memory, budget: Budget, keeps_twins: bool) -> Self {
        let (shards, held) =
            (0..SHARDS).map(|_| (Shard::new(keeps_twins), Moves::default())).unzip();
        Self {
            game,
            memory,
            budget,
            shards,
            held,
            positions: 0,
            moves: 0,
            touched: 0,
            waiting: Vec::new(),
        }
    }

    pub(super) fn originals(&self) -> usize {
        self.shards.iter().map(|shard| shard.originals.list.len()).sum()
    }

    /// Inserts what is in the `outboxes`, in their order, with the threads taking a shard each. If they
    /// are the moves of originals, `from` has the shard of each of those.
    pub(super) fn insert(
        &mut self,
        outboxes: &[Outbox<G::Position>],
        from: &[u8],
        threads: usize,
    ) -> Result<(), Error> {
        let Self { game, memory, .. } = *self;
        let inserted =
            threads::map(threads, self.shards.iter_mut().enumerate(), |(number, shard)| {
                shard.places.clear();
                outboxes
                    .iter()
                    .try_for_each(|outbox| shard.insert_all(game, &outbox.by_shard[number], memory))
            });
        inserted.into_iter().collect::<Result<(), _>>()?;
        (self.positions, self.touched) = (self.shards.iter().map(Shard::len).sum(), u64::MAX);
        self.moves += outboxes.iter().map(|outbox| outbox.moves.targets.len()).sum::<usize>();
        if !from.is_empty() && !self.held.is_empty() && self.hold(outboxes, from, threads).is_err()
        {
            self.drop_moves();
        }
        self.check_limits()
    }

    /// Gives each shard the moves of its own positions, with the places that their targets got.
    fn hold(
        &mut self,
        outboxes: &[Outbox<G::Position>],
        mut from: &[u8],
        threads: usize,
    ) -> Result<(), Error> {
        // For each outbox its places, shard by shard. For each shard its runs of positions.
        let (mut places, mut runs) = (Vec::new(), [const { Vec::new() }; SHARDS]);
        let mut later =
            core::array::from_fn::<_, SHARDS, _>(|shard| self.shards[shard].places.as_slice());
        for (job, Outbox { by_shard, moves, .. }) in outboxes.iter().enumerate() {
            places.push(later);
            later.iter_mut().zip(by_shard).for_each(|(later, own)| *later = &later[own.len()..]);
            let mut first = 0;
            for run in from[..moves.ends.len()].chunk_by(|a, b| a == b) {
                push_scratch(&mut runs[run[0] as usize], (job, first..first + run.len()))?;
                first += run.len();
            }
            from = &from[first..];
        }
        let memory = self.memory;
        let held = threads::map(threads, self.held.iter_mut().zip(runs), |(held, runs)| {
            runs.into_iter().try_for_each(|(job, lists)| {
                let places = &places[job];
                let number = |target: u32| {
                    let shard = target as usize % SHARDS;
                    SHARDS as u32 * places[shard][target as usize / SHARDS] + shard as u32
                };
                held.append((&outboxes[job].moves, lists), number, memory)
            })
        });
        held.into_iter().collect()
    }

    /// The moves may take only what leaves half of the cap free, so that they never crowd out a position.
    #[inline(always)]
    fn check_limits(&mut self) -> Result<(), Error> {
        if !self.held.is_empty() && (self.moves > MAX_HELD_MOVES || !self.memory.is_below(2)) {
            self.drop_moves();
        }
        if self.positions <= self.budget.positions && self.moves <= self.budget.moves {
            return Ok(());
        }
        self.budget.check(self.originals(), self.positions - self.originals(), self.moves)
    }

    pub(super) fn drop_moves(&mut self) {
        self.held.drain(..).for_each(|mut moves| moves.free(self.memory));
    }

    /// Inserts the moves that are waiting, one by one.
    pub(super) fn insert_waiting(&mut self) -> Result<(), Error> {
        let (mut waiting, mut at) = (core::mem::take(&mut self.waiting), 0);
        if self.shards[0].originals.is_large() {
            for &(_, listed) in &waiting {
                if let Listed::Move(hash, _) = listed {
                    self.shards[shard_of(hash)].originals.touch_slot(hash);
                }
            }
        }
        while at < waiting.len() {
            let (from, listed) = waiting.as_slice()[at];
            let step = match listed {
                Listed::Move(hash, step) => Some(step.with_next(self.insert_one(hash, step.next)?)),
                Listed::Leaf(step) => Some(step),
                Listed::NoMore => None,
            };
            if let (Some(from), false) = (from, self.held.is_empty()) {
                let held = &mut self.held.as_mut_slice()[from as usize];
                match (held.reserve(1, 1, G::IS_SCORED, self.memory), step) {
                    (Err(_), _) => self.drop_moves(),
                    (_, Some(step)) => held.push(&step, G::IS_SCORED),
                    (_, None) => held.close_list(),
                }
            }
            (self.moves, at) = (self.moves + step.is_some() as usize, at + 1);
        }
        waiting.clear();
        self.waiting = waiting;
        self.check_limits()
    }

    /// Gives 64 times the place of the position's original, plus its shard.
    #[inline(always)]
    fn insert_one(&mut self, hash: u64, position: G::Position) -> Result<u32, Error> {
        let (number, shard) = (shard_of(hash), &mut self.shards.as_mut_slice()[shard_of(hash)]);
        let before = shard.len();
        let place = shard.insert(self.game, &(hash, position), self.memory)?;
        self.touched |= ((shard.len() - before) as u64) << number;
        self.positions += shard.len() - before;
        Ok(SHARDS as u32 * place + number as u32)
    }
}

/// Takes moves without an outbox, a few at a time, so it needs no memory however many there are.
impl<G: Rules<Position: Send + Sync> + Sync> Sink<G::Position> for Found<'_, G> {
    #[inline(always)]
    fn add(&mut self, from: Option<u8>, a_move: Listed<G::Position>) -> Result<(), Error> {
        self.waiting.push((from, a_move));
        if self.waiting.len() < MAX_WAITING { Ok(()) } else { self.insert_waiting() }
    }
}
