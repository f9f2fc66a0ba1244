//! Answers the three games and plays tic-tac-toe on a Cortex-M, and checks itself as it goes.

#![no_std]
#![no_main]

mod rules;

use core::{hint::black_box, panic::PanicInfo};

// Provides the critical section that printing needs.
use cortex_m as _;
use cortex_m_semihosting::{debug, hprintln};
use rules::{Board, START, TicTacToe};
use wintable::{
    Game, KeylessTable, Layout, Lookup, Oracle, Outcome, Table,
    games::{jgames, kitty_katty, mojo_jojo},
};

const GAME: TicTacToe = TicTacToe { symmetry: true };

/// As `memory.x` has it.
const TABLES_REGION: usize = 0x3_0000;

static EXACT: Table<'static> =
    wintable::include_table!("exact", #[unsafe(link_section = ".tables")]);
static KEYLESS: KeylessTable<'static> = wintable::include_keyless_table!("keyless");
static UPDATE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/update.wintable"));

#[cortex_m_rt::entry]
fn main() -> ! {
    answer_the_three_games();
    check_every_mojo_jojo_cell();

    assert_eq!(EXACT.layout(), Layout::Sparse);
    assert_eq!(EXACT.as_bytes().as_ptr().addr(), TABLES_REGION);
    play_tic_tac_toe("sparse", EXACT);
    play_tic_tac_toe("keyless", KEYLESS);
    play_from_a_file();

    hprintln!("all checks passed");
    exit(debug::EXIT_SUCCESS)
}

// `black_box` makes the device, and not the compiler, do the work.
fn answer_the_three_games() {
    let mojo = mojo_jojo::winner(black_box(4), black_box(5));
    let kitty = kitty_katty::winner(black_box(3)).expect("three blocks are a game");
    let jgames = jgames::winner(black_box(-3), black_box(4));
    hprintln!("mojo 4 5: {}, kitty 3: {}, jgames -3 4: {}", mojo, kitty, jgames);
    assert_eq!([mojo.name(), kitty.name(), jgames.name()], ["Jojo", "Katty", "Jay"]);
}

fn check_every_mojo_jojo_cell() {
    let table = black_box(mojo_jojo::TABLE);
    assert_eq!(table.layout(), Layout::Dense);
    for stacks in (0..=1000).chain(u64::MAX - 2..=u64::MAX) {
        for height in 0..=64 {
            let coins = black_box(u64::MAX.checked_shr(64 - height).unwrap_or(0));
            let is_balanced = stacks > 1 && height > 1 && stacks % 3 == u64::from(height % 2);
            let (winner, outcome) = if stacks == 0 || height == 0 || is_balanced {
                (mojo_jojo::Player::Jojo, Outcome::Loss)
            } else {
                (mojo_jojo::Player::Mojo, Outcome::Win)
            };
            assert_eq!(mojo_jojo::winner(stacks, coins), winner);
            assert_eq!(mojo_jojo::winner_by_formula(stacks, coins), winner);
            assert_eq!(table.outcome(mojo_jojo::key(stacks, coins)), Some(outcome));
        }
    }
    hprintln!("dense: all {} Mojo/Jojo cells are right", table.key_count());
}

fn play_from_a_file() {
    // At an odd offset, as a file may lie in a receive buffer.
    let mut buffer = [0; 2048];
    let received = &mut buffer[1..=UPDATE.len()];
    received.copy_from_slice(UPDATE);
    play_tic_tac_toe("file", Table::from_file(received, "tic-tac-toe").expect("a sound file"));

    received[100] ^= 1;
    assert_eq!(
        Table::from_file(received, "tic-tac-toe").err(),
        Some(wintable::file::Error::Altered)
    );
}

fn play_tic_tac_toe(kind: &str, table: impl Lookup) {
    let oracle = Oracle::new(GAME, black_box(table));
    assert_eq!(oracle.outcome(START), Some(Outcome::Draw));
    let games = play_every_line(&oracle, START, true) + play_every_line(&oracle, START, false);
    hprintln!("{}: lost none of {} games of tic-tac-toe", kind, games);
}

/// Meets every move of the opponent with the oracle's best, and counts the games.
fn play_every_line(
    oracle: &Oracle<TicTacToe, impl Lookup>,
    board: Board,
    is_our_turn: bool,
) -> u32 {
    assert!(oracle.is_consistent(board));
    if let Some(outcome) = GAME.ended(board) {
        assert!(!is_our_turn || outcome != Outcome::Loss, "lost at {board:?}");
        return 1;
    }
    if is_our_turn {
        let next = oracle.best_move(board).and_then(|square| oracle.play(board, square));
        return play_every_line(oracle, next.expect("a legal move"), false);
    }
    let mut games = 0;
    GAME.moves(board, |_, next| games += play_every_line(oracle, next, true));
    games
}

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    hprintln!("{}", info);
    exit(debug::EXIT_FAILURE)
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}
