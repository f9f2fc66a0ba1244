//! Mojo/Jojo by its closed form.

#![no_std]
#![no_main]

footprint::probe!(|n, x| wintable::games::mojo_jojo::winner_by_formula(n.into(), x.into()) as u32);
