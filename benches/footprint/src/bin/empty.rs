//! What the others are measured against.

#![no_std]
#![no_main]

footprint::probe!(|a, _| a);
