//! The planner's threads, and where they get positions' values from.
//!
//! A value is a fact about the game. So neither who finds it, nor whether the search or the full
//! solver does, has any bearing on the table.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{boxed::Box, string::String, sync::OnceLock, vec::Vec};

use super::search::{Halt, NullWindowSearch, Shared};
use super::{settings::PlanSettings, watch::Watch};
use crate::generate::solve::solved::{self, Solved};
use crate::generate::{Error, memory::Cap, solve::key_check::Check, threads};
use crate::{Step, play::bounds::Bounds, rules::any::Rules};

/// The positions nearest the starts whose keys are all checked first. A game that has no more is
/// then solved already.
const SAMPLE: usize = 1 << 15;

/// The look-ahead takes twice this for a bound on what it can't see.
const MAX_MARGIN: i64 = (1 << 61) - 1;

/// The most jobs that a thread takes at a time. Neighbours have most of their search in common.
const MAX_RUN: usize = 32;

enum Source<G: Rules> {
    Search(Shared),
    Solved(Box<Solved<G>>),
}

pub(super) struct Workers<'a, G: Rules> {
    pub(super) game: &'a G,
    pub(super) settings: PlanSettings,
    pub(super) progress: &'a Watch,
    pub(super) starts: &'a [G::Position],
    source: Source<G>,
    /// Whether a win must come nearer with every move.
    shortens_wins: bool,
    /// The game is known to have more positions than this.
    too_few: usize,
}

impl<'a, G: Rules<Position: Send + Sync> + Sync + Copy> Workers<'a, G> {
    pub(super) fn new(
        game: &'a G,
        starts: &'a [G::Position],
        settings: PlanSettings,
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
        matches!(&self.source, Source::Solved(solved) if solved.values.has_cycles)
    }

    /// The distance of a win or a loss, if the game was solved whole.
    pub(super) fn distance(&self, position: G::Position) -> Option<u32> {
        let Source::Solved(solved) = &self.source else { return None };
        distance(solved, position)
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
            let settings = solved::SolverSetup {
                check: Check::KeyAndEstimate,
                ..self.solver(self.settings.limit)
            };
            let starts = &mut from.iter().copied();
            let report = &mut |_| self.progress.go_on();
            let error = solved::solve(*self.game, (), starts, settings, report).err();
            error.filter(|error| {
                matches!(error, Error::WrongKey { .. } | Error::WrongEstimate { .. })
            })
        };
        let named = wrong_key(suspects).or_else(|| wrong_key(self.starts));
        named.unwrap_or(match &self.source {
            Source::Solved(solved)
                if (0..solved.positions.set.len())
                    .any(|at| solved.values.result(at).abs() > MAX_MARGIN) =>
            {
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

    /// The full solver's settings.
    pub(super) fn solver(&self, limit: usize) -> solved::SolverSetup {
        let PlanSettings { check, memory, threads, .. } = self.settings;
        solved::SolverSetup { limit, check, cap: Cap::Soft(memory.max(1 << 20)), threads }
    }

    fn solve(&mut self, limit: usize) -> Result<(), Error> {
        if let Source::Search(_) = self.source {
            let watch = self.progress;
            let report =
                &mut |progress| if limit > SAMPLE { watch.note(progress) } else { watch.go_on() };
            let solved = solved::solve(
                *self.game,
                (),
                &mut self.starts.iter().copied(),
                self.solver(limit),
                report,
            )?;
            self.source = Source::Solved(Box::new(solved));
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
        let next = AtomicUsize::new(0);
        let halt = OnceLock::new();
        let count = results.len();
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
        threads::beside(threads - 1, deep_stack::<G::Position>(), &work, &mut |_| work());
        halt.into_inner()
    }
}

/// Room for the deepest look-ahead, however large its positions and unoptimised.
pub(super) const fn deep_stack<P>() -> usize {
    (32 << 20) + 256 * 64 * size_of::<P>()
}

fn distance<G: Rules>(
    Solved { positions, values, .. }: &Solved<G>,
    position: G::Position,
) -> Option<u32> {
    positions.find(position).filter(|_| !G::IS_SCORED).and_then(|number| values.outcome(number).1)
}

/// What one thread asks about values.
pub(super) struct Prover<'a, G: Rules> {
    knowledge: Knowledge<'a, G>,
    shortens_wins: bool,
    is_wanted: &'a dyn Fn(usize) -> bool,
    job: usize,
}

enum Knowledge<'a, G: Rules> {
    Search(NullWindowSearch<'a, G>),
    Solved(&'a Solved<G>),
}

impl<'a, G: Rules> Prover<'a, G> {
    fn new(workers: &'a Workers<'_, G>, is_wanted: &'a dyn Fn(usize) -> bool) -> Self {
        let knowledge = match &workers.source {
            Source::Search(shared) => {
                Knowledge::Search(NullWindowSearch::new(workers.game, shared, workers.progress))
            }
            Source::Solved(solved) => Knowledge::Solved(solved),
        };
        Self { knowledge, shortens_wins: workers.shortens_wins, is_wanted, job: 0 }
    }

    /// What `position` is worth to the side to move.
    pub(super) fn value(&mut self, position: G::Position, known: Bounds) -> Result<i64, Halt> {
        match &mut self.knowledge {
            Knowledge::Search(search) => {
                search.value(position, known, &|| (self.is_wanted)(self.job))
            }
            Knowledge::Solved(Solved { positions, values, .. }) => {
                Ok(values.result(positions.find(position).ok_or(Halt::NeedsSolver)?))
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
        let Knowledge::Solved(solved) = &self.knowledge else { return false };
        self.shortens_wins && distance(solved, step.next) >= distance(solved, from)
    }
}
