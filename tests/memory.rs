//! Memory that must stay bounded. It has a program to itself, because it counts every allocation.

use std::sync::Mutex;

use peak_alloc::PeakAlloc;
use wintable::{
    Game, Scored, ScoredGame, Step,
    generate::{Error, Planner, Side, solve},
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
