//! A perfect Connect Four player for C, which needs no `std`. `player.h` describes it.

// On a host, `std` supplies the panic handler. Nothing else of it is used.
#![cfg_attr(target_os = "none", no_std)]

#[path = "../../connect_four/rules.rs"]
pub mod rules;

use rules::{Board, ConnectFour};
use wintable::{Game, Outcome, Strategy, StrategyTable};

static TABLE: StrategyTable<'static> = wintable::include_strategy_table!("connect-four-7x6");
static PLAYER: Strategy<'static, ConnectFour<7, 6>> =
    Strategy::new(ConnectFour { symmetry: true }, TABLE);

#[derive(Clone, Copy)]
#[repr(C)]
pub struct C4Board {
    mine: u64,
    filled: u64,
}

#[unsafe(no_mangle)]
pub extern "C" fn c4_best_move(C4Board { mine, filled }: C4Board) -> i32 {
    PLAYER.best_move(Board { mine, filled }).map_or(-1, |column| column as i32)
}

#[unsafe(no_mangle)]
pub extern "C" fn c4_play(board: Option<&mut C4Board>, column: i32) -> bool {
    let play = |board: &mut C4Board| {
        let from = Board { mine: board.mine, filled: board.filled };
        let Board { mine, filled } = PLAYER.play(from, column.try_into().ok()?)?;
        *board = C4Board { mine, filled };
        Some(())
    };
    board.and_then(play).is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn c4_last_mover_won(C4Board { mine, filled }: C4Board) -> bool {
    PLAYER.game().ended(Board { mine, filled }) == Some(Outcome::Loss)
}

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
