//! Mojo/Jojo by its table.

#![no_std]
#![no_main]

footprint::probe!(|n, x| wintable::games::mojo_jojo::winner(n.into(), x.into()) as u32);
