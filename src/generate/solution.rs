//! A solved game, in memory.

use core::fmt;
use std::vec::Vec;

use crate::{
    game::Game,
    generate::{
        error::Error,
        index::{Index, has_key},
        pack,
        packed::{Packed, PackedKeyless, Summary},
        score::Score,
        verify::{unreadable, verify},
    },
    outcome::Outcome,
    table::{KeylessTable, Layout, Table},
};

/// The outcome and distance of every position that is reachable from the starts.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// use wintable::Outcome;
///
/// let solution = wintable::generate::solve(&Matches, [9])?;
/// assert_eq!(solution.len(), 10);
/// assert_eq!(solution.distance(9), Some(5));
///
/// let lost = solution.iter().filter(|&(_, outcome)| outcome == Outcome::Loss);
/// assert_eq!(lost.map(|(heap, _)| heap).collect::<Vec<_>>(), [8, 4, 0]);
/// # Ok::<(), wintable::generate::Error>(())
/// ```
pub struct Solution<G: Game> {
    pub(super) game: G,
    pub(super) index: Index,
    pub(super) positions: Vec<G::Position>,
    pub(super) scores: Vec<Score>,
    pub(super) packs_distances: bool,
}

impl<G: Game> Solution<G> {
    /// The number of distinct keys, finished positions included.
    #[expect(clippy::len_without_is_empty, reason = "a solution has at least its start")]
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// The outcome for the side to move, or `None` if no reachable position has this one's key.
    pub fn outcome(&self, position: G::Position) -> Option<Outcome> {
        Some(self.score(position)?.outcome())
    }

    /// The plies (single moves) to the end, when the winner hurries and the loser stalls.
    ///
    /// `None` for a draw, or if no reachable position has this one's key.
    pub fn distance(&self, position: G::Position) -> Option<u32> {
        self.score(position)?.distance()
    }

    /// One position for each key, with its outcome, nearest the starts first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (G::Position, Outcome)> {
        self.positions
            .iter()
            .zip(&self.scores)
            .map(|(&position, score)| (position, score.outcome()))
    }

    /// Sets whether the tables packed from here on hold distances.
    ///
    /// By default they do if the game has a cycle, where a player could otherwise circle for ever
    /// in a won position. Add them to any game for a player that wins fastest and loses slowest.
    /// Drop them from a table that is only asked who wins.
    ///
    /// ```
    /// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
    /// # use rules::Matches;
    /// let solution = wintable::generate::solve(&Matches, [21])?;
    /// assert_eq!(solution.pack()?.table().distance(21), None);
    /// assert_eq!(solution.with_distances(true).pack()?.table().distance(21), Some(11));
    /// # Ok::<(), wintable::generate::Error>(())
    /// ```
    #[must_use]
    pub fn with_distances(self, distances: bool) -> Self {
        Self { packs_distances: distances, ..self }
    }

    /// Packs an exact [`Table`], in whichever of the dense and sparse layouts is smaller.
    ///
    /// # Errors
    ///
    /// If the table, read back as it will be at run time, disagrees with the rules.
    pub fn pack(&self) -> Result<Packed, Error> {
        let keys: Vec<u64> =
            self.positions.iter().map(|&position| self.game.key(position)).collect();
        let bytes = pack::exact(&keys, &self.scores, self.packs_distances);
        let table = Table::from_bytes(&bytes).map_err(unreadable)?;
        verify(self, table)?;
        Ok(Packed { summary: self.summary(table.layout(), bytes.len()), bytes })
    }

    /// Packs a [`KeylessTable`], which is usually much smaller but can't tell which keys it holds.
    ///
    /// # Errors
    ///
    /// If the table, read back as it will be at run time, disagrees with the rules.
    pub fn pack_keyless(&self) -> Result<PackedKeyless, Error> {
        let (mut keys, mut scores) = (Vec::new(), Vec::new());
        for (&position, &score) in self.positions.iter().zip(&self.scores) {
            let is_finished = match score.distance() {
                Some(distance) => distance == 0,
                None => self.game.ended(position).is_some(),
            };
            if !is_finished {
                keys.push(self.game.key(position));
                scores.push(score);
            }
        }
        let bytes = pack::keyless(&keys, &scores, self.packs_distances).ok_or_else(|| {
            Error::Disagreement { detail: "two solved positions now share a key".into() }
        })?;
        verify(self, KeylessTable::from_bytes(&bytes).map_err(unreadable)?)?;
        Ok(PackedKeyless { summary: self.summary(Layout::Keyless, bytes.len()), bytes })
    }

    fn score(&self, position: G::Position) -> Option<Score> {
        self.score_by_key(position, self.game.key(position))
    }

    #[inline(always)]
    pub(super) fn score_by_key(&self, position: G::Position, key: u64) -> Option<Score> {
        let known = self.positions.as_slice();
        let number = self.index.find(key, |n| has_key(&self.game, known[n], position, key))?;
        Some(self.scores.as_slice()[number])
    }

    fn summary(&self, layout: Layout, size: usize) -> Summary {
        let [losses, draws, wins] = pack::count_outcomes(&self.scores);
        let (positions, has_distances) = (self.len(), self.packs_distances);
        Summary { positions, wins, draws, losses, layout, has_distances, size }
    }
}

impl<G: Game> fmt::Debug for Solution<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("len", &self.len()).finish_non_exhaustive()
    }
}
