//! The weights of a small neural network, which gives a *score* to each of some questions.
//!
//! Its input is a few *rows* of weights, which are summed into *units*. A second layer turns the units
//! into *features*, and each question weighs the features. Both layers are rectified.
//!
//! A model may have several *banks*, each with a second layer and questions of its own. The first row then picks
//! the bank.
//!
//! The arithmetic is part of the file format. Both layers have four bits a weight, and work on
//! 32 weights at once, in plain arrays that become vectors where the processor has them.

use super::{bits, layout::TableError, wide};

// Within these limits no sum overflows, and a unit fits a byte.
pub(crate) const MAX_INPUTS: usize = 32;
pub(super) const MAX_UNITS: usize = 256;
const MAX_FEATURES: usize = 32;

/// The weights that are added at once. They are a whole row of the second layer.
const BLOCK: usize = MAX_FEATURES;
const LANES: usize = BLOCK / 4;
/// The bytes that must follow a model, so that its last weights can be read as a whole block.
pub(crate) const PADDING: usize = BLOCK / 2;
/// A four-bit weight is stored this much higher.
pub(crate) const WEIGHT_OFFSET: i32 = 8;
/// What a feature's bias, and a question's, is multiplied by.
pub(crate) const FEATURE_BIAS_SCALE: i32 = 4;
pub(crate) const SCORE_BIAS_SCALE: i32 = 64;
/// A score is the base-2 logarithm of the odds on yes, times this.
pub(crate) const SCORE_SCALE: u32 = 512;

/// The bytes that every model starts with: its inputs, half its units, and half its features.
pub(crate) const HEAD_SIZE: u32 = 3;

/// For each input, the number of the row that it picks.
pub(crate) type Rows = [u16; MAX_INPUTS];

#[derive(Clone, Copy)]
pub(crate) struct Layers<'a> {
    /// The whole model, and at least the [`PADDING`] of whatever follows it.
    bytes: &'a [u8],
    pub(super) inputs: u8,
    /// The first layer's units, and the second's, in pairs: the bytes in a row of each.
    unit_pairs: u8,
    feature_pairs: u8,
    rows_at: u32,
    /// The first bank. A bank is a second layer, its biases, and the questions.
    banks_at: u32,
    /// From one bank to the next, or 0 if there is only one.
    bank_stride: u32,
    /// Of the whole model.
    pub(crate) size: u32,
}

pub(crate) struct Features {
    /// Only the first, up to the model's number of them, mean anything. None of those is below 0.
    values: [i32; MAX_FEATURES],
    /// Where the questions of their bank start.
    questions_at: u32,
}

/// What a model has, by the description of its inputs.
#[derive(Clone, Copy)]
pub(super) struct Inputs {
    pub(super) count: u8,
    /// The byte where the rows start.
    pub(super) rows_at: u32,
    pub(super) rows: u32,
    /// At least 1. If there are more, the first input has as many rows.
    pub(super) banks: u32,
}

impl<'a> Layers<'a> {
    /// The layers of the model at the start of `bytes`.
    #[inline(always)]
    pub(super) const fn parse(
        bytes: &'a [u8],
        Inputs { count: inputs, rows_at, rows, banks }: Inputs,
        questions: u32,
    ) -> Result<Self, TableError> {
        let &[_, unit_pairs, feature_pairs, ..] = bytes else {
            return Err(TableError::WrongSize);
        };
        if inputs as usize > MAX_INPUTS
            || unit_pairs as usize > MAX_UNITS / 2
            || feature_pairs as usize > MAX_FEATURES / 2
        {
            return Err(TableError::BadHeader);
        }
        let units = 2 * unit_pairs as u32;
        let features = 2 * feature_pairs as u32;
        let banks_at = rows_at + rows * unit_pairs as u32;
        let of_questions = if features == 0 { 0 } else { questions * (features + 1) };
        let bank_size = units * feature_pairs as u32 + features + of_questions;
        let size = banks_at + banks * bank_size;
        if (bytes.len() as u64) < size as u64 + PADDING as u64 {
            return Err(TableError::WrongSize);
        }
        let bank_stride = if banks > 1 { bank_size } else { 0 };
        Ok(Self { bytes, inputs, unit_pairs, feature_pairs, rows_at, banks_at, bank_stride, size })
    }

    /// Unless it `MAY_GO_WIDE`, a program is spared that code, and finds the same features.
    pub(super) const fn features<const MAY_GO_WIDE: bool>(&self, rows: &Rows) -> Features {
        let mut active = [(0, 0); MAX_UNITS];
        let count = match MAY_GO_WIDE && self.is_wide() {
            true => wide::find_active_units(
                self.tail(self.rows_at),
                self.unit_pairs,
                rows,
                self.inputs,
                &mut active,
            ),
            false => self.find_active_units(rows, &mut active),
        };
        let row_size = self.feature_pairs as u32;
        let second_layer_at = self.banks_at + rows[0] as u32 * self.bank_stride;
        let biases_at = second_layer_at + 2 * self.unit_pairs as u32 * row_size;
        let biases = self.tail(biases_at);
        // Filled in place, since a copy would link a firmware's `memcpy`.
        let mut found =
            Features { values: [0; MAX_FEATURES], questions_at: biases_at + 2 * row_size };
        let features = &mut found.values;
        let mut next = 0;
        loop {
            // As many units as are sure not to overflow a sum, and what they add up to.
            let mut sums = Sums::ZERO;
            let mut total = 0;
            while next < count && total < u16::MAX as i32 / 15 - 255 {
                let (number, unit) = active[next % MAX_UNITS];
                if let Some(block) = self.block(second_layer_at + number as u32 * row_size) {
                    sums.add(block, unit);
                }
                next += 1;
                total += unit as i32;
            }
            let totals = sums.totals();
            let mut at = 0;
            while at < 2 * row_size as usize && at < MAX_FEATURES {
                features[at] += totals.get(at) as i32 - WEIGHT_OFFSET * total;
                at += 1;
            }
            if next >= count {
                break;
            }
        }

        let mut at = 0;
        while at < 2 * row_size as usize && at < biases.len() && at < MAX_FEATURES {
            let sum = features[at] + biases[at] as i8 as i32 * FEATURE_BIAS_SCALE;
            features[at] = if sum > 0 { sum } else { 0 };
            at += 1;
        }
        found
    }

