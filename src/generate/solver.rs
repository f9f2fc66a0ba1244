//! The solver's settings.

use crate::{
    Game,
    generate::{
        error::Error,
        solution::Solution,
        solve::{explore::explore, graph::Graph, rate::rate},
    },
};

const DEFAULT_LIMIT: usize = 10_000_000;
const DEFAULT_POSITION_BYTES: usize = 1 << 30;

/// Keeps distances below the ratings' horizon, and position numbers within the index's slots.
const MAX_LIMIT: usize = 1_000_000_000;

/// Solves every position that is reachable from `starts`, with the default settings.
///
/// Short for `Solver::new(game).solve(starts)`.
///
/// # Errors
///
/// As [`Solver::solve`].
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// let solution = wintable::generate::solve(&Matches, [21])?;
/// assert_eq!(solution.outcome(21), Some(wintable::Outcome::Win));
/// # Ok::<(), wintable::generate::Error>(())
/// ```
pub fn solve<G: Game>(
    game: G,
    starts: impl IntoIterator<Item = G::Position>,
) -> Result<Solution<G>, Error> {
    Solver::new(game).solve(starts)
}

/// [`solve`], with settings.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// use wintable::generate::{Error, Solver};
///
/// let solver = Solver::new(&Matches).limit(100).trust_key();
/// assert_eq!(solver.solve([99])?.len(), 100);
/// assert!(matches!(solver.solve([100]), Err(Error::TooManyPositions { .. })));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver<G> {
    game: G,
    limit: usize,
    check_key: bool,
}

impl<G: Game> Solver<G> {
    /// A solver for `game`, which may be a reference.
    pub fn new(game: G) -> Self {
        let limit = DEFAULT_LIMIT.min(DEFAULT_POSITION_BYTES / size_of::<G::Position>().max(1));
        Self { game, limit, check_key: true }
    }

    /// Gives up past `positions` positions, or past 16 times as many moves in all.
    ///
    /// The default is ten million, or as many positions as fit in 1 GiB if that is fewer. Positions
    /// that share a key count one each, unless the key is [trusted](Self::trust_key). No limit
    /// allows more than a billion positions or about four billion moves.
    ///
    /// If one position's moves run on far past the limit, the solver ends that call of
    /// [`Game::moves`] by unwinding through it, which poisons any lock that it holds.
    pub fn limit(self, positions: usize) -> Self {
        Self { limit: positions.min(MAX_LIMIT), ..self }
    }

    /// Visits one position for each key, and takes on trust that the others play alike.
    ///
    /// This saves time and memory in a large symmetric game, but **a wrong key then gives a wrong
    /// table, with no error**. Check the key on a smaller board first.
    pub fn trust_key(self) -> Self {
        Self { check_key: false, ..self }
    }

    /// Solves every position that is reachable from `starts`, which may repeat.
    ///
    /// # Errors
    ///
    /// If there is no start, the game is larger than the [limit](Self::limit), or two positions
    /// share a key but don't play alike.
    pub fn solve(
        self,
        starts: impl IntoIterator<Item = G::Position>,
    ) -> Result<Solution<G>, Error> {
        let Graph { positions, moves, mut ratings } =
            explore(&self.game, starts, self.limit, self.check_key)?;
        let has_cycles = rate(&moves, &mut ratings);
        Ok(Solution { game: self.game, positions, ratings, packs_distances: has_cycles })
    }
}
