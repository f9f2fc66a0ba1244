//! Read-only views over packed bytes. `docs/file-format.md` specifies the bytes.

/// `?` for a `const fn`.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

/// What both types of table say about themselves. A trait's methods could not be `const`.
macro_rules! describe_table {
    ($table:ident) => {
        impl<'a> $table<'a> {
            /// The number of keys that the table holds.
            #[must_use]
            pub const fn key_count(&self) -> u32 {
                self.header.len
            }

            /// The size of the packed bytes, header and indexes included.
            #[must_use]
            pub const fn size(&self) -> usize {
                self.bytes.len()
            }

            /// How the bytes are arranged.
            #[must_use]
            pub const fn layout(&self) -> Layout {
                self.header.layout
            }

            /// Whether the table holds [distances](Self::distance) as well as outcomes.
            #[must_use]
            pub const fn has_distances(&self) -> bool {
                self.header.has_distances()
            }

            /// The packed bytes, as [`from_bytes`](Self::from_bytes) takes them.
            #[must_use]
            pub const fn as_bytes(&self) -> &'a [u8] {
                self.bytes
            }
        }

        impl fmt::Debug for $table<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($table))
                    .field("layout", &self.layout())
                    .field("key_count", &self.key_count())
                    .field("size", &self.size())
                    .field("has_distances", &self.has_distances())
                    .finish()
            }
        }
    };
}

pub(crate) mod bits;
pub(crate) mod dense;
mod exact;
pub(crate) mod hash;
pub(crate) mod header;
mod keyless;
pub(crate) mod ribbon;
pub(crate) mod sparse;
pub(crate) mod value;

pub use exact::Table;
pub use header::{Layout, TableError};
pub use keyless::KeylessTable;
