//! Opening a table file of an exact table, and one lookup.

#![no_std]
#![no_main]

use core::hint::black_box;

footprint::probe!(|key, _| {
    let table = wintable::Table::from_file(black_box(&[]), "game");
    table.ok().and_then(|table| table.outcome(key.into())).map_or(3, |outcome| outcome as u32)
});
