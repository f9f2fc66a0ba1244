//! Kitty and Katty, and JGAMES.

#![no_std]
#![no_main]

use wintable::games::{jgames, kitty_katty};

footprint::probe!(|a, b| {
    kitty_katty::winner(a.into()).map_or(0, |winner| winner as u32)
        + jgames::winner(a.into(), b.into()) as u32
});
