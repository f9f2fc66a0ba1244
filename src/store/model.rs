//! A small neural network, from a key to a *score* for each of some yes-or-no questions.
//!
//! The key is cut into *digits*. Each digit's value picks a row of weights, and the rows are summed.
//! A second layer turns those sums into *features*, and each question weighs the features.
//!
//! The arithmetic is part of the file format. Both layers have four bits a weight, and work on
//! sixteen weights at once in ordinary 64-bit words.

use super::{bits, layout::TableError};

// Within these limits no sum overflows, and a unit fits a byte.
pub(crate) const MAX_DIGITS: usize = 32;
pub(crate) const MAX_DIGIT_WIDTH: u32 = 8;
const MAX_UNITS: usize = 256;
const MAX_FEATURES: usize = 32;

/// The weights in a word.
const BLOCK: usize = 16;
/// A four-bit weight is stored this much higher.
pub(crate) const WEIGHT_OFFSET: i32 = 8;
/// What a feature's bias, and a question's, is multiplied by.
pub(crate) const FEATURE_BIAS_SCALE: i32 = 4;
pub(crate) const SCORE_BIAS_SCALE: i32 = 64;
/// A score is the base-2 logarithm of the odds on yes, times this.
pub(crate) const SCORE_SCALE: u32 = 512;

#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    /// The model, and at least a word of whatever follows it.
    bytes: &'a [u8],
    digits: u8,
    /// The first layer's units, and the second's, in pairs: the bytes in a row of each.
    unit_pairs: u8,
    feature_pairs: u8,
    rows_at: u32,
    second_layer_at: u32,
    questions_at: u32,
    pub(crate) size: u32,
}

pub(crate) struct Features([i32; MAX_FEATURES]);

impl<'a> Model<'a> {
    /// The model at the start of `bytes`, which scores this many `questions`.
    pub(crate) const fn parse(bytes: &'a [u8], questions: u32) -> Result<Self, TableError> {
        let &[digits, unit_pairs, feature_pairs, ..] = bytes else {
            return Err(TableError::WrongSize);
        };
        if digits as usize > MAX_DIGITS
            || unit_pairs as usize > MAX_UNITS / 2
            || feature_pairs as usize > MAX_FEATURES / 2
        {
            return Err(TableError::BadHeader);
        }
        let mut at = 3;
        let mut rows = 0;
        let mut left = digits;
        while left > 0 {
            let digit = Digit::read(bytes, at);
            if digit.shift >= 64 || digit.width > MAX_DIGIT_WIDTH {
                return Err(TableError::BadHeader);
            }
            at += digit.size();
            rows += digit.rows;
            left -= 1;
        }
        let units = 2 * unit_pairs as u32;
        let features = 2 * feature_pairs as u32;
        let second_layer_at = at + rows * unit_pairs as u32;
        let questions_at = second_layer_at + units * feature_pairs as u32 + features;
        let size = questions_at + if features == 0 { 0 } else { questions * (features + 1) };
        if (bytes.len() as u64) < size as u64 + 8 {
            return Err(TableError::WrongSize);
        }
        let rows_at = at;
        Ok(Self {
            bytes,
            digits,
            unit_pairs,
            feature_pairs,
            rows_at,
            second_layer_at,
            questions_at,
            size,
        })
    }

    pub(crate) const fn features(&self, key: u64) -> Features {
        let mut active = [(0, 0); MAX_UNITS];
        let count = self.find_active_units(key, &mut active);
        let row_size = self.feature_pairs as u32;
        let mut features = [[0; BLOCK]; MAX_FEATURES / BLOCK];
        let mut block = 0;
        let mut total = 0;
        while block < features.len() && block * BLOCK < 2 * row_size as usize {
            let start = self.second_layer_at + 8 * block as u32;
            let mut next = 0;
            total = 0;
            while next < count {
                // As many units as are sure not to overflow a sum.
                let mut sums = Sums::ZERO;
                let full = total + u16::MAX as i32 / 15 - 255;
                while next < count && total < full {
                    let (number, unit) = active[next % MAX_UNITS];
                    sums.add(self.word(start + number as u32 * row_size), unit);
                    next += 1;
                    total += unit as i32;
                }
                let mut at = 0;
                while at < BLOCK {
                    features[block][at] += sums.get(at);
                    at += 1;
                }
            }
            block += 1;
        }

        let biases = self.tail(self.questions_at - 2 * row_size);
        let mut at = 0;
        let mut rectified = [0; MAX_FEATURES];
        while at < 2 * row_size as usize && at < biases.len() && at < MAX_FEATURES {
            let bias = biases[at] as i8 as i32 * FEATURE_BIAS_SCALE;
            let sum = features[at / BLOCK][at % BLOCK] - WEIGHT_OFFSET * total + bias;
            rectified[at] = if sum > 0 { sum } else { 0 };
            at += 1;
        }
        Features(rectified)
    }

