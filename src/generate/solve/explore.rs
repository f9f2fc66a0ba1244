//! Finds every position that is reachable from the starts, breadth first.

use std::{eprintln, panic::resume_unwind, vec::Vec};

use crate::{
    generate::{
        error::Error,
        solve::{
            budget::{Budget, abandon, catch_abandoned},
            graph::{Graph, Moves, Positions, has_key},
            index::{BATCH, Index},
            key_check::KeyCheck,
            twins::{Twin, Twins},
        },
    },
    rules::any::{Rules, Step, legal_steps},
};

/// The positions between two reports of progress.
const REPORT_INTERVAL: usize = 1 << 16;

/// How many times the limit of twins may be looked at, once that limit has been passed.
const LAST_LOOKS: usize = 2;

/// What must be the same for positions that share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Nothing,
    Key,
    KeyAndEstimate,
}

/// `report` hears how many positions have been dealt with, now and then and at the end.
pub(crate) fn explore<G: Rules>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    limit: usize,
    check: Check,
    report: &mut dyn FnMut(usize),
) -> Result<Graph<G::Position>, Error> {
    let mut explorer = Explorer {
        game,
        graph: Graph {
            positions: Positions { index: Index::new(), list: Vec::new() },
            moves: Moves::default(),
        },
        check,
        twins: Twins::new(),
        batch: Vec::with_capacity(BATCH),
        batch_keys: [0; BATCH],
        budget: Budget::new(limit),
        failure: None,
        expanding: None,
        report,
    };
    let mut result = explorer.guard(|explorer| explorer.expand_from(starts));
    explorer.drop_unfinished_moves();
    if result.is_ok() {
        result = explorer.guard(|explorer| explorer.check_twins(explorer.budget));
    }
    if let Err(Error::TooManyPositions { .. } | Error::TooManyMoves { .. }) = result {
        explorer.look_for_a_wrong_key()?;
    }
    result.map(|()| explorer.graph)
}

struct Explorer<'a, G: Rules> {
    game: &'a G,
    graph: Graph<G::Position>,
    check: Check,
    twins: Twins<G::Position>,
    /// Successors that have no number yet, and their keys.
    batch: Vec<G::Position>,
    batch_keys: [u64; BATCH],
    budget: Budget,
    /// A limit that was passed inside `Game::moves`, which can't return it.
    failure: Option<Error>,
    /// The position that the rules were last asked to move from.
    expanding: Option<G::Position>,
    report: &'a mut dyn FnMut(usize),
}

impl<G: Rules> Explorer<'_, G> {
    fn guard(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        catch_abandoned(|| work(self)).unwrap_or_else(|panic_in_the_rules| {
            if let Some(position) = self.expanding {
                eprintln!("note: the solver was at {position:?}, or at one of its successors");
            }
            resume_unwind(panic_in_the_rules)
        })
    }

    fn expand_from(&mut self, starts: impl IntoIterator<Item = G::Position>) -> Result<(), Error> {
        // The starts are stored like moves, ahead of those of the first position.
        for next in starts {
            self.reach(Step { next, points: 0, again: false });
            self.check_limits()?;
        }
        self.flush();
        if self.graph.positions.list.is_empty() {
            return Err(Error::NoStarts);
        }
        self.graph.moves.lists.starts.push(self.move_count() as u32);
        let (game, mut next) = (self.game, 0);
        while next < self.graph.positions.list.len() {
            let known =
                self.graph.positions.list.len().min((next + 1).next_multiple_of(REPORT_INTERVAL));
            while next < known {
                let position = self.graph.positions.list.as_slice()[next];
                self.expanding = Some(position);
                legal_steps(
                    game,
                    position,
                    #[inline(always)]
                    |_, step| self.reach(step),
                );
                self.check_limits()?;
                self.graph.moves.lists.starts.push(self.move_count() as u32);
                next += 1;
            }
            if next % REPORT_INTERVAL == 0 {
                (self.report)(next);
            }
            self.flush();
        }
        self.check_limits()
    }

    /// After an error, only some positions have all their moves.
    fn drop_unfinished_moves(&mut self) {
        let lists = &mut self.graph.moves.lists;
        let complete = lists.starts.partition_point(|&start| start as usize <= lists.items.len());
        lists.starts.truncate(complete);
    }

    /// A wrong key can be why a game is too large, and is the more useful error. So the twins that
    /// were seen are checked, and some that lie behind them, in the memory of those already checked.
    fn look_for_a_wrong_key(&mut self) -> Result<(), Error> {
        let Graph { positions, moves } = &self.graph;
        let (positions, moves) = (positions.list.len(), moves.lists.items.len());
        for _ in 0..LAST_LOOKS {
            self.twins.forget_checked();
            let room = self.budget.positions + self.twins.len().min(self.budget.positions);
            let budget = Budget { positions: positions + room, moves: moves + self.budget.moves };
            match self.guard(|explorer| explorer.check_twins(budget)) {
                Err(Error::TooManyPositions { .. }) => {}
                Ok(()) | Err(Error::TooManyMoves { .. }) => break,
                wrong_key => return wrong_key,
            }
        }
        Ok(())
    }

    fn check_twins(&mut self, budget: Budget) -> Result<(), Error> {
        let estimates = self.check == Check::KeyAndEstimate;
        let mut check = KeyCheck::new(self.game, &self.graph, budget, estimates);
        let mut done = self.graph.positions.list.len();
        while let Some(twin) = self.twins.next_unchecked() {
            self.expanding = Some(twin.position);
            check.compare(twin, &mut self.twins)?;
            done += 1;
            if done % REPORT_INTERVAL == 0 {
                (self.report)(done);
            }
        }
        (self.report)(done);
        Ok(())
    }

    #[inline(always)]
    fn reach(&mut self, step: Step<G::Position>) {
        let at = self.batch.len();
        self.batch_keys[at] = self.game.key_of(step.next);
        self.batch.push(step.next);
        self.graph.moves.note_gain::<G>(&step);
        if at + 1 == BATCH {
            self.flush();
        }
    }

    /// Numbers the positions in the batch, and stores the moves to them.
    fn flush(&mut self) {
        if let Some(error) = self.failure.take() {
            self.batch.clear();
            self.failure = Some(abandon(error));
            return;
        }
        let Graph { positions: Positions { index, list }, moves: Moves { lists: moves, .. } } =
            &mut self.graph;
        let (game, batch) = (self.game, self.batch.as_slice());
        let keys = &self.batch_keys[..batch.len()];
        index.make_room(BATCH, |number| game.key_of(list.as_slice()[number]));
        index.prefetch(keys);
        let mut at = 0;
        while at < batch.len() {
            let (position, key, known) = (batch[at], keys[at], list.as_slice());
            at += 1;
            let found = index.find_or_add(key, |n| has_key(game, known[n], position, key));
            moves.items.push(match found {
                Some(number) => {
                    if !matches!(self.check, Check::Nothing) && known[number] != position {
                        self.twins.add(Twin { position, original: number as u32 });
                    }
                    number as u32
                }
                None => {
                    list.push(position);
                    list.len() as u32 - 1
                }
            });
        }
        self.batch.clear();
        self.failure = self.budget.check(list.len(), self.twins.len(), moves.items.len()).err();
    }

    #[inline(always)]
    fn check_limits(&mut self) -> Result<(), Error> {
        match self.failure {
            None => Ok(()),
            Some(_) => self.failure.take().map_or(Ok(()), Err),
        }
    }

    #[inline(always)]
    fn move_count(&self) -> usize {
        self.graph.moves.lists.items.len() + self.batch.len()
    }
}
