//! Stands in for `vector.rs` on other processors, where the tolerant reader does all the work.

use crate::{
    judge::answers::Answers,
    query::{Field, Query, Side},
};

#[derive(Clone, Copy)]
pub enum Vector {}

impl Vector {
    pub fn detect() -> Option<Self> {
        None
    }

    pub fn read_lines<'a>(
        self,
        _: &'a [u8],
        _: &[Field],
        _: u64,
        _: impl Fn(Query) -> Side,
        _: &mut Answers,
    ) -> (&'a [u8], u64) {
        match self {}
    }
}
