//! Strategies against the naive fixed point, on random graphs.

use std::collections::BTreeSet;

use proptest::{option, prelude::*, sample::select};
use wintable::{
    Game,
    Outcome::{Draw, Loss, Win},
    Strategy,
    generate::{Planner, Side},
};

use crate::{
    estimated::Estimated,
    graph::{Graph, Node},
    truth::{doubled, fixed_point, graphs, successors},
};

fn estimated(graph: &Graph, range: u64) -> impl Game<Position = usize, Move = usize> + Sync {
    Estimated(graph, move |at: usize| (graph.0[at].key.wrapping_mul(0x9e37_79b9) % range) as i32)
}

/// Asks for every move that the strategy can be asked for, and plays won games to their end.
fn check(graph: &Graph, best_move: impl Fn(usize) -> Option<usize>, roots: Vec<(usize, bool)>) {
    let truth = fixed_point(graph);
    let next = |(at, is_mine): (usize, bool)| -> Vec<(usize, bool)> {
        let moves =
            if is_mine { Vec::from_iter(best_move(at)) } else { successors(graph, at).to_vec() };
        moves.into_iter().map(|next| (next, !is_mine)).collect()
    };
    let (mut met, mut waiting) = (BTreeSet::new(), roots);
    while let Some(node) = waiting.pop() {
        if met.insert(node) {
            waiting.extend(next(node));
        }
    }
    let mut won = BTreeSet::new();
    for &(at, _) in met.iter().filter(|(_, is_mine)| *is_mine) {
        if let Some(best) = best_move(at) {
            assert_eq!(truth[best].0.flip(), truth[at].0, "{at} to {best}");
        }
        won.extend((truth[at].0 == Win).then_some((at, true)));
    }
    for _ in 0..met.len() {
        won = won.into_iter().flat_map(next).collect();
    }
    assert!(won.is_empty(), "a won game can circle through {won:?}");

    for at in 0..graph.0.len() {
        let legal = successors(graph, at);
        assert!(best_move(at).map_or(legal.is_empty(), |best| legal.contains(&best)));
    }
}

/// Adds a start that is won on the spot, but behind which lies more than the planner will solve
/// unasked. So it searches, and the table stays the same.
fn padded(graph: &Graph) -> (Graph, usize) {
    let (mut nodes, first) = (graph.0.clone(), graph.0.len());
    let node = |at: usize, next| Node { key: (1 << 40) + at as u64, ended: None, next };
    nodes.push(node(first, vec![]));
    nodes.extend((first + 1..first + 33_000).map(|at| node(at, vec![at - 1])));
    let start = nodes.len();
    nodes.push(node(start, vec![first, start - 1]));
    (Graph(nodes), start)
}

proptest! {
    #![proptest_config(crate::seeded::cases(400))]

    #[test]
    fn every_move_keeps_the_outcome_and_wins_end(
        (graph, starts) in graphs(60),
        crossings in option::of(any::<u64>()),
        side in select(vec![None, Some(Side::First), Some(Side::Second)]),
        plies in 0..6u32,
        range in select(vec![1, 3, 1000]),
    ) {
        let graph = crossings.map_or(graph.clone(), |crossings| doubled(&graph, crossings));
        let game = estimated(&graph, range);
        let planner = Planner::new(&game).lookahead(plies);
        let plan = side.map_or(planner, |side| planner.side(side)).plan(starts.clone()).unwrap();

        let turns = [(true, Side::Second), (false, Side::First)];
        let turns = turns.into_iter().filter(|&(_, other)| side != Some(other));
        let roots = turns.flat_map(|(is_mine, _)| starts.iter().map(move |&at| (at, is_mine)));
        let player = Strategy::new(&game, plan.table());
        check(&graph, |at| player.best_move(at), roots.collect());

        let (summary, truth) = (plan.summary(), fixed_point(&graph));
        let starts = BTreeSet::from_iter(starts);
        let count = |outcome| starts.iter().filter(|&&at| truth[at].0 == outcome).count();
        prop_assert_eq!([summary.wins, summary.draws, summary.losses], [Win, Draw, Loss].map(count));
        prop_assert_eq!((summary.lookahead, summary.size), (plies, plan.table().size()));
    }
}

proptest! {
    #![proptest_config(crate::seeded::cases(60))]

    #[test]
    fn the_search_gives_the_solvers_bytes_on_any_threads(
        (graph, starts) in graphs(150),
        plies in 1..4u32,
        threads in 1..5usize,
    ) {
        let planner = |graph| Planner::new(estimated(graph, 3)).lookahead(plies).side(Side::First);
        let solved = planner(&graph).threads(1).plan(starts.clone()).unwrap();
        let (graph, start) = padded(&graph);
        let searched = planner(&graph).threads(threads).plan(starts.into_iter().chain([start])).unwrap();
        prop_assert_eq!(searched.table().as_bytes(), solved.table().as_bytes());
    }
}
