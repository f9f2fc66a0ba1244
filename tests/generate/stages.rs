//! A game that is solved in stages has the values of the game solved whole.

use std::collections::BTreeSet;

use proptest::prelude::*;
use wintable::{
    Oracle,
    Outcome::{Loss, Win},
    generate::{Error, Solver, solve},
};

use crate::{
    graph::{Graph, Node, numbers, take_up_to_three},
    mistakes::assert_says,
    truth::{doubled, fixed_point, graphs, reachable, successors},
};

/// What is reachable from `starts` without entering the `earlier` positions, and which of those it meets.
fn stage(graph: &Graph, starts: &[usize], earlier: &BTreeSet<usize>) -> [BTreeSet<usize>; 2] {
    let (mut seen, mut waiting) = (BTreeSet::new(), starts.to_vec());
    while let Some(at) = waiting.pop() {
        if seen.insert(at) && !earlier.contains(&at) {
            waiting.extend(successors(graph, at));
        }
    }
    [&seen - earlier, &seen & earlier]
}

/// The first stage's table is keyless and leaves finished positions out. The second's is exact.
fn check_three_stages(graph: &Graph, starts: [&[usize]; 3], with_distances: bool, memory: usize) {
    let (truth, mut earlier) = (fixed_point(graph), reachable(graph, starts[0]));
    let first = solve(graph, starts[0].to_vec()).unwrap().with_distances(with_distances);
    let first = first.with_finished(false).pack_keyless().unwrap();
    let in_first = earlier.clone();
    let pick = |at: usize| in_first.contains(&at).then(|| first.table());
    let solver = Solver::new(graph).memory(memory).table_for(pick);
    let [second_stage, leaves] = stage(graph, starts[1], &earlier);
    let second = match solver.solve(starts[1].to_vec()) {
        Err(error) => {
            return assert!(matches!(error, Error::AlreadySolved) && second_stage.is_empty());
        }
        Ok(second) => second.with_distances(with_distances || leaves.is_empty()).pack().unwrap(),
    };
    assert_eq!(second.table().key_count() as usize, second_stage.len());
    earlier.extend(&second_stage);

    let [held, leaves] = stage(graph, starts[2], &earlier);
    let third = match solver.table(second.table()).solve(starts[2].to_vec()) {
        Err(error) => return assert!(matches!(error, Error::AlreadySolved) && held.is_empty()),
        Ok(third) => third,
    };
    let has_distances = with_distances
        || leaves.iter().all(|at| second_stage.contains(at) && second.table().has_distances());
    let value = |at: usize| (truth[at].0, truth[at].1.filter(|_| has_distances));
    assert_eq!(BTreeSet::from_iter(third.iter().map(|(at, _)| at)), held);
    let longest = held.iter().filter(|&&at| truth[at].0 == Win).filter_map(|&at| value(at).1).max();
    assert_eq!(
        third.longest().map(|(at, plies)| (value(at), plies)),
        longest.map(|n| ((Win, Some(n)), n))
    );

    let third = third.with_distances(has_distances);
    let packed = third.pack().unwrap();
    assert_eq!(packed.summary().longest_win, longest);
    for (at, &Node { key, .. }) in graph.0.iter().enumerate() {
        let expected =
            if held.contains(&at) { (Some(value(at).0), value(at).1) } else { (None, None) };
        assert_eq!((third.outcome(at), third.distance(at)), expected, "at {at}");
        assert_eq!((packed.table().outcome(key), packed.table().distance(key)), expected);
    }

    if memory == usize::MAX {
        let keyless = third.pack_keyless().unwrap();
        let oracle = Oracle::new(graph, keyless.table());
        for &at in held.iter().filter(|&&at| !successors(graph, at).is_empty()) {
            let (outcome, plies) = value(oracle.best_move(at).unwrap());
            assert_eq!((outcome.flip(), plies.map(|plies| plies + 1)), value(at), "at {at}");
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded::cases(600))]

    #[test]
    fn stages_agree_with_the_fixed_point((graph, starts) in graphs(60), with_distances: bool) {
        let lowest = |count: usize| Vec::from_iter(starts.iter().map(|start| start / count));
        check_three_stages(&graph, [&lowest(8)[..1], &lowest(2)[..1], &starts], with_distances, usize::MAX);
    }

    #[test]
    fn a_table_may_answer_only_one_of_two_positions_that_share_a_key(
        (graph, starts) in graphs(20),
        crossings: u64,
    ) {
        let (truth, first) = (fixed_point(&graph), reachable(&graph, &starts[..1]));
        let packed = solve(&graph, [starts[0]]).unwrap().with_distances(true).pack().unwrap();
        let (len, doubled) = (graph.0.len(), doubled(&graph, crossings));
        let solver = Solver::new(&doubled).table_for(|at| first.contains(&at).then(|| packed.table()));
        let solution = solver.solve(starts.iter().flat_map(|start| [*start, start + len])).unwrap();
        for (at, outcome) in solution.iter() {
            prop_assert_eq!((outcome, solution.distance(at)), truth[at % len]);
        }
        prop_assert!(solution.pack().is_ok());
    }
}

