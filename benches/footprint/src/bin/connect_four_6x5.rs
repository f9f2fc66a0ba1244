//! A whole Connect Four player: the rules, the table, and the strategy.

#![no_std]
#![no_main]

use core::hint::black_box;

use footprint::{connect_four::START, games::SIX_BY_FIVE};

footprint::probe!(|_, _| {
    let board = black_box(START);
    black_box(SIX_BY_FIVE.best_move(board).and_then(|column| SIX_BY_FIVE.play(board, column)));
    0
});
