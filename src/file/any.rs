//! The types of table that a file can hold.

use crate::{
    HeapTable, KeylessTable, ScoreTable, StrategyTable, Table, TableError,
    file::{Contents, Error, Name},
    table::header::Kind,
};

/// The table in a file. Later releases may add tables with other kinds of values.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum AnyTable<'a> {
    /// Outcomes, with keys.
    Exact(Table<'a>),
    /// Outcomes, without keys.
    Keyless(KeylessTable<'a>),
    /// A strategy's corrections.
    Strategy(StrategyTable<'a>),
    /// Margins in a game of points.
    Scores(ScoreTable<'a>),
    /// Grundy values of a heap game.
    Heaps(HeapTable<'a>),
}

impl<'a> AnyTable<'a> {
    pub(super) fn from_bytes(kind: Kind, packed: &'a [u8]) -> Result<Self, TableError> {
        match kind {
            Kind::Outcomes => match Table::from_bytes(packed) {
                Err(TableError::WrongLayout { .. }) => {
                    KeylessTable::from_bytes(packed).map(Self::Keyless)
                }
                exact => exact.map(Self::Exact),
            },
            Kind::Strategy => StrategyTable::from_bytes(packed).map(Self::Strategy),
            Kind::Scores => ScoreTable::from_bytes(packed).map(Self::Scores),
            Kind::Heaps => HeapTable::from_bytes(packed).map(Self::Heaps),
        }
    }

    pub(super) fn parts(&self) -> (Kind, &'a [u8]) {
        match self {
            Self::Exact(table) => (Kind::Outcomes, table.as_bytes()),
            Self::Keyless(table) => (Kind::Outcomes, table.as_bytes()),
            Self::Strategy(table) => (Kind::Strategy, table.as_bytes()),
            Self::Scores(table) => (Kind::Scores, table.as_bytes()),
            Self::Heaps(table) => (Kind::Heaps, table.as_bytes()),
        }
    }
}

/// The table's bytes. Going round [`AnyTable`] lets firmware link only the reader that it uses.
fn packed<'a>(file: &'a [u8], name: &str, kind: Kind) -> Result<&'a [u8], Error> {
    let expected = Name::new(name.as_bytes()).ok_or(Error::BadName)?;
    match Contents::open(file)? {
        Contents { name: found, .. } if found != expected => {
            Err(Error::WrongName { expected, found })
        }
        Contents { kind: found, .. } if found != kind => Err(TableError::WrongKind.into()),
        Contents { packed, .. } => Ok(packed),
    }
}

impl<'a> Table<'a> {
    /// Checks a [table file](crate::file) and views its table in place. Needs the `file` feature.
    ///
    /// # Errors
    ///
    /// As [`TableFile::open`](super::TableFile::open), and if the table is of another type or is
    /// not called `name`.
    ///
    /// ```
    /// # let bytes = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/mojo.wintable"));
    /// assert!(wintable::Table::from_file(bytes, "mojo").is_ok());
    ///
    /// let error = wintable::Table::from_file(bytes, "chess").unwrap_err();
    /// assert_eq!(error.to_string(), "expected the table `chess`, found `mojo`");
    /// ```
    pub fn from_file(bytes: &'a [u8], name: &str) -> Result<Self, Error> {
        Ok(Self::from_bytes(packed(bytes, name, Kind::Outcomes)?)?)
    }
}

impl<'a> KeylessTable<'a> {
    /// Like [`Table::from_file`]. Needs the `file` feature.
    ///
    /// # Errors
    ///
    /// As [`Table::from_file`].
    pub fn from_file(bytes: &'a [u8], name: &str) -> Result<Self, Error> {
        Ok(Self::from_bytes(packed(bytes, name, Kind::Outcomes)?)?)
    }
}

impl<'a> StrategyTable<'a> {
    /// Like [`Table::from_file`]. Needs the `file` feature.
    ///
    /// # Errors
    ///
    /// As [`Table::from_file`].
    pub fn from_file(bytes: &'a [u8], name: &str) -> Result<Self, Error> {
        Ok(Self::from_bytes(packed(bytes, name, Kind::Strategy)?)?)
    }
}

impl<'a> HeapTable<'a> {
    /// Like [`Table::from_file`]. Needs the `file` feature.
    ///
    /// # Errors
    ///
    /// As [`Table::from_file`].
    pub fn from_file(bytes: &'a [u8], name: &str) -> Result<Self, Error> {
        Ok(Self::from_bytes(packed(bytes, name, Kind::Heaps)?)?)
    }
}

impl<'a> ScoreTable<'a> {
    /// Like [`Table::from_file`]. Needs the `file` feature.
    ///
    /// # Errors
    ///
    /// As [`Table::from_file`].
    pub fn from_file(bytes: &'a [u8], name: &str) -> Result<Self, Error> {
        Ok(Self::from_bytes(packed(bytes, name, Kind::Scores)?)?)
    }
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

impl<'a> From<ScoreTable<'a>> for AnyTable<'a> {
    fn from(table: ScoreTable<'a>) -> Self {
        Self::Scores(table)
    }
}

impl<'a> From<StrategyTable<'a>> for AnyTable<'a> {
    fn from(table: StrategyTable<'a>) -> Self {
        Self::Strategy(table)
    }
}

impl<'a> From<HeapTable<'a>> for AnyTable<'a> {
    fn from(table: HeapTable<'a>) -> Self {
        Self::Heaps(table)
    }
}
