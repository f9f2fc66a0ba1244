//! A solved game, in memory.

use core::{cmp::Reverse, fmt};

use super::{
    Error, Packed, PackedKeyless, Summary, pack, pack::outcomes::ValueCounts,
    solve::solved::Solved, solve::solved::View, solve::values::Values, solve::values::outcome_of,
    verify::evidence::Outcomes, verify::stored, verify::values::verified,
};
use crate::{Game, KeylessTable, Layout, Outcome, table::value::Value};

/// The outcome and distance of every position that is reachable from the starts, but for those that the
/// solver's [tables](super::Solver::table) answer.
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
pub struct Solution<G: Game, T = ()> {
    pub(super) solved: Solved<G, T>,
    pub(super) packs_distances: bool,
    pub(super) packs_finished: bool,
    pub(super) packs_border: bool,
}

impl<G: Game, T> Solution<G, T> {
    /// The number of distinct keys, finished positions included.
    #[expect(clippy::len_without_is_empty, reason = "a solution has at least its start")]
    pub fn len(&self) -> usize {
        self.solved.positions.set.len()
    }

    /// The outcome for the side to move, or `None` if the solution doesn't hold this position's key.
    pub fn outcome(&self, position: G::Position) -> Option<Outcome> {
        Some(self.value(position)?.0)
    }

    /// The plies (single moves) to the end, when the winner hurries and the loser stalls.
    ///
    /// `None` for a draw, for a key that the solution doesn't hold, or if it builds on a table
    /// without distances.
    pub fn distance(&self, position: G::Position) -> Option<u32> {
        self.value(position)?.1.filter(|_| self.has_distances())
    }

    /// A win that takes the most plies, and how many. Of several it is the first in [`iter`](Self::iter).
    ///
    /// `None` if the side to move never wins, or if the solution has no [distances](Self::distance).
    pub fn longest(&self) -> Option<(G::Position, u32)> {
        let win = |(position, number)| match self.solved.values.outcome(number) {
            (Outcome::Win, Some(plies)) if self.has_distances() => Some((position, plies)),
            _ => None,
        };
        self.solved.positions.iter().filter_map(win).min_by_key(|&(_, plies)| Reverse(plies))
    }

    /// One position for each key, with its outcome, nearest the starts first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (G::Position, Outcome)> {
        self.solved
            .positions
            .iter()
            .map(|(position, number)| (position, self.solved.values.outcome(number).0))
    }

    /// Sets whether the tables packed from here on hold distances.
    ///
    /// By default they do if the game has a cycle, where a player could otherwise circle for ever
    /// in a won position, or if the tables of earlier stages have them. Add them to any game for a player that wins fastest and loses slowest.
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

    /// Sets whether the keyless and learned tables of a stage hold its *border*: the positions of
    /// [earlier stages](super::Solver::table) that its moves lead to. By default they do, so that an
    /// [`Oracle`](crate::Oracle) plays right at every position of the stage.
    ///
    /// Leave it out of a table that is read only for the stage's own positions, as by an
    /// [`Engine`](crate::Engine) that has the earlier tables too.
    #[must_use]
    pub fn with_border(self, border: bool) -> Self {
        Self { packs_border: border, ..self }
    }

    /// Packs an exact [`Table`](crate::Table), in whichever of the dense and sparse layouts is smaller.
    ///
    /// # Errors
    ///
    /// If the table, read back as it will be at run time, disagrees with the rules; if packing
    /// doesn't fit the solver's [memory](super::Solver::memory); or if the table should hold
    /// [distances](Self::with_distances) and the solution has none.
    pub fn pack(&self) -> Result<Packed, Error> {
        let value = outcomes(&self.solved.values);
        let distances = [self.has_distances(), self.distances_to_pack()?];
        verified::<Outcomes, _>(&self.solved.view(), &|keys| Packed::new(keys, value, distances))
    }

    /// Packs a [`KeylessTable`], which is usually much smaller but can't tell which keys it holds.
    ///
    /// # Errors
    ///
    /// If the table, read back as it will be at run time, disagrees with the rules; if packing
    /// doesn't fit the solver's [memory](super::Solver::memory); or if the table should hold
    /// [distances](Self::with_distances) and the solution has none.
    pub fn pack_keyless(&self) -> Result<PackedKeyless, Error> {
        let with_distances = self.distances_to_pack()?;
        let border = self.solved.border(self.packs_border)?;
        let view = self.solved.view_with(&border);
        let value = held_values(view, self.packs_finished);
        let bytes = verified::<Outcomes, _>(&view, &|keys| {
            let bytes = pack::keyless(keys, &value, with_distances)?;
            let table = KeylessTable::from_bytes(&bytes).map_err(stored::unreadable)?;
            stored::keyless(keys, &value, with_distances, &|key| table.value(key))?;
            Ok(bytes)
        })?;
        Ok(PackedKeyless { summary: self.summary(Layout::Keyless, bytes.len()), bytes })
    }

    pub(super) fn has_distances(&self) -> bool {
        self.solved.positions.leaves.have_distances() != Some(false)
    }

    pub(super) fn distances_to_pack(&self) -> Result<bool, Error> {
        if self.packs_distances && !self.has_distances() {
            Err(Error::NoDistances)
        } else {
            Ok(self.packs_distances)
        }
    }

    fn value(&self, position: G::Position) -> Option<Value> {
        Some(self.solved.values.outcome(self.solved.positions.find(position)?))
    }

    pub(super) fn summary(&self, layout: Layout, size: usize) -> Summary {
        let distances = [self.has_distances(), self.packs_distances];
        Summary::of(&counts(&self.solved.values, self.len()), distances, layout, size)
    }
}

// These are no methods, so that the packers are compiled once and not for each game.

fn outcomes(values: &Values) -> impl Fn(usize) -> Value + Copy + Sync {
    |number| values.outcome(number)
}

fn counts(values: &Values, len: usize) -> ValueCounts {
    ValueCounts::take(len, |number| Some(values.outcome(number)), false)
}

/// The value under each of a view's [keys](View::keys), if a keyless or learned table is to hold it.
pub(super) fn held_values(
    View { game, values, border, .. }: View<'_>,
    with_finished: bool,
) -> impl Fn(usize) -> Option<Value> + Sync {
    let len = game.len();
    move |number| {
        if number >= len {
            return Some(outcome_of(border[number - len].1));
        }
        match values.outcome(number) {
            (_, Some(0)) if !with_finished => None,
            (_, None) if !with_finished && game.ending(number as u32).is_some() => None,
            value => Some(value),
        }
    }
}

impl<G: Game, T> fmt::Debug for Solution<G, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("len", &self.len()).finish_non_exhaustive()
    }
}
