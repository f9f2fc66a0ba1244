//! Numbers the positions that the explorer reaches, and holds the moves while they fit.

use std::vec::Vec;

use crate::{
    generate::{
        error::Error,
        solve::{
            budget::{Budget, abandon},
            graph::{Graph, Moves, Positions, has_key},
            index::{BATCH, Index},
            ledger::Ledger,
            listing::{Listed, UNKNOWN},
            segments::Segments,
            subset::Subset,
            twins::{Twin, Twins},
        },
    },
    rules::any::{Rules, Step},
};

/// Even with no cap, no more than a gigabyte of moves is held.
const MAX_HELD_MOVES: usize = 1 << 28;

pub(crate) struct Register<'a, G: Rules> {
    game: &'a G,
    ledger: &'a Ledger,
    pub(crate) budget: Budget,
    pub(crate) graph: Graph<G::Position>,
    pub(crate) twins: Twins<G::Position>,
    seeks_twins: bool,
    /// Positions that have no number yet, and their keys. The last of the held moves lead to them.
    batch: Vec<G::Position>,
    keys: [u64; BATCH],
    are_moves: bool,
    /// An error inside `Game::moves`, which can't return it.
    failure: Option<Error>,
}

impl<'a, G: Rules> Register<'a, G> {
    pub(crate) fn new(
        game: &'a G,
        ledger: &'a Ledger,
        budget: Budget,
        seeks_twins: bool,
    ) -> Result<Self, Error> {
        let positions = Positions { index: Index::new(), list: Segments::new() };
        let graph = Graph {
            positions,
            unfinished: Subset::default(),
            moves: Some(Moves::new()),
            move_count: 0,
        };
        let (twins, mut batch) = (Twins::new(), Vec::new());
        ledger.grow(&mut batch, BATCH)?;
        let (keys, are_moves, failure) = ([0; BATCH], false, None);
        Ok(Self {
            game,
            ledger,
            budget,
            graph,
            twins,
            seeks_twins,
            batch,
            keys,
            are_moves,
            failure,
        })
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.graph.positions.list.len()
    }

    /// A move of the position whose list is open.
    #[inline(always)]
    pub(crate) fn reach(&mut self, step: Step<G::Position>) {
        if let Some(moves) = &mut self.graph.moves {
            moves.push::<G>(&step, UNKNOWN);
        }
        self.are_moves = true;
        self.start_at(step.next);
    }

    /// It counts as a move towards the limit.
    #[inline(always)]
    pub(crate) fn start_at(&mut self, position: G::Position) {
        self.keys[self.batch.len()] = self.game.key_of(position);
        self.batch.push(position);
        self.graph.move_count += 1;
        if self.batch.len() == BATCH {
            self.flush_inside_the_rules();
        }
    }

    #[inline(always)]
    pub(crate) fn close_list(&mut self, has_moves: bool) {
        self.graph.unfinished.push(has_moves);
        if let Some(moves) = &mut self.graph.moves {
            moves.close_list();
        }
    }

    #[inline(always)]
    pub(crate) fn check_limits(&mut self) -> Result<(), Error> {
        match self.failure {
            None => Ok(()),
            Some(_) => self.failure.take().map_or(Ok(()), Err),
        }
    }

    /// The first error waits for the rules to return. If they don't, they are abandoned.
    fn flush_inside_the_rules(&mut self) {
        self.failure = match self.failure.take() {
            None => self.flush().err(),
            Some(error) => {
                self.batch.clear();
                Some(abandon(error))
            }
        };
    }

