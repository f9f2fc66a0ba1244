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
    fn digit(self, digit: &Digit) -> usize;

    /// The run-time reader of a model of this type.
    type Model<'a>: Sync;

    /// `padded` is a model that was just encoded, and then [`padded`].
    fn model(padded: &[u8], questions: u32) -> Self::Model<'_>;

    /// What the run-time reader scores this input by.
    fn features<'m>(self, model: &'m Self::Model<'_>) -> (&'m Layers<'m>, Features);
}

impl Input for u64 {
    #[inline(always)]
    fn digit(self, digit: &Digit) -> usize {
        usize::from((self >> digit.place) as u8 & digit.mask)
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
    fn digit(self, digit: &Digit) -> usize {
        self[usize::from(digit.place) % MAX_FACTS].into()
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
    /// For each value, its row if it has one. Every example's value has. The rows are numbered on from one
    /// digit of a model to the next.
    rows: Vec<Option<u16>>,
}

impl Digit {
    /// The `input` must be an example's.
    #[inline(always)]
    pub(super) fn row(&self, input: impl Input) -> u16 {
        debug_assert!(self.rows[input.digit(self)].is_some());
        self.rows[input.digit(self)].unwrap_or(0)
    }

    pub(super) fn row_count(&self) -> usize {
        self.rows.iter().flatten().count()
    }

    /// As `crate::store::model` reads it.
    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        if self.is_fact {
            let least = self.rows.iter().take_while(|row| row.is_none()).count();
            let last_row = self.rows.iter().flatten().max().expect("a digit has a row");
            bytes.extend([self.place, least as u8]);
            bytes.extend(last_row.to_le_bytes());
        } else {
            bytes.extend([self.place, self.mask.count_ones() as u8, (self.row_count() - 1) as u8]);
            let flags = |rows: &[Option<u16>]| {
                rows.iter().rfold(0, |flags, row| 2 * flags + u8::from(row.is_some()))
            };
            bytes.extend(self.rows.chunks(8).map(flags));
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
        let rows = vec![None; mask as usize + 1];
        digits.push(Digit { place: shift as u8, mask: mask as u8, is_fact: false, rows });
        varying &= !(mask << shift);
    }
    for example in examples {
        for digit in &mut digits {
            let value = example.input.digit(digit);
            digit.rows[value] = Some(0);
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
        let has_row = |value| (least[number]..=greatest[number]).contains(&value).then_some(0);
        let rows = (0..=u8::MAX).map(has_row).collect();
        Digit { place: number as u8, mask: u8::MAX, is_fact: true, rows }
    };
    numbered((0..MAX_FACTS).filter(|&number| least[number] < greatest[number]).map(digit).collect())
}

/// Makes these the digits of one model.
pub(super) fn numbered(mut digits: Vec<Digit>) -> Vec<Digit> {
    let used = digits.iter_mut().flat_map(|digit| &mut digit.rows).flatten();
    used.zip(0..).for_each(|(row, number)| *row = number);
    digits
}

/// A model with the padding that its reader needs.
pub(crate) fn padded(model: &[u8]) -> Vec<u8> {
    [model, &[0; PADDING]].concat()
}
