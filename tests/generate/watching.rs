//! Long work can be watched and stopped.

use std::{
    convert::identity,
    ops::ControlFlow::{Break, Continue},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use wintable::{
    Game, HeapRules,
    generate::{Error, Planner, Progress, Solver, Stage, solve},
};

use crate::{
    graph::{numbers, take_up_to_three},
    rules::connect_four::{Board, ConnectFour, START},
};

/// No search of it ends in a test's lifetime.
const HUGE: ConnectFour<8, 6> = ConnectFour { symmetry: true };

/// Two lines of 400,000 that share their keys, with a way back to the top.
fn long_cycle() -> impl Game<Position = u64, Move = u64> + Sync {
    numbers(
        |n: u64| n.checked_sub(2).into_iter().chain((n % 1000 > 997).then_some(799_998 + n % 2)),
        |n| n / 2,
    )
}

fn assert_never_falls(heard: &[Progress]) {
    for (at, now) in heard.iter().enumerate() {
        let mut earlier = heard[..at].iter().filter(|earlier| earlier.stage == now.stage);
        assert!(
            earlier.all(|was| was.positions <= now.positions && was.fraction() <= now.fraction()),
            "{heard:?}"
        );
    }
}

#[test]
fn the_solver_names_its_stages_and_can_be_cancelled_in_each() {
    let (game, mut heard) = (long_cycle(), Vec::new());
    Solver::new(&game).progress(|now| heard.push(now)).solve([799_998, 799_999]).unwrap();
    assert_never_falls(&heard);
    let last = heard[heard.len() - 1];
    assert!(last.fraction() > Some(0.5) && last.to_string().starts_with("rating: "), "{last}");
    for stage in [Stage::Solving, Stage::Checking, Stage::Rating] {
        let mut breaks = 0;
        let solver = Solver::new(&game).progress_or_cancel(|now| {
            breaks += u32::from(now.stage == stage);
            if breaks > 0 { Break(()) } else { Continue(()) }
        });
        assert!(
            matches!(solver.solve([799_998, 799_999]), Err(Error::Cancelled)) && breaks == 1,
            "{stage:?}"
        );
    }
    let heaps =
        Solver::new(HeapRules::UnequalSplit).progress_or_cancel(|_| Break(())).solve_heaps();
    assert!(matches!(heaps, Err(Error::Cancelled)));
}

#[test]
fn progress_goes_on_from_where_the_limit_was_met() {
    let mut heard = Vec::new();
    let solver = Solver::new(long_cycle()).limit(540_000).progress(|now| heard.push(now));
    assert!(matches!(solver.solve([799_998, 799_999]), Err(Error::TooManyPositions { .. })));
    assert_never_falls(&heard);
}

#[test]
fn the_planner_shows_its_search_of_the_start_and_can_be_cancelled() {
    let mut heard = Vec::new();
    let planner = Planner::new(HUGE).progress_or_cancel(|now| {
        heard.push(now);
        if now.searched > 0 { Break(()) } else { Continue(()) }
    });
    assert!(matches!(planner.plan([START]), Err(Error::Cancelled)));
    let last = heard[heard.len() - 1];
    assert_eq!(last.to_string(), format!("proving: {} positions searched", last.searched));
    assert_never_falls(&heard);
    assert!(matches!(
        Planner::new(HUGE).progress_or_cancel(|_| Break(())).book([START], 1),
        Err(Error::Cancelled)
    ));
}

#[test]
fn learning_can_be_cancelled() {
    let solution = solve(numbers(take_up_to_three, identity), [60_000]).unwrap();
    let learner = solution.learner().effort(30.0);
    let packed = learner
        .progress_or_cancel(|now| if now.fraction() > Some(0.0) { Break(()) } else { Continue(()) })
        .pack();
    assert!(matches!(packed, Err(Error::Cancelled)));
}

/// Panics once, deep in the game.
struct Faulty(AtomicBool);

impl Game for Faulty {
    type Position = Board;
    type Move = u32;

    fn moves(&self, from: Board, visit: impl FnMut(u32, Board)) {
        assert!(from.filled.count_ones() < 30 || self.0.swap(true, Relaxed), "a bug in the rules");
        HUGE.moves(from, visit);
    }

    fn key(&self, position: Board) -> u64 {
        HUGE.key(position)
    }

    fn ended(&self, position: Board) -> Option<wintable::Outcome> {
        HUGE.ended(position)
    }
}

#[test]
fn a_panic_on_one_thread_stops_the_others() {
    let message = |work: &dyn Fn()| {
        *catch_unwind(AssertUnwindSafe(work)).unwrap_err().downcast::<&str>().unwrap()
    };
    let in_the_rules =
        || drop(Planner::new(Faulty(AtomicBool::new(false))).threads(3).plan([START]));
    assert_eq!(message(&in_the_rules), "a bug in the rules");
    let in_a_callback =
        || drop(Planner::new(HUGE).progress(|_| panic!("a bug in a callback")).plan([START]));
    assert_eq!(message(&in_a_callback), "a bug in a callback");
    let game = numbers(|n: u64| if n == 15_000 { panic!("another bug") } else { None }, identity);
    assert_eq!(message(&|| drop(Solver::new(&game).threads(3).solve(0..20_000))), "another bug");
}
