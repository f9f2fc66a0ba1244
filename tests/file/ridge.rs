//! The game of the frozen tablebase that has sections, banks and captures. Never change it.
//!
//! A stone stands on one of some fields of 64 by 64 points. One side moves it along the rows, and the other along
//! the columns, mostly downwards. Some points lose at once, some are draws, and from some the stone can go to a
//! lower field. The lowest field is a table, and the three above it are another.

use super::{Game, Indexed, Outcome};

pub struct Ridge;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stone {
    pub field: u8,
    is_on_rows: bool,
    x: u8,
    y: u8,
}

impl Stone {
    fn captured(self) -> Option<Self> {
        let can = self.field > 0 && (self.x + 2 * self.y) % 11 == 0;
        can.then_some(Self { field: 0, is_on_rows: !self.is_on_rows, ..self })
    }
}

impl Game for Ridge {
    type Position = Stone;
    type Move = Stone;

    fn moves(&self, stone: Stone, mut visit: impl FnMut(Stone, Stone)) {
        let mut go = |next| visit(next, next);
        let passed = Stone { is_on_rows: !stone.is_on_rows, ..stone };
        let (from, steps) = match stone.is_on_rows {
            true => (stone.x, [-1, -2, 1]),
            false => (stone.y, [-1, -3, 2]),
        };
        for to in steps.into_iter().filter_map(|step| from.checked_add_signed(step)) {
            match stone.is_on_rows {
                _ if to >= 64 => {}
                true => go(Stone { x: to, ..passed }),
                false => go(Stone { y: to, ..passed }),
            }
        }
        if stone.field > 1 && stone.x == stone.y {
            go(Stone { field: stone.field - 1, ..passed });
        }
        stone.captured().into_iter().for_each(go);
    }

    fn key(&self, Stone { field, is_on_rows, x, y }: Stone) -> u64 {
        u64::from(2 * field + u8::from(is_on_rows)) << 12 | u64::from(y) << 6 | u64::from(x)
    }

    fn ended(&self, Stone { field, is_on_rows, x, y }: Stone) -> Option<Outcome> {
        let (own, other) = if is_on_rows { (x, y) } else { (y, x) };
        match own {
            _ if other % 16 == field && own % 8 < 6 => Some(Outcome::Loss),
            40.. if other == 63 - 4 * field => Some(Outcome::Draw),
            _ => None,
        }
    }

    fn estimate(&self, stone: Stone) -> i32 {
        i32::from(stone.field > 0)
    }
}

/// Each field is a slice.
impl Indexed for Ridge {
    fn locate(&self, stone: Stone) -> (u32, u64) {
        let table = u32::from(stone.field > 0);
        (table, self.key(stone) - 8192 * u64::from(table))
    }

    fn size(&self, table: u32) -> u64 {
        8192 * (1 + 2 * u64::from(table))
    }

    fn position(&self, table: u32, index: u64) -> Option<Stone> {
        let [x, y, high] = [index % 64, index / 64 % 64, index / 4096].map(|digit| digit as u8);
        Some(Stone { field: table as u8 + high / 2, is_on_rows: high % 2 == 1, x, y })
    }

    fn slice_size(&self, _: u32) -> u64 {
        8192
    }

    fn facts(&self, Stone { field, is_on_rows, x, y }: Stone, visit: impl FnMut(u8)) {
        let from_ridge = |at: u8| (at + 16 - field) % 16;
        [is_on_rows.into(), from_ridge(x), from_ridge(y), x / 16, y / 16]
            .into_iter()
            .for_each(visit);
    }

    fn captures(&self, stone: Stone, visit: impl FnMut(Stone)) {
        stone.captured().into_iter().for_each(visit);
    }
}
