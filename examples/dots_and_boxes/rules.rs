//! Dots and boxes, up to 3×3. Draw a line between two dots. Closing a box scores it, and earns
//! another move.
//!
//! A position is the lines drawn. Bit `8 * row + column` is a place on the paper, where dots have
//! two even coordinates, boxes two odd ones, and lines one of each.

use wintable::{ScoredGame, Step};

pub const START: u64 = 0;

#[derive(Clone, Copy, Debug)]
pub struct DotsAndBoxes<const WIDTH: u32, const HEIGHT: u32>;

impl<const WIDTH: u32, const HEIGHT: u32> DotsAndBoxes<WIDTH, HEIGHT> {
    const ROWS: u64 = 0x0101_0101_0101_0101 >> (56 - 16 * HEIGHT);
    const LINES: u64 = (Self::ROWS * ((2 << (2 * WIDTH)) - 1)) & 0x55aa_55aa_55aa_55aa;

    fn closed(lines: u64) -> i64 {
        let boxes = (lines << 1) & (lines >> 1) & (lines << 8) & (lines >> 8);
        (boxes & 0xaa00_aa00_aa00_aa00).count_ones().into()
    }
}

impl<const WIDTH: u32, const HEIGHT: u32> ScoredGame for DotsAndBoxes<WIDTH, HEIGHT> {
    type Position = u64;
    /// The line's bit.
    type Move = u32;

    fn moves(&self, lines: u64, mut visit: impl FnMut(u32, Step<u64>)) {
        let mut free = Self::LINES & !lines;
        while free != 0 {
            let line = free.trailing_zeros();
            let next = lines | (1 << line);
            let points = Self::closed(next) - Self::closed(lines);
            visit(line, Step { next, points, again: points > 0 });
            free &= !next;
        }
    }

    /// The lowest among the paper's four flips.
    fn key(&self, lines: u64) -> u64 {
        let half_turn = |lines: u64| lines.reverse_bits() >> (63 - 16 * HEIGHT - 2 * WIDTH);
        let upside_down = lines.swap_bytes() >> (56 - 16 * HEIGHT);
        lines.min(half_turn(lines)).min(upside_down).min(half_turn(upside_down))
    }
}
