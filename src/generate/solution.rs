//! A solved game, in memory.

use core::fmt;

use crate::{
    Game, KeylessTable, Layout, Outcome, Table,
    generate::{
        error::Error,
        learn::learner::Learner,
        pack::{self, keys::Keys},
        packed::{Packed, PackedKeyless, PackedLearned, Summary},
        solve::{rate::Ratings, rating::Rating, subset::Subset},
        verify::{evidence::Outcomes, solved::Solved, stored},
    },
    table::value::Value,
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
    pub(super) solved: Solved<G>,
    pub(super) unfinished: Subset,
    pub(super) ratings: Ratings,
    pub(super) packs_distances: bool,
    pub(super) packs_finished: bool,
}

impl<G: Game> Solution<G> {
    /// The number of distinct keys, finished positions included.
    #[expect(clippy::len_without_is_empty, reason = "a solution has at least its start")]
    pub fn len(&self) -> usize {
        self.solved.len()
    }

    /// The outcome for the side to move, or `None` if no reachable position has this one's key.
    pub fn outcome(&self, position: G::Position) -> Option<Outcome> {
        Some(self.rating(position)?.outcome())
    }

    /// The plies (single moves) to the end, when the winner hurries and the loser stalls.
    ///
    /// `None` for a draw, or if no reachable position has this one's key.
    pub fn distance(&self, position: G::Position) -> Option<u32> {
        self.rating(position)?.distance()
    }

    /// One position for each key, with its outcome, nearest the starts first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (G::Position, Outcome)> {
        self.rated().map(|(position, rating)| (position, rating.outcome()))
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

    /// Sets whether keyless and learned tables hold the positions where the game is over, and whether
    /// [`check`](Self::check) reads them. By default they do.
    ///
    /// Leave them out of a table that only an [`Engine`](crate::Engine) or an [`Oracle`](crate::Oracle)
    /// reads, since those ask the rules. Read by key, it then gives an arbitrary answer there.
    #[must_use]
    pub fn with_finished(self, finished: bool) -> Self {
        Self { packs_finished: finished, ..self }
    }

    /// Packs an exact [`Table`], in whichever of the dense and sparse layouts is smaller.
    ///
    /// # Errors
    ///
    /// If the table, read back as it will be at run time, disagrees with the rules, or if packing
    /// doesn't fit the solver's [memory](super::Solver::memory).
    pub fn pack(&self) -> Result<Packed, Error> {
        let (value, with_distances) = (values(&self.ratings), self.packs_distances);
        let (layout, bytes) = self.verified(|keys| {
            let bytes = pack::outcomes::exact(keys, value, with_distances, pack::smallest_keyed)?;
            let table = Table::from_bytes(&bytes).map_err(stored::unreadable)?;
            stored::exact(table, keys, value, with_distances)?;
            Ok((table.layout(), bytes))
        })?;
        Ok(Packed { summary: self.summary(layout, bytes.len()), bytes })
    }

    /// Packs a [`KeylessTable`], which is usually much smaller but can't tell which keys it holds.
    ///
    /// # Errors
    ///
    /// If the table, read back as it will be at run time, disagrees with the rules, or if packing
    /// doesn't fit the solver's [memory](super::Solver::memory).
    pub fn pack_keyless(&self) -> Result<PackedKeyless, Error> {
        let (value, with_distances) =
            (held_values(&self.ratings, self.held()), self.packs_distances);
        let bytes = self.verified(|keys| {
            let bytes = pack::keyless(keys, &value, with_distances)?;
            let table = KeylessTable::from_bytes(&bytes).map_err(stored::unreadable)?;
            stored::keyless(keys, &value, with_distances, &|key| table.value(key))?;
            Ok(bytes)
        })?;
        Ok(PackedKeyless { summary: self.summary(Layout::Keyless, bytes.len()), bytes })
    }

    /// Packs a [`LearnedTable`](crate::LearnedTable): the answers of a keyless table, often in a
    /// tenth of its bytes. Training takes seconds or minutes, in optimised code.
    ///
    /// Short for `self.learner().pack()`.
    ///
    /// # Errors
    ///
    /// If the table, read back as it will be at run time, disagrees with the rules, or if packing
    /// doesn't fit the solver's [memory](super::Solver::memory).
    pub fn pack_learned(&self) -> Result<PackedLearned, Error> {
        self.learner().pack()
    }

    /// [`pack_learned`](Self::pack_learned), with settings.
    pub fn learner(&self) -> Learner<'_, G> {
        Learner::new(self)
    }

    fn rating(&self, position: G::Position) -> Option<Rating> {
        Some(self.ratings.get(self.solved.positions.find(&self.solved.game, position)?))
    }

    /// The positions that a keyless or learned table holds, unless that is all of them.
    pub(super) fn held(&self) -> Option<&Subset> {
        (!self.packs_finished).then_some(&self.unfinished)
    }

    pub(super) fn rated(&self) -> impl ExactSizeIterator<Item = (G::Position, Rating)> {
        let positions = self.solved.positions.list.iter().enumerate();
        positions.map(|(number, position)| (position, self.ratings.get(number)))
    }

    /// Checks the values against the rules, while other threads `pack` them and read them back.
    pub(super) fn verified<T: Send>(
        &self,
        pack: impl Fn(&Keys<'_>) -> Result<T, Error> + Sync,
    ) -> Result<T, Error> {
        self.solved.verified::<Outcomes, _>(values(&self.ratings), pack)
    }

    pub(super) fn summary(&self, layout: Layout, size: usize) -> Summary {
        Summary::of(self.len(), values(&self.ratings), self.packs_distances, layout, size)
    }
}

// These two are no methods, so that the packers are compiled once and not for each game.

/// The value of each position by its number.
fn values(ratings: &Ratings) -> impl Fn(usize) -> Value + Copy + Sync {
    |number| ratings.get(number).value()
}

/// The same, unless the position is not `held`.
pub(super) fn held_values<'a>(
    ratings: &'a Ratings,
    held: Option<&'a Subset>,
) -> impl Fn(usize) -> Option<Value> + Sync + 'a {
    move |number| match held {
        Some(held) if !held.contains(number) => None,
        _ => Some(ratings.get(number).value()),
    }
}

impl<G: Game> fmt::Debug for Solution<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("len", &self.len()).finish_non_exhaustive()
    }
}
