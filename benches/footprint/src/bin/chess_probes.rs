//! Measures probes of positions from every ending, and checks them against Syzygy's values.

#![no_std]
#![no_main]

use core::hint::black_box;

use footprint::meter::Meter;

footprint::probe!(|_, _| {
    let mut meter = Meter::start();
    let mut is_right = true;
    for (board, verdict) in footprint::chess::known() {
        meter.measure(&mut || is_right &= wintable_chess::probe(black_box(&board)) == Ok(verdict));
    }
    meter.finish(is_right)
});
