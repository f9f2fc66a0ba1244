//! One probe of a chess board, with all 35 tables.

#![no_std]
#![no_main]

use core::hint::black_box;

use endings::{Board, Colour};

footprint::probe!(|_, _| {
    let board =
        Board { squares: [None; 64], turn: Colour::White, can_castle: false, en_passant: None };
    endings::probe(black_box(&board)).map_or(3, |outcome| outcome as u32)
});
