//! Tables against rules that they were not made from.

use std::convert::identity;

use proptest::{prelude::*, sample::Index};
use wintable::{
    Lookup, Oracle, Scored,
    generate::{Planner, Side, check, check_scored, plan, solve, solve_scored},
};

use crate::{
    estimated::Estimated,
    graph::{Graph, numbers, take_up_to_three},
    mistakes::assert_says,
    rules::{
        connect_four::{ConnectFour, START},
        dots_and_boxes::DotsAndBoxes,
    },
    truth::{fixed_point, graphs},
};

fn both_checks(graph: &Graph, table: impl Lookup) -> [bool; 2] {
    let (all, oracle) = (0..graph.0.len(), Oracle::new(graph, table));
    [check(graph, all.clone(), table).is_ok(), all.into_iter().all(|at| oracle.is_consistent(at))]
}

proptest! {
    #![proptest_config(crate::seeded::cases(300))]

    #[test]
    fn a_table_passes_just_if_a_new_move_changes_no_value((graph, _) in graphs(12), from: Index, to: Index) {
        let solution = solve(&graph, 0..graph.0.len()).unwrap().with_distances(true);
        let (exact, keyless) = (solution.pack().unwrap(), solution.pack_keyless().unwrap());
        prop_assert_eq!(both_checks(&graph, keyless.table()), [true; 2]);

        let mut changed = graph.clone();
        from.get_mut(&mut changed.0).next.push(to.index(graph.0.len()));
        let is_right = fixed_point(&changed) == fixed_point(&graph);
        prop_assert_eq!(both_checks(&changed, exact.table()), [is_right; 2]);
    }
}

#[test]
fn other_rules_or_starts_are_named() {
    let (game, other) =
        (numbers(take_up_to_three, identity), numbers(|n: u64| n.saturating_sub(2)..n, identity));
    let solution = solve(&game, [20]).unwrap();
    let (exact, keyless) = (solution.pack().unwrap(), solution.pack_keyless().unwrap());
    check(&game, [10], exact.table()).unwrap();
    assert_says(check(&game, [21], exact.table()).unwrap_err(), &["it lacks 21"]);
    assert_says(check(&other, [20], keyless.table()).unwrap_err(), &["at 20 the rules give Win"]);
    assert!(!Oracle::new(&other, keyless.table()).is_consistent(3));
    assert!(!Oracle::new(&game, exact.table()).is_consistent(21));

    let packed = solve_scored(DotsAndBoxes::<1, 2>, [0]).unwrap().pack().unwrap();
    check_scored(DotsAndBoxes::<1, 2>, [0], packed.table()).unwrap();
    assert_says(
        check_scored(DotsAndBoxes::<1, 1>, [0], packed.table()).unwrap_err(),
        &["at 0 the rules give -1"],
    );
}

#[test]
fn a_strategy_is_right_only_for_its_rules_estimate_and_side() {
    let game = ConnectFour::<4, 4> { symmetry: true };
    let first = Planner::new(game).side(Side::First);
    let planned = first.plan([START]).unwrap();
    first.check([START], planned.table()).unwrap();
    let blind =
        Planner::new(Estimated(game, |_| 0)).side(Side::First).check([START], planned.table());
    for wrong in [blind, Planner::new(game).check([START], planned.table())] {
        assert_says(wrong.unwrap_err(), &["not right for these rules", "ends worse than it could"]);
    }

    let boxes = Scored(DotsAndBoxes::<2, 2>);
    Planner::new(boxes).check([0], plan(boxes, [0]).unwrap().table()).unwrap();
    assert!(Planner::new(boxes).check([0], planned.table()).is_err());
}

#[test]
fn small_tables_hold_finished_positions_unless_they_are_told_not_to() {
    use crate::rules::tic_tac_toe::{START, TicTacToe};
    use wintable::Game;

    let game = TicTacToe { symmetry: true };
    let solution = solve(game, [START]).unwrap().with_distances(true);
    let (keyless, learned) = (solution.pack_keyless().unwrap(), solution.pack_learned().unwrap());
    for (board, outcome) in solution.iter() {
        let (key, value) = (game.key(board), (outcome, solution.distance(board)));
        assert_eq!((keyless.table().outcome(key), keyless.table().distance(key)), value);
        assert_eq!((learned.table().outcome(key), learned.table().distance(key)), value);
    }

    let solution = solution.with_finished(false);
    let (keyless, learned) = (solution.pack_keyless().unwrap(), solution.pack_learned().unwrap());
    assert_eq!([keyless.table().key_count(), learned.table().key_count()], [627; 2]);
    assert!(solution.check(keyless.table()).is_ok() && solution.check(learned.table()).is_ok());
    assert!(
        check(game, [START], keyless.table()).is_err()
            && check(game, [START], learned.table()).is_err()
    );
}
