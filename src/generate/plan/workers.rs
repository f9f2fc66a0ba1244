//! The planner's threads, and where they get positions' values from.
//!
//! A value is a fact about the game. So neither who finds it, nor whether the search or the full
//! solver does, has any bearing on the table.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{format, string::String, sync::OnceLock, thread, vec::Vec};

use crate::{
    generate::{
        error::Error,
        plan::{
            planner::Settings,
            search::{Halt, Search, Shared},
            watch::Watch,
        },
        solve::{
            explore::{Check, explore},
            graph::Positions,
            job::{Job, Report},
            ledger::Cap,
            solved::with_moves,
            team::Team,
        },
        threads,
        values::Values,
    },
    play::bounds::Bounds,
    rules::any::{Rules, Step},
};

/// The positions nearest the starts whose keys are all checked first. A game that has no more is
/// then solved already.
const SAMPLE: usize = 1 << 15;

/// The look-ahead takes twice this for a bound on what it can't see.
const MAX_MARGIN: i64 = (1 << 61) - 1;

/// The most jobs that a thread takes at a time. Neighbours have most of their search in common.
const MAX_RUN: usize = 32;

enum Source<P> {
    Search(Shared),
    Solved(Positions<P>, Values),
}

pub(super) struct Workers<'a, G: Rules> {
    pub(super) game: &'a G,
    pub(super) settings: Settings,
    pub(super) progress: &'a Watch,
    pub(super) starts: &'a [G::Position],
    source: Source<G::Position>,
    /// Whether a win must come nearer with every move.
    shortens_wins: bool,
    /// The game is known to have more positions than this.
    too_few: usize,
}

impl<'a, G: Rules<Position: Send + Sync> + Sync> Workers<'a, G> {
    pub(super) fn new(
        game: &'a G,
        starts: &'a [G::Position],
        settings: Settings,
        progress: &'a Watch,
    ) -> Result<Self, Error> {
        let source = Source::Search(Shared::new(settings.memory));
        let mut workers = Self {
            game,
            settings,
            progress,
            starts,
            source,
            shortens_wins: false,
            too_few: SAMPLE,
        };
        workers.solve_if_within(SAMPLE.min(settings.limit))?;
        Ok(workers)
    }

    pub(super) fn shortens_wins(&self) -> bool {
        self.shortens_wins
    }

    /// Whether the game is known to have cycles, and wins need not come nearer.
    pub(super) fn may_wander(&self) -> bool {
        !self.shortens_wins && self.has_cycles()
    }

    /// Whether the game was solved whole, and has cycles.
    pub(super) fn has_cycles(&self) -> bool {
        matches!(&self.source, Source::Solved(_, values) if values.has_cycles())
    }

    /// The distance of a win or a loss, if the game was solved whole.
    pub(super) fn distance(&self, position: G::Position) -> Option<u32> {
        let Source::Solved(positions, values) = &self.source else { return None };
        values.distance(positions.find(self.game, position)?)
    }

    pub(super) fn shorten_wins(&mut self) -> Result<(), Error> {
        self.shortens_wins = true;
        self.must_solve()
    }

    pub(super) fn free_memo(&mut self) {
        if let Source::Search(shared) = &mut self.source {
            shared.shrink();
        }
    }

    /// Something is inconsistent, and a wrong key is the likely cause. This looks for two positions
    /// that show it, first near the `suspects`.
    pub(super) fn diagnose(&self, suspects: &[G::Position], detail: String) -> Error {
        let wrong_key = |from: &[G::Position]| {
            let (starts, limit) = (from.iter().copied(), self.settings.limit);
            let report = &|_| self.progress.go_on();
            let error = explore(&self.job(report), starts, limit, Check::KeyAndEstimate).err();
            error.filter(|error| {
                matches!(error, Error::WrongKey { .. } | Error::WrongEstimate { .. })
            })
        };
        let named = wrong_key(suspects).or_else(|| wrong_key(self.starts));
        let is_huge = |margin: &i64| margin.abs() > MAX_MARGIN;
        named.unwrap_or(match &self.source {
            Source::Solved(_, Values::Margins(margins)) if margins.iter().any(is_huge) => {
                Error::MarginTooLarge { max: MAX_MARGIN }
            }
            _ => Error::Disagreement { detail },
        })
    }

