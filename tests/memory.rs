//! Memory that must stay bounded. It has a program to itself, because it counts every allocation.

#[path = "support/rules.rs"]
mod rules;

use std::sync::Mutex;

use peak_alloc::PeakAlloc;
use rules::{
    connect_four::{self, ConnectFour},
    king_and_rook::{self, KingAndRook},
};
use wintable::{
    Game, Scored, ScoredGame, Step,
    generate::{Error, Planner, Side, Solver, solve},
};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// Two positions of a kilobyte, with a million moves from one to the other.
struct Wide;

impl Game for Wide {
    type Position = [u8; 1024];
    type Move = u32;

    fn moves(&self, from: [u8; 1024], mut visit: impl FnMut(u32, [u8; 1024])) {
        (0..1_000_000 * u32::from(from[0])).for_each(|a_move| visit(a_move, [0; 1024]));
    }

    fn key(&self, position: [u8; 1024]) -> u64 {
        position[0].into()
    }
}

#[test]
fn packing_takes_no_memory_for_a_positions_moves() {
    let _alone = ONE_AT_A_TIME.lock();
    let solution = solve(Wide, [[1; 1024]]).unwrap();
    ALLOCATOR.reset_peak_usage();
    assert_eq!(solution.pack().unwrap().summary().wins, 1);
    assert_eq!(solution.pack_keyless().unwrap().summary().wins, 1);
    assert!(ALLOCATOR.peak_usage() < 500_000, "{} bytes", ALLOCATOR.peak_usage());
}

/// Positions of a kilobyte, with a thousand moves from each start.
struct Bushy;

impl Game for Bushy {
    type Position = [u64; 128];
    type Move = u64;

    fn moves(&self, [from, ..]: [u64; 128], mut visit: impl FnMut(u64, [u64; 128])) {
        if from % 1001 == 0 {
            (1..=1000).for_each(|a_move| visit(a_move, [from + a_move; 128]));
        }
    }

    fn key(&self, [position, ..]: [u64; 128]) -> u64 {
        position
    }
}

#[test]
fn the_planner_meets_its_limit_before_it_holds_every_move() {
    let _alone = ONE_AT_A_TIME.lock();
    ALLOCATOR.reset_peak_usage();
    let planner = Planner::new(Bushy).lookahead(0).side(Side::Second).memory(0).limit(3000);
    // Their successors take two gigabytes.
    let error = planner.plan((0..2000).map(|n| [1001 * n; 128])).unwrap_err();
    assert!(matches!(error, Error::TooManyPositions { limit: 3000, .. }), "{error}");
    assert!(ALLOCATOR.peak_usage() < 400 << 20, "{} bytes", ALLOCATOR.peak_usage());
}

/// One move of a trillion points, beside more moves than the limit has positions.
struct Jackpot;

impl ScoredGame for Jackpot {
    type Position = u64;
    type Move = u64;

    fn moves(&self, from: u64, mut visit: impl FnMut(u64, Step<u64>)) {
        if from == 0 {
            visit(1, Step { next: 1, points: 1 << 40, again: false });
            (2..100).for_each(|next| visit(next, Step { next, points: 0, again: false }));
        }
    }

    fn key(&self, position: u64) -> u64 {
        position
    }
}

#[test]
fn the_memo_grows_with_the_work_and_not_with_the_margins() {
    let _alone = ONE_AT_A_TIME.lock();
    ALLOCATOR.reset_peak_usage();
    let planner = Planner::new(Scored(Jackpot)).side(Side::First).memory(1 << 30).limit(50);
    assert_eq!(planner.plan([0]).unwrap().summary().margins, Some((1 << 40, 1 << 40)));
    assert!(ALLOCATOR.peak_usage() < 8 << 20, "{} bytes", ALLOCATOR.peak_usage());
}

/// The least of several caps with which the game is solved and packed in each way. None may be passed.
fn least_cap<G: Game<Position: Send + Sync> + Sync>(game: G, starts: &[G::Position]) -> usize {
    let fits = |&cap: &usize| {
        ALLOCATOR.reset_peak_usage();
        let before = ALLOCATOR.current_usage();
        let solver = Solver::new(&game).threads(2).memory(cap);
        let result = solver.solve(starts.iter().copied()).and_then(|solution| {
            drop(solution.pack()?);
            drop(solution.pack_keyless()?);
            solution.learner().effort(0.002).pack()
        });
        assert!(
            ALLOCATOR.peak_usage() - before <= cap,
            "{} of {cap}",
            ALLOCATOR.peak_usage() - before
        );
        assert!(matches!(result, Ok(_) | Err(Error::OutOfMemory { .. })), "{result:?}");
        result.is_ok()
    };
    (0..11).map(|step| (170_000.0 * 1.6f64.powi(step)) as usize).filter(fits).min().unwrap()
}

