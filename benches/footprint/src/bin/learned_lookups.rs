//! Measures lookups in that table, all over its keys.

#![no_std]
#![no_main]

use core::hint::black_box;

use footprint::meter::Meter;

static TABLE: wintable::LearnedTable<'static> = wintable::include_learned_table!("king-and-pawn");

footprint::probe!(|_, _| {
    let mut meter = Meter::start();
    for key in 0..2000u64 {
        meter.measure(&mut || _ = black_box(TABLE.outcome(black_box(97 * key))));
    }
    meter.finish(true)
});
