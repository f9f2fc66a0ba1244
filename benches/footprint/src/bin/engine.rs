//! An engine for Connect Four, with 4 KB of memory.

#![no_std]
#![no_main]

use core::hint::black_box;

use footprint::connect_four::{ConnectFour, START};

footprint::probe!(|plies, budget| {
    let (game, mut memory) = (ConnectFour::<7, 6> { symmetry: true }, [0; 512]);
    let mut engine = wintable::Engine::new(game, &mut memory).plies(plies).budget(budget.into());
    black_box(engine.choose(black_box(START), black_box(0)));
    0
});
