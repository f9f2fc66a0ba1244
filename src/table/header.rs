//! The eight bytes that every packed table starts with.

use core::fmt;

use crate::table::value::{Codes, Distances};

/// How a table arranges its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// A value for each key from the lowest to the highest. The fastest to read.
    Dense = 1,
    /// Compressed keys, each with its value.
    Sparse = 2,
    /// Values alone.
    Keyless = 3,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dense => "dense",
            Self::Sparse => "sparse",
            Self::Keyless => "keyless",
        })
    }
}

/// Why bytes are not a packed table of the type that was asked for.
///
/// ```
/// use wintable::{Table, TableError};
///
/// assert_eq!(Table::from_bytes(&[1, 0]).err(), Some(TableError::WrongSize));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableError {
    /// The table is keyless and an exact one was asked for, or the other way round.
    #[non_exhaustive]
    WrongLayout {
        /// The table's layout.
        found: Layout,
    },
    /// A field of the header has a value that no table can have.
    BadHeader,
    /// There are more or fewer bytes than the header describes.
    WrongSize,
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongLayout { found: Layout::Keyless } => {
                "expected an exact table, found a keyless one"
            }
            Self::WrongLayout { .. } => "expected a keyless table, found an exact one",
            Self::BadHeader => "not a packed table: its header has an impossible value",
            Self::WrongSize => "the table's size disagrees with its header",
        })
    }
}

impl core::error::Error for TableError {}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub(crate) layout: Layout,
    pub(crate) distances: Distances,
    /// The bits in an exact table's code, or in a keyless table's distance.
    pub(crate) width: u8,
    /// Which outcomes occur, in a form that depends on the layout.
    pub(crate) outcomes: u8,
    pub(crate) len: u32,
}

impl Header {
    /// Splits `bytes` into the header and the rest.
    pub(crate) const fn parse(bytes: &[u8]) -> Result<(Self, &[u8]), TableError> {
        let &[layout, distances, width, outcomes, a, b, c, d, ref rest @ ..] = bytes else {
            return Err(TableError::WrongSize);
        };
        let layout = match layout {
            1 => Layout::Dense,
            2 => Layout::Sparse,
            3 => Layout::Keyless,
            _ => return Err(TableError::BadHeader),
        };
        let distances = match distances {
            0 => Distances::Absent,
            1 => Distances::Alternating,
            2 => Distances::Explicit,
            _ => return Err(TableError::BadHeader),
        };
        let len = u32::from_le_bytes([a, b, c, d]);
        Ok((Self { layout, distances, width, outcomes, len }, rest))
    }

    /// The header as an exact table reads it.
    pub(crate) const fn codes(&self) -> Result<Codes, TableError> {
        let max_width = if self.has_distances() { 32 } else { 2 };
        if self.width == 0 || self.width > max_width || self.outcomes > 1 {
            return Err(TableError::BadHeader);
        }
        Ok(Codes { distances: self.distances, has_draws: self.outcomes == 1 })
    }

    pub(crate) const fn has_distances(&self) -> bool {
        !matches!(self.distances, Distances::Absent)
    }
}
