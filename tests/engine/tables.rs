//! Tables and books under the engine.

use std::{cell::Cell, sync::LazyLock};

use wintable::{
    Engine, Game,
    Outcome::{Loss, Win},
    Table, TableFor,
    generate::{Planner, Solution, solve},
};

use crate::{
    Counted,
    estimated::Estimated,
    graph::{numbers, take_up_to_three},
    rules::{
        connect_four::{self, ConnectFour},
        king_and_rook::{self, Board, KingAndRook},
    },
};

fn matches() -> impl Game<Position = u64, Move = u64> + Sync {
    numbers(take_up_to_three, |heap| heap)
}

#[test]
fn a_small_table_is_trusted_only_where_it_applies() {
    let (solution, mut memory) = (solve(matches(), [21]).unwrap(), [0; 512]);
    let (keyless, learned) = (solution.pack_keyless().unwrap(), solution.pack_learned().unwrap());
    let mut engine = Engine::new(matches(), &mut memory)
        .table_for(|heap| (heap <= 10).then(|| keyless.table()))
        .table_for(|heap| (heap <= 21).then(|| learned.table()));
    for heap in (1..=200).filter(|heap| heap % 4 != 0) {
        assert_eq!((engine.choose(heap, 0), engine.is_proved()), (Some(heap - heap % 4), true));
    }
}

#[test]
fn tables_stack_and_the_first_that_answers_is_used() {
    let book = |heap| Planner::new(matches()).book([heap], 1).unwrap();
    let (low, high) = (book(1001), book(2002));
    let wrong = solve(numbers(|heap: u64| heap.checked_sub(1), |heap| heap), [3003])
        .unwrap()
        .pack()
        .unwrap();
    // An engine with one table has a type that is easy to name.
    let engine: Engine<'_, _, Table<'_>> = Engine::new(matches(), &mut []).table(low.table());
    let mut engine = engine.table(high.table()).table(wrong.table()).budget(0);
    for (heap, best) in [(1001, 1000), (2002, 2000)] {
        assert!(
            (0..9).all(|random| engine.choose(heap, random) == Some(best) && engine.is_proved())
        );
    }
}

