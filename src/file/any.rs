//! The types of table that a file can hold.

use super::{Contents, Error, Name};
use crate::play::tables::{Entry, ValueTable};
use crate::{
    Game, HeapTable, KeylessTable, LearnedTable, ScoreTable, Scored, ScoredGame, StrategyTable,
    Table, TableError, Tablebase, play::oracle::sealed::Private, table::header::Kind,
};

/// Defines [`AnyTable`], and for each type of table its `from_file` and its way into `AnyTable`.
macro_rules! tables {
    ($($(#[$doc:meta])* $variant:ident($table:ident): $kind:ident,)+) => {
        /// The table in a file. Later releases may add tables with other kinds of values.
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub enum AnyTable<'a> {
            $($(#[$doc])* $variant($table<'a>),)+
        }

        impl<'a> AnyTable<'a> {
            pub(super) fn from_bytes(kind: Kind, packed: &'a [u8]) -> Result<Self, TableError> {
                let mut table = Err(TableError::WrongKind);
                // Types of one kind differ in their layouts.
                $(if kind == Kind::$kind
                    && matches!(table, Err(TableError::WrongKind | TableError::WrongLayout { .. }))
                {
                    table = $table::from_bytes(packed).map(Self::$variant);
                })+
                table
            }

            pub(super) fn parts(&self) -> (Kind, &'a [u8]) {
                match self {
                    $(Self::$variant(table) => (Kind::$kind, table.as_bytes()),)+
                }
            }
        }

        $(impl<'a> $table<'a> {
            /// Checks a [table file](crate::file) and views its table in place. Needs the `file`
            /// feature.
            ///
            /// # Errors
            ///
            /// As [`TableFile::open`](super::TableFile::open), and if the table is of another type
            /// or is not called `name`.
            pub fn from_file(bytes: &'a [u8], name: &str) -> Result<Self, Error> {
                Ok(Self::from_bytes(packed(bytes, name, Kind::$kind)?)?)
            }
        }

        impl<'a> From<$table<'a>> for AnyTable<'a> {
            fn from(table: $table<'a>) -> Self {
                Self::$variant(table)
            }
        })+
    };
}

tables! {
    /// Outcomes, with keys.
    Exact(Table): Outcomes,
    /// Outcomes, without keys.
    Keyless(KeylessTable): Outcomes,
    /// A strategy's corrections.
    Strategy(StrategyTable): Strategy,
    /// Margins in a game of points.
    Scores(ScoreTable): Scores,
    /// Grundy values of a heap game.
    Heaps(HeapTable): Heaps,
    /// Outcomes, as a model and its mistakes.
    Learned(LearnedTable): Learned,
    /// One or more tables of an indexed game.
    Tablebase(Tablebase): Tablebase,
}

/// A table that holds no outcomes by key gives no answer.
impl<G: Game> ValueTable<G> for AnyTable<'_> {
    fn entry(&self, key: u64, _: Private) -> Option<Entry> {
        match self {
            Self::Exact(table) => ValueTable::<G>::entry(table, key, Private),
            Self::Keyless(table) => ValueTable::<G>::entry(table, key, Private),
            Self::Learned(table) => ValueTable::<G>::entry(table, key, Private),
            Self::Strategy(_) | Self::Scores(_) | Self::Heaps(_) | Self::Tablebase(_) => None,
        }
    }
}

impl<G: ScoredGame> ValueTable<Scored<G>> for AnyTable<'_> {
    fn entry(&self, key: u64, _: Private) -> Option<Entry> {
        let Self::Scores(table) = self else { return None };
        ValueTable::<Scored<G>>::entry(table, key, Private)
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
