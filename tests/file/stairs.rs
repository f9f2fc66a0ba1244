//! The game of the frozen tablebase. Never change it.
//!
//! A token stands on one of 1,000 steps of one of eight stairs, and whoever must move it from step 0 loses.
//! From an odd step it goes one or three steps up or down, and from an even one a single step. Here and there
//! it can drop to the stair below, and some steps end the game in a draw.

use wintable::{Game, Indexed, Outcome};

pub const STEPS: u32 = 1000;
pub const STAIRS: u32 = 8;

pub struct Stairs;

impl Game for Stairs {
    /// The stair and the step.
    type Position = (u32, u32);
    type Move = (u32, u32);

    fn moves(&self, (stair, step): (u32, u32), mut visit: impl FnMut((u32, u32), (u32, u32))) {
        let strides: &[i32] = if step % 2 == 1 { &[3, 1, -1, -3] } else { &[1, -1] };
        let reached = strides.iter().filter_map(|&stride| step.checked_add_signed(stride));
        for to in reached.filter(|&to| step > 0 && to < STEPS) {
            visit((stair, to), (stair, to));
        }
        if stair > 0 && step % 50 == 30 + stair {
            visit((stair - 1, step - 21), (stair - 1, step - 21));
        }
    }

    fn key(&self, (stair, step): (u32, u32)) -> u64 {
        (STEPS * stair + step).into()
    }

    fn ended(&self, (stair, step): (u32, u32)) -> Option<Outcome> {
        (step == 981 - 120 * stair).then_some(Outcome::Draw)
    }

    fn estimate(&self, (stair, _): (u32, u32)) -> i32 {
        stair as i32
    }
}

/// Four stairs are a table, and each is a slice. The steps count from the top.
impl Indexed for Stairs {
    fn locate(&self, (stair, step): (u32, u32)) -> (u32, u64) {
        (stair / 4, (stair % 4 * STEPS + STEPS - 1 - step).into())
    }

    fn size(&self, _: u32) -> u64 {
        (4 * STEPS).into()
    }

    fn position(&self, table: u32, index: u64) -> Option<(u32, u32)> {
        Some((4 * table + index as u32 / STEPS, STEPS - 1 - index as u32 % STEPS))
    }

    fn slice_size(&self, _: u32) -> u64 {
        STEPS.into()
    }

    fn draw_after(&self) -> Option<u32> {
        Some(500)
    }

    fn facts(&self, (stair, step): (u32, u32), mut visit: impl FnMut(u8)) {
        [step % 2, 3 + step / 32, step % 32 / 4, stair]
            .into_iter()
            .for_each(|fact| visit(fact as u8));
    }
}
