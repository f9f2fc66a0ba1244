//! Games of points against a plain recursion, on random graphs with runs of extra turns.

use std::{
    collections::BTreeSet,
    ops::ControlFlow::{Break, Continue},
};

use proptest::{collection::vec, option, prelude::*, sample::select};
use wintable::{
    Engine, Layout, Lookahead, ScoreOracle, Scored, ScoredGame, Step,
    generate::{Planner, Progress, Side, Solver, plan, solve_scored},
};

use crate::mistakes::assert_says;

/// A position is an index, and a move is an index into its steps.
#[derive(Clone, Debug)]
struct Graph(Vec<Node>);

#[derive(Clone, Debug)]
struct Node {
    key: u64,
    ended: Option<i64>,
    steps: Vec<Step<usize>>,
}

impl ScoredGame for Graph {
    type Position = usize;
    type Move = usize;

    fn moves(&self, from: usize, mut visit: impl FnMut(usize, Step<usize>)) {
        assert_eq!(self.0[from].ended, None, "`moves` was called where the game has ended");
        self.0[from].steps.iter().enumerate().for_each(|(a_move, &step)| visit(a_move, step));
    }

    fn key(&self, position: usize) -> u64 {
        self.0[position].key
    }

    fn ended(&self, position: usize) -> Option<i64> {
        self.0[position].ended
    }

    fn estimate(&self, position: usize) -> i32 {
        (self.key(position) % 3) as i32
    }
}

impl Graph {
    /// Each list is a position's `(next, points, again)`.
    fn of(lists: &[&[(usize, i64, bool)]]) -> Self {
        let step = |&(next, points, again): &_| Step { next, points, again };
        let node = |(key, list): (u64, &&[_])| Node {
            key,
            ended: None,
            steps: list.iter().map(step).collect(),
        };
        Self((0..).zip(lists).map(node).collect())
    }

    fn steps(&self, at: usize) -> &[Step<usize>] {
        if self.0[at].ended.is_some() { &[] } else { &self.0[at].steps }
    }

    /// Every position's margin, if play stops after `plies`.
    fn margins(&self, plies: usize) -> Vec<i64> {
        let mut margins: Vec<_> = self.0.iter().map(|node| node.ended.unwrap_or(0)).collect();
        for _ in 0..plies {
            let best = |at| self.steps(at).iter().map(|step| worth(step, &margins)).max();
            margins = (0..self.0.len()).map(|at| best(at).unwrap_or(margins[at])).collect();
        }
        margins
    }

    fn best_moves(&self, at: usize, later: &[i64]) -> BTreeSet<usize> {
        let worths: Vec<_> = self.steps(at).iter().map(|step| worth(step, later)).collect();
        (0..worths.len()).filter(|&a_move| Some(&worths[a_move]) == worths.iter().max()).collect()
    }

    /// Adds more finished starts than the planner will solve unasked, so that it searches.
    fn padded(mut self) -> (Self, Vec<usize>) {
        let first = self.0.len();
        self.0.extend((0..33_000).map(|n| Node {
            key: (1 << 40) + n,
            ended: Some(0),
            steps: vec![],
        }));
        let starts = (first..self.0.len()).collect();
        (self, starts)
    }
}

fn worth(step: &Step<usize>, margins: &[i64]) -> i64 {
    step.points + if step.again { margins[step.next] } else { -margins[step.next] }
}

