//! What every measured firmware shares. None of them links if it can panic.

#![no_std]

pub mod chess;
#[path = "../../../examples/connect_four/rules.rs"]
pub mod connect_four;
pub mod games;
pub mod meter;

use core::{hint::black_box, panic::PanicInfo};

use cortex_m_semihosting::debug;

// Each firmware defines `probe`, and nothing defines `a_panic_is_reachable`.
unsafe extern "Rust" {
    safe fn probe(a: u32, b: u32) -> u32;
    safe fn a_panic_is_reachable() -> !;
}

/// Defines the function to measure.
#[macro_export]
macro_rules! probe {
    (|$a:pat_param, $b:pat_param| $body:expr) => {
        #[unsafe(no_mangle)]
        fn probe($a: u32, $b: u32) -> u32 {
            $body
        }
    };
}

/// Calls the probe at the corners of Mojo/Jojo's published limits, and between them.
#[unsafe(no_mangle)]
#[inline(never)]
fn drive() {
    for stacks in [1, 2, 3, 4, 500, 1000] {
        for coins in [1, 2, 5, 65_536, 1_000_000_000] {
            black_box(black_box(probe as fn(u32, u32) -> u32)(stacks, coins));
        }
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    drive();
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    a_panic_is_reachable()
}
