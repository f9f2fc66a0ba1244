//! Memory that must stay bounded. It has a program to itself, because it counts every allocation.

use peak_alloc::PeakAlloc;
use wintable::{Game, generate::solve};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

/// Two positions of a kilobyte, with a million moves from one to the other.
struct Wide;

impl Game for Wide {
    type Position = [u8; 1024];
    type Move = u32;

    fn moves(&self, from: [u8; 1024], mut visit: impl FnMut(u32, [u8; 1024])) {
        (0..1_000_000 * u32::from(from[0])).for_each(|a_move| visit(a_move, [0; 1024]));
    }

    fn key(&self, position: [u8; 1024]) -> u64 {
        position[0].into()
    }
}

#[test]
fn packing_takes_no_memory_for_a_positions_moves() {
    let solution = solve(Wide, [[1; 1024]]).unwrap();
    ALLOCATOR.reset_peak_usage();
    assert_eq!(solution.pack().unwrap().summary().wins, 1);
    assert_eq!(solution.pack_keyless().unwrap().summary().wins, 1);
    assert!(ALLOCATOR.peak_usage() < 500_000, "{} bytes", ALLOCATOR.peak_usage());
}
