//! The dense layout: a code for every key from the lowest to the highest.
//!
//! If some keys in that range are missing, code 0 marks them and the other codes move up by one.

use super::bits::{self, Cell};
use super::layout::TableError;

/// The bytes before the cells: the first key, and the number of cells.
pub(crate) const PARAMETER_SIZE: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct Dense<'a> {
    cells: &'a [u8],
    first_key: u64,
    cell_count: u32,
    width: u8,
    has_gaps: bool,
}

impl<'a> Dense<'a> {
    pub(crate) const fn parse(len: u32, width: u8, body: &'a [u8]) -> Result<Self, TableError> {
        let Some((_, cells)) = body.split_at_checked(PARAMETER_SIZE) else {
            return Err(TableError::WrongSize);
        };
        let first_key = bits::word(body, 0);
        let cell_count = bits::word(body, 8) as u32;
        if cells.len() as u64 != bits::stream_size(cell_count as u64 * width as u64) {
            return Err(TableError::WrongSize);
        }
        let last_key = first_key.checked_add(cell_count.saturating_sub(1) as u64);
        if len > cell_count || last_key.is_none() {
            return Err(TableError::BadHeader);
        }
        let has_gaps = len < cell_count;
        Ok(Self { cells, first_key, cell_count, width, has_gaps })
    }

    #[inline(always)]
    pub(crate) const fn cell(&self, key: u64) -> Option<Cell<'a>> {
        let Self { cells: stream, width, has_gaps: may_be_empty, .. } = *self;
        let number = key.wrapping_sub(self.first_key);
        if number >= self.cell_count as u64 {
            return None;
        }
        Some(Cell { stream, at: number * width as u64, width, may_be_empty })
    }

    pub(crate) fn count(&self) -> u64 {
        let mut count = 0;
        for number in 0..self.cell_count {
            let cell = self.cell(self.first_key + number as u64);
            count += matches!(cell, Some(cell) if cell.wide_code().is_some()) as u64;
        }
        count
    }

    /// The cells, if bit `key` of them is the code of `key`.
    pub(crate) const fn code_bits(&self) -> Option<&'a [u8]> {
        if self.width == 1 && !self.has_gaps && self.first_key == 0 {
            Some(self.cells)
        } else {
            None
        }
    }
}