/// Twice over: the second half shares the keys of the first, and lists its moves backwards.
fn graphs() -> impl Strategy<Value = Graph> {
    let scales = select(vec![1i64, 1, 1, 1000, 1 << 52]);
    (1..40usize, scales, select(vec![1u64, 2, 0x2545_f491_4f6c_dd1d])).prop_flat_map(
        |(len, scale, key_step)| {
            let step = (1..6usize, -3..=3i64, prop::bool::weighted(0.4), any::<bool>());
            vec((option::weighted(0.1, -4..=4i64), vec(step, 0..5)), len).prop_map(move |nodes| {
                let node = |number: usize| {
                    let (at, (ended, steps)) = (number % len, &nodes[number % len]);
                    let step = |&(back, points, again, crosses): &(usize, i64, bool, bool)| {
                        let next =
                            at.checked_sub(back)? + len * usize::from(crosses != (number < len));
                        Some(Step { next, points: points * scale, again })
                    };
                    let mut steps: Vec<_> = steps.iter().filter_map(step).collect();
                    if number >= len {
                        steps.reverse();
                    }
                    Node {
                        key: key_step.wrapping_mul(at as u64),
                        ended: ended.map(|points| points * scale),
                        steps,
                    }
                };
                Graph((0..2 * len).map(node).collect())
            })
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded::cases(300))]

    #[test]
    fn the_solver_the_oracle_and_the_look_ahead_agree_with_it(graph in graphs(), plies in 1..5usize) {
        let (all, truth, seen) = (0..graph.0.len(), graph.margins(40), graph.margins(plies - 1));
        let solution = solve_scored(&graph, all.clone()).unwrap();
        let packed = solution.pack().unwrap();
        let oracle = ScoreOracle::new(&graph, packed.table());
        let lookahead = Lookahead::new(Scored(&graph), plies as u32);
        prop_assert!(std::collections::BTreeMap::from_iter(solution.iter()).into_iter().eq(truth.iter().copied().enumerate().take(graph.0.len() / 2)));
        prop_assert_eq!(packed.table().margin(u64::MAX), None);
        for at in all {
            prop_assert_eq!([solution.margin(at), oracle.margin(at)], [Some(truth[at]); 2]);
            let chosen: BTreeSet<_> = (0..5).filter_map(|random| oracle.choose(at, random)).collect();
            prop_assert_eq!(oracle.best_move(at), chosen.first().copied());
            prop_assert_eq!(chosen, graph.best_moves(at, &truth));
            let chosen: BTreeSet<_> = (0..5).filter_map(|random| lookahead.choose(at, random)).collect();
            prop_assert_eq!(chosen, graph.best_moves(at, &seen));
            prop_assert_eq!(oracle.play(at, 1), graph.steps(at).get(1).copied());
        }
    }

    #[test]
    fn stages_have_the_margins_of_the_whole(graph in graphs(), cuts in (1..20usize, 0..20usize)) {
        let (truth, len) = (graph.margins(40), graph.0.len() / 2);
        let [first, second] = [cuts.0, cuts.0 + cuts.1 + 1];
        prop_assume!(second < len);
        let stage = |end: usize| (0..2 * len).filter(move |at| at % len < end);
        let low = solve_scored(&graph, stage(first)).unwrap().pack().unwrap();
        let solver = Solver::new(&graph).table(low.table());
        let middle = solver.solve_scored(stage(second)).unwrap().pack().unwrap();
        let solver = solver.table_for(|at| (at % len < second).then(|| middle.table()));
        let high = solver.solve_scored(stage(len)).unwrap();
        prop_assert_eq!([middle.summary().positions, high.len()], [second - first, len - second]);
        let packed = high.pack().unwrap();
        for (at, node) in graph.0.iter().enumerate() {
            let margins = [&low, &middle, &packed].map(|packed| packed.table().margin(node.key));
            prop_assert_eq!(Vec::from_iter(margins.into_iter().flatten()), [truth[at]]);
            prop_assert_eq!(high.margin(at), margins[2]);
        }
    }

    #[test]
    fn a_strategy_keeps_the_margin_whether_solved_or_searched(
        graph in graphs(),
        plies in 0..5u32,
        side in select(vec![None, Some(Side::First), Some(Side::Second)]),
        is_searched in prop::bool::weighted(0.1),
    ) {
        let (start, truth) = (graph.0.len() - 1, graph.margins(40));
        let plan_from = |graph: &Graph, starts: Vec<usize>| {
            let planner = Planner::new(Scored(graph)).lookahead(plies);
            side.map_or(planner, |side| planner.side(side)).plan(starts).unwrap()
        };
        let plan = plan_from(&graph, vec![start]);
        prop_assert_eq!(plan.summary().margins, Some((truth[start], truth[start])));
        if is_searched {
            let (graph, padding) = graph.clone().padded();
            let searched = plan_from(&graph, [vec![start], padding].concat());
            prop_assert_eq!(searched.table().as_bytes(), plan.table().as_bytes());
        }

        let player = wintable::Strategy::new(Scored(&graph), plan.table());
        let turns = [(true, Side::Second), (false, Side::First)].into_iter();
        let mut waiting: Vec<_> = turns.filter(|turn| side != Some(turn.1)).map(|turn| (start, turn.0)).collect();
        let mut met = BTreeSet::new();
        while let Some((at, is_mine)) = waiting.pop() {
            let mut steps = graph.steps(at).to_vec();
            if is_mine && !steps.is_empty() {
                steps = vec![player.play(at, player.best_move(at).unwrap()).unwrap()];
                prop_assert_eq!(worth(&steps[0], &truth), truth[at]);
            }
            let next = steps.iter().map(|step| (step.next, is_mine == step.again));
            waiting.extend(next.filter(|&node| met.insert(node)));
        }
    }
}

