//! Shows that the link-time check can fail.

#![no_std]
#![no_main]

footprint::probe!(|a, b| a / b);
