//! The game of the frozen files of points. It never changes.

use wintable::{ScoredGame, Step};

pub const START: u64 = 300;

/// A heap, from which each of five takes has its own points, and may earn another turn.
pub struct Orchard;

fn noise(number: u64) -> u64 {
    (number * number + 7).wrapping_mul(0x2545_f491_4f6c_dd1d) >> 24
}

impl ScoredGame for Orchard {
    type Position = u64;
    type Move = u64;

    /// The last two moves lead to the same heap.
    fn moves(&self, heap: u64, mut visit: impl FnMut(u64, Step<u64>)) {
        for a_move in 1..=heap.min(5) {
            let noise = noise(8 * heap + a_move);
            let (points, again) = ((noise % 7) as i64 - 3, noise % 5 == 0);
            visit(a_move, Step { next: heap - a_move.min(4), points, again });
        }
    }

    fn key(&self, heap: u64) -> u64 {
        heap + heap / 2
    }

    fn ended(&self, heap: u64) -> Option<i64> {
        (heap % 50 == 49).then_some(heap as i64 / 50 - 3)
    }

    fn estimate(&self, heap: u64) -> i32 {
        (noise(heap) % 3).pow(4) as i32
    }
}