    /// Lists the first layer's units that are above 0, each after its number, and counts them.
    #[inline(always)]
    const fn find_active_units(&self, key: u64, active: &mut [(u8, u8); MAX_UNITS]) -> usize {
        let units = 2 * self.unit_pairs as usize;
        let mut rows = [0; MAX_DIGITS];
        self.find_rows(key, &mut rows);
        let mut first = 0;
        let mut count = 0;
        while first < units {
            let mut sums = Sums::ZERO;
            let mut digit = 0;
            while digit < self.digits as usize {
                let row = rows[digit % MAX_DIGITS] as u32 * self.unit_pairs as u32;
                sums.add(self.word(self.rows_at + row + first as u32 / 2), 1);
                digit += 1;
            }
            let mut at = 0;
            while at < BLOCK {
                let unit = sums.get(at) - WEIGHT_OFFSET * self.digits as i32;
                // Without a branch, which could not be predicted.
                active[count % MAX_UNITS] = ((first + at) as u8, unit as u8);
                count += ((unit > 0) & (first + at < units)) as usize;
                at += 1;
            }
            first += BLOCK;
        }
        count
    }

    /// Above 0 if the answer to this question is likelier to be yes.
    pub(crate) const fn score(&self, Features(features): &Features, question: u32) -> i32 {
        let count = 2 * self.feature_pairs as usize;
        if count == 0 {
            return 0;
        }
        let [bias, weights @ ..] = self.tail(self.questions_at + question * (count as u32 + 1))
        else {
            return 0;
        };
        let mut score = *bias as i8 as i32 * SCORE_BIAS_SCALE;
        let mut at = 0;
        while at < count && at < weights.len() && at < MAX_FEATURES {
            score += weights[at] as i8 as i32 * features[at];
            at += 1;
        }
        score
    }

    /// The row that each digit picks. Only the values that some key has are given one.
    #[inline(always)]
    const fn find_rows(&self, key: u64, rows: &mut [u16; MAX_DIGITS]) {
        let mut number = 0;
        let mut at = 3;
        let mut first_row = 0;
        while number < self.digits as usize {
            let digit = Digit::read(self.bytes, at);
            let mut value = (key.wrapping_shr(digit.shift) & bits::mask(digit.width)) as u32;
            let mut row = first_row;
            let mut used_at = at + 3;
            while value >= 64 {
                row += self.word(used_at).count_ones();
                value -= 64;
                used_at += 8;
            }
            let is_full = digit.rows == 1u32.wrapping_shl(digit.width) && digit.width <= 6;
            row +=
                if is_full { value } else { (self.word(used_at) & bits::mask(value)).count_ones() };
            rows[number % MAX_DIGITS] = row as u16;
            number += 1;
            at += digit.size();
            first_row += digit.rows;
        }
    }

    #[inline(always)]
    const fn word(&self, at: u32) -> u64 {
        bits::word(self.bytes, at as u64)
    }

    #[inline(always)]
    const fn tail(&self, at: u32) -> &'a [u8] {
        match self.bytes.split_at_checked(at as usize) {
            Some((_, tail)) => tail,
            None => &[],
        }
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
    const fn read(bytes: &[u8], at: u32) -> Self {
        let [shift, width, last_row, ..] = bits::word(bytes, at as u64).to_le_bytes();
        Self { shift: shift as u32, width: width as u32, rows: last_row as u32 + 1 }
    }

    #[inline(always)]
    const fn size(&self) -> u32 {
        3 + 1u32.wrapping_shl(self.width).div_ceil(8)
    }
}

/// Sixteen sums of 16 bits. Sum `n` is lane `n / 4` of word `n % 4`. Where a row is shorter than a
/// word, the last sums are of other bytes, and are never used.
struct Sums([u64; 4]);

impl Sums {
    const ZERO: Self = Self([0; 4]);

    /// Adds `factor` times each of the sixteen `weights`.
    #[inline(always)]
    const fn add(&mut self, weights: u64, factor: u8) {
        const LANES: u64 = 0x000f_000f_000f_000f;
        self.0[0] += (weights & LANES) * factor as u64;
        self.0[1] += ((weights >> 4) & LANES) * factor as u64;
        self.0[2] += ((weights >> 8) & LANES) * factor as u64;
        self.0[3] += ((weights >> 12) & LANES) * factor as u64;
    }

    #[inline(always)]
    const fn get(&self, n: usize) -> i32 {
        (self.0[n % 4] >> (n / 4 % 4 * 16)) as u16 as i32
    }
}
