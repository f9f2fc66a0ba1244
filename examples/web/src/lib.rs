//! Connect Four for a web page, as plain functions of numbers.
//!
//! The page keeps the positions, and the module only what its engines remember. `width` picks the
//! board: 7 for 7×6, and 6 for 6×5. `mine` and `filled` are the fields of a [`Board`], and BigInts in
//! JavaScript.

#![cfg_attr(target_arch = "wasm32", no_std)]

#[expect(dead_code, reason = "the page holds the start")]
#[path = "../../connect_four/rules.rs"]
mod rules;

use rules::{Board, ConnectFour};
use wintable::{Engine, Game, Hint, Strategy, StrategyTable, include_strategy_table};

/// 16 MiB for each board.
const WORDS: usize = 2 << 20;
/// The positions that one call thinks about: a few milliseconds, so that the page never freezes.
const SLICE: u64 = 10_000;

static LARGE_TABLE: StrategyTable<'static> = include_strategy_table!("connect-four-7x6");
static SMALL_TABLE: StrategyTable<'static> = include_strategy_table!("connect-four-6x5");
static LARGE: Strategy<'static, ConnectFour<7, 6>> =
    Strategy::new(ConnectFour { symmetry: true }, LARGE_TABLE);
static SMALL: Strategy<'static, ConnectFour<6, 5>> =
    Strategy::new(ConnectFour { symmetry: true }, SMALL_TABLE);

struct State {
    large: Engine<'static, ConnectFour<7, 6>>,
    small: Engine<'static, ConnectFour<6, 5>>,
    hints: [Option<Hint<u32>>; 7],
}

fn with_state<T>(work: impl FnOnce(&mut State) -> T) -> T {
    static mut MEMORY: [[u64; WORDS]; 2] = [[0; WORDS]; 2];
    static mut STATE: Option<State> = None;
    let (memory, state) = (&raw mut MEMORY, &raw mut STATE);
    // SAFETY: the module has one thread and calls nothing outside itself, and no `work` comes back here.
    work(unsafe { &mut *state }.get_or_insert_with(|| {
        // SAFETY: this runs once.
        let [large, small] = unsafe { &mut *memory };
        let large = Engine::new(*LARGE.game(), large).budget(SLICE);
        State { large, small: Engine::new(*SMALL.game(), small).budget(SLICE), hints: [None; 7] }
    }))
}

/// Evaluates `$body` with the one of two things that is the board's. A macro, since they differ in type.
macro_rules! on_board {
    ($width:expr, $name:ident = $large:expr, $small:expr => $body:expr) => {
        if $width == 7 {
            let $name = $large;
            $body
        } else {
            let $name = $small;
            $body
        }
    };
}

/// The table's column, or -1 where the game is over.
#[unsafe(no_mangle)]
pub extern "C" fn table_move(width: u32, mine: u64, filled: u64) -> i32 {
    let column =
        on_board!(width, player = &LARGE, &SMALL => player.best_move(Board { mine, filled }));
    column.map_or(-1, |column| column as i32)
}

/// Thinks for one slice, and gives the best column so far, or -1 where the game is over.
#[unsafe(no_mangle)]
pub extern "C" fn choose(width: u32, mine: u64, filled: u64, random: u32) -> i32 {
    let column = with_state(
        |state| on_board!(width, engine = &mut state.large, &mut state.small => engine.choose(Board { mine, filled }, random)),
    );
    column.map_or(-1, |column| column as i32)
}

/// The column of a new engine that looks only `plies` ahead, or -1 where the game is over.
#[unsafe(no_mangle)]
pub extern "C" fn choose_at_level(
    width: u32,
    mine: u64,
    filled: u64,
    plies: u32,
    variety: u32,
    random: u32,
) -> i32 {
    let (board, memory) = (Board { mine, filled }, &mut [0; 512]);
    let column = on_board!(width, game = LARGE.game(), SMALL.game() => {
        Engine::new(*game, memory).plies(plies).variety(variety).choose(board, random)
    });
    column.map_or(-1, |column| column as i32)
}

/// Whether the last [`choose`] has proved that no column is better, or the last [`rate`] every outcome.
#[unsafe(no_mangle)]
pub extern "C" fn is_proved(width: u32) -> bool {
    with_state(|state| on_board!(width, engine = &state.large, &state.small => engine.is_proved()))
}

/// Thinks about every column for one slice, for [`outcome`] and [`distance`].
#[unsafe(no_mangle)]
pub extern "C" fn rate(width: u32, mine: u64, filled: u64) {
    with_state(|State { large, small, hints }| {
        *hints = [None; 7];
        let note = |hint: Hint<u32>| hints[hint.a_move as usize] = Some(hint);
        on_board!(width, engine = large, small => engine.hints(Board { mine, filled }, note));
    });
}

/// 0 for a loss, 1 for a draw, 2 for a win, and -1 if nothing is proved of the column.
#[unsafe(no_mangle)]
pub extern "C" fn outcome(column: usize) -> i32 {
    with_state(|state| state.hints[column]?.outcome()).map_or(-1, |outcome| outcome as i32)
}

/// The plies to the end of the column's win or loss, or infinity if that is not proved.
#[unsafe(no_mangle)]
pub extern "C" fn distance(column: usize) -> f64 {
    with_state(|state| state.hints[column]?.distance()).map_or(f64::INFINITY, f64::from)
}

/// The cell where a disc lands in `column`, as a bit, or 0 if the move is illegal.
#[unsafe(no_mangle)]
pub extern "C" fn landing(width: u32, mine: u64, filled: u64, column: u32) -> u64 {
    let next =
        on_board!(width, player = &LARGE, &SMALL => player.play(Board { mine, filled }, column));
    next.map_or(0, |next| next.filled ^ filled)
}

/// Whether the game is won or drawn.
#[unsafe(no_mangle)]
pub extern "C" fn is_over(width: u32, mine: u64, filled: u64) -> bool {
    on_board!(width, game = LARGE.game(), SMALL.game() => game.ended(Board { mine, filled }).is_some())
}

/// The cells of the last mover's line of four or more in one of four directions, or 0 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn winning_line(width: u32, mine: u64, filled: u64, direction: usize) -> u64 {
    let (theirs, height) = (mine ^ filled, width - 1);
    let step = [1, height, height + 1, height + 2][direction];
    let starts = (0..4).fold(theirs, |starts, n| starts & (theirs >> (n * step)));
    (0..4).fold(0, |line, n| line | (starts << (n * step)))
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