#[test]
fn codes_are_as_narrow_as_the_range_and_as_wide_as_it_needs() {
    for (lowest, highest, bits) in
        [(1000, 1001, 1), (-8, 7, 4), (-8, 8, 5), (-i64::MAX, i64::MAX, 64)]
    {
        let margin = |key: u64| if key % 3 == 0 { lowest } else { highest };
        for key_step in [1, 1 << 40] {
            let node = |key| Node { key: key * key_step, ended: Some(margin(key)), steps: vec![] };
            let packed =
                solve_scored(Graph((0..80).map(node).collect()), 0..80).unwrap().pack().unwrap();
            let table = packed.table();
            assert!((0..80).all(|key| table.margin(key * key_step) == Some(margin(key))));
            assert_eq!(packed.summary().margins, (lowest, highest));
            assert_eq!(table.layout() == Layout::Dense, key_step == 1);
            assert!(key_step > 1 || table.size() == 35 + 10 * bits);
        }
    }
}

#[test]
fn a_cycle_or_an_overflow_names_its_position() {
    let cyclic = Graph::of(&[&[(1, 0, false)], &[(2, 0, true)], &[(2, 0, true)]]);
    assert_says(solve_scored(&cyclic, [0]).unwrap_err(), &["position 2 is on a cycle"]);
    assert_says(plan(Scored(&cyclic), [0]).unwrap_err(), &["position 2 is on a cycle"]);

    let rich = Graph::of(&[
        &[],
        &[(0, i64::MAX, true)],
        &[(1, 1, true)],
        &[(1, -9, false), (0, 5, false)],
    ]);
    assert_says(solve_scored(&rich, [2]).unwrap_err(), &["position 2 overflows"]);
    let first = solve_scored(&rich, [1]).unwrap().pack().unwrap();
    let later = Solver::new(&rich).table(first.table());
    assert_says(later.solve_scored([2]).unwrap_err(), &["position 2 overflows"]);
    assert_eq!(later.solve_scored([3]).unwrap().margin(3), Some(5));
    // A move that is too bad to count is no margin.
    let packed = solve_scored(&rich, [3]).unwrap().pack().unwrap();
    assert_eq!(ScoreOracle::new(&rich, packed.table()).best_move(3), Some(1));
    let plan = plan(Scored(&rich), [3]).unwrap();
    assert_eq!(wintable::Strategy::new(Scored(&rich), plan.table()).best_move(3), Some(1));
}

#[test]
fn twins_must_agree_on_points_and_extra_turns() {
    for (other, difference) in
        [((0, 2, false), "for 2 points to"), ((0, 1, true), "and another turn")]
    {
        let mut graph = Graph::of(&[&[], &[(0, 1, false)], &[other]]);
        graph.0[2].key = 1;
        assert_says(solve_scored(&graph, [1, 2]).unwrap_err(), &["1 and 2 share", difference]);
        assert_eq!(Solver::new(&graph).trust_key().solve_scored([1, 2]).unwrap().len(), 2);
    }
}

#[test]
fn a_long_run_of_extra_turns_needs_no_stack_but_meets_the_limit() {
    let node = |at: usize| {
        let steps =
            Vec::from_iter(at.checked_sub(1).map(|next| Step { next, points: 1, again: true }));
        Node { key: at as u64, ended: None, steps }
    };
    let line = Graph((0..=200_000).map(node).collect());
    assert_eq!(solve_scored(&line, 0..=200_000).unwrap().margin(200_000), Some(200_000));
    assert_says(Solver::new(&line).limit(99).solve_scored([99]).unwrap_err(), &["limit of 99"]);
}

