//! Plays that player, and measures its moves.

#![no_std]
#![no_main]

use footprint::games;

footprint::probe!(|_, _| games::play(&games::SIX_BY_FIVE, &[true, false], wintable::Outcome::Draw));
