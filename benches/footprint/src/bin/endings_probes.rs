//! Measures probes of positions from every ending, and checks them against Syzygy's values.

#![no_std]
#![no_main]

use core::hint::black_box;

use endings::{Board, Colour::*, Kind::*};
use footprint::meter::Meter;
use wintable::Outcome;

/// Each man with its square, the side to move, the en passant square, and the outcome.
type Known =
    (&'static [(usize, endings::Colour, endings::Kind)], endings::Colour, Option<u8>, Outcome);

static KNOWN: &[Known] = &include!(concat!(env!("OUT_DIR"), "/known.rs"));

footprint::probe!(|_, _| {
    let (mut meter, mut is_right) = (Meter::start(), !KNOWN.is_empty());
    for &(men, turn, en_passant, outcome) in KNOWN {
        let mut board = Board { squares: [None; 64], turn, can_castle: false, en_passant };
        men.iter()
            .for_each(|&(square, colour, kind)| board.squares[square % 64] = Some((colour, kind)));
        meter.measure(&mut || is_right &= endings::probe(black_box(&board)) == Ok(outcome));
    }
    meter.finish(is_right)
});
