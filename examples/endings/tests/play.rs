//! The engine, with the tables.

use endings::{Chess, Ending, Position, probe};
use wintable::{Engine, Game, Oracle, Outcome, generate::solve};

use crate::{named, random_position};

#[test]
fn it_keeps_the_value_of_any_position_at_any_budget() {
    let (mut random, mut memory) = (fastrand::Rng::with_seed(2), vec![0; 1 << 12]);
    for (budget, games) in [(0, 300), (200, 20)] {
        let mut engine = Engine::new(Chess, &mut memory).table_for(endings::table).budget(budget);
        for ending in Ending::all().flat_map(|ending| vec![ending; games]) {
            let position = random_position(ending, &mut random);
            let Some(chosen) = engine.choose(position, random.u32(..)) else { continue };
            let next = engine.play(position, chosen).unwrap();
            assert_eq!(
                probe(&next.board()).map(Outcome::flip),
                probe(&position.board()),
                "{position:?} {chosen}"
            );
            assert!(engine.is_proved());
        }
    }
}

#[test]
fn it_mates_with_queen_or_rook_against_the_longest_defence_within_fifty_moves() {
    let (mut random, mut memory) = (fastrand::Rng::with_seed(3), vec![0; 1 << 16]);
    for ending in ["KQvK", "KRvK"].map(named) {
        let solution = solve(Chess, ending.positions()).unwrap();
        let packed = solution.pack().unwrap();
        let defender = Oracle::new(Chess, packed.table());
        let starts = std::iter::repeat_with(|| random_position(ending, &mut random));
        let won = starts.filter(|&at| solution.outcome(at) == Some(Outcome::Win)).take(4);
        for start in won.chain([solution.longest().unwrap().0]) {
            let mut engine = Engine::new(Chess, &mut memory).table_for(endings::table);
            let mut game: Vec<Position> = vec![start];
            while let Some(&at) = game.last().filter(|&&at| Chess.ended(at).is_none()) {
                engine.set_history(game.iter().copied());
                let chosen =
                    if game.len() % 2 == 1 { engine.choose(at, 0) } else { defender.best_move(at) };
                game.push(engine.play(at, chosen.unwrap()).unwrap());
                assert!(game.len() <= 100, "{start:?}");
            }
            assert_eq!(
                (game.len() % 2, Chess.ended(game[game.len() - 1])),
                (0, Some(Outcome::Loss)),
                "{start:?}"
            );
        }
    }
}
