//! Stands in for `vector.rs` on other processors, where the tolerant reader does all the work.

use crate::judge::plain::{PlainLine, Shape};

#[derive(Clone, Copy)]
pub enum Vector {}

impl Vector {
    pub fn detect() -> Option<Self> {
        None
    }

    pub fn read_lines(self, _: &[u8], _: Shape, _: &mut [PlainLine]) -> usize {
        match self {}
    }
}
