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

mod checksum;
mod error;
mod frame;

use bincode::config::{self, Configuration, Fixint, LittleEndian};

pub use self::{
    error::Error,
    frame::{HEADER_SIZE, stated_size},
};
pub use crate::name::Name;
use crate::{KeylessTable, Layout, Table, TableError};

/// What the frame holds: the kind of the values, the name, and the packed table.
type Payload<'a> = (u8, &'a [u8], &'a [u8]);

const ENCODING: Configuration<LittleEndian, Fixint> =
    config::standard().with_little_endian().with_fixed_int_encoding();

/// The kind, and the lengths of the two slices.
const PAYLOAD_OVERHEAD: usize = 1 + 8 + 8;

/// The kind of values that [`Table`] and [`KeylessTable`] hold.
const OUTCOMES: u8 = 1;

/// The table in a file. Later releases may add tables with other kinds of values.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum AnyTable<'a> {
    /// Outcomes, with keys.
    Exact(Table<'a>),
    /// Outcomes, without keys.
    Keyless(KeylessTable<'a>),
}

impl<'a> From<Table<'a>> for AnyTable<'a> {
    fn from(table: Table<'a>) -> Self {
        Self::Exact(table)
    }
}

impl<'a> From<KeylessTable<'a>> for AnyTable<'a> {
    fn from(table: KeylessTable<'a>) -> Self {
        Self::Keyless(table)
    }
}

/// A named table, to write as a file or just read from one.
///
/// If you know which table to expect, [`Table::from_file`] and [`KeylessTable::from_file`] check
/// its name and type as well.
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
        Ok(Self { version: frame::VERSION, name, table: table.into() })
    }

    /// Checks a whole file, at any alignment, and views its table in place. It never panics.
    ///
    /// # Errors
    ///
    /// If the bytes are foreign, truncated, too long, altered, malformed or from a newer release.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let (version, payload) = frame::open(bytes)?;
        // Other kinds may arrange the rest of the payload differently.
        if let Some(&kind) = payload.first().filter(|&&kind| kind != OUTCOMES) {
            return Err(Error::UnknownKind { kind });
        }
        let decoded = bincode::serde::borrow_decode_from_slice::<Payload<'a>, _>(payload, ENCODING);
        let (name, packed) = match decoded {
            Ok(((_, name, packed), used)) if used == payload.len() => (name, packed),
            _ => return Err(Error::Malformed),
        };
        let table = match Table::from_bytes(packed) {
            Err(TableError::WrongLayout { .. }) => KeylessTable::from_bytes(packed)?.into(),
            exact => exact?.into(),
        };
        Ok(Self { version, name: Name::new(name).ok_or(Error::Malformed)?, table })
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

    fn payload(&self) -> Payload<'_> {
        let packed = match self.table {
            AnyTable::Exact(table) => table.as_bytes(),
            AnyTable::Keyless(table) => table.as_bytes(),
        };
        (OUTCOMES, self.name().as_bytes(), packed)
    }
}

fn open_named<'a>(bytes: &'a [u8], name: &str) -> Result<AnyTable<'a>, Error> {
    let expected = Name::new(name.as_bytes()).ok_or(Error::BadName)?;
    let TableFile { name: found, table, .. } = TableFile::open(bytes)?;
    if found == expected { Ok(table) } else { Err(Error::WrongName { expected, found }) }
}

impl<'a> Table<'a> {
    /// Checks a [table file](crate::file) and views its table in place. Needs the `file` feature.
    ///
    /// # Errors
    ///
    /// As [`TableFile::open`], and if the table is keyless or is not called `name`.
    ///
    /// ```
    /// # let bytes = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/mojo.wintable"));
    /// assert!(wintable::Table::from_file(bytes, "mojo").is_ok());
    ///
    /// let error = wintable::Table::from_file(bytes, "chess").unwrap_err();
    /// assert_eq!(error.to_string(), "expected the table `chess`, found `mojo`");
    /// ```
    pub fn from_file(bytes: &'a [u8], name: &str) -> Result<Self, Error> {
        match open_named(bytes, name)? {
            AnyTable::Exact(table) => Ok(table),
            AnyTable::Keyless(_) => Err(TableError::WrongLayout { found: Layout::Keyless }.into()),
        }
    }
}

impl<'a> KeylessTable<'a> {
    /// Checks a [table file](crate::file) and views its table in place, like
    /// [`Table::from_file`]. Needs the `file` feature.
    ///
    /// # Errors
    ///
    /// As [`TableFile::open`], and if the table is exact or is not called `name`.
    pub fn from_file(bytes: &'a [u8], name: &str) -> Result<Self, Error> {
        match open_named(bytes, name)? {
            AnyTable::Keyless(table) => Ok(table),
            AnyTable::Exact(table) => Err(TableError::WrongLayout { found: table.layout() }.into()),
        }
    }
}