#[test]
fn margins_too_large_for_the_memo_are_searched_where_the_game_is_too_large_to_solve() {
    const LEN: usize = 3usize.pow(9) / 2;
    let node = |at: usize| {
        let step =
            |next: usize| Step { next, points: (next * next % 7) as i64 * 1000, again: false };
        Node {
            key: at as u64,
            ended: None,
            steps: (3 * at + 1..LEN.min(3 * at + 4)).map(step).collect(),
        }
    };
    let tree = Graph((0..LEN).map(node).collect());
    let planner = Planner::new(Scored(&tree)).lookahead(1).side(Side::First);
    let (solved, searched) =
        (planner.plan([0]).unwrap(), planner.memory(0).limit(LEN / 10).plan([0]).unwrap());
    assert_eq!(searched.summary().margins.map(|(margin, _)| margin), Some(tree.margins(9)[0]));
    assert_eq!(searched.table().as_bytes(), solved.table().as_bytes());
}

/// Without a memo, its 2¹⁰⁰ lines would never be searched.
#[test]
fn the_memo_holds_margins_of_billions() {
    const COINS: usize = 100;
    let mut random = fastrand::Rng::with_seed(1);
    let coins: Vec<_> = (0..COINS).map(|_| random.i64(-600..600) * 10_000_019).collect();
    // A position is the coins taken, and how many of them came from the left.
    let node = |at: usize| {
        let (taken, left) = (at / (COINS + 1), at % (COINS + 1));
        let take = |coin: usize, next| Step { next, points: coins[coin], again: false };
        let steps = match left <= taken && taken < COINS {
            true => {
                vec![take(left, at + COINS + 2), take(COINS - 1 - (taken - left), at + COINS + 1)]
            }
            false => Vec::new(),
        };
        Node { key: at as u64, ended: None, steps }
    };
    let row = Graph((0..(COINS + 1).pow(2)).map(node).collect());
    let planner = Planner::new(Scored(&row)).lookahead(1).side(Side::First).memory(16 << 20);
    let too_few = solve_scored(&row, [0]).unwrap().len() - 1;
    let (solved, searched) =
        (planner.plan([0]).unwrap(), planner.limit(too_few).plan([0]).unwrap());
    let margin = row.margins(COINS)[0];
    assert!(margin.abs() > 1 << 30, "a narrow entry would do for {margin}");
    assert_eq!(searched.summary().margins, Some((margin, margin)));
    assert_eq!(searched.table().as_bytes(), solved.table().as_bytes());
}

proptest! {
    #![proptest_config(crate::seeded::cases(200))]

    #[test]
    fn the_engine_proves_only_true_margins_and_with_room_all_of_them(
        graph in graphs(),
        words in select(vec![0, 8, 5000]),
        budget in select(vec![0, 3, 30, 300, 1_000_000]),
    ) {
        let (truth, mut memory) = (graph.margins(graph.0.len()), vec![0; words]);
        let (has_room, starts) = (words == 5000 && budget > 300 && truth.iter().all(|m| m.abs() < 1 << 20), 0..graph.0.len());
        let book = Planner::new(Scored(&graph)).book(starts.clone(), 0).unwrap();
        let mut engine = Engine::new(Scored(&graph), &mut memory).budget(if has_room { budget } else { budget.min(3000) });
        for at in starts {
            let mut count = 0;
            engine.hints(at, |hint| {
                let margin = worth(&graph.steps(at)[hint.a_move], &truth);
                assert!(hint.margin().map_or(!has_room, |proved| proved == margin), "{hint:?} {margin}");
                assert_eq!((hint.a_move, hint.outcome(), hint.distance()), (count, None, None));
                count += 1;
            });
            prop_assert_eq!(count, graph.steps(at).len());
            let (best, chosen) = (graph.best_moves(at, &truth), engine.choose(at, 1));
            prop_assert!(engine.is_proved() || !has_room);
            prop_assert!(chosen.map_or(count == 0, |chosen| best.contains(&chosen) || !engine.is_proved()));
            let informed = Engine::new(Scored(&graph), &mut []).table(book.table()).budget(0).choose(at, 2);
            prop_assert!(informed.map_or(count == 0, |chosen| best.contains(&chosen)));
        }
    }
}

