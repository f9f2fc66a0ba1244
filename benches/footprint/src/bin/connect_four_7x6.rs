//! A whole Connect Four player: the rules, the table, and the strategy.

#![no_std]
#![no_main]

use core::hint::black_box;

use footprint::{connect_four::START, games::SEVEN_BY_SIX};

footprint::probe!(|_, _| {
    let board = black_box(START);
    black_box(SEVEN_BY_SIX.best_move(board).and_then(|column| SEVEN_BY_SIX.play(board, column)));
    0
});