#[test]
fn a_cap_is_kept_through_solving_packing_and_learning() {
    let _alone = ONE_AT_A_TIME.lock();
    let with_cycles =
        least_cap(KingAndRook, &Vec::from_iter(king_and_rook::legal_starts().step_by(997)));
    let without = least_cap(ConnectFour::<4, 4> { symmetry: false }, &[connect_four::START]);
    assert!(with_cycles < 12 << 20 && without < 20 << 20, "{with_cycles}, {without}");
}

#[test]
fn packing_does_not_copy_every_key() {
    let _alone = ONE_AT_A_TIME.lock();
    let solver = Solver::new(ConnectFour::<4, 5> { symmetry: false }).threads(2);
    let solution = solver.solve([connect_four::START]).unwrap();
    ALLOCATOR.reset_peak_usage();
    let before = ALLOCATOR.current_usage();
    drop((solution.pack().unwrap().summary(), solution.pack_keyless().unwrap()));
    assert!(
        ALLOCATOR.peak_usage() - before < 7 * solution.len(),
        "{}",
        ALLOCATOR.peak_usage() - before
    );
}

/// Solves, packs and learns on two threads, and says how that ended. The next test runs it.
#[test]
fn every_step_ends_in_a_table_or_in_an_error_of_memory() {
    let _alone = ONE_AT_A_TIME.lock();
    let solver = Solver::new(ConnectFour::<4, 4> { symmetry: true }).threads(2);
    let result = solver.solve([connect_four::START]).and_then(|solution| {
        let solution = solution.with_distances(true);
        let tables = (solution.pack()?, solution.pack_keyless()?);
        solution.learner().effort(0.0005).pack().map(|learned| (tables, learned))
    });
    assert!(matches!(result, Ok(_) | Err(Error::OutOfMemory { cap: None, .. })), "{result:?}");
    println!("{}", if result.is_ok() { "all fitted" } else { "it was refused" });
}

#[cfg(target_os = "linux")]
#[test]
fn a_system_that_refuses_memory_causes_no_abort() {
    let _alone = ONE_AT_A_TIME.lock();
    let run = |kilobytes: usize, test: &str| {
        let mut shell = std::process::Command::new("sh");
        shell.args([
            "-c",
            &format!("ulimit -v {kilobytes}; exec \"$0\" --nocapture --test-threads 1 {test}"),
        ]);
        // One arena, so that what the allocator sets aside for each thread doesn't use up the limit.
        shell.arg(std::env::current_exe().unwrap()).env("MALLOC_ARENA_MAX", "1").output().unwrap()
    };
    let least = (4096..)
        .step_by(1024)
        .find(|&kilobytes| run(kilobytes, "no_such_test").status.success())
        .unwrap();
    // The harness needs two megabytes more to start a thread for the test.
    for (refusals, kilobytes) in (least + 3072..least + 100_000).step_by(1000).enumerate() {
        let output = run(kilobytes, "every_step_ends");
        assert!(
            output.status.success(),
            "in {kilobytes} KB: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        if String::from_utf8_lossy(&output.stdout).contains("all fitted") {
            return assert!(refusals >= 5, "{refusals}");
        }
    }
    panic!("it never fitted");
}

/// The start, 0, has a move to each link of a chain. Every second link can return to the start.
struct Chain(u32);

impl Game for Chain {
    type Position = u32;
    type Move = u32;

    fn moves(&self, from: u32, mut visit: impl FnMut(u32, u32)) {
        if from == 0 {
            (1..=self.0).for_each(|link| visit(link, link));
        } else if from > 1 {
            visit(from - 1, from - 1);
            if from % 2 == 0 {
                visit(0, 0);
            }
        }
    }

    fn key(&self, position: u32) -> u64 {
        position.into()
    }
}

#[test]
fn a_wide_position_on_a_cycle_takes_memory_only_once() {
    let _alone = ONE_AT_A_TIME.lock();
    ALLOCATOR.reset_peak_usage();
    let solution = Solver::new(Chain(33_000)).threads(1).solve([0]).unwrap();
    assert_eq!([0, 33_000].map(|at| solution.distance(at)), [Some(1), Some(32_999)]);
    assert!(ALLOCATOR.peak_usage() < 8 << 20, "{} bytes", ALLOCATOR.peak_usage());
}