#[test]
fn the_engine_wins_at_once_where_an_extra_turn_gains_as_much() {
    // Take one to three. Taking one earns another turn, and the last one scores.
    let graph = Graph::of(&[
        &[],
        &[(0, 1, true)],
        &[(1, 0, true), (0, 1, false)],
        &[(2, 0, true), (1, 0, false), (0, 1, false)],
    ]);
    let (packed, mut memory) = (solve_scored(&graph, [3]).unwrap().pack().unwrap(), [0; 64]);
    for random in 0..20 {
        assert_eq!(Engine::new(Scored(&graph), &mut memory).choose(3, random), Some(2));
        assert_eq!(
            Engine::new(Scored(&graph), &mut []).table(packed.table()).choose(3, random),
            Some(2)
        );
    }
}

#[test]
fn the_engine_proves_no_margin_that_overflows_or_rests_on_a_cycle() {
    for points in [i64::MAX, i64::MAX - 1, i64::MIN] {
        let over = Graph::of(&[
            &[],
            &[(0, points, true)],
            &[(1, points, true)],
            &[(2, -(points / 2), true)],
            &[(4, 1, true)],
        ]);
        for at in 2..5 {
            let (mut memory, mut margins) = ([0; 64], Vec::new());
            let mut engine = Engine::new(Scored(&over), &mut memory).budget(5000);
            engine.hints(at, |hint| margins.push(hint.margin()));
            assert_eq!((margins, engine.choose(at, 0)), (vec![None], Some(0)), "{points} at {at}");
        }
    }
}

#[test]
fn checking_a_long_game_searches_no_more_than_planning_it() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut node = |at: usize| {
        let steps = [(); 4].map(|()| Step {
            next: at + random.usize(1..=300),
            points: random.i64(-1..=1),
            again: random.bool(),
        });
        Node {
            key: at as u64,
            ended: None,
            steps: steps.into_iter().filter(|step| step.next < 70_000).collect(),
        }
    };
    let (game, mut planning) = (Graph((0..70_000).map(&mut node).collect()), 0);
    let planner = Planner::new(Scored(&game)).threads(1);
    let plan = planner.progress(|now| planning = now.searched).plan([0]).unwrap();
    let in_time =
        |now: Progress| if now.searched > 2 * planning { Break(()) } else { Continue(()) };
    planner.progress_or_cancel(in_time).check([0], plan.table()).unwrap();
}

#[test]
fn huge_margins_give_a_plan_or_an_error_that_states_the_largest() {
    let (mut random, mut planned) = (fastrand::Rng::with_seed(1), [0; 2]);
    for scale in [(1 << 61) - 4, i64::MAX - 3].repeat(40) {
        let mut node = |at: usize| {
            let ended = (at < 6).then(|| (scale - random.i64(-3..3)) * [1, -1][at % 2]);
            let steps = [(); 3].map(|()| Step {
                next: random.usize(..at.max(1)),
                points: 0,
                again: random.bool(),
            });
            Node { key: at as u64, ended, steps: steps.into() }
        };
        let game = Graph((0..60).map(&mut node).collect());
        match Planner::new(Scored(&game)).lookahead(2).plan(40..60) {
            Ok(_) => planned[usize::from(scale > 1 << 61)] += 1,
            Err(error) => assert_says(error, &["beyond ±2305843009213693951"]),
        }
    }
    assert!(planned[0] == 40 && planned[1] < 40, "{planned:?}");
}

#[test]
fn the_oracle_gives_each_moves_margin() {
    let graph =
        Graph::of(&[&[], &[(0, 5, false)], &[(1, 1, true), (1, 2, false), (3, 0, false)], &[]]);
    let (packed, mut margins) = (solve_scored(&graph, [1]).unwrap().pack().unwrap(), Vec::new());
    ScoreOracle::new(&graph, packed.table())
        .moves(2, |a_move, margin| margins.push((a_move, margin)));
    assert_eq!(margins, [(0, Some(6)), (1, Some(-3)), (2, None)]);
}
