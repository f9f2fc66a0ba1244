//! The two kinds of model, which differ only in how they pick the rows of their [`Layers`]: by the
//! digits of a key, or by a list of facts.

use super::layers::{Features, HEAD_SIZE, Inputs, Layers, MAX_INPUTS};
use super::{bits, layout::TableError, layout::attempt};

pub(crate) const MAX_DIGIT_WIDTH: u32 = 8;

/// It cuts a key into *digits*, and each digit's value picks a row.
#[derive(Clone, Copy)]
pub(crate) struct KeyModel<'a> {
    pub(crate) layers: Layers<'a>,
}

impl<'a> KeyModel<'a> {
    /// The model at the start of `bytes`, which scores this many `questions`.
    pub(crate) const fn parse(bytes: &'a [u8], questions: u32) -> Result<Self, TableError> {
        let mut at = HEAD_SIZE;
        let mut rows = 0;
        let count = bits::word(bytes, 0) as u8;
        let mut left = count;
        while left > 0 {
            let digit = Digit::of(bits::word(bytes, at as u64));
            if digit.shift >= 64 || digit.width > MAX_DIGIT_WIDTH {
                return Err(TableError::BadHeader);
            }
            at += digit.size();
            rows += digit.rows;
            left -= 1;
        }
        let inputs = Inputs { count, rows_at: at, rows, banks: 1 };
        Ok(Self { layers: attempt!(Layers::parse(bytes, inputs, questions)) })
    }

    /// Only the values that some key has are given a row.
    pub(crate) const fn features(&self, key: u64) -> Features {
        let layers = &self.layers;
        let mut rows = [0; MAX_INPUTS];
        let mut number = 0;
        let mut at = HEAD_SIZE;
        let mut first_row = 0;
        while number < layers.inputs as usize {
            let digit = Digit::of(layers.word(at));
            let mut value = (key.wrapping_shr(digit.shift) & bits::mask(digit.width)) as u32;
            let mut row = first_row;
            let mut flags_at = at + 3;
            while value >= 64 {
                row += layers.word(flags_at).count_ones();
                value -= 64;
                flags_at += 8;
            }
            let is_full = digit.rows == 1u32.wrapping_shl(digit.width) && digit.width <= 6;
            row += match is_full {
                true => value,
                false => (layers.word(flags_at) & bits::mask(value)).count_ones(),
            };
            rows[number % MAX_INPUTS] = row as u16;
            number += 1;
            at += digit.size();
            first_row += digit.rows;
        }
        layers.features::<false>(&rows)
    }
}

/// Three bytes, after which stands a bit for each value that says whether it has a row.
struct Digit {
    shift: u32,
    width: u32,
    rows: u32,
}

impl Digit {
    #[inline(always)]
    const fn of(word: u64) -> Self {
        let [shift, width, last_row, ..] = word.to_le_bytes();
        Self { shift: shift as u32, width: width as u32, rows: last_row as u32 + 1 }
    }

    #[inline(always)]
    const fn size(&self) -> u32 {
        3 + 1u32.wrapping_shl(self.width).div_ceil(8)
    }
}

/// The bytes of a [`FactModel`]'s input: the number of a fact, the least value that has a row, and in
/// two bytes the number of its last row.
const FACT_INPUT_SIZE: u32 = 4;
/// It is added to the number of inputs if the model has a bank for each row of the first.
pub(crate) const HAS_BANKS: u8 = 128;

/// It reads some of a position's facts. Each has a row for every value in a range.
#[derive(Clone, Copy)]
pub(crate) struct FactModel<'a> {
    pub(crate) layers: Layers<'a>,
}

impl<'a> FactModel<'a> {
    /// The model at the start of `bytes`, which scores this many `questions`. It takes constant time.
    #[inline(always)]
    pub(crate) const fn parse(bytes: &'a [u8], questions: u32) -> Result<Self, TableError> {
        let [first_byte, .., first_inputs_last_row, _, _] = bits::word(bytes, 0).to_le_bytes();
        let count = first_byte & !HAS_BANKS;
        let rows_at = HEAD_SIZE + FACT_INPUT_SIZE * count as u32;
        let last_row = bits::word(bytes, rows_at as u64 - 2) as u16 as u32;
        let rows = if count == 0 { 0 } else { last_row + 1 };
        let banks = if count == first_byte { 1 } else { first_inputs_last_row as u32 + 1 };
        let inputs = Inputs { count, rows_at, rows, banks };
        Ok(Self { layers: attempt!(Layers::parse(bytes, inputs, questions)) })
    }

    /// Whether it reads no fact, so that they need not be found.
    #[inline(always)]
    pub(crate) const fn is_blind(&self) -> bool {
        self.layers.inputs == 0
    }

    /// A value outside a fact's range picks its last row.
    pub(crate) fn features(&self, facts: &[u8; MAX_INPUTS]) -> Features {
        let inputs = self.layers.tail(HEAD_SIZE).chunks_exact(FACT_INPUT_SIZE as usize);
        let mut rows = [0; MAX_INPUTS];
        let mut first_row = 0u16;
        for (row, input) in rows.iter_mut().zip(inputs).take(self.layers.inputs.into()) {
            let &[number, least, low, high] = input else { break };
            let last_row = u16::from_le_bytes([low, high]);
            let above_least = facts[usize::from(number) % MAX_INPUTS].wrapping_sub(least);
            *row = first_row.wrapping_add(above_least.into()).min(last_row);
            first_row = last_row.wrapping_add(1);
        }
        self.layers.features::<true>(&rows)
    }
}
