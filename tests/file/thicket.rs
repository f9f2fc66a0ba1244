//! The game of the frozen strategy file. It never changes.

use wintable::{Game, Outcome};

pub const START: u64 = 600;

/// A heap, from which each size allows its own takes from 1 to 16. Some sizes end the game.
pub struct Thicket;

fn noise(heap: u64) -> u64 {
    (heap * heap + 7).wrapping_mul(0x2545_f491_4f6c_dd1d) >> 24
}

impl Game for Thicket {
    type Position = u64;
    type Move = u64;

    fn moves(&self, heap: u64, mut visit: impl FnMut(u64, u64)) {
        let allowed = noise(heap) | if heap % 3 == 0 { noise(heap) >> 16 } else { 0 };
        for take in (1..=heap.min(16)).filter(|take| (allowed >> take) & 1 == 1) {
            visit(take, heap - take);
        }
    }

    fn key(&self, heap: u64) -> u64 {
        noise(heap) << 10 | heap
    }

    fn ended(&self, heap: u64) -> Option<Outcome> {
        [Outcome::Loss, Outcome::Draw, Outcome::Win].get((noise(heap) % 90) as usize).copied()
    }

    fn estimate(&self, heap: u64) -> i32 {
        (noise(heap) % 7).pow(2) as i32 - 9
    }
}
