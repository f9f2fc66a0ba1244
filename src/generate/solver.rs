//! The solver's public face: its entry points and its options. [`solve`](mod@super::solve) does the work.

use core::{fmt, ops::ControlFlow};

use super::progress::{Unwatched, never_cancelling, reporter};
use super::solve::{budget, solved};
use super::{
    Error, HeapSolution, Progress, ScoreSolution, Solution, Stage, error::MAX_POSITIONS,
    heaps::values, memory::Cap, solve::key_check::Check, solve::solved::Solved, threads,
};
use crate::play::tables::{ExactTable, Tables, ValueTable};
use crate::{Game, HeapGame, Scored, ScoredGame, TableFor, rules::any::Rules};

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
pub fn solve<G: Game<Position: Send + Sync> + Sync>(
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
pub fn solve_scored<G: ScoredGame<Position: Send + Sync> + Sync>(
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
pub struct Solver<G, F = Unwatched, T = ()> {
    game: G,
    tables: T,
    options: SolverOptions,
    report: F,
}

/// What the user has chosen.
#[derive(Clone, Copy, Debug)]
struct SolverOptions {
    /// `None` for the default, which depends on the type of the positions.
    limit: Option<usize>,
    check: Check,
    cap: Cap,
    /// `None` for every core.
    threads: Option<usize>,
}

impl<G> Solver<G> {
    /// A solver for `game`, which may be a reference.
    pub fn new(game: G) -> Self {
        let options =
            SolverOptions { limit: None, check: Check::Key, cap: Cap::None, threads: None };
        Self { game, tables: (), options, report: |_| ControlFlow::Continue(()) }
    }
}

impl<G, F: FnMut(Progress) -> ControlFlow<()>, T> Solver<G, F, T> {
    /// Builds on an earlier stage's exact table: a [`Table`](crate::Table), or a
    /// [`ScoreTable`](crate::ScoreTable) in a game of points. The first table that answers is used.
    ///
    /// A position that a table answers is not explored, counted or packed, even if it is a start, and
    /// the solution doesn't hold it. Its distance carries over, up to 67 million plies. If a table that
    /// was used has no distances, the solution has none.
    ///
    /// Wherever a move leads into a table, its answer must follow from the values one move further on, or the
    /// result is [`Error::WrongStage`]. Some lines of best play are checked towards the end of the game too.
    /// With a [trusted key](Self::trust_key), only a sample is checked.
    ///
    /// ```
    /// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
    /// # use rules::Matches;
    /// use wintable::generate::{Solver, solve};
    ///
    /// let small = solve(Matches, [99])?.with_distances(true).pack()?;
    /// let large = Solver::new(Matches).table(small.table()).solve([121])?;
    /// assert_eq!((large.len(), large.distance(121)), (22, Some(61)));
    /// # Ok::<(), wintable::generate::Error>(())
    /// ```
    pub fn table<R: Rules, U: ExactTable<R>>(self, table: U) -> Solver<G, F, (T, U)>
    where
        G: SolvedAs<R>,
    {
        let Self { game, tables, options, report } = self;
        Solver { game, tables: (tables, table), options, report }
    }

    /// Like [`table`](Self::table), for tables of any kind, keyless and learned ones too. Those can't tell
    /// which positions they hold, so `pick` must name a table only for a position that was solved with it.
    pub fn table_for<R: Rules, U: ValueTable<R>, P: Fn(R::Position) -> Option<U>>(
        self,
        pick: P,
    ) -> Solver<G, F, (T, P)>
    where
        G: SolvedAs<R>,
    {
        let Self { game, tables, options, report } = self;
        Solver { game, tables: (tables, pick), options, report }
    }

    /// Gives up past `positions` positions, or past 16 times as many moves in all.
    ///
    /// The default is ten million, or as many positions as fit in 1 GiB if that is fewer, unless a
    /// [cap on memory](Self::memory) is set, which then takes its place. Positions
    /// that share a key count one each, and so do their moves, unless the key is
    /// [trusted](Self::trust_key). No limit allows more than a billion positions or about four
    /// billion moves.
    ///
    /// If one position's moves run on far past the limit, the solver ends that call of
    /// [`Game::moves`] by unwinding through it, which poisons any lock that it holds.
    pub fn limit(mut self, positions: usize) -> Self {
        self.options.limit = Some(positions.min(MAX_POSITIONS));
        self
    }

    /// Visits one position for each key, and takes on trust that the others play alike.
    ///
    /// This saves time and memory in a large symmetric game, but **a wrong key then gives a wrong
    /// table, with no error**. Check the key on a smaller board first.
    pub fn trust_key(mut self) -> Self {
        self.options.check = Check::Nothing;
        self
    }

    /// Keeps the solver and its solution within this many bytes, through packing and learning too.
    ///
    /// The solver holds the moves while they fit, and otherwise asks the rules again, which is slower.
    /// No result depends on it. The least that will do is about 10 bytes for each position besides the
    /// position itself, and twice the size of the table. Where moves lead back to positions that were found
    /// earlier, the solver follows them depth first, and each ply of the longest such line takes 20 bytes more.
    /// The moves of one position are not counted, nor are tables that were
    /// packed earlier, nor the gaps that the allocator leaves. Heap games don't use it.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.options.cap = Cap::Firm(bytes);
        self
    }

    /// Sets the number of threads, like [`Planner::threads`](super::Planner::threads). They solve,
    /// verify and pack, and change no result.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = Some(threads::allowed(threads));
        self
    }

    /// Calls `report` on the caller's thread: for every 65,536 positions and when all have been found,
    /// now and then in the later [stages](Stage) of a large game, or for every 4,096 heaps.
    pub fn progress(
        self,
        report: impl FnMut(Progress),
    ) -> Solver<G, impl FnMut(Progress) -> ControlFlow<()>, T> {
        self.progress_or_cancel(never_cancelling(report))
    }

    /// Like [`progress`](Self::progress), but if `report` breaks, the work ends with
    /// [`Error::Cancelled`].
    ///
    /// ```
    /// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
    /// # use rules::Matches;
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use wintable::generate::{Error, Solver};
    ///
    /// let solver = Solver::new(Matches)
    ///     .progress_or_cancel(|now| if now.positions > 100_000 { Break(()) } else { Continue(()) });
    /// assert!(matches!(solver.solve([5_000_000]), Err(Error::Cancelled)));
    /// ```
    pub fn progress_or_cancel<R: FnMut(Progress) -> ControlFlow<()>>(
        self,
        report: R,
    ) -> Solver<G, R, T> {
        Solver { game: self.game, tables: self.tables, options: self.options, report }
    }

    /// Solves every position that is reachable from `starts`, which may repeat.
    ///
    /// # Errors
    ///
    /// If there is no start that the tables leave open, the game is larger than the [limit](Self::limit) or the
    /// [memory](Self::memory) allows, two positions share a key but don't play alike, or a
    /// [table](Self::table) is found to be wrong.
    pub fn solve(
        self,
        starts: impl IntoIterator<Item = G::Position>,
    ) -> Result<Solution<G, T>, Error>
    where
        G: Game<Position: Send + Sync> + Sync,
        T: TableFor<G> + Sync,
    {
        let solved = self.options.run(self.game, self.tables, starts, self.report)?;
        let packs_distances =
            solved.values.has_cycles || solved.positions.leaves.have_distances() == Some(true);
        Ok(Solution { packs_distances, packs_finished: true, packs_border: true, solved })
    }

    /// Finds the margin of every position that is reachable from `starts`, which may repeat.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve), and if the game has a cycle or a margin overflows.
    pub fn solve_scored(
        self,
        starts: impl IntoIterator<Item = G::Position>,
    ) -> Result<ScoreSolution<G, T>, Error>
    where
        G: ScoredGame<Position: Send + Sync> + Sync,
        T: TableFor<Scored<G>> + Sync,
    {
        let solved = self.options.run(Scored(self.game), self.tables, starts, self.report)?;
        Ok(ScoreSolution { solved })
    }

    /// Finds the Grundy values of a heap game, until a period is proved or the heaps reach the
    /// [limit](Self::limit), which here is 100,000 by default. Only [`HeapRules`](crate::HeapRules)
    /// of taking or of an octal code can be proved periodic.
    ///
    /// # Errors
    ///
    /// If the rules are impossible, or the limit is above 100 million.
    pub fn solve_heaps(self) -> Result<HeapSolution<G>, Error>
    where
        G: HeapGame,
    {
        let limit = self.options.limit.unwrap_or(values::DEFAULT_LIMIT);
        let mut report = reporter(self.report);
        let report = |heaps| report(Progress::new(Stage::Solving, heaps, None));
        let (values, period) = values::values(&self.game, limit, report)?;
        Ok(HeapSolution { game: self.game, values, period })
    }
}

/// The rules that a game is solved by. It lets one method take the tables of either kind of game.
pub trait SolvedAs<R: Rules> {}

impl<G: Game> SolvedAs<G> for G {}
impl<G: ScoredGame> SolvedAs<Scored<G>> for G {}

impl SolverOptions {
    fn run<G: Rules<Position: Send + Sync> + Sync, T: Tables<G> + Sync>(
        self,
        game: G,
        tables: T,
        starts: impl IntoIterator<Item = G::Position>,
        callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Solved<G, T>, Error> {
        let Self { limit, check, cap, threads } = self;
        let limit = limit.unwrap_or(match cap {
            Cap::None => budget::default_limit::<G::Position>(),
            _ => MAX_POSITIONS,
        });
        let threads = threads.unwrap_or_else(threads::cores);
        let setup = solved::SolverSetup { limit, check, cap, threads };
        solved::solve(game, tables, &mut starts.into_iter(), setup, &mut reporter(callback))
    }
}

impl<G: fmt::Debug, F, T> fmt::Debug for Solver<G, F, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solver").field(&self.game).field(&self.options).finish()
    }
}
