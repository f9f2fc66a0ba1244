//! The committed Connect Four tables, in seeded games.

use wintable::{Game, Lookahead, Outcome, Strategy, StrategyTable};

use crate::rules::connect_four::{ConnectFour, START};

/// The table's results against opponents that see from 0 to 4 plies ahead.
fn results<const W: u32, const H: u32>(file: &[u8], moves_first: bool) -> Vec<Outcome> {
    let game = ConnectFour::<W, H> { symmetry: true };
    let table = StrategyTable::from_file(file, &format!("connect-four-{W}x{H}")).unwrap();
    let (player, mut random) = (Strategy::new(game, table), fastrand::Rng::with_seed(1));
    let play = |number: u32| {
        let (opponent, mut board, mut is_mine) =
            (Lookahead::new(game, number % 5), START, moves_first);
        loop {
            if let Some(outcome) = game.ended(board) {
                return if is_mine { outcome } else { outcome.flip() };
            }
            let column = if is_mine {
                player.best_move(board)
            } else {
                opponent.choose(board, random.u32(..))
            };
            (board, is_mine) = (player.play(board, column.unwrap()).unwrap(), !is_mine);
        }
    };
    (0..500).map(play).collect()
}

#[test]
fn the_real_board_is_always_won() {
    let file = include_bytes!("../../examples/connect_four/7x6.wintable");
    assert!(file.len() <= 350_000);
    assert_eq!(results::<7, 6>(file, true), [Outcome::Win; 500]);
}

#[test]
fn six_by_five_is_never_lost() {
    let file = include_bytes!("../../examples/connect_four/6x5.wintable");
    assert!(file.len() <= 32_000);
    for moves_first in [true, false] {
        assert_eq!(results::<6, 5>(file, moves_first).into_iter().min(), Some(Outcome::Draw));
    }
}
