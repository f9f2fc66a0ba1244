//! The table of a look-ahead's mistakes.
//!
//! It answers questions: at this key, is the candidate of this rank passed over? Each *context* of
//! questions has a usual answer, and the store holds the exceptions.

use super::header::{Header, Kind, debug_with, describe_bytes};
use crate::store::corrections::{Corrections, Question};
use crate::{Layout, TableError, store::layout::attempt};

pub(crate) const CONTEXTS: usize = 32;
pub(crate) const FILTER_STRIDE: u32 = 8;

/// How the questions of one context are stored, in four bits.
#[derive(Clone, Copy)]
pub(crate) struct Scheme(pub(crate) u8);

impl Scheme {
    /// In place of a filter's width.
    pub(crate) const NO_EXCEPTIONS: u32 = 7;

    pub(crate) const fn new(usual: bool, width: u32) -> Self {
        Self((usual as u8) << 3 | width as u8)
    }

    pub(crate) const fn usual(self) -> bool {
        self.0 & 8 != 0
    }

    /// The filter's bits for each exception, if there are exceptions.
    pub(crate) const fn width(self) -> Option<u32> {
        let width = self.0 as u32 & 7;
        if width == Self::NO_EXCEPTIONS { None } else { Some(width) }
    }
}

/// The places where a look-ahead of a few plies would go wrong, and the moves to make there.
///
/// It says nothing by itself: a [`Strategy`](crate::Strategy) plays from it. Get one from
/// [`include_strategy_table!`](crate::include_strategy_table).
///
/// ```
/// # #[cfg(feature = "generate")] {
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// let plan = wintable::generate::Planner::new(&Matches).lookahead(2).plan([99])?;
/// let table: wintable::StrategyTable<'_> = plan.table();
/// assert_eq!(table.lookahead(), 2);
/// assert!(table.size() < 100);
/// # } Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct StrategyTable<'a> {
    bytes: &'a [u8],
    header: Header,
    schemes: &'a [u8; CONTEXTS / 2],
    store: Corrections<'a, FILTER_STRIDE>,
}

impl<'a> StrategyTable<'a> {
    /// Views packed bytes as a table, like [`Table::from_bytes`](crate::Table::from_bytes).
    ///
    /// # Errors
    ///
    /// If the table is of another kind, or its header is impossible or disagrees with its size.
    pub const fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let (header, body) = attempt!(Header::parse(bytes, Kind::Strategy));
        if !matches!((header.layout, header.width, header.meaning), (Layout::Keyless, 0, [_, 0])) {
            return Err(TableError::BadHeader);
        }
        let Some((schemes, ribbons)) = body.split_first_chunk() else {
            return Err(TableError::WrongSize);
        };
        Ok(Self { bytes, header, schemes, store: attempt!(Corrections::parse(ribbons)) })
    }

    /// The plies that the strategy looks ahead.
    #[must_use]
    pub const fn lookahead(&self) -> u32 {
        self.plies() as u32
    }

    /// The number of positions where it changes the look-ahead's move.
    #[must_use]
    pub const fn corrections(&self) -> u32 {
        self.header.len
    }

    describe_bytes!();

    pub(crate) const fn plies(&self) -> u8 {
        self.header.meaning[0]
    }

    pub(crate) const fn passes_over(&self, key: u64, rank: u32, context: usize) -> bool {
        let scheme = Scheme(self.schemes[context % CONTEXTS / 2] >> (context % 2 * 4));
        let Some(width) = scheme.width() else { return scheme.usual() };
        scheme.usual() != self.store.is_exception(Question { key, number: rank, width })
    }
}

debug_with!(StrategyTable: lookahead, corrections, size);