    /// Numbers the positions in the batch.
    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        let (batch, keys, mut numbers) = (core::mem::take(&mut self.batch), self.keys, [0; BATCH]);
        let numbers = &mut numbers[..batch.len()];
        let result = self.number(&batch, &keys[..batch.len()], numbers);
        self.batch = batch;
        self.batch.clear();
        if let (true, Some(moves)) = (core::mem::take(&mut self.are_moves), &mut self.graph.moves) {
            let first = moves.lists.items.len() - numbers.len();
            moves.lists.items[first..].copy_from_slice(numbers);
        }
        self.make_room_for_moves(BATCH);
        result
    }

    /// Takes what a job has listed: the moves of positions, of which some `have_moves`.
    pub(crate) fn add_listed(
        &mut self,
        Listed { mut moves, strangers: notes }: Listed,
        strangers: &[G::Position],
        have_moves: &[bool],
    ) -> Result<(), Error> {
        self.graph.move_count += moves.lists.items.len();
        for (strangers, notes) in strangers.chunks(BATCH).zip(notes.chunks(BATCH)) {
            let (mut keys, mut numbers) = ([0; BATCH], [0; BATCH]);
            keys.iter_mut().zip(notes).for_each(|(key, note)| *key = note.1);
            self.number(strangers, &keys[..notes.len()], &mut numbers)?;
            for (&(place, _), number) in notes.iter().zip(numbers) {
                moves.lists.items[place as usize] = number;
            }
        }
        have_moves.iter().for_each(|&has_moves| self.graph.unfinished.push(has_moves));
        self.make_room_for_moves(moves.lists.items.len() + BATCH);
        self.graph.moves.iter_mut().for_each(|held| held.append(&moves));
        self.check_budget()
    }

    pub(crate) fn check_budget(&self) -> Result<(), Error> {
        self.budget.check(self.len(), self.twins.len(), self.graph.move_count)
    }

    /// Whether more than a third of the moves so far have led to a new position.
    pub(crate) fn finds_mostly_new(&self) -> bool {
        3 * (self.len() + self.twins.len()) > self.graph.move_count
    }

    #[inline(always)]
    pub(crate) fn add_twin(&mut self, twin: Twin<G::Position>) -> Result<(), Error> {
        self.retry_without_moves(
            #[inline(always)]
            |this| this.twins.add(twin, this.ledger),
        )
    }

    fn number(
        &mut self,
        positions: &[G::Position],
        keys: &[u64],
        numbers: &mut [u32],
    ) -> Result<(), Error> {
        self.retry_without_moves(Self::make_room_for_positions)?;
        self.graph.positions.prefetch(keys);
        let (game, mut at) = (self.game, 0);
        while at < positions.len() {
            let (Positions { index, list }, position, key) =
                (&mut self.graph.positions, &positions[at], keys[at]);
            numbers[at] =
                match index.find_or_add(key, |n| has_key(game, list.get(n), position, key)) {
                    None => {
                        list.push(*position);
                        list.len() as u32 - 1
                    }
                    Some(number) => {
                        if self.seeks_twins && list.get(number) != position {
                            let twin = Twin { position: *position, original: number as u32 };
                            self.add_twin(twin)?;
                        }
                        number as u32
                    }
                };
            at += 1;
        }
        self.check_budget()
    }

    fn make_room_for_positions(&mut self) -> Result<(), Error> {
        let (game, Graph { positions: Positions { index, list }, unfinished, .. }) =
            (self.game, &mut self.graph);
        self.ledger.found.set((list.len(), self.ledger.found.get().1));
        list.reserve(BATCH, self.ledger)?;
        unfinished.reserve(list.len() + BATCH, self.ledger)?;
        // A position will need a rating too.
        index.reserve(BATCH, size_of::<G::Position>() + 5, self.ledger, |n| {
            game.key_of(*list.get(n))
        })
    }

    fn make_room_for_moves(&mut self, extra: usize) {
        let Some(moves) = &mut self.graph.moves else { return };
        if moves.lists.items.len() > MAX_HELD_MOVES
            || moves.reserve::<G>(extra, self.ledger).is_err()
            || self.ledger.room() == 0
        {
            self.drop_moves();
        }
    }

    #[inline(always)]
    fn retry_without_moves(
        &mut self,
        work: impl Fn(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if work(self).is_ok() {
            return Ok(());
        }
        self.drop_moves();
        work(self)
    }

    pub(crate) fn drop_moves(&mut self) {
        if let Some(mut moves) = self.graph.moves.take() {
            moves.free(self.ledger);
        }
    }

    pub(crate) fn finish(mut self) -> Graph<G::Position> {
        self.twins.free(self.ledger);
        self.ledger.free(&mut self.batch);
        self.graph
    }
}
