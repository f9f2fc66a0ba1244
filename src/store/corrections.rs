//! Answers to yes-or-no questions that mostly have a known, usual answer.
//!
//! Each key has numbered questions. Only the *exceptions*, whose answer is not the usual one, are
//! worth storing. A filter lets every exception through and few other questions, and those that pass
//! have a bit that says which they are. The rarer the exceptions, the wider the filter should be.

use super::layout::{TableError, attempt};
use super::{hash, ribbon::Ribbon};

/// One question, and how its kind is stored.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) key: u64,
    pub(crate) number: u32,
    /// The filter's bits for an exception: at most `STRIDE`.
    pub(crate) width: u32,
}

impl Question {
    /// Where an exception stands among its key's bits in the filter, and what those bits are.
    #[inline]
    pub(crate) const fn mark<const STRIDE: u32>(self) -> (u32, u32) {
        let mark = hash::remix(self.key, self.number as u64) as u32;
        (self.number.wrapping_mul(STRIDE), mark & !u32::MAX.wrapping_shl(self.width))
    }

    #[inline]
    pub(crate) const fn passes<const STRIDE: u32>(self, filter: &Ribbon<'_>) -> bool {
        let (first_bit, mark) = self.mark::<STRIDE>();
        let bits = filter.locate(self.key);
        let mut at = 0;
        // Most questions fail at the first bit or two.
        while at < self.width {
            if bits.bit(first_bit.wrapping_add(at)) != (mark.wrapping_shr(at) & 1 == 1) {
                return false;
            }
            at += 1;
        }
        true
    }
}

/// `STRIDE` is how many of a key's bits in the filter each question has to itself.
#[derive(Clone, Copy)]
pub(crate) struct Corrections<'a, const STRIDE: u32> {
    filter: Ribbon<'a>,
    exceptions: Ribbon<'a>,
}

impl<'a, const STRIDE: u32> Corrections<'a, STRIDE> {
    pub(crate) const fn parse(bytes: &'a [u8]) -> Result<Self, TableError> {
        let (filter, rest) = attempt!(Ribbon::parse_first(bytes));
        Ok(Self { filter, exceptions: attempt!(Ribbon::parse(rest)) })
    }

    #[inline]
    pub(crate) const fn is_exception(&self, question: Question) -> bool {
        question.passes::<STRIDE>(&self.filter)
            && self.exceptions.locate(question.key).bit(question.number)
    }
}
