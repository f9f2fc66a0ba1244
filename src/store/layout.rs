//! The layouts by name, and why bytes are in none of them.

use core::fmt;

/// `?` for a `const fn`.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}
pub(crate) use attempt;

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
    /// The table holds another kind of values, such as a strategy where outcomes were asked for.
    WrongKind,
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
            Self::WrongKind => "the table holds another kind of values than was expected",
        })
    }
}

impl core::error::Error for TableError {}
