//! The table that is a model and its mistakes.
//!
//! A key's value is spelled as the answers to yes-or-no questions. The model guesses each answer,
//! and the store holds the wrong guesses. The surer the guess, the fewer of those there are, so each
//! degree of sureness, a *context*, has a filter of its own width.

use super::header::{Header, Kind, debug_with, describe_bytes, describe_keys};
use super::keyless::{FIRST_DISTANCE_BIT, IS_RARE_BIT, IS_RAREST_BIT, parse_meaning};
use super::value::{Distances, Value};
use crate::store::corrections::{Corrections, Question};
use crate::store::layers::{Features, Layers, SCORE_SCALE};
use crate::store::model::KeyModel;
use crate::{Layout, Outcome, TableError, store::layout::attempt};

pub(crate) const CONTEXTS: usize = 16;
pub(crate) const FILTER_STRIDE: u32 = 32;
/// In place of a filter's width, where the model is never wrong.
pub(crate) const NO_MISTAKES: u8 = 255;

#[inline]
pub(crate) const fn context(score: i32) -> usize {
    let sureness = score.unsigned_abs() / SCORE_SCALE;
    if sureness < CONTEXTS as u32 { sureness as usize } else { CONTEXTS - 1 }
}

/// The questions that a model answers wrongly.
#[derive(Clone, Copy)]
pub(crate) struct Mistakes<'a> {
    /// The filter's width in each context.
    widths: &'a [u8; CONTEXTS],
    store: Corrections<'a, FILTER_STRIDE>,
}

impl<'a> Mistakes<'a> {
    /// They are all of `bytes` after the model that has these `layers`.
    #[inline(always)]
    pub(crate) const fn parse(
        widths: &'a [u8; CONTEXTS],
        bytes: &'a [u8],
        layers: &Layers<'_>,
    ) -> Result<Self, TableError> {
        match bytes.split_at_checked(layers.size as usize) {
            Some((_, store)) => Ok(Self { widths, store: attempt!(Corrections::parse(store)) }),
            None => Err(TableError::WrongSize),
        }
    }

    #[inline]
    pub(crate) const fn has(&self, key: u64, number: u32, context: usize) -> bool {
        let width = self.widths[context % CONTEXTS] as u32;
        width < FILTER_STRIDE && self.store.is_exception(Question { key, number, width })
    }
}

/// The questions that spell a value. The first are a keyless table's bits, but only for the lowest
/// bits of a distance. Its *high part* is found by bisection, which a model learns more easily.
#[derive(Clone, Copy)]
pub(crate) struct Spelling {
    /// From the commonest to the rarest. If fewer than three occur, the last one repeats.
    pub(crate) outcomes: [Outcome; 3],
    pub(crate) low_bits: u8,
    /// The greatest high part of a loss, and of a win.
    pub(crate) highest: [u8; 2],
}

impl Spelling {
    /// With no distances.
    #[inline]
    pub(crate) const fn of_outcomes(outcomes: [Outcome; 3]) -> Self {
        Self { outcomes, low_bits: 0, highest: [0; 2] }
    }

    /// The number of the question whether a high part is at least `least`, which is above 0.
    #[inline]
    pub(crate) const fn bisection(&self, is_win: bool, least: u32) -> u32 {
        let of_losses = if is_win { self.highest[0] as u32 } else { 0 };
        FIRST_DISTANCE_BIT + self.low_bits as u32 + of_losses + least - 1
    }

    pub(crate) const fn question_count(&self) -> u32 {
        self.bisection(true, self.highest[1] as u32 + 1)
    }

    /// Whether the outcomes of this `rank` and the next differ, so that there is something to ask.
    #[inline]
    pub(crate) const fn has_choice(&self, rank: u32) -> bool {
        self.outcomes[rank as usize % 2] as u8 != self.outcomes[rank as usize % 2 + 1] as u8
    }
}

