//! The planner's settings, and its result.

use core::{fmt, ops::ControlFlow, time::Duration};
use std::{
    collections::HashSet,
    panic::resume_unwind,
    sync::mpsc::{self, RecvTimeoutError},
    vec::Vec,
};

use super::settings::{PlanSettings, Side};
use super::workers::{Workers, deep_stack};
use super::{finite_moves::FiniteMoves, nodes::Node, strategy, summary::Plan, watch::Watch};
use crate::generate::progress::{Unwatched, never_cancelling, reporter};
use crate::generate::solve::budget::{self, Budget, catch_abandoned};
use crate::generate::{Error, Progress, error::MAX_POSITIONS, solve::key_check::Check, threads};
use crate::{AnyGame, StrategyTable, play::fixed_depth};

const DEFAULT_LOOKAHEAD: u8 = 4;
const DEFAULT_MEMORY: usize = 256 << 20;
const REPORT_INTERVAL: Duration = Duration::from_millis(250);

/// Plans a perfect opponent for both sides, with the default settings.
///
/// Short for `Planner::new(game).plan(starts)`.
///
/// # Errors
///
/// As [`Planner::plan`].
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// let plan = wintable::generate::plan(&Matches, [21])?;
/// assert_eq!(wintable::Strategy::new(Matches, plan.table()).best_move(21), Some(1));
/// # Ok::<(), wintable::generate::Error>(())
/// ```
pub fn plan<G: AnyGame<Position: Send + Sync> + Sync>(
    game: G,
    starts: impl IntoIterator<Item = G::Position>,
) -> Result<Plan, Error> {
    Planner::new(game).plan(starts)
}

/// [`plan`], with settings.
///
/// It searches, and so reaches games that are far too large to [`solve`](crate::generate::solve).
/// A game with cycles, or with lines of thousands of plies, goes through the full solver instead,
/// and must then fit the [limit](Self::limit) whole. If it doesn't, planning succeeds only where
/// the search happens to meet no such line, which can depend on its memory and threads.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// use wintable::generate::{Planner, Side};
///
/// let planner = Planner::new(&Matches).lookahead(2).side(Side::First);
/// let plan = planner.progress(|progress| eprintln!("{progress}")).plan([21])?;
/// assert_eq!(plan.summary().wins, 1);
/// # Ok::<(), wintable::generate::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Planner<G, F = Unwatched> {
    game: G,
    settings: PlanSettings,
    report: F,
}

impl<G: AnyGame> Planner<G> {
    /// A planner for `game`, which may be a reference.
    pub fn new(game: G) -> Self {
        let settings = PlanSettings {
            plies: DEFAULT_LOOKAHEAD,
            side: None,
            memory: DEFAULT_MEMORY,
            threads: threads::cores(),
            limit: budget::default_limit::<G::Position>(),
            check: Check::KeyAndEstimate,
        };
        Self { game, settings, report: |_| ControlFlow::Continue(()) }
    }
}

impl<G: AnyGame, F: FnMut(Progress) -> ControlFlow<()>> Planner<G, F> {
    /// Sets the plies (single moves) that the strategy looks ahead: 4 by default, and at most 255.
    ///
    /// Each ply makes the table smaller, and multiplies the time that a move and the planning take.
    /// In a game with dozens of moves a position, use 2, and with hundreds 1. At 0 it still wins
    /// every won game, but may pass over a win that is on the board.
    pub fn lookahead(mut self, plies: u32) -> Self {
        self.settings.plies = fixed_depth::limited(plies);
        self
    }

    /// Plans for one side alone, which makes a smaller table. By default it plans for both.
    pub fn side(mut self, side: Side) -> Self {
        self.settings.side = Some(side);
        self
    }

    /// Sets the most that the search may use to remember values: 256 MiB by default, and at least
    /// 1 MiB. Less changes no byte of the table, but makes it slower: very much so, if it is far too
    /// little.
    ///
    /// Where the full solver takes over, it holds moves only as far as they fit this memory. The
    /// positions themselves it holds in any case, up to the [limit](Self::limit).
    pub fn memory(mut self, bytes: usize) -> Self {
        self.settings.memory = bytes;
        self
    }

