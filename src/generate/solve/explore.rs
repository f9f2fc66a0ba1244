//! Finds every position that is reachable from the starts, breadth first.

use std::{eprintln, panic::resume_unwind, vec::Vec};

use crate::{
    generate::{
        error::Error,
        lists::Lists,
        solve::{
            budget::{Budget, abandon, catch_abandoned},
            graph::{Graph, Positions, has_key},
            index::{BATCH, Index},
            key_check::KeyCheck,
            rating::Rating,
            twins::{Twin, Twins},
        },
    },
    rules::{game::Game, outcome::Outcome},
};

pub(crate) fn explore<G: Game>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    limit: usize,
    check_key: bool,
) -> Result<Graph<G::Position>, Error> {
    let mut explorer = Explorer {
        game,
        graph: Graph {
            positions: Positions { index: Index::new(), list: Vec::new() },
            moves: Lists::default(),
            ratings: Vec::new(),
        },
        twins: check_key.then(Twins::new),
        batch: Vec::with_capacity(BATCH),
        batch_keys: [0; BATCH],
        budget: Budget::new(limit),
        failure: None,
        expanding: None,
    };
    let result = catch_abandoned(|| explorer.run(starts)).unwrap_or_else(|panic_in_the_rules| {
        if let Some(position) = explorer.expanding {
            eprintln!("note: the solver was at {position:?}, or at one of its successors");
        }
        resume_unwind(panic_in_the_rules)
    });
    result.map(|()| explorer.graph)
}

struct Explorer<'a, G: Game> {
    game: &'a G,
    graph: Graph<G::Position>,
    /// `None` if the key is trusted.
    twins: Option<Twins<G::Position>>,
    /// Successors that have no number yet, and their keys.
    batch: Vec<G::Position>,
    batch_keys: [u64; BATCH],
    budget: Budget,
    /// A limit that was passed inside `Game::moves`, which can't return it.
    failure: Option<Error>,
    /// The position that the rules were last asked to move from.
    expanding: Option<G::Position>,
}

impl<G: Game> Explorer<'_, G> {
    fn run(&mut self, starts: impl IntoIterator<Item = G::Position>) -> Result<(), Error> {
        // The starts are stored like moves, ahead of those of the first position.
        for start in starts {
            self.reach(start);
            self.check_limits()?;
        }
        self.flush();
        if self.graph.positions.list.is_empty() {
            return Err(Error::NoStarts);
        }
        self.expand_all()?;
        self.check_twins()
    }

    fn expand_all(&mut self) -> Result<(), Error> {
        let (game, mut next, mut start) = (self.game, 0, self.move_count());
        while next < self.graph.positions.list.len() {
            let known = self.graph.positions.list.len();
            while next < known {
                let position = self.graph.positions.list.as_slice()[next];
                self.expanding = Some(position);
                let ended = game.ended(position);
                if ended.is_none() {
                    game.moves(position, |_, next| self.reach(next));
                }
                self.check_limits()?;
                let end = self.move_count();
                self.graph.moves.starts.push(start as u32);
                self.graph.ratings.push(match ended {
                    Some(outcome) => Rating::of_final(outcome),
                    None if start == end => Rating::of_final(Outcome::Loss),
                    None => Rating::UNSEEN,
                });
                (next, start) = (next + 1, end);
            }
            self.flush();
        }
        self.graph.moves.starts.push(start as u32);
        self.check_limits()
    }

    fn check_twins(&mut self) -> Result<(), Error> {
        let Some(twins) = &mut self.twins else { return Ok(()) };
        let mut check = KeyCheck::new(self.game, &self.graph, self.budget);
        while let Some(twin) = twins.next_unchecked() {
            self.expanding = Some(twin.position);
            check.compare(twin, twins)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn reach(&mut self, position: G::Position) {
        let at = self.batch.len();
        self.batch_keys[at] = self.game.key(position);
        self.batch.push(position);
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
        let Graph { positions: Positions { index, list }, moves, .. } = &mut self.graph;
        let (game, batch) = (self.game, self.batch.as_slice());
        let keys = &self.batch_keys[..batch.len()];
        index.make_room(BATCH, |number| game.key(list.as_slice()[number]));
        index.prefetch(keys);
        for at in 0..batch.len() {
            let (position, key, known) = (batch[at], keys[at], list.as_slice());
            let found = index.find_or_add(key, |n| has_key(game, known[n], position, key));
            moves.items.push(match found {
                Some(number) => {
                    match &mut self.twins {
                        Some(twins) if known[number] != position => {
                            twins.add(Twin { position, original: number as u32 });
                        }
                        _ => {}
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
        let merged = self.twins.as_ref().map_or(0, Twins::len);
        self.failure = self.budget.check(list.len(), merged, moves.items.len()).err();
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
        self.graph.moves.items.len() + self.batch.len()
    }
}
