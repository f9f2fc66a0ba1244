//! A store that knows which keys it holds, in either layout.

use super::layout::{Layout, TableError, attempt};
use super::{dense::Dense, sparse::Sparse};

#[derive(Clone, Copy)]
pub(crate) enum Keyed<'a> {
    Dense(Dense<'a>),
    Sparse(Sparse<'a>),
}

impl<'a> Keyed<'a> {
    /// Views `body` as `len` keys, whose codes have `width` bits.
    pub(crate) const fn parse(
        layout: Layout,
        len: u32,
        width: u8,
        body: &'a [u8],
    ) -> Result<Self, TableError> {
        Ok(match layout {
            Layout::Dense => Self::Dense(attempt!(Dense::parse(len, width, body))),
            Layout::Sparse => Self::Sparse(attempt!(Sparse::parse(len, width, body))),
            found => return Err(TableError::WrongLayout { found }),
        })
    }

    /// For a width up to 32.
    #[inline(always)]
    pub(crate) const fn code(&self, key: u64) -> Option<u32> {
        // Each layout reads its own cell, so that the dense one compiles to a few instructions.
        match self {
            Self::Dense(dense) => {
                if let Some(cell) = dense.cell(key) {
                    cell.code()
                } else {
                    None
                }
            }
            Self::Sparse(sparse) => sparse.code(key),
        }
    }

    #[inline]
    pub(crate) const fn wide_code(&self, key: u64) -> Option<u64> {
        let cell = match self {
            Self::Dense(dense) => dense.cell(key),
            Self::Sparse(sparse) => sparse.cell(key),
        };
        if let Some(cell) = cell { cell.wide_code() } else { None }
    }

    /// How many keys have a code, by the body and not by the header's word.
    pub(crate) fn count(&self) -> u64 {
        match self {
            Self::Dense(dense) => dense.count(),
            Self::Sparse(sparse) => sparse.count(),
        }
    }
}
