//! Measures moves at positions from every ending, and checks that each keeps Syzygy's value.

#![no_std]
#![no_main]

use core::hint::black_box;

use footprint::meter::Meter;
use wintable_chess::{Board, probe as probe_at};

footprint::probe!(|_, _| {
    let mut meter = Meter::start();
    let mut is_right = true;
    for (board, verdict) in footprint::chess::known() {
        let mut best = None;
        meter.measure(&mut || best = wintable_chess::best_move(black_box(&board)).ok());
        is_right &= match best {
            Some(Some(best)) => {
                board
                    .play(best)
                    .map(|next| Board { halfmove_clock: 0, ..next })
                    .and_then(|next| probe_at(&next))
                    == Ok(verdict.flip())
            }
            none => none.is_some(),
        };
    }
    meter.finish(is_right)
});
