//! The public API that release 0.1.1 added. Never edit this file.
//!
//! It only has to compile. A function pointer pins a signature, a call in a `const fn` pins
//! `const`, and a pattern without `..` pins exhaustiveness.

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    marker::PhantomData,
    panic::{RefUnwindSafe, UnwindSafe},
};

use wintable::{
    AnyGame, Game, HeapGame, HeapMove, HeapOracle, HeapRules, HeapTable, Layout, Lookahead, Oracle,
    Outcome, ScoreOracle, ScoreTable, Scored, ScoredGame, Step, Strategy, StrategyTable, Table,
    TableError, include_heap_table, include_score_table, include_strategy_table,
};

trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

macro_rules! implements {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

type Bytes = &'static [u8];

/// A game of every kind. `M` can make it neither `Send` nor `Sync`.
#[derive(Clone, Copy, Debug)]
struct Any<M = ()>(PhantomData<M>);
type Local = Any<*const ()>;
type Points = Scored<Any>;

impl<M> Game for Any<M> {
    type Position = u32;
    type Move = u8;

    fn moves(&self, _: u32, _: impl FnMut(u8, u32)) {}
    fn key(&self, _: u32) -> u64 {
        0
    }
    fn estimate(&self, _: u32) -> i32 {
        0
    }
}

/// With only the required methods.
impl<M> ScoredGame for Any<M> {
    type Position = u16;
    type Move = i8;

    fn moves(&self, _: u16, _: impl FnMut(i8, Step<u16>)) {}
    fn key(&self, _: u16) -> u64 {
        0
    }
}

impl<M> HeapGame for Any<M> {
    fn moves(&self, _: u64, _: impl FnMut(u64, u64)) {}
}

implements!(&'static Any: ScoredGame<Position = u16, Move = i8> + HeapGame);
implements!(Local, &'static Any: AnyGame<Position = u32, Move = u8, Played = u32>);
implements!(Scored<Local>, Scored<&'static Any>: AnyGame<Position = u16, Move = i8, Played = Step<u16>>);
implements!(HeapRules<'static>: HeapGame + Eq);
implements!(Step<u8>, HeapMove: Eq + Hash);
implements!(
    Step<u8>, HeapMove, HeapRules<'static>, Points, ScoreTable<'static>, StrategyTable<'static>, HeapTable<'static>,
    Lookahead<Any>, Strategy<'static, Any>, ScoreOracle<'static, Any>, HeapOracle<'static, Any>: Copy + Debug + Auto
);

fn rules(
    Step { next, points, again }: Step<u8>,
    HeapMove { index, leaves }: HeapMove,
    Scored(game): Points,
) {
    let _: (u8, i64, bool, usize, [u64; 2], Any) = (next, points, again, index, leaves, game);
    let _: fn(&Any, u16) -> Option<i64> = ScoredGame::ended;
    let _: fn(&Any, u16) -> i32 = ScoredGame::estimate;
    let _: for<'a> fn(&'a Any) -> Option<HeapRules<'a>> = HeapGame::family;
    let _: [HeapRules<'static>; 3] =
        [HeapRules::Take(&[1u64]), HeapRules::Octal(&[0u8]), HeapRules::UnequalSplit];
    let _: TableError = TableError::WrongKind;
}

const fn tables(
    scores: ScoreTable<'static>,
    strategy: StrategyTable<'static>,
    heaps: HeapTable<'static>,
) {
    let _: Result<ScoreTable<'static>, TableError> = ScoreTable::from_bytes(&[]);
    let _: Result<StrategyTable<'static>, TableError> = StrategyTable::from_bytes(&[]);
    let _: Result<HeapTable<'static>, TableError> = HeapTable::from_bytes(&[]);
    let _: [Bytes; 3] = [scores.as_bytes(), strategy.as_bytes(), heaps.as_bytes()];
    let _: [usize; 3] = [scores.size(), strategy.size(), heaps.size()];
    let _: [u32; 4] =
        [scores.key_count(), heaps.key_count(), strategy.lookahead(), strategy.corrections()];
    let _: (Option<i64>, Layout) = (scores.margin(0u64), scores.layout());
    let _: [Option<u32>; 3] = [heaps.grundy(0u64), heaps.period(), heaps.preperiod()];

    let game: Local = Any(PhantomData);
    let _: &Local = Lookahead::new(game, 0u32).game();
    let _: &Local = Strategy::new(game, strategy).game();
    let _: &Local = ScoreOracle::new(game, scores).game();
    let _: &Local = HeapOracle::new(game, heaps).game();
    let _: &Local = Oracle::new(game, wintable::games::mojo_jojo::TABLE).game();
}

fn players() {
    let _: fn(&Oracle<Local, Table<'static>>, u32, u32) -> Option<u8> = Oracle::choose;
    let _: fn(&Oracle<Local, Table<'static>>, u32) -> bool = Oracle::is_consistent;
    let _: fn(&Lookahead<Local>, u32, u32) -> Option<u8> = Lookahead::choose;
    let _: fn(&Lookahead<Local>, u32, u8) -> Option<u32> = Lookahead::play;
    let _: fn(&Lookahead<Points>, u16, i8) -> Option<Step<u16>> = Lookahead::play;
    let _: fn(&Strategy<'static, Local>, u32) -> Option<u8> = Strategy::best_move;
    let _: fn(&Strategy<'static, Local>, u32, u8) -> Option<u32> = Strategy::play;
    let _: fn(&Strategy<'static, Points>, u16, i8) -> Option<Step<u16>> = Strategy::play;
    let _: fn(&ScoreOracle<'static, Local>, u16) -> Option<i64> = ScoreOracle::margin;
    let _: fn(&ScoreOracle<'static, Local>, u16) -> Option<i8> = ScoreOracle::best_move;
    let _: fn(&ScoreOracle<'static, Local>, u16, u32) -> Option<i8> = ScoreOracle::choose;
    let _: fn(&ScoreOracle<'static, Local>, u16, i8) -> Option<Step<u16>> = ScoreOracle::play;
    let _: fn(&HeapOracle<'static, Local>, &[u64]) -> Option<Outcome> = HeapOracle::outcome;
    let _: fn(&HeapOracle<'static, Local>, &[u64]) -> Option<HeapMove> = HeapOracle::winning_move;
}

static ATTRIBUTED: Table<'static> = wintable::include_table!("mojo", #[used] #[doc = ""],);

#[cfg(feature = "file")]
mod file {
    use wintable::file::{AnyTable, Error};

    use super::*;

    implements!(ScoreTable<'static>, StrategyTable<'static>, HeapTable<'static>: Into<AnyTable<'static>>);

    fn files() {
        let _: fn(Bytes, &str) -> Result<ScoreTable<'static>, Error> = ScoreTable::from_file;
        let _: fn(Bytes, &str) -> Result<StrategyTable<'static>, Error> = StrategyTable::from_file;
        let _: fn(Bytes, &str) -> Result<HeapTable<'static>, Error> = HeapTable::from_file;
        let _: fn(ScoreTable<'static>) -> AnyTable<'static> = AnyTable::Scores;
        let _: fn(StrategyTable<'static>) -> AnyTable<'static> = AnyTable::Strategy;
        let _: fn(HeapTable<'static>) -> AnyTable<'static> = AnyTable::Heaps;
        #[cfg(feature = "generate")]
        let _: fn(
            &wintable::file::TableFile<'static>,
        ) -> Result<(), wintable::generate::Error> = wintable::file::TableFile::emit;
    }
}

#[cfg(feature = "generate")]
mod generate {
    use wintable::generate::{
        Error, HeapSolution, HeapSummary, PackedHeaps, PackedScores, Plan, PlanSummary, Planner,
        Progress, ScoreSolution, ScoreSummary, Side, Solution, Solver, check, check_heaps,
        check_scored, plan, solve_heaps, solve_scored,
    };

    use super::*;

    type Done = Result<(), Error>;

    implements!(PlanSummary, ScoreSummary, HeapSummary, Progress: Copy + Debug + Display + Eq + Auto);
    implements!(Progress: Default);
    implements!(Side: Copy + Debug + Eq + Hash + Auto);
    implements!(Planner<Any>: Copy + Debug + Auto);
    implements!(Plan, PackedScores, PackedHeaps: Clone + Debug + Auto);
    implements!(ScoreSolution<Any>, HeapSolution<Any>: Debug + Auto);

    fn planning(game: Any, table: StrategyTable<'_>, side: Side, local: std::rc::Rc<()>) {
        let (Side::First | Side::Second) = side;
        let _: [Result<Plan, Error>; 2] = [plan(&game, [0u32]), plan(Scored(&game), 0..1u16)];
        let planner: Planner<Any> = Planner::new(game)
            .lookahead(0u32)
            .side(side)
            .memory(0usize)
            .threads(0usize)
            .limit(0usize);
        let _: Done = planner.check([0u32], table);
        let mut seen = Vec::new();
        let _: Result<Plan, Error> =
            planner.progress(|p: Progress| seen.push((p, &local))).threads(1).plan([0u32]);
        let _: for<'a> fn(&'a Plan) -> StrategyTable<'a> = Plan::table;
        let _: fn(&Plan) -> PlanSummary = Plan::summary;
        let _: fn(&Plan, &str) -> Done = Plan::emit;
    }

    fn solving(game: Local, table: Table<'_>, scores: ScoreTable<'_>, heaps: HeapTable<'_>) {
        let mut seen = Vec::new();
        let solution: Solution<Local> =
            Solver::new(game).progress(|p: Progress| seen.push(p)).limit(1).solve([0u32]).unwrap();
        let _: [Done; 2] = [solution.check(table), check(game, [0u32], table)];

        let solution: ScoreSolution<Local> =
            Solver::new(game).limit(1).trust_key().solve_scored([0u16]).unwrap();
        let _: Result<ScoreSolution<Local>, Error> = solve_scored(game, [0u16]);
        let _: [Done; 2] = [solution.check(scores), check_scored(game, [0u16], scores)];
        let _: (usize, Option<i64>, Result<PackedScores, Error>) =
            (solution.len(), solution.margin(0u16), solution.pack());
        let _: &dyn ExactSizeIterator<Item = (u16, i64)> = &solution.iter();
        let _: for<'a> fn(&'a PackedScores) -> ScoreTable<'a> = PackedScores::table;
        let _: fn(&PackedScores) -> ScoreSummary = PackedScores::summary;
        let _: fn(&PackedScores, &str) -> Done = PackedScores::emit;

        let solution: HeapSolution<Local> = Solver::new(game).limit(1).solve_heaps().unwrap();
        let _: (Result<HeapSolution<Local>, Error>, Done) =
            (solve_heaps(game), check_heaps(game, heaps));
        let _: [Option<u32>; 3] = [solution.grundy(0u64), solution.period(), solution.preperiod()];
        let _: (Option<HeapMove>, Result<PackedHeaps, Error>) =
            (solution.winning_move(&[0u64]), solution.pack());
        let _: for<'a> fn(&'a PackedHeaps) -> HeapTable<'a> = PackedHeaps::table;
        let _: fn(&PackedHeaps) -> HeapSummary = PackedHeaps::summary;
        let _: fn(&PackedHeaps, &str) -> Done = PackedHeaps::emit;
    }

    fn fields(
        plan: PlanSummary,
        scores: ScoreSummary,
        heaps: HeapSummary,
        progress: Progress,
        error: Error,
    ) {
        let _: [usize; 6] =
            [plan.wins, plan.draws, plan.losses, plan.positions, plan.corrections, plan.size];
        let _: (Option<(i64, i64)>, u32) = (plan.margins, plan.lookahead);
        let _: (usize, (i64, i64), Layout, usize) =
            (scores.positions, scores.margins, scores.layout, scores.size);
        let _: (usize, Option<u32>, Option<u32>, usize) =
            (heaps.heaps, heaps.period, heaps.preperiod, heaps.size);
        let _: (usize, u64) = (progress.positions, progress.searched);
        match error {
            Error::WrongEstimate { key, positions, estimates, .. } => {
                drop::<(u64, [String; 2], [i32; 2])>((key, positions, estimates))
            }
            Error::Cycle { position, .. } | Error::Overflow { position, .. } => {
                drop::<String>(position)
            }
            Error::WrongTable { detail, .. } | Error::BadHeapRules { detail, .. } => {
                drop::<String>(detail)
            }
            Error::TooManyPositions { is_unsearchable, .. } => drop::<bool>(is_unsearchable),
            Error::TooManyHeaps { max, .. } => drop::<usize>(max),
            _ => {}
        }
    }
}
