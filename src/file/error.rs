//! Why a table file is refused.

use core::fmt;

use super::version::VERSION;
use crate::TableError;
use crate::name::{self, Name};

/// Why a table file could not be read or written.
///
/// ```
/// use wintable::file::{Error, TableFile};
///
/// assert_eq!(TableFile::open(b"4 5\n").err(), Some(Error::Foreign));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are not a table file.
    Foreign,
    /// The file ends too soon.
    #[non_exhaustive]
    Truncated {
        /// The file's stated size, or the header's size if even that is cut short.
        expected: u64,
        /// The number of bytes given.
        found: usize,
    },
    /// Other bytes follow the file. [`stated_size`](super::stated_size) says where it ends.
    #[non_exhaustive]
    TooLong {
        /// The file's stated size.
        expected: u64,
    },
    /// A checksum doesn't match.
    Altered,
    /// The file has a later format version than this release reads.
    #[non_exhaustive]
    Newer {
        /// The file's version.
        version: u16,
    },
    /// The file holds a kind of values that this release doesn't know.
    #[non_exhaustive]
    UnknownKind {
        /// The kind's number.
        kind: u8,
    },
    /// The checksums match, but the contents are impossible.
    Malformed,
    /// The checksums match, but the table is impossible or of the other type.
    Table(TableError),
    /// The file holds another table than the one that was asked for.
    #[non_exhaustive]
    WrongName {
        /// The name that was asked for.
        expected: Name,
        /// The name in the file.
        found: Name,
    },
    /// The name that was given is not a valid [`Name`].
    BadName,
    /// The file doesn't fit the buffer that it was to be written to.
    #[non_exhaustive]
    BufferTooSmall {
        /// The file's size.
        expected: usize,
        /// The buffer's size.
        found: usize,
    },
}

impl From<TableError> for Error {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Foreign => write!(f, "not a table file: the magic number is missing"),
            Self::Truncated { expected, found } => {
                write!(f, "the file is truncated: expected {expected} bytes, found {found}")
            }
            Self::TooLong { expected } => {
                write!(f, "the file was altered: other bytes follow its {expected}")
            }
            Self::Altered => write!(f, "the file was altered: a checksum doesn't match"),
            Self::Newer { version } => write!(
                f,
                "the file is from a newer wintable: it has format version {version}, and this \
                 one reads up to {VERSION}"
            ),
            Self::UnknownKind { kind } => {
                write!(f, "the file holds values of kind {kind}, which need a newer wintable")
            }
            Self::Malformed => write!(f, "the file is malformed, though its checksum matches"),
            Self::Table(error) => error.fmt(f),
            Self::WrongName { expected, found } => {
                write!(f, "expected the table `{expected}`, found `{found}`")
            }
            Self::BadName => write!(f, "a table's name must be {}", name::RULE),
            Self::BufferTooSmall { expected, found } => {
                write!(f, "the buffer is too small: expected {expected} bytes, found {found}")
            }
        }
    }
}

impl core::error::Error for Error {}
