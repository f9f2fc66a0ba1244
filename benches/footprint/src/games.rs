//! Whole games of Connect Four on the device, which measure the player as they go.

use core::hint::black_box;

use wintable::{Game, Lookahead, Outcome, Strategy, StrategyTable};

use crate::{
    connect_four::{Board, ConnectFour, START},
    meter::Meter,
};

static SMALL_TABLE: StrategyTable<'static> = wintable::include_strategy_table!("connect-four-6x5");
static REAL_TABLE: StrategyTable<'static> = wintable::include_strategy_table!("connect-four-7x6");

pub static SIX_BY_FIVE: Strategy<'static, ConnectFour<6, 5>> =
    Strategy::new(ConnectFour { symmetry: true }, SMALL_TABLE);
pub static SEVEN_BY_SIX: Strategy<'static, ConnectFour<7, 6>> =
    Strategy::new(ConnectFour { symmetry: true }, REAL_TABLE);

/// Plays seeded games against a look-ahead of 2, and prints the most instructions and the most
/// bytes of stack that a move took. Fails if a game ends worse than `at_least`.
pub fn play(
    player: &Strategy<'_, impl Game<Position = Board, Move = u32>>,
    sides: &[bool],
    at_least: Outcome,
) -> ! {
    let mut meter = Meter::start();
    let (game, opponent) = (player.game(), Lookahead::new(player.game(), 2));
    let (mut random, mut is_sound) = (1u32, true);
    for &moves_first in sides.iter().cycle().take(100) {
        let (mut board, mut is_mine) = (START, moves_first);
        loop {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let mut column = opponent.choose(board, random >> 16);
            if is_mine {
                meter.measure(&mut || column = player.best_move(black_box(board)));
            }
            let Some(next) = column.and_then(|column| opponent.play(board, column)) else { break };
            (board, is_mine) = (next, !is_mine);
        }
        is_sound &=
            game.ended(board).map(|end| if is_mine { end } else { end.flip() }) >= Some(at_least);
    }
    meter.finish(is_sound)
}