    /// Bare metal has no vectors to gain from, and so spares the flash. A second layer follows the rows, so a
    /// wide block of each can be read.
    #[inline(always)]
    const fn is_wide(&self) -> bool {
        !cfg!(target_os = "none")
            && self.unit_pairs as usize > wide::BYTES / 2
            && self.feature_pairs > 0
    }

    /// Lists the first layer's units that are above 0, each after its number, and counts them.
    #[inline(always)]
    const fn find_active_units(&self, rows: &Rows, active: &mut [(u8, u8); MAX_UNITS]) -> usize {
        let units = 2 * self.unit_pairs as usize;
        let offset = WEIGHT_OFFSET as u16 * self.inputs as u16;
        let mut first = 0;
        let mut count = 0;
        while first < units {
            let mut sums = Sums::ZERO;
            let mut input = 0;
            while input < self.inputs as usize && input < MAX_INPUTS {
                let row = rows[input] as u32 * self.unit_pairs as u32;
                // The way out also keeps a compiler from making vectors across the rows, which is far slower.
                let Some(block) = self.block(self.rows_at + row + first as u32 / 2) else { break };
                sums.add(block, 1);
                input += 1;
            }
            let totals = sums.totals();
            let mut at = 0;
            while at < BLOCK && at < units - first {
                // Without a branch, which could not be predicted.
                active[count % MAX_UNITS] =
                    ((first + at) as u8, totals.get(at).wrapping_sub(offset) as u8);
                count += (totals.get(at) > offset) as usize;
                at += 1;
            }
            first += BLOCK;
        }
        count
    }

    /// Above 0 if the answer to this question is likelier to be yes.
    pub(crate) const fn score(&self, features: &Features, question: u32) -> i32 {
        let count = 2 * self.feature_pairs as usize;
        if count == 0 {
            return 0;
        }
        let [bias, weights @ ..] = self.tail(features.questions_at + question * (count as u32 + 1))
        else {
            return 0;
        };
        let mut score = *bias as i8 as i32 * SCORE_BIAS_SCALE;
        let mut at = 0;
        while at < count && at < weights.len() && at < MAX_FEATURES {
            score += weights[at] as i8 as i32 * features.values[at];
            at += 1;
        }
        score
    }

    #[inline(always)]
    const fn block(&self, at: u32) -> Option<&'a [u8; BLOCK / 2]> {
        self.tail(at).first_chunk()
    }

    /// The eight bytes of the model from byte `at`.
    #[inline(always)]
    pub(super) const fn word(&self, at: u32) -> u64 {
        bits::word(self.bytes, at as u64)
    }

    #[inline(always)]
    pub(super) const fn tail(&self, at: u32) -> &'a [u8] {
        match self.bytes.split_at_checked(at as usize) {
            Some((_, tail)) => tail,
            None => &[],
        }
    }
}

/// The sums of the weights in some blocks. A block is eight *lanes* of 16 bits, which a compiler can keep in
/// one vector, and each lane has four weights. Where a row is shorter than a block, the last sums are of other
/// bytes, and are never used.
///
/// List `n` sums the lanes shifted down by `n` weights. So it has sum `n` of each lane, plus sixteen times
/// the next list. That is taken off only at the end, which spares masking the weights.
struct Sums([[u16; LANES]; 4]);

impl Sums {
    const ZERO: Self = Self([[0; LANES]; 4]);

    /// Adds `factor` times each weight of a `block`.
    #[inline(always)]
    const fn add(&mut self, block: &[u8; BLOCK / 2], factor: u8) {
        let factor = factor as u16;
        let mut lane = 0;
        while lane < LANES {
            let weights = u16::from_le_bytes([block[2 * lane], block[2 * lane + 1]]);
            self.0[0][lane] = self.0[0][lane].wrapping_add(weights.wrapping_mul(factor));
            self.0[1][lane] = self.0[1][lane].wrapping_add((weights >> 4).wrapping_mul(factor));
            self.0[2][lane] = self.0[2][lane].wrapping_add((weights >> 8).wrapping_mul(factor));
            self.0[3][lane] = self.0[3][lane].wrapping_add((weights >> 12).wrapping_mul(factor));
            lane += 1;
        }
    }

    /// Each must fit 16 bits.
    #[inline(always)]
    const fn totals(&self) -> Totals {
        let mut totals = self.0;
        let mut lane = 0;
        while lane < LANES {
            totals[0][lane] = self.0[0][lane].wrapping_sub(self.0[1][lane] << 4);
            totals[1][lane] = self.0[1][lane].wrapping_sub(self.0[2][lane] << 4);
            totals[2][lane] = self.0[2][lane].wrapping_sub(self.0[3][lane] << 4);
            lane += 1;
        }
        Totals(totals)
    }
}

/// List `n` has the sum of weight `n` of each lane. In the order of the weights they would not stay in vectors.
struct Totals([[u16; LANES]; 4]);

impl Totals {
    #[inline(always)]
    const fn get(&self, weight: usize) -> u16 {
        self.0[weight % 4][weight / 4 % LANES]
    }
}
