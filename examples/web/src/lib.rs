//! Connect Four for a web page, as plain functions of numbers.
//!
//! The page keeps the positions, so the module has no state. `width` picks the board: 7 for 7×6,
//! and 6 for 6×5. `mine` and `filled` are the fields of a [`Board`], and BigInts in JavaScript.

#![no_std]

#[expect(dead_code, reason = "the page holds the start")]
#[path = "../../connect_four/rules.rs"]
mod rules;

use rules::{Board, ConnectFour};
use wintable::{Game, Lookahead, Strategy, StrategyTable, include_strategy_table};

static LARGE_TABLE: StrategyTable<'static> = include_strategy_table!("connect-four-7x6");
static SMALL_TABLE: StrategyTable<'static> = include_strategy_table!("connect-four-6x5");
static LARGE: Strategy<'static, ConnectFour<7, 6>> =
    Strategy::new(ConnectFour { symmetry: true }, LARGE_TABLE);
static SMALL: Strategy<'static, ConnectFour<6, 5>> =
    Strategy::new(ConnectFour { symmetry: true }, SMALL_TABLE);

/// Evaluates `$body` with the board's perfect player. A macro, since the two differ in type.
macro_rules! on_board {
    ($width:expr, |$player:ident| $body:expr) => {
        if $width == 7 {
            let $player = &LARGE;
            $body
        } else {
            let $player = &SMALL;
            $body
        }
    };
}

/// The table's column, or -1 where the game is over.
#[unsafe(no_mangle)]
pub extern "C" fn perfect_move(width: u32, mine: u64, filled: u64) -> i32 {
    let column = on_board!(width, |player| player.best_move(Board { mine, filled }));
    column.map_or(-1, |column| column as i32)
}

/// A column that looks best `plies` ahead, or -1 where the game is over.
#[unsafe(no_mangle)]
pub extern "C" fn lookahead_move(
    width: u32,
    mine: u64,
    filled: u64,
    plies: u32,
    random: u32,
) -> i32 {
    let board = Board { mine, filled };
    let column =
        on_board!(width, |player| Lookahead::new(player.game(), plies).choose(board, random));
    column.map_or(-1, |column| column as i32)
}

/// The cell where a disc lands in `column`, as a bit, or 0 if the move is illegal.
#[unsafe(no_mangle)]
pub extern "C" fn landing(width: u32, mine: u64, filled: u64, column: u32) -> u64 {
    let next = on_board!(width, |player| player.play(Board { mine, filled }, column));
    next.map_or(0, |next| next.filled ^ filled)
}

/// Whether the game is won or drawn.
#[unsafe(no_mangle)]
pub extern "C" fn is_over(width: u32, mine: u64, filled: u64) -> bool {
    on_board!(width, |player| player.game().ended(Board { mine, filled }).is_some())
}

/// The cells of the last mover's line, of four or more, or 0 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn winning_line(width: u32, mine: u64, filled: u64) -> u64 {
    let (theirs, height) = (mine ^ filled, if width == 7 { 6 } else { 5 });
    let along = |step: u32| {
        let starts = (0..4).fold(theirs, |starts, n| starts & (theirs >> (n * step)));
        (0..4).fold(0, |line, n| line | (starts << (n * step)))
    };
    [1, height, height + 1, height + 2].into_iter().map(along).find(|&line| line != 0).unwrap_or(0)
}

/// The bytes in the board's table.
#[unsafe(no_mangle)]
pub extern "C" fn table_size(width: u32) -> usize {
    if width == 7 { LARGE_TABLE.size() } else { SMALL_TABLE.size() }
}

#[cfg(target_arch = "wasm32")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