    /// Sets the number of threads, from 1 to 256. The default is one for each core, or in a build
    /// script for each of Cargo's jobs if those are fewer. It changes no byte of the table.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads::allowed(threads);
        self
    }

    /// Gives up if the strategy's games pass through more than `positions` positions, or 16 times as
    /// many moves. A position counts once for each side that the strategy may play there.
    ///
    /// Each takes about 100 bytes besides itself, and the work in hand up to a few hundred MB more.
    /// The default is [the solver's](crate::generate::Solver::limit).
    pub fn limit(mut self, positions: usize) -> Self {
        self.settings.limit = positions.min(MAX_POSITIONS);
        self
    }

    /// Visits one position for each key, as [`Solver::trust_key`](crate::generate::Solver::trust_key)
    /// does, so that symmetric ones don't fill the limit. **A wrong key or estimate then gives a wrong
    /// table, with no error.**
    pub fn trust_key(mut self) -> Self {
        self.settings.check = Check::Nothing;
        self
    }

    /// Calls `report`, on the caller's thread, a few times a second and at the end.
    pub fn progress(
        self,
        report: impl FnMut(Progress),
    ) -> Planner<G, impl FnMut(Progress) -> ControlFlow<()>> {
        self.progress_or_cancel(never_cancelling(report))
    }

    /// Like [`progress`](Self::progress), but if `report` breaks, the work ends with
    /// [`Error::Cancelled`].
    pub fn progress_or_cancel<R: FnMut(Progress) -> ControlFlow<()>>(
        self,
        report: R,
    ) -> Planner<G, R> {
        Planner { game: self.game, settings: self.settings, report }
    }

    /// Plans a strategy from `starts`, and replays its table against every reply.
    ///
    /// # Errors
    ///
    /// If there is no start, the strategy needs more than the [limit](Self::limit), or two
    /// positions share a key but don't play alike or have different estimates. In a game of points,
    /// also if the planner meets a cycle or a margin that overflows.
    ///
    /// Keys are checked on the 32,768 positions nearest the starts, and on all that the strategy's
    /// games pass through short of a win that it can see. The search takes the rest on trust. A key
    /// that is wrong only there can give a table that misses a win, so try a new key on a smaller
    /// board.
    pub fn plan(self, starts: impl IntoIterator<Item = G::Position>) -> Result<Plan, Error>
    where
        G: Sync,
        G::Position: Send + Sync,
    {
        #[allow(clippy::redundant_closure, reason = "the function alone would fix a lifetime")]
        self.run(starts, |workers, roots| strategy::plan(workers, roots))
    }

    /// Whether a strategy that plays from `table` keeps its promise under these rules, from these
    /// `starts` and for the [side](Self::side) that is set. It is to strategies what
    /// [`check`](crate::generate::check) is to outcomes, and may take as long as planning.
    ///
    /// # Errors
    ///
    /// As [`plan`](Self::plan), and if the strategy gives an outcome or a point away, or circles.
    pub fn check(
        self,
        starts: impl IntoIterator<Item = G::Position>,
        table: StrategyTable<'_>,
    ) -> Result<(), Error>
    where
        G: Sync,
        G::Position: Send + Sync,
    {
        self.run(starts, |workers, roots| strategy::check(workers, roots, &table))
    }

    /// Does the `job` on a thread with a deep stack, and reports its progress meanwhile.
    pub(super) fn run<T: Send>(
        self,
        starts: impl IntoIterator<Item = G::Position>,
        job: impl Fn(&mut Workers<'_, FiniteMoves<'_, G>>, &[Node<G::Position>]) -> Result<T, Error>
        + Sync,
    ) -> Result<T, Error>
    where
        G: Sync,
        G::Position: Send + Sync,
    {
        let game = self.game;
        let settings = self.settings;
        let mut report = reporter(self.report);
        let budget = Budget::new(settings.limit);
        let mut listed = Vec::new();
        let mut seen = HashSet::new();
        // As in the solver, a start that is repeated counts as a move.
        for (count, start) in (1..).zip(starts) {
            listed.extend(seen.insert(start).then_some(start));
            budget.check(listed.len(), 0, count).map_err(of_planner)?;
        }
        drop(seen);
        let progress = Watch::default();
        let game = FiniteMoves { game: &game, limit: settings.limit };
        let roots = Vec::from_iter(Node::roots(&listed, settings.side));
        let (sender, receiver) = mpsc::channel();
        let work = || {
            _ = sender.send(catch_abandoned(|| {
                job(&mut Workers::new(&game, &listed, settings, &progress)?, &roots)
            }))
        };
        let mut result = Err(RecvTimeoutError::Timeout);
        threads::beside(1, deep_stack::<G::Position>(), &work, &mut |started| {
            let _stops_the_work = threads::OnPanic(|| progress.stop());
            if started == 0 {
                work();
            }
            loop {
                result = receiver.recv_timeout(REPORT_INTERVAL);
                if result.is_ok() {
                    break;
                } else if progress.go_on().is_ok() && report(progress.read()).is_err() {
                    progress.stop();
                }
            }
        });
        let result = result
            .expect("the work has ended")
            .unwrap_or_else(|panic_in_the_rules| resume_unwind(panic_in_the_rules));
        progress.go_on()?;
        report(progress.read()).and(result).map_err(of_planner)
    }
}

fn of_planner(mut error: Error) -> Error {
    if let Error::TooManyPositions { is_planning, .. } = &mut error {
        *is_planning = true;
    }
    error
}

impl<G: fmt::Debug, F> fmt::Debug for Planner<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Planner").field(&self.game).field(&self.settings).finish()
    }
}
