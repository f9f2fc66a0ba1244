//! Wrong rules and endless games get an error that names the cause.

use std::{
    convert::identity,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use wintable::{
    Outcome,
    generate::{Error, Planner, Side, Solver, solve},
};

use crate::graph::{Graph, Node, numbers, take_up_to_three};

#[track_caller]
pub fn assert_says(error: Error, parts: &[&str]) {
    assert_eq!(format!("{error:?}"), error.to_string());
    assert!(parts.iter().all(|part| error.to_string().contains(part)), "{error}");
}

#[test]
fn a_key_that_is_wrong_only_deep_down_is_caught_unless_it_is_trusted() {
    let game = numbers(take_up_to_three, |heap| heap % 4);
    assert_says(
        solve(&game, [20]).unwrap_err(),
        &["the positions 18 and 2 share the key 2", "only 18"],
    );
    assert_eq!(
        Solver::new(&game).trust_key().solve([20]).unwrap().outcome(20),
        Some(Outcome::Draw)
    );
}

#[test]
fn a_key_that_leaves_out_the_side_to_move_is_caught() {
    // The lowest bit is the side to move. One side takes 1, and the other takes 2.
    let game = numbers(|n: u64| (n ^ 1).checked_sub(2 + 2 * (n & 1)), |n| n / 2);
    assert_says(solve(&game, [20, 21]).unwrap_err(), &["20 and 21", "side to move"]);
}

#[test]
fn a_key_that_merges_different_endings_is_caught() {
    let node = |ended| Node { key: 9, ended, next: Vec::new() };
    let graph = Graph(vec![node(None), node(Some(Outcome::Win))]);
    assert_says(
        solve(&graph, [0, 1]).unwrap_err(),
        &["0 and 1", "has not ended", "ended in a win"],
    );
}

#[test]
fn a_wrong_key_is_named_even_if_the_limit_is_met_first() {
    let behind_the_limit = Solver::new(numbers(take_up_to_three, |heap| heap % 4)).limit(1000);
    assert_says(behind_the_limit.solve([2001]).unwrap_err(), &["share the key"]);

    // An endless game, in which 0 and 1 share a key.
    let seen_early = Solver::new(numbers(|n| [n + 1, n + 2], |n: u64| n.max(1))).limit(1000);
    assert_says(seen_early.solve([0]).unwrap_err(), &["0 and 1 share the key"]);
}

#[test]
fn a_twin_where_a_strategy_would_choose_another_move_is_caught() {
    let node = |key, ended, next: &[usize]| Node { key, ended, next: next.to_vec() };
    // From 0 the first move loses and the second draws. From its twin 1 it is the other way round.
    let mut nodes = vec![node(0, None, &[2, 3]), node(0, None, &[4, 5])];
    nodes.extend([
        node(2, None, &[6]),
        node(3, None, &[7]),
        node(2, None, &[7]),
        node(3, None, &[6]),
    ]);
    nodes.extend([node(6, Some(Outcome::Loss), &[]), node(7, Some(Outcome::Draw), &[])]);
    // So many other starts come first that only the replay meets the two.
    nodes.extend((8..40_000).map(|key| node(key, Some(Outcome::Draw), &[])));
    let graph = Graph(nodes);
    let planner = Planner::new(&graph).lookahead(2).side(Side::First);
    assert_says(planner.plan((8..40_000).chain([0, 1])).unwrap_err(), &["share the key"]);
}

#[test]
fn the_moves_of_positions_that_share_a_key_count_too() {
    let made = AtomicU64::new(0);
    let game = numbers(|_| (0..1000).inspect(|_| _ = made.fetch_add(1, Relaxed)), |_| 0);
    assert_says(Solver::new(&game).limit(10_000).solve([0]).unwrap_err(), &["160000 moves"]);
    assert!(made.load(Relaxed) < 2 * 160_000 + 2000, "{made:?}");
}

#[test]
fn the_limit_counts_positions_exactly() {
    let solver = Solver::new(numbers(take_up_to_three, identity)).limit(1000);
    assert_says(solver.solve([1000]).unwrap_err(), &["limit of 1000 positions", "Solver::limit"]);
    let solver = Solver::new(numbers(take_up_to_three, identity)).limit(1000);
    assert_eq!(solver.solve([999]).unwrap().len(), 1000);
}

#[test]
fn every_way_to_grow_for_ever_meets_the_limit() {
    let deeper = Solver::new(numbers(|n| [n + 1], identity)).limit(500).solve([0]);
    assert_says(deeper.unwrap_err(), &["500 positions"]);
    let wider = Solver::new(numbers(|n| n.., identity)).limit(500).solve([0]);
    assert_says(wider.unwrap_err(), &["500 positions"]);
    let more_moves = Solver::new(numbers(std::iter::repeat, identity)).limit(500).solve([0]);
    assert_says(more_moves.unwrap_err(), &["8000 moves", "500 positions"]);
    let more_starts = Solver::new(numbers(|_| [], identity)).limit(500).solve(0..);
    assert_says(more_starts.unwrap_err(), &["500 positions"]);
    let more_twins = Solver::new(numbers(|n| [n + 1], |_| 0)).limit(500).solve([0]);
    assert_says(
        more_twins.unwrap_err(),
        &["500 positions", "trust_key", "a wrong key then gives a wrong table"],
    );
}

#[test]
#[should_panic = "a bug in the rules"]
fn a_panic_in_the_rules_is_not_swallowed() {
    drop(solve(numbers(|_| -> [u64; 0] { panic!("a bug in the rules") }, identity), [0]));
}

#[test]
fn rules_that_change_their_answers_are_caught_before_packing_ends() {
    for changed in [2, 100] {
        let step = AtomicU64::new(1);
        let game = numbers(|n: u64| (n > 0).then(|| n.abs_diff(step.load(Relaxed))), identity);
        let solution = solve(&game, [9]).unwrap();
        step.store(changed, Relaxed);
        assert_says(solution.pack().unwrap_err(), &["disagrees with the rules: 9 "]);
        assert_says(solution.pack_keyless().unwrap_err(), &["disagrees with the rules: 9 "]);
    }
}

#[test]
fn keys_that_come_to_collide_end_packing_with_an_error() {
    let modulus = AtomicU64::new(100);
    let solution =
        solve(numbers(take_up_to_three, |heap| heap % modulus.load(Relaxed)), [9]).unwrap();
    modulus.store(3, Relaxed);
    assert_says(solution.pack().unwrap_err(), &["disagrees with the rules"]);
    assert_says(solution.pack_keyless().unwrap_err(), &["now share a key"]);
}

#[test]
fn a_name_that_could_leave_the_folder_is_refused() {
    let packed = solve(numbers(take_up_to_three, identity), [5]).unwrap().pack().unwrap();
    for name in ["", "../up", "two words", &"x".repeat(61)] {
        assert_says(packed.emit(name).unwrap_err(), &["1 to 60", name]);
    }
}

#[test]
fn a_million_plies_need_no_stack() {
    const DEPTH: u64 = 1_000_000;
    // Found deepest first, which makes the search descend the whole line.
    let line = solve(numbers(|n: u64| n.checked_sub(1), identity), 0..=DEPTH).unwrap();
    assert_eq!((line.outcome(DEPTH), line.distance(DEPTH)), (Some(Outcome::Loss), Some(1_000_000)));

    // The winner may also return to the top, so a cycle can be reached from everywhere.
    let next = |n: u64| n.checked_sub(1).into_iter().chain((n % 2 == 1).then_some(DEPTH));
    let cycle = solve(numbers(next, identity), [DEPTH]).unwrap();
    assert_eq!(
        (cycle.outcome(DEPTH), cycle.distance(DEPTH)),
        (Some(Outcome::Loss), Some(1_000_000))
    );
}
