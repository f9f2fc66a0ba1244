//! The engine's proofs against the naive fixed point, and its choices in known positions.

use std::{cell::Cell, collections::BTreeSet};

use proptest::{prelude::*, sample::select};
use wintable::{
    Engine, Game,
    Outcome::{Draw, Loss, Win},
    TableFor,
    generate::{Planner, solve},
};

use crate::{
    Counted, assert_is_true, earlier,
    estimated::Estimated,
    graph::{Graph, numbers, take_up_to_three},
    hints,
    rules::{
        connect_four::{self, ConnectFour},
        king_and_pawn::{self, KingAndPawn, Position::Playing},
        king_and_rook::{self, KingAndRook},
        tic_tac_toe::{self, TicTacToe},
    },
    truth::{Value, doubled, fixed_point, graphs, reachable, successors},
};

/// Whatever is won or lost must be played exactly, and draws too if `knows_draws`.
fn assert_is_perfect<'a, T: TableFor<&'a Graph>>(
    engine: &mut Engine<'_, &'a Graph, T>,
    held: impl IntoIterator<Item = usize>,
    knows_draws: bool,
) {
    let (graph, truth) = (*engine.game(), fixed_point(engine.game()));
    for at in held {
        let is_best = |&next: &usize| earlier(truth[next]) == truth[at];
        let chosen: BTreeSet<_> = (0..40).filter_map(|random| engine.choose(at, random)).collect();
        assert!(chosen.iter().all(is_best), "at {at}: {chosen:?}");
        if knows_draws || truth[at].0 != Draw {
            assert!(engine.is_proved(), "at {at}");
        }
        // Of draws, it prefers those that go on.
        if truth[at].0 != Draw {
            assert_eq!(chosen, successors(graph, at).iter().copied().filter(is_best).collect());
        }
        for hint in hints(engine, at) {
            assert_is_true(&hint, &truth);
            assert!(
                hint.outcome().is_some() || (!knows_draws && truth[hint.a_move].0 == Draw),
                "{hint:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded::cases(200))]

    #[test]
    fn no_memory_budget_level_or_estimate_gives_a_false_proof(
        (graph, starts) in graphs(40),
        crossings: u64,
        words in select(vec![0, 1, 4, 9, 40, 5000]),
        budget in select(vec![0, 1, 2, 3, 7, 30, 300, 3000]),
        plies in select(vec![0, 1, 2, 5, 128, u32::MAX]),
        estimates in select(vec![[0, 0, 0], [-1, 0, 2], [i32::MIN, 0, i32::MAX]]),
        has_table: bool,
    ) {
        let graph = doubled(&graph, crossings);
        let (truth, table) = (fixed_point(&graph), solve(&graph, starts.clone()).unwrap().with_finished(false).pack_keyless().unwrap());
        let game = Counted(Estimated(&graph, |at| estimates[(graph.key(at) % 3) as usize]), Cell::new(0));
        fn check<G: Game<Position = usize, Move = usize>, T: for<'a> TableFor<&'a Counted<G>>>(
            mut engine: Engine<'_, &Counted<G>, T>,
            (graph, truth, starts, budget): (&Graph, &[Value], &[usize], u64),
        ) {
            for at in reachable(graph, starts) {
                let (calls, hints) = (&engine.game().1, hints(&mut engine, at));
                let most = budget.max(2) + hints.len() as u64;
                assert!(calls.take() <= most);
                assert!(hints.iter().map(|hint| &hint.a_move).eq(successors(graph, at)));
                hints.iter().for_each(|hint| assert_is_true(hint, truth));
                let chosen = engine.choose(at, at as u32);
                assert!(calls.take() <= most);
                assert_eq!(chosen.is_some(), !hints.is_empty());
                let Some(own) = hints.iter().find(|hint| Some(hint.a_move) == chosen) else { continue };
                assert!(!engine.is_proved() || truth[own.a_move].0.flip() == truth[at].0);
                assert!(own.outcome().is_none() || hints.iter().all(|hint| hint.outcome() <= own.outcome()));
            }
        }
        let mut memory = vec![u64::MAX / 3; words];
        let (engine, facts) = (Engine::new(&game, &mut memory).budget(budget).plies(plies), (&graph, &truth[..], &starts[..], budget));
        if has_table { check(engine.table_for(|_| Some(table.table())), facts) } else { check(engine, facts) }
    }

    #[test]
    fn with_room_it_wins_soonest_and_loses_latest_and_with_a_table_it_knows_draws((graph, starts) in graphs(24)) {
        let (mut memory, held) = (vec![0; 5000], reachable(&graph, &starts));
        let has_cycle = held.iter().any(|&at| reachable(&graph, successors(&graph, at)).contains(&at));
        assert_is_perfect(&mut Engine::new(&graph, &mut memory).plies(30), held.clone(), !has_cycle);
        assert_is_perfect(&mut Engine::new(&graph, &mut memory), starts[..1].to_vec(), !has_cycle);
        let solution = solve(&graph, starts).unwrap().with_distances(false);
        let (exact, keyless) = (solution.pack().unwrap(), solution.pack_keyless().unwrap());
        assert_is_perfect(&mut Engine::new(&graph, &mut memory).table(exact.table()), held.clone(), true);
        assert_is_perfect(&mut Engine::new(&graph, &mut memory).table_for(|_| Some(keyless.table())), held.clone(), true);
        let distances = solution.with_distances(true).pack_learned().unwrap();
        assert_is_perfect(&mut Engine::new(&graph, &mut []).table_for(|_| Some(distances.table())).budget(0), held, true);
    }

    #[test]
    fn a_level_sees_exactly_its_plies((graph, _) in graphs(30), plies in 1..7u32) {
        let (truth, mut memory) = (fixed_point(&graph), [0; 512]);
        for at in 0..graph.0.len() {
            for hint in hints(&mut Engine::new(&graph, &mut memory).plies(plies), at) {
                let is_in_sight = truth[hint.a_move].1.is_some_and(|later| later < plies);
                prop_assert!(!is_in_sight || hint.distance().is_some(), "{hint:?}");
                prop_assert!(is_in_sight || plies > 2 || hint.outcome().is_none_or(|outcome| outcome == Draw));
            }
        }
    }

    #[test]
    fn a_book_holds_just_the_opening((graph, starts) in graphs(40), plies in 0..4u32) {
        let (truth, book) = (fixed_point(&graph), Planner::new(&graph).book(starts.clone(), plies).unwrap());
        let has_cycle = reachable(&graph, &starts).iter().any(|&at| reachable(&graph, successors(&graph, at)).contains(&at));
        let mut near = BTreeSet::from_iter(starts);
        for _ in 0..plies {
            near.extend(near.clone().iter().flat_map(|&at| successors(&graph, at)));
        }
        for at in 0..graph.0.len() {
            prop_assert_eq!(book.table().outcome(graph.key(at)), near.contains(&at).then_some(truth[at].0));
            let has_distance = near.contains(&at) && has_cycle;
            prop_assert_eq!(book.table().distance(graph.key(at)), truth[at].1.filter(|_| has_distance));
        }
    }
}

#[test]
fn a_book_that_is_searched_for_agrees_with_the_solver_on_any_threads() {
    let game = ConnectFour::<4, 5> { symmetry: true };
    let (solution, mut heard) = (solve(game, [connect_four::START]).unwrap(), None);
    let book = Planner::new(game)
        .progress(|now| heard = now.fraction())
        .book([connect_four::START], 7)
        .unwrap();
    let held = solution.iter().filter(|(board, _)| board.filled.count_ones() <= 7);
    let right = held.inspect(|&(board, outcome)| {
        assert_eq!(book.table().outcome(game.key(board)), Some(outcome))
    });
    assert_eq!((right.count(), heard), (book.summary().positions, Some(1.0)));
    let alone = Planner::new(game).threads(1).book([connect_four::START], 7).unwrap();
    assert_eq!(alone.table().as_bytes(), book.table().as_bytes());
}

#[test]
fn in_a_lost_game_of_tic_tac_toe_it_resists_longest() {
    let game = TicTacToe { symmetry: true };
    let solution = solve(game, [tic_tac_toe::START]).unwrap();
    let (packed, mut memory) = (solution.pack_keyless().unwrap(), [0; 512]);
    let mut engine = Engine::new(game, &mut memory).table_for(|_| Some(packed.table()));
    assert_eq!(engine.choose(tic_tac_toe::Board { mine: 0b10, theirs: 0b1_0001 }, 0), Some(8));
    for (board, outcome) in solution.iter().filter(|&(board, _)| game.ended(board).is_none()) {
        let square = engine.choose(board, 7).unwrap();
        let next = engine.play(board, square).unwrap();
        assert_eq!(
            earlier((solution.outcome(next).unwrap(), solution.distance(next))),
            (outcome, solution.distance(board))
        );
    }
}

#[test]
fn in_a_drawn_ending_it_follows_the_estimate() {
    let apart = |a: u8, b: u8| i32::from((a % 8).abs_diff(b % 8).max((a / 8).abs_diff(b / 8)));
    let game = Estimated(KingAndPawn, |position| match position {
        Playing(board) => apart(board.white, board.pawn) * if board.white_to_move { -1 } else { 1 },
        _ => 0,
    });
    let board =
        Playing(king_and_pawn::Board { white: 10, pawn: 28, black: 29, white_to_move: true });
    let (packed, mut memory) = (solve(&game, [board]).unwrap().pack().unwrap(), [0; 512]);
    let mut engine = Engine::new(&game, &mut memory).table(packed.table());
    assert!(hints(&mut engine, board).iter().all(|hint| hint.outcome() == Some(Draw)));
    assert!((0..20).all(|random| engine.choose(board, random) == Some((10, 19))));
}

#[test]
fn a_win_that_it_has_proved_is_finished_whatever_the_random_numbers() {
    let solution = solve(KingAndRook, king_and_rook::legal_starts()).unwrap();
    let (mut memory, mut random, mut finished) = (vec![0; 1 << 16], fastrand::Rng::with_seed(1), 0);
    let starts =
        solution.iter().filter(|&(at, outcome)| outcome == Win && solution.distance(at) == Some(9));
    for (mut at, _) in starts.step_by(50).take(10) {
        let mut engine = Engine::new(KingAndRook, &mut memory);
        for plies_left in (0..9).rev() {
            let chosen = engine.choose(at, random.u32(..)).unwrap();
            at = engine.play(at, chosen).unwrap();
            assert_eq!(solution.distance(at), Some(plies_left));
        }
        finished += 1;
    }
    assert_eq!(finished, 10);
}

#[test]
fn hundreds_of_moves_are_all_rated_even_without_memory() {
    // From 1000, each move leads to a small heap. Every fourth of those is lost.
    let successors = |at: u64| match at {
        1000 => (1001..1400).collect::<Vec<_>>(),
        1399 => vec![1, 2, 3],
        1001.. => vec![4 * (at % 2) + 1, 4],
        _ => take_up_to_three(at).collect(),
    };
    for words in [0, 4096] {
        let mut memory = vec![0; words];
        let mut engine = Engine::new(numbers(successors, |at| at), &mut memory);
        assert_eq!((engine.choose(1000, 0), engine.is_proved()), (Some(1399), true));
        let outcomes = hints(&mut engine, 1000).into_iter().map(|hint| hint.outcome());
        assert!(
            outcomes.eq((1001..1400).map(|next| Some(if next == 1399 { Win } else { Loss }))),
            "{words}"
        );
    }
}

#[test]
fn a_level_that_uses_the_estimate_beats_one_that_sees_further_without() {
    use crate::rules::dobutsu::{Dobutsu, START};
    let (mut memory, mut random, mut wins) = ([0; 512], fastrand::Rng::with_seed(1), 0);
    let (mut engine, blind) =
        (Engine::new(Dobutsu, &mut memory).plies(4), wintable::Lookahead::new(Dobutsu, 4));
    for game in 0..40 {
        let mut board = START;
        for ply in game..game + 200 {
            let chosen = if ply % 2 == 0 {
                engine.choose(board, random.u32(..))
            } else {
                blind.choose(board, random.u32(..))
            };
            let Some(chosen) = chosen else {
                wins += u32::from((Dobutsu.ended(board) == Some(Win)) == (ply % 2 == 0));
                break;
            };
            board = engine.play(board, chosen).unwrap();
        }
    }
    assert!(wins >= 32, "{wins}");
}
