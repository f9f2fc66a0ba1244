//! How a model cuts its input into digits, each of which picks a row of weights.

use std::{vec, vec::Vec};

use super::examples::Example;
use crate::rules::indexed::FactValues;
use crate::store::layers::{Features, Layers, PADDING};
use crate::store::model::{FactModel, KeyModel};
use crate::{rules::indexed::MAX_FACTS, store::bits};

/// What a model reads: a position's key, or its facts.
pub(crate) trait Input: Copy + Send + Sync {
    /// The value of a digit that was cut from this type.
    fn digit(self, digit: &Digit) -> u8;

    /// The run-time reader of a model of this type.
    type Model<'a>: Sync;

    /// `padded` is a model that was just encoded, and then [`padded`].
    fn model(padded: &[u8], questions: u32) -> Self::Model<'_>;

    /// What the run-time reader scores this input by.
    fn features<'m>(self, model: &'m Self::Model<'_>) -> (&'m Layers<'m>, Features);
}

impl Input for u64 {
    #[inline(always)]
    fn digit(self, digit: &Digit) -> u8 {
        (self >> digit.place) as u8 & digit.mask
    }

    type Model<'a> = KeyModel<'a>;

    fn model(padded: &[u8], questions: u32) -> KeyModel<'_> {
        KeyModel::parse(padded, questions).expect("the model was just encoded")
    }

    #[inline(always)]
    fn features<'m>(self, model: &'m KeyModel<'_>) -> (&'m Layers<'m>, Features) {
        (&model.layers, model.features(self))
    }
}

impl Input for FactValues {
    #[inline(always)]
    fn digit(self, digit: &Digit) -> u8 {
        self[usize::from(digit.place) % MAX_FACTS]
    }

    type Model<'a> = FactModel<'a>;

    fn model(padded: &[u8], questions: u32) -> FactModel<'_> {
        FactModel::parse(padded, questions).expect("the model was just encoded")
    }

    #[inline(always)]
    fn features<'m>(self, model: &'m FactModel<'_>) -> (&'m Layers<'m>, Features) {
        (&model.layers, model.features(&self))
    }
}

/// Some bits of a key, or one fact. Its value picks a row of the first layer.
#[derive(Clone, PartialEq)]
pub(crate) struct Digit {
    /// The lowest of the bits, or the number of the fact.
    pub(crate) place: u8,
    mask: u8,
    is_fact: bool,
    /// For each value, whether it has a row of its own. One has at least.
    has_row: Vec<bool>,
    /// For each value, the row that it picks: its own, or else the last, as it does for the reader of facts. The
    /// rows are numbered on from one digit of a model to the next.
    rows: [u16; 256],
}

impl Digit {
    #[inline(always)]
    pub(super) fn row(&self, input: impl Input) -> u16 {
        self.rows[usize::from(input.digit(self))]
    }

    pub(super) fn row_count(&self) -> usize {
        self.has_row.iter().filter(|&&has_row| has_row).count()
    }

    /// As `crate::store::model` reads it.
    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        if self.is_fact {
            let least = self.has_row.iter().take_while(|&&has_row| !has_row).count();
            let last_row = self.rows.into_iter().fold(0, u16::max);
            bytes.extend([self.place, least as u8]);
            bytes.extend(last_row.to_le_bytes());
        } else {
            bytes.extend([self.place, self.mask.count_ones() as u8, (self.row_count() - 1) as u8]);
            let flags =
                |eight: &[bool]| eight.iter().rfold(0, |flags, &has| 2 * flags + u8::from(has));
            bytes.extend(self.has_row.chunks(8).map(flags));
        }
    }
}

/// Cuts the bits that vary among the keys into digits of at most `width` bits, which is at least 2.
///
/// A bit that never varies is taken for the end of a field, so gaps cost nothing.
pub(super) fn of_keys(examples: &[Example<u64>], width: u32) -> Vec<Digit> {
    let mut varying = examples.iter().fold(0, |all, each| all | (each.input ^ examples[0].input));
    let mut digits = Vec::new();
    while varying != 0 {
        let shift = varying.trailing_zeros();
        let mask = bits::mask(width.min((varying >> shift).trailing_ones()));
        let has_row = vec![false; mask as usize + 1];
        digits.push(Digit {
            place: shift as u8,
            mask: mask as u8,
            is_fact: false,
            has_row,
            rows: [0; 256],
        });
        varying &= !(mask << shift);
    }
    for example in examples {
        for digit in &mut digits {
            let value = example.input.digit(digit);
            digit.has_row[usize::from(value)] = true;
        }
    }
    numbered(digits)
}

/// A digit for each fact that varies, with a row for every value from its least to its greatest.
pub(crate) fn of_facts(all: impl Iterator<Item = FactValues>) -> Vec<Digit> {
    let mut least = [u8::MAX; MAX_FACTS];
    let mut greatest = [0; MAX_FACTS];
    for facts in all {
        for number in 0..MAX_FACTS {
            least[number] = least[number].min(facts[number]);
            greatest[number] = greatest[number].max(facts[number]);
        }
    }
    let digit = |number: usize| {
        let has_row =
            (0..=u8::MAX).map(|value| (least[number]..=greatest[number]).contains(&value));
        let has_row = has_row.collect();
        Digit { place: number as u8, mask: u8::MAX, is_fact: true, has_row, rows: [0; 256] }
    };
    numbered((0..MAX_FACTS).filter(|&number| least[number] < greatest[number]).map(digit).collect())
}

/// Makes these the digits of one model.
pub(super) fn numbered(mut digits: Vec<Digit>) -> Vec<Digit> {
    let mut first_row = 0;
    for digit in &mut digits {
        let count = digit.row_count() as u16;
        digit.rows.fill(first_row + count - 1);
        let own = digit.rows.iter_mut().zip(&digit.has_row).filter(|(_, has_row)| **has_row);
        own.zip(first_row..).for_each(|((row, _), number)| *row = number);
        first_row += count;
    }
    digits
}

/// A model with the padding that its reader needs.
pub(crate) fn padded(model: &[u8]) -> Vec<u8> {
    [model, &[0; PADDING]].concat()
}
