//! The planner on real games, and on rules that are wrong or too large.

use std::{
    convert::identity,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use wintable::{
    Game, Oracle, Strategy,
    generate::{Planner, Side, Solver, plan, solve},
};

use crate::{
    estimated::Estimated,
    graph::{numbers, take_up_to_three},
    mistakes::assert_says,
    rules::connect_four::{Board, ConnectFour, START},
};

const FIVE_BY_FOUR: ConnectFour<5, 4> = ConnectFour { symmetry: true };

#[test]
fn neither_threads_nor_memory_change_a_byte() {
    let planner = Planner::new(FIVE_BY_FOUR);
    let mut searched = 0;
    let plan =
        planner.threads(1).progress(|progress| searched = progress.searched).plan([START]).unwrap();
    assert!(searched > 100_000, "it was not searched");
    assert_eq!(
        plan.summary().to_string(),
        "the start is a draw; 5279 positions, 664 corrections at look-ahead 4, 459 bytes"
    );
    let other = planner.threads(3).memory(0).plan([START]).unwrap();
    assert_eq!(other.table().as_bytes(), plan.table().as_bytes());
}

#[test]
fn a_searched_strategy_punishes_every_mistake_that_the_solver_knows() {
    let game = ConnectFour::<4, 4> { symmetry: true };
    let (packed, plan) =
        (solve(game, [START]).unwrap().pack().unwrap(), plan(game, [START]).unwrap());
    let (oracle, player) = (Oracle::new(game, packed.table()), Strategy::new(game, plan.table()));
    let mut met = std::collections::HashSet::new();
    let mut waiting = vec![START];
    game.moves(START, |_, next| waiting.push(next));
    while let Some(board) = waiting.pop() {
        let Some(column) = player.best_move(board).filter(|_| met.insert(board)) else { continue };
        let next = player.play(board, column).unwrap();
        assert_eq!(oracle.outcome(next).map(wintable::Outcome::flip), oracle.outcome(board));
        oracle.moves(next, |reply, _| waiting.extend(oracle.play(next, reply)));
    }
    assert!(met.len() > plan.summary().positions);
}

#[test]
fn a_game_too_deep_to_search_is_solved_instead() {
    let game = numbers(take_up_to_three, identity);
    let plan = Planner::new(&game).lookahead(1).side(Side::First).plan([100_001]).unwrap();
    let player = Strategy::new(&game, plan.table());
    assert!(
        (1..100_000)
            .filter(|heap| heap % 4 != 0)
            .all(|heap| player.best_move(heap) == Some(heap / 4 * 4))
    );
}

#[test]
fn a_wrong_key_or_estimate_names_both_positions() {
    let error = plan(numbers(take_up_to_three, |heap| heap % 4), [20]).unwrap_err();
    assert_says(error, &["the positions 18 and 2 share the key 2"]);

    // These go wrong only late in the game, far from the positions that are checked first.
    let is_late = |board: Board| board.filled.count_ones() >= 14;
    let lopsided = |board: Board| i32::from(is_late(board) && board.mine & 1 == 1);
    let error = plan(Estimated(FIVE_BY_FOUR, lopsided), [START]).unwrap_err();
    assert_says(error, &["the positions Board {", "} and Board {", "have the estimates"]);

    struct BlindToTheTop;
    impl Game for BlindToTheTop {
        type Position = Board;
        type Move = u32;

        fn moves(&self, from: Board, visit: impl FnMut(u32, Board)) {
            FIVE_BY_FOUR.moves(from, visit);
        }

        fn key(&self, Board { mine, filled }: Board) -> u64 {
            filled + if filled.count_ones() >= 14 { mine & !0b1100 } else { mine }
        }

        fn ended(&self, board: Board) -> Option<wintable::Outcome> {
            FIVE_BY_FOUR.ended(board)
        }
    }
    assert_says(plan(BlindToTheTop, [START]).unwrap_err(), &["} and Board {", "don't play alike"]);
}

#[test]
fn a_win_in_sight_is_taken_whatever_the_keys_there() {
    // From 3, the move to 2 loses and the move to 0 wins. The starts before it fill the sample.
    let moves = |from| match from {
        3 => vec![2, 0],
        2 => vec![1],
        _ => vec![],
    };
    let game = numbers(moves, |position| if position == 2 { 0 } else { position });
    let planner = Planner::new(&game).lookahead(1).side(Side::First);
    let plan = planner.plan((10..50_000).chain([3])).unwrap();
    assert_eq!(Strategy::new(&game, plan.table()).best_move(3), Some(0));
}

#[test]
fn the_order_of_moves_may_change_from_call_to_call() {
    let calls = AtomicUsize::new(0);
    let in_any_order = |heap| {
        let mut moves = Vec::from_iter(take_up_to_three(heap));
        fastrand::Rng::with_seed(calls.fetch_add(1, Relaxed) as u64).shuffle(&mut moves);
        moves
    };
    let game = numbers(in_any_order, identity);
    let plan = plan(&game, [41]).unwrap();
    let player = Strategy::new(&game, plan.table());
    for heap in (1..40).filter(|heap| heap % 4 != 0) {
        assert_eq!(player.best_move(heap), Some(heap / 4 * 4));
    }
}

#[test]
fn a_game_that_is_too_large_names_the_limit() {
    let error = Planner::new(FIVE_BY_FOUR).limit(2000).plan([START]).unwrap_err();
    assert_says(error, &["limit of 2000 positions", "Planner::limit"]);
    let deeper = Planner::new(numbers(|n| [n + 1], identity)).limit(500).plan([0]);
    assert_says(deeper.unwrap_err(), &["500 positions", "a cycle or a very long line"]);
    let wider = Planner::new(numbers(|n| n.., identity)).limit(500).plan([0]);
    assert_says(wider.unwrap_err(), &["500 positions"]);
    let more_starts = Planner::new(numbers(|_| [], identity)).limit(500).plan(0..);
    assert_says(more_starts.unwrap_err(), &["500 positions"]);
    assert_says(plan(FIVE_BY_FOUR, []).unwrap_err(), &["starts is empty"]);

    let one_position = Planner::new(numbers(|_| [], identity)).limit(500);
    assert_eq!(one_position.plan([7; 501]).unwrap().summary().losses, 1);
    let for_ever = Planner::new(numbers(|_| [], identity)).limit(500).plan(std::iter::repeat(7));
    assert_says(for_ever.unwrap_err(), &["500 positions"]);

    let twins =
        Planner::new(numbers(|n| [(n | 1) + 1, (n | 1) + 2], |n| n / 2)).limit(500).plan([0]);
    let twins = twins.unwrap_err().to_string();
    assert!(
        twins.contains("share another's key") && !twins.contains("Solver::trust_key"),
        "{twins}"
    );
}

#[test]
#[should_panic = "a bug in the rules"]
fn a_panic_on_another_thread_is_not_swallowed() {
    let estimate = |board: Board| {
        if board.filled.count_ones() < 15 { 0 } else { panic!("a bug in the rules") }
    };
    drop(Planner::new(Estimated(FIVE_BY_FOUR, estimate)).threads(3).plan([START]));
}

#[test]
fn the_solver_reports_its_progress() {
    let mut reports = Vec::new();
    let solver = Solver::new(numbers(take_up_to_three, identity));
    solver.progress(|progress| reports.push(progress.positions)).solve([150_000]).unwrap();
    assert_eq!(reports, [65_536, 131_072, 150_001]);
}
