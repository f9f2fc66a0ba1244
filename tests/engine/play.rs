//! Levels, history, variety and forced moves.

use std::{cell::Cell, collections::BTreeSet};

use wintable::{Engine, Game, Outcome::Win};

use crate::{
    Counted,
    estimated::Estimated,
    graph::{numbers, take_up_to_three},
    hints,
    rules::dobutsu::{self, Dobutsu},
};

#[test]
fn a_level_forgets_deeper_thought() {
    let mut memory = [0; 512];
    let mut engine = Engine::new(numbers(take_up_to_three, |heap| heap), &mut memory);
    assert_eq!((engine.choose(21, 0), engine.is_proved()), (Some(20), true));
    let mut easy = engine.plies(1);
    assert!(!easy.is_proved());
    let chosen: BTreeSet<_> = (0..30).filter_map(|random| easy.choose(21, random)).collect();
    assert_eq!(chosen, [18, 19, 20].into());
    assert!(hints(&mut easy, 21).iter().all(|hint| (hint.outcome(), hint.score()) == (None, 0)));
}

#[test]
fn a_forced_move_is_made_at_once() {
    let game =
        Counted(numbers(|at: u64| at + 1..at + if at == 0 { 2 } else { 4 }, |at| at), Cell::new(0));
    let mut memory = [0; 512];
    let mut engine = Engine::new(&game, &mut memory);
    assert_eq!((engine.choose(0, 0), engine.is_proved(), game.1.get()), (Some(1), true, 2));
}

/// From 0, each move starts an endless line. The greater its number, the better for the first player, or
/// with a `sign` of -1 the worse.
fn lines(sign: i32) -> impl Game<Position = u64, Move = u64> {
    let game = numbers(|at: u64| if at == 0 { 1..=6 } else { at + 10..=at + 10 }, |at| at);
    Estimated(game, move |at| sign * 5 * (at % 10) as i32 * if at / 10 % 2 == 0 { -1 } else { 1 })
}

#[test]
fn a_repetition_is_avoided_when_ahead_and_sought_when_behind() {
    for (plies, budget) in [(128, 0), (1, 1000), (2, 1000), (5, 1000), (128, 1000)] {
        let mut memory = [0; 512];
        let mut ahead = Engine::new(lines(1), &mut memory).plies(plies).budget(budget);
        assert_eq!(ahead.choose(0, 0), Some(6));
        ahead.set_history((1000..2000).chain([6, 0]));
        assert_eq!(ahead.choose(0, 0), Some(5));
        if plies > 1 && budget > 0 {
            // Here it is the opponent who would repeat.
            ahead.set_history([6, 15]);
            assert_eq!(ahead.choose(0, 0), Some(4));
        }
        ahead.set_history([]);
        assert_eq!(ahead.choose(0, 0), Some(6));

        let mut behind = Engine::new(lines(-1), &mut memory).plies(plies).budget(budget);
        behind.set_history([3]);
        assert_eq!((behind.choose(0, 0), behind.is_proved()), (Some(3), false));
    }
}

#[test]
fn a_win_through_an_earlier_position_is_still_proved() {
    let mut memory = [0; 512];
    let mut engine = Engine::new(numbers(take_up_to_three, |heap| heap), &mut memory);
    engine.set_history([20, 16, 4]);
    assert_eq!((engine.choose(21, 0), engine.is_proved()), (Some(20), true));
    assert_eq!(hints(&mut engine, 21)[2].outcome(), Some(Win));
}

#[test]
fn with_its_history_it_seldom_repeats_when_ahead() {
    let (mut memory, mut other) = (vec![0; 4096], vec![0; 4096]);
    let [blind, told] = [false, true].map(|tells| {
        let repeats_when_ahead = |&seed: &u64| {
            let mut engine = Engine::new(Dobutsu, &mut memory).plies(3);
            let mut opponent = Engine::new(Dobutsu, &mut other).plies(3);
            let (mut game, mut random) = (vec![dobutsu::START], fastrand::Rng::with_seed(seed));
            for ply in 0..100 {
                let at = game[ply];
                engine.set_history(game.iter().copied().filter(|_| tells));
                let chosen = match ply {
                    ..6 => wintable::Lookahead::new(Dobutsu, 2).choose(at, random.u32(..)),
                    _ if ply % 2 == 0 => engine.choose(at, 0),
                    _ => opponent.choose(at, 0),
                };
                let Some(next) = chosen.and_then(|chosen| engine.play(at, chosen)) else { break };
                game.push(next);
                if game.iter().filter(|&&earlier| earlier == next).count() == 3 {
                    return Dobutsu.estimate(at) - Dobutsu.estimate(next) > 0 && ply % 2 == 0
                        || Dobutsu.estimate(next) - Dobutsu.estimate(at) > 0 && ply % 2 == 1;
                }
            }
            false
        };
        (0..300).filter(repeats_when_ahead).count()
    });
    println!("{blind} third repetitions without the history, and {told} with it");
    assert!(blind >= 5 && 4 * told <= blind);
}

#[test]
fn variety_picks_among_the_guesses_within_its_margin() {
    for (plies, budget) in [(128, 0), (1, 1000), (4, 1000), (128, 1000)] {
        for (margin, least) in [(0, 6), (9, 6), (10, 5), (29, 4), (u32::MAX, 1)] {
            let mut memory = [0; 512];
            // The first move gains the estimate after it, and each later one twice that.
            let margin = if plies == 1 || budget == 0 { margin / 2 } else { margin };
            let mut engine =
                Engine::new(lines(1), &mut memory).plies(plies).budget(budget).variety(margin);
            let chosen: BTreeSet<_> =
                (0..60).filter_map(|random| engine.choose(0, random)).collect();
            assert_eq!(chosen, (least..=6).collect(), "{plies} {budget} {margin}");
        }
    }
}
