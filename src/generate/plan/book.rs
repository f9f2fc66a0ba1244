//! A book: the exact value of every position near the starts.

use std::{format, vec::Vec};

use crate::{
    Game, Outcome, Scored, ScoredGame, Table,
    generate::{
        error::Error,
        pack::{self, keys::Keys},
        packed::{Packed, Summary},
        plan::{memo::widest, nodes::NodeMap, planner::Planner, workers::Workers},
        progress::{Listener, Progress, Stage},
        scored::solution::PackedScores,
        solve::budget::Budget,
        verify::stored,
    },
    rules::any::{Rules, legal_steps},
};

/// The positions between two reports of progress.
const CHUNK: usize = 256;

impl<G: Game<Position: Send + Sync> + Sync, F: Listener> Planner<G, F> {
    /// Finds the outcome of every position within `plies` of the `starts`, as a book for an
    /// [`Engine`](crate::Engine). It searches as [`plan`](Self::plan) does, so the game may be far
    /// too large to solve. The look-ahead and the side play no part.
    ///
    /// Each value is checked against those one move on, and read back from the table. The values at
    /// the last ply rest on the search alone.
    ///
    /// # Errors
    ///
    /// As [`plan`](Self::plan).
    ///
    /// ```
    /// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
    /// # use rules::Matches;
    /// let book = wintable::generate::Planner::new(Matches).book([1001], 2)?;
    /// assert_eq!(book.summary().positions, 7);
    /// let mut engine = wintable::Engine::new(Matches, &mut []).table(book.table()).budget(0);
    /// assert_eq!(engine.choose(1001, 0), Some(1));
    /// # Ok::<(), wintable::generate::Error>(())
    /// ```
    pub fn book(
        self,
        starts: impl IntoIterator<Item = G::Position>,
        plies: u32,
    ) -> Result<Packed, Error> {
        let (keys, values) = self.run(starts, |workers, _| opening(workers, plies))?;
        let outcomes = [Outcome::Loss, Outcome::Draw, Outcome::Win];
        let value = |number: usize| (outcomes[(values[number] + 1) as usize], None);
        let keys = Keys::of(&keys, 1);
        let bytes = pack::outcomes::exact(&keys, value, false, pack::smallest_keyed)?;
        let table = Table::from_bytes(&bytes).map_err(stored::unreadable)?;
        stored::exact(table, &keys, value, false)?;
        Ok(Packed {
            summary: Summary::of(keys.len, value, false, table.layout(), bytes.len()),
            bytes,
        })
    }
}

impl<G: ScoredGame<Position: Send + Sync> + Sync, F: Listener> Planner<Scored<G>, F> {
    /// The same for a game of points: the margin of every position within `plies` of the `starts`.
    ///
    /// # Errors
    ///
    /// As [`plan`](Self::plan).
    pub fn book(
        self,
        starts: impl IntoIterator<Item = G::Position>,
        plies: u32,
    ) -> Result<PackedScores, Error> {
        let (keys, margins) = self.run(starts, |workers, _| opening(workers, plies))?;
        PackedScores::new(&Keys::of(&keys, 1), &margins)
    }
}

/// The keys within `plies` of the starts, and their values.
fn opening<G: Rules<Position: Send + Sync> + Sync>(
    workers: &mut Workers<'_, G>,
    plies: u32,
) -> Result<(Vec<u64>, Vec<i64>), Error> {
    let (game, budget) = (workers.game, Budget::new(workers.settings.limit));
    let (mut found, mut inner) = (NodeMap::new(), 0);
    let node = |position| (game.key_of(position), true);
    for &start in workers.starts {
        found.find_or_add(node(start), start);
    }
    for _ in 0..plies {
        let ply = inner..found.len();
        if ply.is_empty() {
            break;
        }
        inner = ply.end;
        for number in ply {
            legal_steps(game, found[number], |_, step| {
                _ = found.find_or_add(node(step.next), step.next)
            });
            budget.check(found.len(), 0, 0)?;
        }
    }

    // The last come first, so that the search finds the others' moves in its memo.
    let mut values = Vec::new();
    for chunk in found.entries.rchunks(CHUNK) {
        workers.progress.note(Progress::new(Stage::Proving, values.len(), Some(found.len())))?;
        let position = |at: usize| chunk[chunk.len() - 1 - at].1;
        values.extend(
            workers.map(chunk.len(), |prover, at| prover.value(position(at), widest::<G>()))?,
        );
    }
    workers.progress.note(Progress::new(Stage::Proving, values.len(), Some(found.len())))?;
    values.reverse();

    for number in 0..inner {
        let (position, mut best) = (found[number], None);
        legal_steps(game, position, |_, step| {
            best = best.max(found.find(node(step.next)).map(|next| step.worth(values[next])));
        });
        if best.or(game.ending_of(position)).unwrap_or(G::STUCK) != values[number] {
            let detail = format!("the moves of {position:?} don't bear out its value");
            return Err(workers.diagnose(&[position], detail));
        }
    }
    Ok((found.entries.iter().map(|&((key, _), _)| key).collect(), values))
}
