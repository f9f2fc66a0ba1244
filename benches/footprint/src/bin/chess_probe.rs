//! One probe of a chess board, with the tables that the features ask for.

#![no_std]
#![no_main]

use core::hint::black_box;

use wintable_chess::Board;

footprint::probe!(|_, _| {
    wintable_chess::probe(black_box(&Board::EMPTY)).map_or(3, |outcome| outcome as u32)
});
