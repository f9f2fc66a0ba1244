//! A book: the exact value of every position near the starts.

use core::ops::ControlFlow;
use std::{format, vec, vec::Vec};

use super::{memo::widest, nodes::NodeMap, planner::Planner, workers::Prover, workers::Workers};
use crate::generate::{
    Error, Packed, PackedScores, Progress, Stage, pack::keys::Keys, solve::budget::Budget,
};
use crate::rules::any::{Rules, legal_steps};
use crate::{Game, Outcome, Scored, ScoredGame};

/// The positions between two reports of progress.
const CHUNK: usize = 256;

impl<G: Game<Position: Send + Sync> + Sync, F: FnMut(Progress) -> ControlFlow<()>> Planner<G, F> {
    /// Finds the outcome of every position within `plies` of the `starts`, as a book for an
    /// [`Engine`](crate::Engine). It searches as [`plan`](Self::plan) does, so the game may be far
    /// too large to solve. The look-ahead and the side play no part.
    ///
    /// If the game has cycles it is solved whole, and the book holds distances, so that a won game
    /// comes nearer its end with each move.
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
        let Opening { keys, values, distances } =
            self.run(starts, |workers, _| opening(workers, plies))?;
        let outcomes = [Outcome::Loss, Outcome::Draw, Outcome::Win];
        let has_distances = !distances.is_empty();
        let value = |number: usize| {
            (outcomes[(values[number] + 1) as usize], distances.get(number).copied().flatten())
        };
        Packed::new(&Keys::of(&keys, |&key| key, 1), value, [has_distances; 2])
    }
}

impl<G: ScoredGame<Position: Send + Sync> + Sync, F: FnMut(Progress) -> ControlFlow<()>>
    Planner<Scored<G>, F>
{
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
        let Opening { keys, values: margins, .. } =
            self.run(starts, |workers, _| opening(workers, plies))?;
        PackedScores::new(&Keys::of(&keys, |&key| key, 1), &|number| margins[number])
    }
}

struct Opening {
    keys: Vec<u64>,
    values: Vec<i64>,
    /// Empty unless the game has cycles.
    distances: Vec<Option<u32>>,
}

/// The positions within `plies` of the starts.
fn opening<G: Rules<Position: Send + Sync> + Sync + Copy>(
    workers: &mut Workers<'_, G>,
    plies: u32,
) -> Result<Opening, Error> {
    let game = workers.game;
    let budget = Budget::new(workers.settings.limit);
    let mut found = NodeMap::new();
    let mut inner = 0;
    let node = |position| (game.key_of(position), true);
    for &start in workers.starts {
        found.find_or_add(node(start), start);
    }
    for _ in 0..plies {
        let ply = inner..found.values.len();
        if ply.is_empty() {
            break;
        }
        inner = ply.end;
        for number in ply {
            legal_steps(game, found.values[number], |_, step| {
                _ = found.find_or_add(node(step.next), step.next)
            });
            budget.check(found.values.len(), 0, 0)?;
        }
    }

    // A search can find a win without meeting the cycles that a player would go round.
    if !G::IS_SCORED && has_a_cycle(game, &found) {
        workers.must_solve()?;
    }

    // The last come first, so that the search finds the others' moves in its memo.
    let mut values = Vec::new();
    while let left @ 1.. = found.values.len() - values.len() {
        workers.progress.note(Progress::new(
            Stage::Proving,
            values.len(),
            Some(found.values.len()),
        ))?;
        let prove = |prover: &mut Prover<'_, G>, at| {
            prover.value(found.values[left - 1 - at], widest::<G>())
        };
        values.extend(workers.map(left.min(CHUNK), prove)?);
    }
    workers.progress.note(Progress::new(Stage::Proving, values.len(), Some(found.values.len())))?;
    values.reverse();

    for number in 0..inner {
        let position = found.values[number];
        let mut best = None;
        legal_steps(game, position, |_, step| {
            best = best.max(found.find(node(step.next)).map(|next| step.worth(values[next])));
        });
        if best.or(game.ending_of(position)).unwrap_or(G::STUCK) != values[number] {
            let detail = format!("the moves of {position:?} don't bear out its value");
            return Err(workers.diagnose(&[position], detail));
        }
    }
    let cyclic = found.values.iter().filter(|_| workers.has_cycles());
    let distances = cyclic.map(|&position| workers.distance(position)).collect();
    Ok(Opening {
        keys: found.values.iter().map(|&position| game.key_of(position)).collect(),
        values,
        distances,
    })
}

/// Whether the moves among these positions form a cycle: whether any are left once those that no move
/// leads to are taken away, again and again.
fn has_a_cycle<G: Rules>(game: &G, found: &NodeMap<G::Position>) -> bool {
    let each_next = |number: usize, visit: &mut dyn FnMut(usize)| {
        legal_steps(game, found.values[number], |_, step| {
            found.find((game.key_of(step.next), true)).into_iter().for_each(&mut *visit)
        });
    };
    let mut arrivals = vec![0usize; found.values.len()];
    (0..found.values.len()).for_each(|number| each_next(number, &mut |next| arrivals[next] += 1));
    let mut free: Vec<_> =
        (0..found.values.len()).filter(|&number| arrivals[number] == 0).collect();
    while let Some(number) = free.pop() {
        each_next(number, &mut |next| {
            arrivals[next] -= 1;
            free.extend((arrivals[next] == 0).then_some(next));
        });
    }
    arrivals.iter().any(|&count| count > 0)
}
