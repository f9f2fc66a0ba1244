//! Plays that player, and measures its moves.

#![no_std]
#![no_main]

use footprint::games;

footprint::probe!(|_, _| games::play(&games::SEVEN_BY_SIX, &[true], wintable::Outcome::Win));
