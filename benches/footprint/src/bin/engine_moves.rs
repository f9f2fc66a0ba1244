//! Measures that engine's moves in a game against itself, at 8 plies and a budget of 1,000.

#![no_std]
#![no_main]

use footprint::{
    connect_four::{ConnectFour, START},
    meter::Meter,
};

footprint::probe!(|_, _| {
    let (game, mut memory) = (ConnectFour::<7, 6> { symmetry: true }, [0; 512]);
    let mut engine = wintable::Engine::new(game, &mut memory).plies(8).budget(1000);
    let (mut meter, mut board, mut column) = (Meter::start(), START, None);
    loop {
        meter.measure(&mut || column = engine.choose(board, 0));
        match column.and_then(|column| engine.play(board, column)) {
            Some(next) => board = next,
            None => meter.finish(board.filled.count_ones() > 20),
        }
    }
});
