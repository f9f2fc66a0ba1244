//! Finds every position that is reachable from the starts, breadth first.

use std::{
    boxed::Box,
    eprintln,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    vec::Vec,
};

use crate::{
    game::Game,
    generate::{
        error::Error,
        index::{BATCH, Index, has_key},
        key_check::KeyCheck,
        lists::Lists,
        score::Score,
        twins::{Twin, Twins},
    },
    outcome::Outcome,
};

/// The moves that may be stored for each position that the limit allows.
const MOVES_PER_POSITION: usize = 16;

/// A game's positions, one for each key, numbered in the order in which they were found.
pub(super) struct Graph<P> {
    pub(super) index: Index,
    pub(super) positions: Vec<P>,
    /// For each position, those that it leads to.
    pub(super) moves: Lists,
    /// Known where the game is over, and [`Score::UNSEEN`] elsewhere.
    pub(super) scores: Vec<Score>,
}

pub(super) fn explore<G: Game>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    limit: usize,
    check_key: bool,
) -> Result<Graph<G::Position>, Error> {
    let mut explorer = Explorer {
        game,
        graph: Graph {
            index: Index::new(),
            positions: Vec::new(),
            moves: Lists::default(),
            scores: Vec::new(),
        },
        twins: check_key.then(Twins::new),
        batch: Vec::with_capacity(BATCH),
        batch_keys: [0; BATCH],
        limit,
        failure: None,
        expanding: None,
    };
    match catch_unwind(AssertUnwindSafe(|| explorer.run(starts))) {
        Ok(result) => result.map(|()| explorer.graph),
        Err(payload) => match payload.downcast::<Error>() {
            Ok(error) => Err(*error),
            Err(panic_in_the_rules) => {
                if let Some(position) = explorer.expanding {
                    eprintln!("note: the solver was at {position:?}, or at one of its successors");
                }
                resume_unwind(panic_in_the_rules)
            }
        },
    }
}

struct Explorer<'a, G: Game> {
    game: &'a G,
    graph: Graph<G::Position>,
    /// `None` if the key is trusted.
    twins: Option<Twins<G::Position>>,
    /// Successors that have no number yet, and their keys.
    batch: Vec<G::Position>,
    batch_keys: [u64; BATCH],
    limit: usize,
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
        if self.graph.positions.is_empty() {
            return Err(Error::NoStarts);
        }
        self.expand_all()?;
        self.check_twins()
    }

    fn expand_all(&mut self) -> Result<(), Error> {
        let mut next = 0;
        let mut start = self.move_count();
        while next < self.graph.positions.len() {
            let known = self.graph.positions.len();
            while next < known {
                let ended = self.expand(self.graph.positions.as_slice()[next]);
                self.check_limits()?;
                let end = self.move_count();
                self.graph.moves.starts.push(start as u32);
                self.graph.scores.push(match ended {
                    Some(outcome) => Score::of_final(outcome),
                    None if start == end => Score::of_final(Outcome::Loss),
                    None => Score::UNSEEN,
                });
                (next, start) = (next + 1, end);
            }
            self.flush();
        }
        self.graph.moves.starts.push(start as u32);
        self.check_limits()
    }

    /// Expands each position that was merged with another, and compares the two.
    fn check_twins(&mut self) -> Result<(), Error> {
        let stored = self.move_count();
        let mut check = KeyCheck::default();
        let mut expanded = Vec::new();
        loop {
            // A twin's moves are stored only until it has been compared.
            while self.move_count() - stored < BATCH && expanded.len() < BATCH {
                let Some(twin) = self.twins.as_mut().and_then(Twins::next_unchecked) else { break };
                let start = self.move_count();
                self.expand(twin.position);
                expanded.push((twin, start..self.move_count()));
            }
            self.flush();
            self.check_limits()?;
            if expanded.is_empty() {
                return Ok(());
            }
            for (twin, moves) in expanded.drain(..) {
                check.compare(self.game, &self.graph, twin, &self.graph.moves.items[moves])?;
            }
            self.graph.moves.items.truncate(stored);
        }
    }

    /// Stores the moves from `position`, or returns its outcome if the game has ended there.
    #[inline(always)]
    fn expand(&mut self, position: G::Position) -> Option<Outcome> {
        self.expanding = Some(position);
        let game = self.game;
        let ended = game.ended(position);
        if ended.is_none() {
            game.moves(position, |_, next| self.reach(next));
        }
        ended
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
        if self.failure.is_some() {
            return self.abandon_moves();
        }
        let Graph { index, positions, moves, .. } = &mut self.graph;
        let (game, batch) = (self.game, self.batch.as_slice());
        let keys = &self.batch_keys[..batch.len()];
        index.make_room(|number| game.key(positions.as_slice()[number]));
        index.prefetch(keys);
        let mut at = 0;
        while at < batch.len() {
            let (position, key, known) = (batch[at], keys[at], positions.as_slice());
            let found = index.find_or_add(key, |n| has_key(game, known[n], position, key));
            moves.items.push(match found {
                Some(number) => {
                    match &mut self.twins {
                        Some(twins) if known[number] != position => {
                            twins.add(Twin { position, original: number as u32 })
                        }
                        _ => {}
                    }
                    number as u32
                }
                None => {
                    positions.push(position);
                    positions.len() as u32 - 1
                }
            });
            at += 1;
        }
        self.batch.clear();
        if let Some(twins) = &mut self.twins {
            twins.flush();
        }
        self.failure = self.passed_limit();
    }

    /// One position's moves go on past the limit, perhaps for ever. Only unwinding can end that
    /// call; it prints nothing, and [`explore`] catches it.
    #[cold]
    fn abandon_moves(&mut self) {
        self.batch.clear();
        if let Some(error) = self.failure.take_if(|_| cfg!(panic = "unwind")) {
            resume_unwind(Box::new(error));
        }
    }

    fn passed_limit(&self) -> Option<Error> {
        let limit = self.limit;
        let max_moves = limit.saturating_mul(MOVES_PER_POSITION).min(u32::MAX as usize - BATCH);
        let merged = self.twins.as_ref().map_or(0, Twins::len);
        if self.graph.positions.len() + merged > limit {
            return Some(Error::TooManyPositions { limit, merged });
        }
        (self.move_count() > max_moves).then_some(Error::TooManyMoves { limit, max_moves })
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
