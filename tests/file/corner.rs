//! The game of the frozen learned file. It never changes.

use wintable::{Game, Outcome};

pub const START: (u64, u64) = (179, 89);

/// A piece goes one to three squares left or down. A few squares are draws.
pub struct Corner;

impl Game for Corner {
    type Position = (u64, u64);
    type Move = (u64, u64);

    fn moves(&self, (x, y): (u64, u64), mut visit: impl FnMut((u64, u64), (u64, u64))) {
        (1..=x.min(3)).for_each(|step| visit((step, 0), (x - step, y)));
        (1..=y.min(3)).for_each(|step| visit((0, step), (x, y - step)));
    }

    fn key(&self, (x, y): (u64, u64)) -> u64 {
        (x << 3) | (y << 57)
    }

    fn ended(&self, (x, y): (u64, u64)) -> Option<Outcome> {
        (x > 150 && y > 60 && (3 * x + y) % 41 == 0).then_some(Outcome::Draw)
    }
}
