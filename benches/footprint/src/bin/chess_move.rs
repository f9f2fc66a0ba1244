//! One move on a chess board, with the tables that the features ask for.

#![no_std]
#![no_main]

use core::hint::black_box;

use wintable_chess::Board;

footprint::probe!(|_, _| {
    wintable_chess::best_move(black_box(&Board::EMPTY))
        .ok()
        .flatten()
        .map_or(64, |best| best.to.into())
});