#[cfg(feature = "file")]
#[test]
fn a_family_may_have_tables_of_several_kinds() {
    use wintable::file::AnyTable;
    let solution = solve(matches(), [900]).unwrap();
    let (exact, keyless, learned) = (
        solution.pack().unwrap(),
        solution.pack_keyless().unwrap(),
        solution.pack_learned().unwrap(),
    );
    let family: [AnyTable<'_>; 3] =
        [exact.table().into(), keyless.table().into(), learned.table().into()];
    let mut engine =
        Engine::new(matches(), &mut []).table_for(|heap| Some(family[heap as usize % 3])).budget(0);
    assert_eq!((engine.choose(899, 0), engine.is_proved()), (Some(896), true));
}

#[test]
fn a_starved_search_takes_a_win_on_the_spot() {
    // Many moves win, and only the one to 0 leaves the opponent stuck.
    let game = numbers(
        |at: u64| match at {
            1000 => (0..200).map(|next| (next + 150) % 200).collect(),
            0 => vec![],
            500 => vec![0],
            _ => vec![500],
        },
        |at| at,
    );
    let solution = solve(&game, [1000]).unwrap().with_finished(false);
    let (keyless, mut memory) = (solution.pack_keyless().unwrap(), [0; 512]);
    for budget in [0, 1, 2, 100, 199] {
        let mut engine =
            Engine::new(&game, &mut memory).table_for(|_| Some(keyless.table())).budget(budget);
        assert_eq!((engine.choose(1000, 0), engine.is_proved()), (Some(0), true));
    }
    assert_eq!(Engine::new(&game, &mut memory).choose_until(1000, 0, || true), Some(0));
}

static KING_AND_ROOK: LazyLock<Solution<KingAndRook>> = LazyLock::new(|| {
    solve(KingAndRook, king_and_rook::legal_starts()).unwrap().with_distances(false)
});

/// It drives the black king to the edge, and brings the white one near.
fn driving() -> impl Game<Position = Board, Move = (u8, u8)> {
    Estimated(KingAndRook, |Board { white, rook, black, white_to_move }| {
        let outward = |n: u8| i32::from((2 * n).abs_diff(7));
        let apart = i32::from((white % 8).abs_diff(black % 8) + (white / 8).abs_diff(black / 8));
        let lead = 500 + 5 * (outward(black % 8) + outward(black / 8)) - 4 * apart;
        i32::from(rook != black) * if white_to_move { lead } else { -lead }
    })
}

/// How many of 40 long wins it finishes within 100 moves, against the longest defence.
fn mates<G: Game<Position = Board, Move = (u8, u8)>, T: TableFor<G>>(
    mut engine: Engine<'_, G, T>,
) -> usize {
    let solution = &*KING_AND_ROOK;
    let mut starts: Vec<_> = solution
        .iter()
        .filter(|&(at, outcome)| outcome == Win && solution.distance(at) >= Some(25))
        .map(|(at, _)| KingAndRook.key(at))
        .collect();
    starts.sort_unstable();
    let mates = |key: &&u64| {
        let [rook, white, black, ..] = key.to_le_bytes();
        let mut at = Board { white, rook, black, white_to_move: true };
        for random in 0..100 {
            let chosen = engine.choose(at, random).unwrap();
            at = engine.play(at, chosen).unwrap();
            if solution.outcome(at) != Some(Loss) || solution.distance(at) == Some(0) {
                return solution.outcome(at) == Some(Loss);
            }
            let mut replies = Vec::new();
            KingAndRook.moves(at, |_, next| replies.push(next));
            at = replies.into_iter().max_by_key(|&next| solution.distance(next)).unwrap();
        }
        false
    };
    starts.iter().step_by(starts.len() / 40).take(40).filter(mates).count()
}

#[test]
fn a_book_of_a_game_with_cycles_finishes_its_wins() {
    let book = Planner::new(KingAndRook).book(king_and_rook::legal_starts(), 1).unwrap();
    assert_eq!(mates(Engine::new(KingAndRook, &mut [0; 512]).table(book.table())), 40);
}

#[test]
fn a_book_has_distances_even_if_its_search_meets_no_cycle() {
    // The estimate leads the search straight to 0. The game is too large for the planner's sample.
    let successors = |at: u64| match at {
        0 => vec![],
        1 => vec![0, 2],
        2 => vec![1, 3],
        _ => [0, at + 1].into_iter().filter(|&next| next < 50_000).collect(),
    };
    let book =
        Planner::new(Estimated(numbers(successors, |at| at), |at| at as i32)).book([1], 1).unwrap();
    assert_eq!([1, 2].map(|key| book.table().distance(key)), [Some(1), Some(2)]);
}

#[test]
fn a_table_of_outcomes_alone_mates_as_often_as_none() {
    let (packed, mut memory) = (KING_AND_ROOK.pack().unwrap(), vec![0; 1 << 14]);
    for (budget, at_least) in [(0, 0), (100, 0), (500, 39), (3000, 39)] {
        let without = mates(Engine::new(driving(), &mut memory).budget(budget));
        let with = mates(Engine::new(driving(), &mut memory).budget(budget).table(packed.table()));
        println!("a budget of {budget}: {with} mates with the table, and {without} without");
        assert!(with >= without.max(at_least));
    }
}

#[test]
fn the_default_budget_is_small_only_where_a_table_gives_the_distance() {
    let far = Board { white: 0, rook: 9, black: 36, white_to_move: true };
    let game = Counted(KingAndRook, Cell::new(0));
    let mut memory = vec![0; 1 << 14];

    let outcomes = KING_AND_ROOK.pack().unwrap();
    let mut engine = Engine::new(&game, &mut memory).table(outcomes.table());
    for at in [far, Board { white_to_move: false, ..far }] {
        assert!(engine.choose(at, 0).is_some() && engine.is_proved());
        assert!(game.1.take() > 100_000);
    }

    // The table holds only one winning move, so another might still win sooner.
    let distances = solve(KingAndRook, [far]).unwrap().pack().unwrap();
    let held = Board { white: 1, white_to_move: false, ..far };
    let mut engine =
        Engine::new(&game, &mut memory).table_for(|at| (at == held).then(|| distances.table()));
    for _ in 0..2 {
        assert_eq!((engine.choose(far, 0), engine.is_proved()), (Some((0, 1)), true));
        assert!((9000..=10_000).contains(&game.1.take()));
    }
    engine.budget(30_000).choose(far, 0);
    assert_eq!(game.1.take(), 30_000);
}

#[test]
fn perfect_play_varies() {
    let (game, mut memory) = (ConnectFour::<4, 4> { symmetry: true }, [0; 512]);
    let solution = solve(game, [connect_four::START]).unwrap();
    let (packed, mut random) = (solution.pack().unwrap(), fastrand::Rng::with_seed(1));
    let [plain, varied] = [0, 4].map(|variety| {
        let mut engine = Engine::new(game, &mut memory).table(packed.table()).variety(variety);
        let games = (0..100).map(|_| {
            let (mut board, mut columns) = (connect_four::START, Vec::new());
            while let Some(column) = engine.choose(board, random.u32(..)) {
                board = engine.play(board, column).unwrap();
                assert_eq!(solution.outcome(board), solution.outcome(connect_four::START));
                columns.push(column);
            }
            columns
        });
        games.collect::<std::collections::BTreeSet<_>>().len()
    });
    println!("{plain} different games, and {varied} with variety");
    assert!(varied >= 95 && varied > plain);
}
