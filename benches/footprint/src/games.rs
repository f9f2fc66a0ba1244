//! Whole games of Connect Four on the device, which measure the player as they go.
//!
//! QEMU's `-icount` ties the clock to the instructions, so SysTick counts them.

use core::{arch::asm, hint::black_box, ptr};

use cortex_m_semihosting::debug;
use wintable::{Game, Lookahead, Outcome, Strategy, StrategyTable};

use crate::connect_four::{Board, ConnectFour, START};

static SMALL_TABLE: StrategyTable<'static> = wintable::include_strategy_table!("connect-four-6x5");
static REAL_TABLE: StrategyTable<'static> = wintable::include_strategy_table!("connect-four-7x6");

pub static SIX_BY_FIVE: Strategy<'static, ConnectFour<6, 5>> =
    Strategy::new(ConnectFour { symmetry: true }, SMALL_TABLE);
pub static SEVEN_BY_SIX: Strategy<'static, ConnectFour<7, 6>> =
    Strategy::new(ConnectFour { symmetry: true }, REAL_TABLE);

const SYSTICK_CONTROL: *mut u32 = 0xe000_e010_usize as _;
const SYSTICK_RELOAD: *mut u32 = 0xe000_e014_usize as _;
const SYSTICK_VALUE: *mut u32 = 0xe000_e018_usize as _;
const TICKS: u32 = 0xff_ffff;

const PAINT: u32 = 0xa5c3_e187;
const PAINTED_WORDS: usize = 2048;

/// Plays seeded games against a look-ahead of 2, and prints the most instructions and the most
/// bytes of stack that a move took. Fails if a game ends worse than `at_least`.
pub fn play(
    player: &Strategy<'_, impl Game<Position = Board, Move = u32>>,
    sides: &[bool],
    at_least: Outcome,
) -> ! {
    // SAFETY: these are SysTick's registers on every Cortex-M, and nothing else uses them.
    unsafe {
        SYSTICK_RELOAD.write_volatile(TICKS);
        SYSTICK_CONTROL.write_volatile(0b101);
    }
    let (game, opponent) = (player.game(), Lookahead::new(player.game(), 2));
    let (mut random, mut most_ticks, mut most_stack, mut is_sound) = (1u32, 0, 0, true);
    for &moves_first in sides.iter().cycle().take(100) {
        let (mut board, mut is_mine) = (START, moves_first);
        loop {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let mut column = opponent.choose(board, random >> 16);
            if is_mine {
                let (ticks, stack) = measure(&mut || column = player.best_move(black_box(board)));
                (most_ticks, most_stack) = (most_ticks.max(ticks), most_stack.max(stack));
            }
            let Some(next) = column.and_then(|column| opponent.play(board, column)) else { break };
            (board, is_mine) = (next, !is_mine);
        }
        is_sound &=
            game.ended(board).map(|end| if is_mine { end } else { end.flip() }) >= Some(at_least);
    }
    // SAFETY: a loop of two instructions, which changes one register and the flags.
    let mut two_million =
        || unsafe { asm!("2: subs {0}, #1", "bne 2b", inout(reg) 1_000_000 => _) };
    let scale = u64::from(measure(&mut two_million).0);
    print((u64::from(most_ticks) * 2_000_000).checked_div(scale).unwrap_or(u64::MAX) as u32);
    print(most_stack);
    loop {
        debug::exit(if is_sound { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}

/// The ticks and the bytes of stack that `work` takes.
#[inline(never)]
fn measure(work: &mut dyn FnMut()) -> (u32, u32) {
    // SAFETY: no interrupt is enabled, so the RAM below the stack pointer is free.
    unsafe {
        let top: usize;
        asm!("mov {}, sp", out(reg) top);
        let word = |depth: usize| ptr::with_exposed_provenance_mut::<u32>(top - 4 * depth);
        for depth in 1..PAINTED_WORDS {
            word(depth).write_volatile(PAINT);
        }
        let start = SYSTICK_VALUE.read_volatile();
        work();
        let ticks = start.wrapping_sub(SYSTICK_VALUE.read_volatile()) & TICKS;
        let mut depth = PAINTED_WORDS - 1;
        while depth > 0 && word(depth).read_volatile() == PAINT {
            depth -= 1;
        }
        (ticks, 4 * depth as u32)
    }
}

/// In hexadecimal. `core::fmt` could panic, and then this would not link.
fn print(number: u32) {
    let mut line = *b"0x________ \0";
    for (digit, shift) in line[2..10].iter_mut().zip([28, 24, 20, 16, 12, 8, 4, 0]) {
        *digit = b"0123456789abcdef"[(number >> shift) as usize % 16];
    }
    // SAFETY: WRITE0 takes the address of text that ends in a zero.
    unsafe {
        cortex_m_semihosting::syscall1(cortex_m_semihosting::nr::WRITE0, line.as_ptr() as usize)
    };
}
