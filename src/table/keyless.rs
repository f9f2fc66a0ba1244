//! The table that stores no keys.

use super::header::{Header, Kind, debug_with, describe_bytes, describe_keys};
use super::value::{Distances, Value};
use crate::store::ribbon::{KeyBits, Ribbon};
use crate::{Layout, Outcome, TableError, store::layout::attempt};

/// A key's stored bits: whether its outcome is not the commonest; if so, whether it is the rarest;
/// and for a win or a loss, its code without the lowest bit.
pub(crate) const IS_RARE_BIT: u32 = 0;
pub(crate) const IS_RAREST_BIT: u32 = 1;
pub(crate) const FIRST_DISTANCE_BIT: u32 = 2;

/// The outcomes by their numbers in the header.
pub(crate) const OUTCOMES: [Outcome; 3] = [Outcome::Loss, Outcome::Draw, Outcome::Win];

/// The outcomes from the commonest to the rarest, and the form of the distances.
pub(crate) const fn parse_meaning(header: &Header) -> Option<([Outcome; 3], Distances)> {
    let Some(distances) = Distances::from_byte(header.meaning[0]) else { return None };
    let max_width = if distances.are_present() { 31 } else { 0 };
    match parse_order(header.meaning[1]) {
        Some(outcomes) if header.width <= max_width => Some((outcomes, distances)),
        _ => None,
    }
}

/// Three outcomes of two bits each, from the commonest to the rarest.
#[inline]
pub(crate) const fn parse_order(order: u8) -> Option<[Outcome; 3]> {
    let common = order as usize % 4;
    let rare = order as usize / 4 % 4;
    let rarest = order as usize / 16;
    if common >= 3 || rare >= 3 || rarest >= 3 {
        return None;
    }
    Some([OUTCOMES[common], OUTCOMES[rare], OUTCOMES[rarest]])
}

/// A solved game in one or two bits an outcome, however wide its keys are. Distances cost more.
///
/// It stores no keys, so **it can't tell which ones it holds**: any other key gets an arbitrary
/// answer. It holds the positions that are reachable from the starts, finished ones too unless it
/// was packed `with_finished(false)`.
///
/// Lookups take constant time and never panic. Get one from
/// [`include_keyless_table!`](crate::include_keyless_table).
///
/// ```
/// # #[cfg(feature = "generate")] {
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// use wintable::{KeylessTable, Outcome};
///
/// let packed = wintable::generate::solve(&Matches, [21])?.pack_keyless()?;
/// let table: KeylessTable<'_> = packed.table();
/// assert_eq!(table.outcome(20), Outcome::Loss);
/// # } Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct KeylessTable<'a> {
    bytes: &'a [u8],
    header: Header,
    store: Ribbon<'a>,
    /// From the commonest to the rarest. If fewer than three occur, the last one repeats.
    outcomes: [Outcome; 3],
    distances: Distances,
}

impl<'a> KeylessTable<'a> {
    /// Views packed bytes as a table, like [`Table::from_bytes`](crate::Table::from_bytes).
    ///
    /// # Errors
    ///
    /// If the table is exact, or its header is impossible or disagrees with its size.
    pub const fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let (header, body) = attempt!(Header::parse(bytes, Kind::Outcomes));
        if !matches!(header.layout, Layout::Keyless) {
            return Err(TableError::WrongLayout { found: header.layout });
        }
        let store = attempt!(Ribbon::parse(body));
        let Some((outcomes, distances)) = parse_meaning(&header) else {
            return Err(TableError::BadHeader);
        };
        Ok(Self { bytes, header, store, outcomes, distances })
    }

    /// The outcome for the side to move. Arbitrary if the table doesn't hold `key`.
    #[inline]
    #[must_use]
    pub const fn outcome(&self, key: u64) -> Outcome {
        self.outcome_in(&self.store.locate(key))
    }

    /// The plies (single moves) to the end, when the winner hurries and the loser stalls.
    ///
    /// `None` for a draw or a table without distances. Arbitrary if the table doesn't hold `key`.
    #[inline]
    #[must_use]
    pub const fn distance(&self, key: u64) -> Option<u32> {
        self.value(key).1
    }

    /// Whether the table holds [distances](Self::distance) as well as outcomes.
    #[must_use]
    pub const fn has_distances(&self) -> bool {
        self.distances.are_present()
    }

    describe_keys!();
    describe_bytes!();

    #[inline]
    pub(crate) const fn value(&self, key: u64) -> Value {
        let bits = self.store.locate(key);
        let outcome = self.outcome_in(&bits);
        if matches!(outcome, Outcome::Draw) {
            return (outcome, None);
        }
        let upper = bits.field(FIRST_DISTANCE_BIT, self.header.width as u32);
        (outcome, self.distances.decode((upper << 1) | matches!(outcome, Outcome::Win) as u32))
    }

    #[inline]
    const fn outcome_in(&self, bits: &KeyBits<'_>) -> Outcome {
        // Reading both bits costs less than a mispredicted branch between them. A bit that was
        // never stored reads as noise, but then it is masked out or both outcomes that it picks
        // from are equal.
        let (is_rare, is_rarest) = (bits.bit(IS_RARE_BIT), bits.bit(IS_RAREST_BIT));
        self.outcomes[is_rare as usize + (is_rare & is_rarest) as usize]
    }
}

debug_with!(KeylessTable: layout, key_count, size, has_distances);
