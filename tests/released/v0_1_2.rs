//! The public API that release 0.1.2 added. Never edit this file.
//!
//! It only has to compile. A function pointer pins a signature, and a call in a `const fn` pins `const`.

use std::fmt::Debug;

use wintable::{
    AnyGame, Engine, Game, Hint, KeylessTable, Layout, LearnedTable, Oracle, Outcome, ScoreOracle,
    ScoreTable, Scored, ScoredGame, Step, Table, TableError, TableFor, include_learned_table,
};

fn is<T>(_: T) {}
fn is_plain<T: Copy + Debug + Send + Sync>() {}

/// Both kinds of game. With `Rc<()>` it is not `Sync`.
#[derive(Debug)]
struct Any<Mark = ()>(Mark);

impl<Mark> Game for Any<Mark> {
    type Position = u32;
    type Move = u8;
    fn moves(&self, _: u32, _: impl FnMut(u8, u32)) {}
    fn key(&self, _: u32) -> u64 { 0 }
}

impl<Mark> ScoredGame for Any<Mark> {
    type Position = u16;
    type Move = i8;
    fn moves(&self, _: u16, _: impl FnMut(i8, Step<u16>)) {}
    fn key(&self, _: u16) -> u64 { 0 }
}

const fn learned_table(bytes: &[u8], table: LearnedTable<'_>) {
    let _: Result<LearnedTable<'_>, TableError> = LearnedTable::from_bytes(bytes);
    let _: (Outcome, Option<u32>, bool) = (table.outcome(0u64), table.distance(0u64), table.has_distances());
    let _: (u32, Layout, usize, usize, &[u8]) =
        (table.key_count(), table.layout(), table.size(), table.model_size(), table.as_bytes());
}

fn learned_macro<Never>() -> LearnedTable<'static> {
    is_plain::<LearnedTable<'static>>();
    include_learned_table!("mojo")
}

fn engine(game: &Any<std::rc::Rc<()>>, memory: &mut [u64], tables: (Table<'_>, KeylessTable<'_>, LearnedTable<'_>, ScoreTable<'_>)) {
    let plain: Engine<'_, &Any<_>> = Engine::new(game, memory).budget(0u64).plies(0u32);
    let mut engine: Engine<'_, &Any<_>, LearnedTable<'_>> = plain.table(tables.0).table(tables.1).table(tables.2);
    is::<[Option<u8>; 2]>([engine.choose(0u32, 0u32), engine.choose_until(0u32, 0u32, || true)]);
    is::<[(); 2]>([engine.hints(0u32, |_: Hint<u8>| {}), engine.hints_until(0u32, || true, |_: Hint<u8>| {})]);
    is::<(bool, Option<u32>, &&Any<_>, &dyn Debug)>((engine.is_proved(), engine.play(0u32, 0u8), engine.game(), &engine));
    is::<Option<Outcome>>(Oracle::new(game, tables.2).outcome(0u32));

    let mut scored = Engine::new(Scored(game), memory).table(tables.3);
    is::<(Option<i8>, Option<Step<u16>>)>((scored.choose(0u16, 0u32), scored.play(0u16, 0i8)));
    ScoreOracle::new(game, tables.3).moves(0u16, |_: i8, _: Option<i64>| {});
}

fn any_engine<G: AnyGame, T: TableFor<G>>(engine: &mut Engine<'_, G, T>, position: G::Position) -> Option<G::Move> {
    engine.choose(position, 0)
}

fn hint(hint: Hint<u8>) {
    is_plain::<Hint<u8>>();
    is::<(u8, Option<Outcome>, Option<u32>, Option<i64>, i64, bool)>(
        (hint.a_move, hint.outcome(), hint.distance(), hint.margin(), hint.score(), hint == hint));
}

#[cfg(feature = "file")]
fn files(bytes: &[u8], table: LearnedTable<'_>) {
    use wintable::file::{AnyTable, Error};
    is::<Result<LearnedTable<'_>, Error>>(LearnedTable::from_file(bytes, ""));
    is::<[AnyTable<'_>; 2]>([table.into(), AnyTable::Learned(table)]);
}

#[cfg(feature = "generate")]
mod generate {
    use std::{ops::ControlFlow, rc::Rc};

    use wintable::generate::{
        Cancellable, Error, Learner, Listener, Packed, PackedLearned, PackedScores, Plan, Planner,
        Progress, ScoreSolution, Solution, Solver, Stage, Summary, check,
    };

    use super::*;

    type Cancel = fn(Progress) -> ControlFlow<()>;

    fn learning(solution: &Solution<Any<Rc<()>>>, local: Rc<()>, cancel: Cancel) {
        let learner: Learner<'_, Any<_>> = solution.learner().effort(1f64).max_model_size(0usize).threads(0usize);
        is::<[Result<PackedLearned, Error>; 3]>([
            solution.pack_learned(),
            learner.progress(|_: Progress| drop(local.clone())).pack(),
            solution.learner().progress_or_cancel(cancel).pack(),
        ]);
        let _: for<'a> fn(&'a PackedLearned) -> LearnedTable<'a> = PackedLearned::table;
        let _: fn(&PackedLearned) -> Summary = PackedLearned::summary;
        let _: fn(&PackedLearned, &str) -> Result<(), Error> = PackedLearned::emit;
    }

    fn solving(game: &Any, local: Any<Rc<()>>, table: LearnedTable<'_>, cancel: Cancel) {
        let solver: Solver<&Any, Cancellable<Cancel>> = Solver::new(game).memory(0usize).threads(0usize).progress_or_cancel(cancel);
        is::<Result<Solution<&Any>, Error>>(solver.solve_in_parallel([0u32]));
        is::<Result<ScoreSolution<&Any>, Error>>(solver.solve_scored_in_parallel([0u16]));
        is::<Result<Solution<Any<_>>, Error>>(Solver::new(local).memory(0).threads(2).solve([0u32]));
        is::<Result<(), Error>>(check(game, [0u32], table));
    }

    fn any_listener<F: Listener>(solver: Solver<Any, F>) -> Result<Solution<Any>, Error> {
        solver.solve([0u32])
    }

    fn planning(game: &Any, cancel: Cancel) {
        let planner: Planner<&Any, Cancellable<Cancel>> = Planner::new(game).trust_key().progress_or_cancel(cancel);
        is::<Result<Plan, Error>>(planner.plan([0u32]));
        is::<Result<Packed, Error>>(planner.book([0u32], 0u32));
        is::<Result<PackedScores, Error>>(Planner::new(Scored(game)).book([0u16], 0u32));
    }

    fn reports(summary: Summary, progress: Progress, error: Error) {
        is_plain::<Stage>();
        is::<(Option<usize>, Option<f64>, Stage)>((summary.model_size, progress.fraction(), progress.stage));
        is([Stage::Solving, Stage::Checking, Stage::Rating, Stage::Proving, Stage::Planning, Stage::Replaying, Stage::Learning]);
        match error {
            Error::OutOfMemory { cap, positions, are_all, .. } => is::<(Option<usize>, usize, bool)>((cap, positions, are_all)),
            Error::TooManyPositions { is_planning, .. } => is::<bool>(is_planning),
            Error::MarginTooLarge { max, .. } => is::<i64>(max),
            Error::Cancelled => {}
            _ => {}
        }
    }
}
