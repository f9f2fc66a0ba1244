//! Thinking in slices gets as far as thinking at once.

use std::cell::Cell;

use wintable::{Engine, Game, Outcome::Win, generate::solve};

use crate::{
    Counted,
    graph::numbers,
    hints,
    rules::{
        connect_four::{self, ConnectFour},
        king_and_rook::{self, KingAndRook},
    },
};

/// Asks until the answer is proved, with another random number each time. Gives the last choice, the
/// listings in all, and the most in one call.
fn think<G: Game>(
    game: G,
    at: G::Position,
    words: usize,
    budget: u64,
    for_hints: bool,
) -> (Option<G::Move>, u64, u64) {
    let (game, mut memory) = (Counted(game, Cell::new(0)), vec![0; words]);
    let mut engine = Engine::new(&game, &mut memory).budget(budget);
    let (mut all, mut most) = (0, 0);
    for random in 0..100_000 {
        let chosen = match for_hints {
            true => hints(&mut engine, at)
                .iter()
                .max_by_key(|hint| hint.score())
                .map(|hint| hint.a_move),
            false => engine.choose(at, random),
        };
        (all, most) = (all + game.1.get(), game.1.take().max(most));
        if engine.is_proved() {
            return (chosen, all, most);
        }
    }
    panic!("nothing is proved with {words} words and a budget of {budget}");
}

fn take_up_to(most: u64) -> impl Game<Position = u64, Move = u64> {
    numbers(move |heap: u64| (heap.saturating_sub(most)..heap).rev(), |heap| heap)
}

#[test]
fn slices_prove_what_one_call_proves_and_keep_to_their_budget() {
    for (most, heap, words) in
        [(40, 200, 512), (40, 100, 512), (3, 101, 512), (100, 250, 2048), (7, 60, 128)]
    {
        for for_hints in [false, true] {
            let (_, whole, _) = think(take_up_to(most), heap, words, u64::MAX, for_hints);
            let (chosen, all, longest) = think(take_up_to(most), heap, words, 300, for_hints);
            assert_eq!(chosen, Some(heap - heap % (most + 1)));
            assert!(
                longest <= 300 && all <= 3 * whole,
                "{most} from {heap}: {longest}, and {all} against {whole}"
            );
        }
    }
}

#[test]
fn even_the_smallest_slices_get_there() {
    for (budget, for_hints) in
        [1, 2, 5, 20].into_iter().flat_map(|budget| [(budget, false), (budget, true)])
    {
        let (chosen, _, longest) = think(take_up_to(5), 40, 512, budget, for_hints);
        assert!(chosen == Some(36) && longest < 200, "{chosen:?} {longest}");
    }
}

#[test]
fn slices_find_a_mate_in_a_game_with_cycles() {
    let solution = solve(KingAndRook, king_and_rook::legal_starts()).unwrap();
    let mates =
        solution.iter().filter(|&(at, outcome)| outcome == Win && solution.distance(at) == Some(7));
    let mates: Vec<_> = mates.step_by(20).take(5).collect();
    assert_eq!(mates.len(), 5);
    for (at, _) in mates {
        let (chosen, ..) = think(KingAndRook, at, 512, 100, false);
        let next = Engine::new(KingAndRook, &mut []).play(at, chosen.unwrap()).unwrap();
        assert_eq!(solution.outcome(next), Some(Win.flip()));
    }
}

#[test]
fn it_thinks_in_slices_and_stops_when_it_is_told() {
    let (game, mut memory) =
        (Counted(ConnectFour::<4, 4> { symmetry: true }, Cell::new(0)), vec![0; 1 << 15]);
    let mut engine = Engine::new(&game, &mut memory);
    assert!(engine.choose_until(connect_four::START, 0, || game.1.get() >= 1000).is_some());
    assert!((1000..1064).contains(&game.1.take()) && !engine.is_proved());
    engine.choose(connect_four::START, 0);
    let (whole, mut engine) = (game.1.take(), Engine::new(&game, &mut memory).budget(100));
    while !engine.is_proved() {
        engine.choose(connect_four::START, 0);
        assert!(game.1.get() < 5 * whole, "{whole}");
    }
}