/// A solved game as a tiny model that guesses each value, and a table of the model's mistakes.
///
/// It gives the same answers as a [`KeylessTable`](crate::KeylessTable), often from a tenth of the
/// bytes. Like that, **it can't tell which keys it holds**: any other key gets an arbitrary answer.
///
/// A lookup uses integers alone and never panics. Its time grows with the model, and not with the
/// number of keys. Get one from [`include_learned_table!`](crate::include_learned_table).
///
/// ```
/// # #[cfg(feature = "generate")] {
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// use wintable::{LearnedTable, Outcome};
///
/// let packed = wintable::generate::solve(&Matches, [21])?.pack_learned()?;
/// let table: LearnedTable<'_> = packed.table();
/// assert_eq!(table.outcome(20), Outcome::Loss);
/// # } Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct LearnedTable<'a> {
    bytes: &'a [u8],
    header: Header,
    spelling: Spelling,
    distances: Distances,
    model: KeyModel<'a>,
    mistakes: Mistakes<'a>,
}

impl<'a> LearnedTable<'a> {
    /// Views packed bytes as a table, like [`Table::from_bytes`](crate::Table::from_bytes).
    ///
    /// # Errors
    ///
    /// If the table is of another kind, or its header is impossible or disagrees with its size.
    pub const fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let (header, body) = attempt!(Header::parse(bytes, Kind::Learned));
        let (Layout::Keyless, Some((outcomes, distances))) =
            (header.layout, parse_meaning(&header))
        else {
            return Err(TableError::BadHeader);
        };
        let Some((widths, &[losses, wins, ref rest @ ..])) = body.split_first_chunk() else {
            return Err(TableError::WrongSize);
        };
        let spelling = Spelling { outcomes, low_bits: header.width, highest: [losses, wins] };
        let model = attempt!(KeyModel::parse(rest, spelling.question_count()));
        let mistakes = attempt!(Mistakes::parse(widths, rest, &model.layers));
        Ok(Self { bytes, header, spelling, distances, model, mistakes })
    }

    /// The outcome for the side to move. Arbitrary if the table doesn't hold `key`.
    #[must_use]
    pub const fn outcome(&self, key: u64) -> Outcome {
        self.outcome_from(key, &self.model.features(key))
    }

    /// The plies (single moves) to the end, when the winner hurries and the loser stalls.
    ///
    /// `None` for a draw or a table without distances. Arbitrary if the table doesn't hold `key`.
    #[must_use]
    pub const fn distance(&self, key: u64) -> Option<u32> {
        self.value(key).1
    }

    /// Whether the table holds [distances](Self::distance) as well as outcomes.
    #[must_use]
    pub const fn has_distances(&self) -> bool {
        self.distances.are_present()
    }

    /// How many of the table's bytes are the model's.
    #[must_use]
    pub const fn model_size(&self) -> usize {
        self.model.layers.size as usize
    }

    describe_keys!();
    describe_bytes!();

    pub(crate) const fn value(&self, key: u64) -> Value {
        let features = &self.model.features(key);
        let outcome = self.outcome_from(key, features);
        if matches!(outcome, Outcome::Draw) || !self.has_distances() {
            return (outcome, None);
        }
        let is_win = matches!(outcome, Outcome::Win);
        let mut number = 0;
        let mut most = self.spelling.highest[is_win as usize] as u32;
        while number < most {
            let middle = (number + most).div_ceil(2);
            match self.answer(key, features, self.spelling.bisection(is_win, middle)) {
                true => number = middle,
                false => most = middle - 1,
            }
        }
        let mut bit = self.spelling.low_bits as u32;
        while bit > 0 {
            bit -= 1;
            number = (number << 1) | self.answer(key, features, FIRST_DISTANCE_BIT + bit) as u32;
        }
        (outcome, self.distances.decode((number << 1) | is_win as u32))
    }

    const fn outcome_from(&self, key: u64, features: &Features) -> Outcome {
        let spelling = &self.spelling;
        let is_rare = spelling.has_choice(IS_RARE_BIT) && self.answer(key, features, IS_RARE_BIT);
        let is_rarest = is_rare
            && spelling.has_choice(IS_RAREST_BIT)
            && self.answer(key, features, IS_RAREST_BIT);
        spelling.outcomes[is_rare as usize + is_rarest as usize]
    }

    const fn answer(&self, key: u64, features: &Features, number: u32) -> bool {
        let score = self.model.layers.score(features, number);
        (score > 0) != self.mistakes.has(key, number, context(score))
    }
}

debug_with!(LearnedTable: key_count, size, model_size, has_distances);
