//! The rules of Connect Four with no player, to subtract from the engine's firmware.

#![no_std]
#![no_main]

use core::hint::black_box;

use footprint::connect_four::{ConnectFour, START};
use wintable::Game;

footprint::probe!(|_, _| {
    let game = ConnectFour::<7, 6> { symmetry: true };
    game.moves(black_box(START), |column, next| {
        black_box((column, game.key(next), game.ended(next), game.estimate(next)));
    });
    0
});
