//! Checks a table that was made elsewhere, or earlier, against today's rules.

use core::fmt::Debug;
use std::format;

use super::{Error, ScoreSolution, Solution, solution::held_values, solve, solve_scored};
use crate::{Game, Lookup, ScoreTable, ScoredGame, play::oracle::sealed::Private};

/// Whether [a table of outcomes](Lookup) is right for these
/// rules, at every position that is reachable from `starts`.
///
/// Call it in a test. A build script and its library can compile the same file differently, and a
/// table file may come from older rules. Short for `solve(game, starts)?.check(table)`.
/// [`check_scored`], [`check_heaps`](super::check_heaps) and
/// [`Planner::check`](super::Planner::check) take the other kinds of table.
///
/// The table of a later stage holds only a part of what is reachable. Check it with the
/// [earlier tables](super::Solver::table): `Solver::new(game).table(earlier).solve(starts)?.check(table)`.
///
/// # Errors
///
/// As [`solve`], and as [`Solution::check`].
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// use wintable::generate::{check, solve};
///
/// let packed = solve(&Matches, [21])?.pack()?;
/// assert!(check(&Matches, [21], packed.table()).is_ok());
/// assert!(check(&Matches, [22], packed.table()).is_err());
/// # Ok::<(), wintable::generate::Error>(())
/// ```
pub fn check<G: Game<Position: Send + Sync> + Sync>(
    game: G,
    starts: impl IntoIterator<Item = G::Position>,
    table: impl Lookup,
) -> Result<(), Error> {
    solve(game, starts)?.check(table)
}

/// Like [`check`], for a game of points. Short for `solve_scored(game, starts)?.check(table)`.
///
/// # Errors
///
/// As [`solve_scored`], and as [`ScoreSolution::check`].
pub fn check_scored<G: ScoredGame<Position: Send + Sync> + Sync>(
    game: G,
    starts: impl IntoIterator<Item = G::Position>,
    table: ScoreTable<'_>,
) -> Result<(), Error> {
    solve_scored(game, starts)?.check(table)
}

impl<G: Game, T> Solution<G, T> {
    /// Whether `table`, read by key, agrees with this solution. It may hold other positions as well.
    /// After [`with_finished(false)`](Self::with_finished), finished positions are passed over.
    ///
    /// # Errors
    ///
    /// If it lacks a position, or has a wrong outcome or distance for one, or has distances where the
    /// solution has none.
    pub fn check(&self, table: impl Lookup) -> Result<(), Error> {
        if table.reads_distances(Private) && !self.has_distances() {
            return Err(Error::NoDistances);
        }
        let value = held_values(self.solved.view(), self.packs_finished);
        self.solved.positions.iter().try_for_each(|(position, number)| {
            let Some((outcome, distance)) = value(number) else { return Ok(()) };
            let found = table.read(self.solved.positions.game.key(position), Private);
            compare(position, outcome, found.map(|(outcome, _)| outcome))?;
            match distance.filter(|_| table.reads_distances(Private)) {
                Some(plies) => compare(
                    position,
                    Distance(plies),
                    found.and_then(|(_, plies)| plies).map(Distance),
                ),
                None => Ok(()),
            }
        })
    }
}

impl<G: ScoredGame, T> ScoreSolution<G, T> {
    /// Whether `table` agrees with this solution. It may hold other positions as well.
    ///
    /// # Errors
    ///
    /// If it lacks a position, or has a wrong margin for one.
    pub fn check(&self, table: ScoreTable<'_>) -> Result<(), Error> {
        self.iter().try_for_each(|(position, margin)| {
            compare(position, margin, table.margin(self.solved.positions.game.0.key(position)))
        })
    }
}

#[derive(Debug, PartialEq)]
struct Distance(u32);

fn compare<V: Debug + PartialEq>(
    position: impl Debug,
    expected: V,
    found: Option<V>,
) -> Result<(), Error> {
    let detail = match found {
        Some(found) if found == expected => return Ok(()),
        Some(found) => {
            format!("at {position:?} the rules give {expected:?}, and the table {found:?}")
        }
        None => format!("it lacks {position:?}"),
    };
    Err(Error::WrongTable { detail, may_be_stage: true })
}