    /// In a game of points the search may ask about one position again and again, each time for another
    /// margin. So the solver gets a try whenever that would take less `work` than has been done anyway.
    pub(super) fn try_solver(&mut self, work: u64) -> Result<(), Error> {
        let limit = self.settings.limit.min(work.try_into().unwrap_or(usize::MAX));
        if !G::IS_SCORED || limit <= self.too_few {
            return Ok(());
        }
        self.too_few = limit;
        // What the solver refuses, such as a cycle, the search may never meet.
        self.solve(limit).or_else(|_| self.progress.go_on())
    }

    fn solve_if_within(&mut self, limit: usize) -> Result<(), Error> {
        match self.solve(limit) {
            Err(Error::TooManyPositions { .. } | Error::TooManyMoves { .. }) => Ok(()),
            result => result,
        }
    }

    pub(super) fn must_solve(&mut self) -> Result<(), Error> {
        self.free_memo();
        let mut result = self.solve(self.settings.limit);
        if let Err(Error::TooManyPositions { is_unsearchable, .. }) = &mut result {
            *is_unsearchable = true;
        }
        result
    }

    fn job<'b>(&self, report: Report<'b>) -> Job<'b, G>
    where
        'a: 'b,
    {
        Job::new(
            self.game,
            Team::of(self.settings.threads),
            Cap::Soft(self.settings.memory.max(1 << 20)),
            report,
        )
    }

    fn solve(&mut self, limit: usize) -> Result<(), Error> {
        if let Source::Search(_) = self.source {
            let watch = self.progress;
            let report =
                &|progress| if limit > SAMPLE { watch.note(progress) } else { watch.go_on() };
            let job = self.job(report);
            let graph = explore(&job, self.starts.iter().copied(), limit, self.settings.check)?;
            let (values, positions, _) = with_moves(&job, graph, |source, positions, ending| {
                Values::find::<G>(
                    source,
                    &|number| format!("{:?}", positions.list.get(number)),
                    ending,
                )
            })?;
            self.source = Source::Solved(positions, values);
        }
        Ok(())
    }

    /// The results of `count` jobs, in order.
    pub(super) fn map<T: Send + Sync>(
        &mut self,
        count: usize,
        job: impl Fn(&mut Prover<'_, G>, usize) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Error> {
        let results: Vec<_> = core::iter::repeat_with(OnceLock::new).take(count).collect();
        while let Some(halt) = self.attempt(&results, &job) {
            self.progress.go_on()?;
            let stage = self.progress.read();
            match (halt, &mut self.source) {
                (Halt::IsSlow, Source::Search(shared)) => {
                    shared.grow(self.settings.threads);
                    self.try_solver(self.progress.read().searched / 8)?;
                }
                (Halt::PrefersSolver, Source::Search(_)) => {
                    self.free_memo();
                    self.solve_if_within(self.settings.limit)?;
                    if let Source::Search(shared) = &mut self.source {
                        shared.widen();
                    }
                }
                (_, Source::Search(_)) => self.must_solve()?,
                (_, Source::Solved(..)) => {
                    let detail = "the game now has positions that were never solved".into();
                    return Err(Error::Disagreement { detail });
                }
            }
            self.progress.note(stage)?;
        }
        self.progress.go_on()?;
        Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
    }

    /// Does the jobs that have no result yet, until one is halted.
    fn attempt<T: Send + Sync>(
        &self,
        results: &[OnceLock<T>],
        job: &(impl Fn(&mut Prover<'_, G>, usize) -> Result<T, Halt> + Sync),
    ) -> Option<Halt> {
        let (next, halt, count) = (AtomicUsize::new(0), OnceLock::new(), results.len());
        let run = (count / 256).clamp(1, MAX_RUN);
        let work = || {
            let _stops_the_others = threads::OnPanic(|| self.progress.stop());
            let is_wanted = |number: usize| {
                halt.get().is_none()
                    && results[number].get().is_none()
                    && self.progress.go_on().is_ok()
            };
            let mut prover = Prover::new(self, &is_wanted);
            let runs = core::iter::repeat_with(|| next.fetch_add(run, Relaxed));
            let own = runs.take_while(|&first| first < count).flat_map(|n| n..count.min(n + run));
            // One search can be most of the work, so a thread with no job of its own joins another's.
            for number in own.chain((0..count).rev()).filter(|&number| is_wanted(number)) {
                prover.job = number;
                match job(&mut prover, number) {
                    Ok(result) => drop(results[number].set(result)),
                    Err(Halt::Unwanted) => {}
                    Err(reason) => drop(halt.set(reason)),
                }
            }
        };
        let is_worth_sharing = count > MAX_RUN || matches!(self.source, Source::Search(_));
        let threads = if is_worth_sharing { self.settings.threads } else { 1 };
        thread::scope(|scope| {
            let spawn = |_| deep_thread::<G::Position>().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            work();
            helpers.into_iter().for_each(threads::finish);
        });
        halt.into_inner()
    }
}

/// A thread with room for the deepest look-ahead, however large its positions and unoptimised.
pub(super) fn deep_thread<P>() -> thread::Builder {
    thread::Builder::new().stack_size((32 << 20) + 256 * 64 * size_of::<P>())
}

/// What one thread asks about values.
pub(super) struct Prover<'a, G: Rules> {
    game: &'a G,
    knowledge: Knowledge<'a, G>,
    shortens_wins: bool,
    is_wanted: &'a dyn Fn(usize) -> bool,
    job: usize,
}

enum Knowledge<'a, G: Rules> {
    Search(Search<'a, G>),
    Solved(&'a Positions<G::Position>, &'a Values),
}

impl<'a, G: Rules> Prover<'a, G> {
    fn new(workers: &'a Workers<'_, G>, is_wanted: &'a dyn Fn(usize) -> bool) -> Self {
        let knowledge = match &workers.source {
            Source::Search(shared) => {
                Knowledge::Search(Search::new(workers.game, shared, workers.progress))
            }
            Source::Solved(positions, values) => Knowledge::Solved(positions, values),
        };
        Self {
            game: workers.game,
            knowledge,
            shortens_wins: workers.shortens_wins,
            is_wanted,
            job: 0,
        }
    }

    /// What `position` is worth to the side to move.
    pub(super) fn value(&mut self, position: G::Position, known: Bounds) -> Result<i64, Halt> {
        match &mut self.knowledge {
            Knowledge::Search(search) => {
                search.value(position, known, &|| (self.is_wanted)(self.job))
            }
            Knowledge::Solved(positions, values) => {
                Ok(values.get(positions.find(self.game, position).ok_or(Halt::NeedsSolver)?))
            }
        }
    }

    pub(super) fn is_worth(&mut self, step: Step<G::Position>, value: i64) -> Result<bool, Halt> {
        match &mut self.knowledge {
            Knowledge::Search(search) => {
                search.is_worth(step, value, &|| (self.is_wanted)(self.job))
            }
            Knowledge::Solved(..) => Ok(step.worth(self.value(step.next, Bounds::NONE)?) >= value),
        }
    }

    /// Whether the strategy must shorten its wins, and `step` brings the end no nearer than it was `from`.
    pub(super) fn fails_to_progress(&self, from: G::Position, step: &Step<G::Position>) -> bool {
        let (true, Knowledge::Solved(positions, values)) = (self.shortens_wins, &self.knowledge)
        else {
            return false;
        };
        let distance = |position| values.distance(positions.find(self.game, position)?);
        distance(step.next) >= distance(from)
    }
}
