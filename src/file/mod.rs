//! Table files, read in place. Needs the `file` feature, but no allocator.
//!
//! A file wraps a table's packed bytes in a magic number, a format version, a name and checksums,
//! so that a device can take a new table without new firmware. A file that one release writes opens
//! in every later one. `docs/file-format.md` specifies it byte by byte.
//!
//! ```
//! use wintable::{Table, file::TableFile, games::mojo_jojo};
//!
//! let mut buffer = [0; 5000];
//! let bytes = TableFile::new("mojo", mojo_jojo::TABLE)?.write(&mut buffer)?;
//!
//! let table = Table::from_file(bytes, "mojo")?;
//! assert_eq!(table.outcome(131), mojo_jojo::TABLE.outcome(131));
//! # Ok::<(), wintable::file::Error>(())
//! ```

mod any;
mod error;
mod frame;
mod version;

use bincode::config::{self, Configuration, Fixint, LittleEndian};

pub use self::{
    any::AnyTable,
    error::Error,
    frame::{HEADER_SIZE, stated_size},
};
pub use crate::name::Name;
use crate::table::header::Kind;

/// What the frame holds: the kind of the values, the name, and the packed table.
type Payload<'a> = (u8, &'a [u8], &'a [u8]);

const ENCODING: Configuration<LittleEndian, Fixint> =
    config::standard().with_little_endian().with_fixed_int_encoding();

/// The kind, and the lengths of the two slices.
const PAYLOAD_OVERHEAD: usize = 1 + 8 + 8;

/// A named table, to write as a file or just read from one.
///
/// If you know which table to expect, its own [`from_file`](crate::Table::from_file) checks its
/// name and type as well.
///
/// ```
/// use wintable::file::{AnyTable, TableFile};
///
/// # let bytes = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/mojo.wintable"));
/// let file = TableFile::open(bytes)?;
/// assert_eq!(file.name(), "mojo");
/// assert!(matches!(file.table(), AnyTable::Exact(table) if table.key_count() == 32_032));
/// # Ok::<(), wintable::file::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TableFile<'a> {
    version: u16,
    name: Name,
    table: AnyTable<'a>,
}

impl<'a> TableFile<'a> {
    /// Names a table, to [`write`](Self::write) it.
    ///
    /// # Errors
    ///
    /// If `name` is not a valid [`Name`].
    pub fn new(name: &str, table: impl Into<AnyTable<'a>>) -> Result<Self, Error> {
        let name = Name::new(name.as_bytes()).ok_or(Error::BadName)?;
        Ok(Self { version: version::VERSION, name, table: table.into() })
    }

    /// Checks a whole file, at any alignment, and views its table in place. It never panics.
    ///
    /// # Errors
    ///
    /// If the bytes are foreign, truncated, too long, altered, malformed or from a newer release.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let Contents { version, kind, name, packed } = Contents::open(bytes)?;
        Ok(Self { version, name, table: AnyTable::from_bytes(kind, packed)? })
    }

    /// The format version that the file was read in. A [new](Self::new) one has the latest.
    #[must_use]
    pub fn version(&self) -> u16 {
        self.version
    }

    /// The table's name.
    #[must_use]
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// The table.
    #[must_use]
    pub fn table(&self) -> AnyTable<'a> {
        self.table
    }

    /// The number of bytes that [`write`](Self::write) needs.
    #[must_use]
    pub fn size(&self) -> usize {
        let (_, name, packed) = self.payload();
        frame::OVERHEAD + PAYLOAD_OVERHEAD + name.len() + packed.len()
    }

    /// Writes the file at the start of `buffer`, and returns that part of it.
    ///
    /// # Errors
    ///
    /// If `buffer` is shorter than [`size`](Self::size). It is then left as it was.
    pub fn write<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        let too_small = Error::BufferTooSmall { expected: self.size(), found: buffer.len() };
        let file = buffer.get_mut(..self.size()).ok_or(too_small)?;
        frame::write(file, |payload| {
            bincode::serde::encode_into_slice(self.payload(), payload, ENCODING).ok()
        })
        .ok_or(too_small)?;
        Ok(file)
    }

    /// The file's bytes. Needs the `generate` feature too, which brings `std`.
    ///
    /// ```no_run
    /// use wintable::{file::TableFile, games::mojo_jojo};
    ///
    /// std::fs::write("mojo.wintable", TableFile::new("mojo", mojo_jojo::TABLE)?.to_vec())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "generate")]
    #[must_use]
    pub fn to_vec(&self) -> std::vec::Vec<u8> {
        let mut bytes = std::vec![0; self.size()];
        self.write(&mut bytes).expect("the buffer has the file's size");
        bytes
    }

    /// Emits the table under its name, as the build script that made it could have. Needs the
    /// `generate` feature too. The program then includes it like any other, and needs no feature.
    ///
    /// So a slow game is planned once, and its file is committed.
    ///
    /// ```no_run
    /// // build.rs, which Cargo runs again when an included file changes.
    /// # macro_rules! include_bytes { ($path:literal) => { &[] } }
    /// wintable::file::TableFile::open(include_bytes!("chess.wintable"))?.emit()?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Packed::emit`](crate::generate::Packed::emit).
    #[cfg(feature = "generate")]
    pub fn emit(&self) -> Result<(), crate::generate::Error> {
        crate::generate::emit(self.name(), self.table.parts().1, &format_args!("{:?}", self.table))
    }

    fn payload(&self) -> Payload<'_> {
        let (kind, packed) = self.table.parts();
        (kind as u8, self.name().as_bytes(), packed)
    }
}

/// A sound file, whose table has not been looked at.
struct Contents<'a> {
    version: u16,
    kind: Kind,
    name: Name,
    packed: &'a [u8],
}

impl<'a> Contents<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let (version, payload) = frame::open(bytes)?;
        // Unknown kinds may arrange the rest of the payload differently.
        let &kind = payload.first().ok_or(Error::Malformed)?;
        let kind = Kind::from_number(kind).ok_or(Error::UnknownKind { kind })?;
        match bincode::serde::borrow_decode_from_slice::<Payload<'a>, _>(payload, ENCODING) {
            Ok(((_, name, packed), used)) if used == payload.len() => {
                Ok(Self { version, kind, name: Name::new(name).ok_or(Error::Malformed)?, packed })
            }
            _ => Err(Error::Malformed),
        }
    }
}