/// Each third has cycles of its own, and a few moves down to the one before.
#[test]
fn large_stages_agree_whether_or_not_their_moves_are_held() {
    let (mut random, third) = (fastrand::Rng::with_seed(1), 6000);
    let node = |at: usize| {
        let next = (0..random.usize(0..12)).map(|_| match random.u8(..4) {
            0 => random.usize(..=at),
            _ => at / third * third + random.usize(..third),
        });
        Node { key: at as u64, next: next.collect(), ended: None }
    };
    let graph = Graph((0..3 * third).map(node).collect());
    let starts = [1, 2, 3].map(|stages| Vec::from_iter(0..stages * third));
    for memory in [usize::MAX, 300_000] {
        check_three_stages(&graph, [&starts[0], &starts[1], &starts[2]], true, memory);
    }
}

#[test]
fn distances_carry_over_past_sixteen_bits_and_are_packed_by_default() {
    let game = numbers(take_up_to_three, |heap| heap);
    let small = solve(&game, [100_000]).unwrap().with_distances(true).pack().unwrap();
    let large = Solver::new(&game).limit(100).table(small.table()).solve([100_005]).unwrap();
    assert_eq!((large.len(), large.longest()), (5, Some((100_005, 50_003))));
    let packed = large.pack().unwrap();
    assert_eq!(
        (packed.table().outcome(100_004), packed.table().distance(100_004)),
        (Some(Loss), Some(50_002))
    );
    assert!(packed.summary().to_string().ends_with("; the longest win takes 50003 plies"));
}

#[test]
fn a_table_without_distances_leaves_none_to_pack_or_check() {
    // 2 and 3 form a cycle, which 2 can leave.
    let game = numbers(|at| [vec![], vec![0], vec![3, 0], vec![2]][at as usize].clone(), |at| at);
    let (first, whole) = (solve(&game, [1]).unwrap().pack().unwrap(), solve(&game, [3]).unwrap());
    let second = Solver::new(&game).table(first.table()).solve([3]).unwrap();
    assert_eq!((second.outcome(2), second.distance(2), second.longest()), (Some(Win), None, None));
    let checked = second.check(whole.pack().unwrap().table());
    for error in [
        second.pack().err(),
        second.pack_keyless().err(),
        second.pack_learned().err(),
        checked.err(),
    ] {
        assert_says(error.unwrap(), &["no distances", "with_distances(false)"]);
    }
    assert_eq!(second.with_distances(false).pack().unwrap().table().outcome(3), Some(Loss));
}

#[test]
fn the_verifier_asks_the_tables_again() {
    let game = numbers(take_up_to_three, |heap| heap);
    let small = solve(&game, [9]).unwrap().pack().unwrap();
    let is_lost = std::sync::atomic::AtomicBool::new(false);
    let pick = |_| (!is_lost.load(std::sync::atomic::Ordering::Relaxed)).then(|| small.table());
    let large = Solver::new(&game).table_for(pick).solve([21]).unwrap();
    assert!(large.pack().is_ok());
    is_lost.store(true, std::sync::atomic::Ordering::Relaxed);
    assert!(matches!(large.pack(), Err(Error::Disagreement { .. })));
}

#[test]
fn an_oracle_on_one_stage_gives_the_right_move_or_none() {
    let game = numbers(take_up_to_three, |heap| heap);
    for with_distances in [false, true] {
        let small = solve(&game, [100]).unwrap().with_distances(with_distances).pack().unwrap();
        let large = Solver::new(&game).table(small.table()).solve([121]).unwrap().pack().unwrap();
        let oracle = Oracle::new(&game, large.table());
        assert_eq!(
            [101, 102, 103, 105].map(|heap| oracle.choose(heap, 0)),
            [None, None, None, Some(104)]
        );
    }
}

#[test]
fn an_oracle_on_a_keyless_or_learned_stage_plays_right_at_its_border() {
    let game = numbers(take_up_to_three, |heap| heap);
    for top in 90..110 {
        let small = solve(&game, [top]).unwrap().with_distances(top % 3 == 0).pack().unwrap();
        let large = Solver::new(&game).table(small.table()).solve([121]).unwrap();
        let (keyless, learned) = (large.pack_keyless().unwrap(), large.pack_learned().unwrap());
        for heap in (top + 1..=121).filter(|heap| heap % 4 != 0) {
            let winning = Some(heap - heap % 4);
            for random in 0..3 {
                assert_eq!(Oracle::new(&game, keyless.table()).choose(heap, random), winning);
                assert_eq!(Oracle::new(&game, learned.table()).choose(heap, random), winning);
            }
        }
    }
}

#[test]
fn the_border_holds_each_leaf_once_and_can_be_left_out() {
    let game = numbers(take_up_to_three, |heap| heap);
    let small = solve(&game, [99]).unwrap().pack().unwrap();
    let large = Solver::new(&game).table(small.table()).solve([121]).unwrap();
    assert_eq!(large.pack_keyless().unwrap().table().key_count(), 22 + 3);
    assert_eq!(large.with_border(false).pack_keyless().unwrap().table().key_count(), 22);
}

#[test]
fn stages_that_table_for_tells_apart_may_share_keys() {
    let game = numbers(take_up_to_three, |heap| heap % 50);
    let small = solve(&game, [49]).unwrap().pack().unwrap();
    let solver = Solver::new(&game).table_for(|heap| (heap < 50).then(|| small.table()));
    let packed = solver.solve([99]).unwrap().pack_keyless().unwrap();
    for heap in 50..100 {
        assert_eq!(packed.table().outcome(heap % 50), if heap % 4 == 0 { Loss } else { Win });
    }
}
