//! A whole tic-tac-toe player: the rules, a keyless table, and the oracle.

#![no_std]
#![no_main]

#[path = "../../../../examples/tic_tac_toe/rules.rs"]
pub mod rules;

use rules::{Board, TicTacToe};
use wintable::{KeylessTable, Oracle};

static TABLE: KeylessTable<'static> = wintable::include_keyless_table!("tic-tac-toe");

footprint::probe!(|mine, theirs| {
    let oracle = Oracle::new(TicTacToe { symmetry: true }, TABLE);
    let board = Board { mine: mine as u16, theirs: theirs as u16 };
    let next = oracle.best_move(board).and_then(|square| oracle.play(board, square));
    next.and_then(|next| oracle.outcome(next)).map_or(3, |outcome| outcome as u32)
});
