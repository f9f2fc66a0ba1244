//! The eight bytes that every packed table starts with.

use crate::{Layout, TableError};

/// What a table's codes stand for, by its number in a table file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Outcomes = 1,
    Strategy = 2,
    Scores = 3,
    Heaps = 4,
    Learned = 5,
    Tablebase = 6,
}

impl Kind {
    pub(crate) const fn from_number(number: u8) -> Option<Self> {
        match number {
            1 => Some(Self::Outcomes),
            2 => Some(Self::Strategy),
            3 => Some(Self::Scores),
            4 => Some(Self::Heaps),
            5 => Some(Self::Learned),
            6 => Some(Self::Tablebase),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub(crate) kind: Kind,
    pub(crate) layout: Layout,
    /// The bits in a code.
    pub(crate) width: u8,
    /// What the codes mean, in a form that each type of table sets.
    pub(crate) meaning: [u8; 2],
    /// The number of keys.
    pub(crate) len: u32,
}

impl Header {
    /// Splits `bytes` into the header of a table of this `kind`, and the rest.
    pub(crate) const fn parse(bytes: &[u8], kind: Kind) -> Result<(Self, &[u8]), TableError> {
        let &[form, first, width, second, a, b, c, d, ref rest @ ..] = bytes else {
            return Err(TableError::WrongSize);
        };
        let layout = match form % 16 {
            1 => Layout::Dense,
            2 => Layout::Sparse,
            3 => Layout::Keyless,
            _ => return Err(TableError::BadHeader),
        };
        match Kind::from_number(form / 16 + 1) {
            None => return Err(TableError::BadHeader),
            Some(found) if found as u8 != kind as u8 => return Err(TableError::WrongKind),
            Some(_) => {}
        }
        let len = u32::from_le_bytes([a, b, c, d]);
        Ok((Self { kind, layout, width, meaning: [first, second], len }, rest))
    }

    pub(crate) const fn to_bytes(self) -> [u8; 8] {
        let [first, second] = self.meaning;
        let [a, b, c, d] = self.len.to_le_bytes();
        [16 * (self.kind as u8 - 1) + self.layout as u8, first, self.width, second, a, b, c, d]
    }
}

/// What every type of table says about its bytes. A trait's methods could not be `const`.
macro_rules! describe_bytes {
    () => {
        /// The size of the packed bytes, header and indexes included.
        #[must_use]
        pub const fn size(&self) -> usize {
            self.bytes.len()
        }

        /// The packed bytes, as [`from_bytes`](Self::from_bytes) takes them.
        #[must_use]
        pub const fn as_bytes(&self) -> &'a [u8] {
            self.bytes
        }
    };
}
pub(crate) use describe_bytes;

/// What a table of positions says about its keys.
macro_rules! describe_keys {
    () => {
        /// The number of keys that the table holds.
        #[must_use]
        pub const fn key_count(&self) -> u32 {
            self.header.len
        }

        /// How the bytes are arranged.
        #[must_use]
        pub const fn layout(&self) -> Layout {
            self.header.layout
        }
    };
}
pub(crate) use describe_keys;

/// `Debug` for a table: what these methods say, and not its bytes.
macro_rules! debug_with {
    ($table:ident: $($method:ident),+) => {
        impl core::fmt::Debug for $table<'_> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($table))
                    $(.field(stringify!($method), &self.$method()))+
                    .finish()
            }
        }
    };
}
pub(crate) use debug_with;
