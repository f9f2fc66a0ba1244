//! The solver's settings.

use core::fmt;

use crate::{
    Game, HeapGame, Scored, ScoredGame,
    generate::{
        error::{Error, MAX_POSITIONS},
        heaps::{solution::HeapSolution, values},
        progress::Progress,
        scored::{margins::margins, solution::ScoreSolution},
        solution::Solution,
        solve::{
            budget,
            explore::{Check, explore},
            graph::Graph,
            rate::rate,
        },
    },
    rules::any::Rules,
};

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

/// Finds the margin of every position that is reachable from `starts`, with the default settings.
///
/// Short for `Solver::new(game).solve_scored(starts)`. [`ScoredGame`] has an example.
///
/// # Errors
///
/// As [`Solver::solve_scored`].
pub fn solve_scored<G: ScoredGame>(
    game: G,
    starts: impl IntoIterator<Item = G::Position>,
) -> Result<ScoreSolution<G>, Error> {
    Solver::new(game).solve_scored(starts)
}

/// Finds the Grundy values of a heap game, until a period is proved or up to heap 100,000.
///
/// Short for `Solver::new(game).solve_heaps()`. [`HeapSolution`] has an example.
///
/// # Errors
///
/// As [`Solver::solve_heaps`].
pub fn solve_heaps<G: HeapGame>(game: G) -> Result<HeapSolution<G>, Error> {
    Solver::new(game).solve_heaps()
}

/// [`solve`], [`solve_scored`] and [`solve_heaps`], with settings.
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
#[derive(Clone, Copy)]
#[must_use]
pub struct Solver<G, F = fn(Progress)> {
    game: G,
    settings: Settings,
    report: F,
}

#[derive(Clone, Copy, Debug)]
struct Settings {
    /// `None` for the default, which depends on the type of the positions.
    limit: Option<usize>,
    check: Check,
}

impl<G> Solver<G> {
    /// A solver for `game`, which may be a reference.
    pub fn new(game: G) -> Self {
        Self { game, settings: Settings { limit: None, check: Check::Key }, report: |_| {} }
    }
}

impl<G, F: FnMut(Progress)> Solver<G, F> {
    /// Gives up past `positions` positions, or past 16 times as many moves in all.
    ///
    /// The default is ten million, or as many positions as fit in 1 GiB if that is fewer. Positions
    /// that share a key count one each, and so do their moves, unless the key is
    /// [trusted](Self::trust_key). No limit allows more than a billion positions or about four
    /// billion moves.
    ///
    /// If one position's moves run on far past the limit, the solver ends that call of
    /// [`Game::moves`] by unwinding through it, which poisons any lock that it holds.
    pub fn limit(mut self, positions: usize) -> Self {
        self.settings.limit = Some(positions.min(MAX_POSITIONS));
        self
    }

    /// Visits one position for each key, and takes on trust that the others play alike.
    ///
    /// This saves time and memory in a large symmetric game, but **a wrong key then gives a wrong
    /// table, with no error**. Check the key on a smaller board first.
    pub fn trust_key(mut self) -> Self {
        self.settings.check = Check::Nothing;
        self
    }

    /// Calls `report` for every 65,536 positions and when all have been found, or for every 4,096
    /// heaps.
    pub fn progress<R: FnMut(Progress)>(self, report: R) -> Solver<G, R> {
        Solver { game: self.game, settings: self.settings, report }
    }

    /// Solves every position that is reachable from `starts`, which may repeat.
    ///
    /// # Errors
    ///
    /// If there is no start, the game is larger than the [limit](Self::limit), or two positions
    /// share a key but don't play alike.
    pub fn solve(
        mut self,
        starts: impl IntoIterator<Item = G::Position>,
    ) -> Result<Solution<G>, Error>
    where
        G: Game,
    {
        let graph = self.settings.explore(&self.game, starts, &mut self.report)?;
        let (ratings, has_cycles) = rate(&graph.moves.lists, |n| graph.ending(&self.game, n));
        Ok(Solution {
            game: self.game,
            positions: graph.positions,
            ratings,
            packs_distances: has_cycles,
        })
    }

    /// Finds the margin of every position that is reachable from `starts`, which may repeat.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve), and if the game has a cycle or a margin overflows.
    pub fn solve_scored(
        mut self,
        starts: impl IntoIterator<Item = G::Position>,
    ) -> Result<ScoreSolution<G>, Error>
    where
        G: ScoredGame,
    {
        let game = Scored(self.game);
        let graph = self.settings.explore(&game, starts, &mut self.report)?;
        let margins =
            margins(&graph.moves, |n| graph.positions.list[n], |n| graph.ending(&game, n))?;
        Ok(ScoreSolution { game, positions: graph.positions, margins })
    }

    /// Finds the Grundy values of a heap game, until a period is proved or the heaps reach the
    /// [limit](Self::limit), which here is 100,000 by default. Only [`HeapRules`](crate::HeapRules)
    /// of taking or of an octal code can be proved periodic.
    ///
    /// # Errors
    ///
    /// If the rules are impossible, or the limit is above 100 million.
    pub fn solve_heaps(mut self) -> Result<HeapSolution<G>, Error>
    where
        G: HeapGame,
    {
        let limit = self.settings.limit.unwrap_or(values::DEFAULT_LIMIT);
        let (values, period) =
            values::values(&self.game, limit, |heaps| (self.report)(Progress::solving(heaps)))?;
        Ok(HeapSolution { game: self.game, values, period })
    }
}

impl Settings {
    fn explore<G: Rules>(
        self,
        game: &G,
        starts: impl IntoIterator<Item = G::Position>,
        report: &mut impl FnMut(Progress),
    ) -> Result<Graph<G::Position>, Error> {
        let limit = self.limit.unwrap_or_else(budget::default_limit::<G::Position>);
        explore(game, starts, limit, self.check, &mut |done| report(Progress::solving(done)))
    }
}

impl<G: fmt::Debug, F> fmt::Debug for Solver<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solver").field(&self.game).field(&self.settings).finish()
    }
}
