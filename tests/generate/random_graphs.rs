//! Solver, layouts and oracle against a naive fixed point, on random graphs with cycles.

use std::collections::{BTreeMap, BTreeSet};

use proptest::{collection::vec, option, prelude::*};
use wintable::{
    Lookup, Oracle,
    Outcome::Win,
    generate::{Error, Solver, solve},
};

use crate::{
    graph::{Graph, Node},
    truth::{doubled, fixed_point, graphs, reachable, successors},
};

fn check_oracle(graph: &Graph, table: impl Lookup, held: &BTreeSet<usize>, with_distances: bool) {
    let (oracle, truth) = (Oracle::new(graph, table), fixed_point(graph));
    for &at in held {
        let (outcome, distance) = truth[at];
        assert_eq!(oracle.outcome(at), Some(outcome));
        assert_eq!(oracle.distance(at), distance.filter(|_| with_distances));

        let legal = successors(graph, at);
        let mut rated = Vec::new();
        oracle.moves(at, |next, outcome| rated.push((next, outcome)));
        assert!(rated.into_iter().eq(legal.iter().map(|&next| (next, Some(truth[next].0.flip())))));
        for next in 0..graph.0.len() {
            assert_eq!(oracle.play(at, next), legal.contains(&next).then_some(next));
        }

        assert_eq!(oracle.best_move(at).is_none(), legal.is_empty());
        let chosen: BTreeSet<_> = (0..6).filter_map(|random| oracle.choose(at, random)).collect();
        assert_eq!(oracle.best_move(at), oracle.choose(at, 0));
        for &best in &chosen {
            assert!(legal.contains(&best));
            assert_eq!(truth[best].0, outcome.flip());
            if with_distances || (outcome, distance) == (Win, Some(1)) {
                assert_eq!(truth[best].1.map(|plies| plies + 1), distance);
            }
        }
        if with_distances {
            let is_best = |next: &&usize| {
                (truth[**next].0.flip(), truth[**next].1.map(|plies| plies + 1)) == truth[at]
            };
            assert_eq!(chosen, legal.iter().filter(is_best).copied().collect());
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded::cases(400))]

    #[test]
    fn everything_agrees_with_the_fixed_point(
        (graph, starts) in graphs(60),
        chosen in option::of(any::<bool>()),
    ) {
        let (truth, held) = (fixed_point(&graph), reachable(&graph, &starts));
        let has_cycle = held.iter().any(|&at| reachable(&graph, successors(&graph, at)).contains(&at));
        let with_distances = chosen.unwrap_or(has_cycle);

        let mut solution = solve(&graph, starts).unwrap();
        if let Some(chosen) = chosen {
            solution = solution.with_distances(chosen);
        }
        let (exact, keyless) = (solution.pack().unwrap(), solution.pack_keyless().unwrap());
        prop_assert_eq!(solution.len(), held.len());
        let listed: BTreeMap<_, _> = solution.iter().collect();
        prop_assert!(listed.into_iter().eq(held.iter().map(|&at| (at, truth[at].0))));

        for (at, node) in graph.0.iter().enumerate() {
            let value = held.contains(&at).then_some(truth[at]);
            let (outcome, distance) = (value.map(|value| value.0), value.and_then(|value| value.1));
            prop_assert_eq!((solution.outcome(at), solution.distance(at)), (outcome, distance));

            let stored = (outcome, distance.filter(|_| with_distances));
            let table = exact.table();
            prop_assert_eq!((table.outcome(node.key), table.distance(node.key)), stored);
            if value.is_none() {
                prop_assert_eq!(Oracle::new(&graph, table).best_move(at), None);
            } else if !successors(&graph, at).is_empty() {
                let table = keyless.table();
                prop_assert_eq!((Some(table.outcome(node.key)), table.distance(node.key)), stored);
            }
        }
        check_oracle(&graph, exact.table(), &held, with_distances);
        check_oracle(&graph, keyless.table(), &held, with_distances);
        let learned = solution.pack_learned().unwrap();
        check_oracle(&graph, learned.table(), &held, with_distances);
        prop_assert!(learned.table().size() <= keyless.table().size() + 64);
    }

    #[test]
    fn a_key_is_refused_exactly_when_it_is_wrong(
        (mut graph, starts) in graphs(8),
        merges in vec((0..8usize, 0..8usize), 1..3),
    ) {
        let len = graph.0.len();
        for (a, b) in merges {
            graph.0[a % len].key = graph.0[b % len].key;
        }
        let held = reachable(&graph, &starts);
        let play = |at: usize| {
            let keys: BTreeSet<u64> = successors(&graph, at).iter().map(|&n| graph.0[n].key).collect();
            (graph.0[at].ended, keys)
        };
        let is_sound = |&a: &usize| held.iter().all(|&b| graph.0[a].key != graph.0[b].key || play(a) == play(b));
        match solve(&graph, starts) {
            Ok(solution) => {
                prop_assert!(held.iter().all(is_sound));
                let solution = solution.with_distances(true);
                check_oracle(&graph, solution.pack().unwrap().table(), &held, true);
            }
            Err(Error::WrongKey { .. }) => prop_assert!(!held.iter().all(is_sound)),
            Err(other) => panic!("{other}"),
        }
    }

    #[test]
    fn a_true_symmetry_changes_no_answer((graph, starts) in graphs(30), crossings: u64) {
        let doubled = doubled(&graph, crossings);
        for solver in [Solver::new(&doubled), Solver::new(&doubled).trust_key()] {
            let solution = solver.solve(starts.clone()).unwrap().with_distances(true);
            prop_assert_eq!(solution.len(), reachable(&graph, &starts).len());
            let keyless = solution.pack_keyless().unwrap();
            check_oracle(&doubled, keyless.table(), &reachable(&doubled, &starts), true);
        }
    }
}

#[test]
fn only_distances_keep_a_winner_from_circling() {
    // From 0 both moves keep the win, but the first only leads back to 0.
    let next = [vec![1, 2], vec![0], vec![3], vec![4], vec![]];
    let graph = Graph((0..).zip(next).map(|(key, next)| Node { key, ended: None, next }).collect());
    fn plies_played(oracle: Oracle<&Graph, impl Lookup>) -> usize {
        std::iter::successors(Some(0), |&at| oracle.best_move(at)).skip(1).take(100).count()
    }

    let solution = solve(&graph, [0]).unwrap();
    assert_eq!(plies_played(Oracle::new(&graph, solution.pack().unwrap().table())), 3);
    assert_eq!(plies_played(Oracle::new(&graph, solution.pack_keyless().unwrap().table())), 3);
    let outcomes_only = solution.with_distances(false).pack().unwrap();
    assert_eq!(plies_played(Oracle::new(&graph, outcomes_only.table())), 100);
}
