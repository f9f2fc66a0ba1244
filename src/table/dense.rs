//! The dense layout: a code for every key from the lowest to the highest.
//!
//! If some keys in that range are missing, code 0 marks them and the other codes move up by one.

use crate::table::{
    bits,
    header::{Header, TableError},
    value::{Codes, Value},
};

/// The bytes between the header and the cells: the first key, and the number of cells.
pub(crate) const PARAMETER_SIZE: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct Dense<'a> {
    cells: &'a [u8],
    first_key: u64,
    cell_count: u32,
    width: u8,
    has_gaps: bool,
    codes: Codes,
}

impl<'a> Dense<'a> {
    pub(crate) const fn parse(header: Header, body: &'a [u8]) -> Result<Self, TableError> {
        let Some((_, cells)) = body.split_at_checked(PARAMETER_SIZE) else {
            return Err(TableError::WrongSize);
        };
        let Some(codes) = header.codes() else {
            return Err(TableError::BadHeader);
        };
        let first_key = bits::word(body, 0);
        let cell_count = bits::word(body, 8) as u32;
        if cells.len() as u64 != bits::stream_size(cell_count as u64 * header.width as u64) {
            return Err(TableError::WrongSize);
        }
        let last_key = first_key.checked_add(cell_count.saturating_sub(1) as u64);
        if header.len > cell_count || last_key.is_none() {
            return Err(TableError::BadHeader);
        }
        let has_gaps = header.len < cell_count;
        Ok(Self { cells, first_key, cell_count, width: header.width, has_gaps, codes })
    }

    #[inline]
    pub(crate) const fn value(&self, key: u64) -> Option<Value> {
        let cell = key.wrapping_sub(self.first_key);
        if cell >= self.cell_count as u64 {
            return None;
        }
        let code = bits::field(self.cells, cell * self.width as u64, self.width as u32) as u32;
        match code.checked_sub(self.has_gaps as u32) {
            Some(code) => Some(self.codes.decode(code)),
            None => None,
        }
    }

    /// The cells, if bit `key` of them says whether `key` is a win.
    pub(crate) const fn win_bits(&self) -> Option<&'a [u8]> {
        let plain = self.width == 1 && !self.has_gaps && !self.codes.has_draws;
        if plain && self.first_key == 0 { Some(self.cells) } else { None }
    }
}
