//! Packs the store that `crate::store::corrections` describes.

use std::vec::Vec;

use super::{keys::Keys, ribbon};
use crate::generate::{Error, verify::stored::unreadable};
use crate::{store::corrections::Question, store::ribbon::Ribbon};

/// The store of the `exceptions`. `admitted` lists the other questions that a test lets through.
pub(crate) fn pack<const STRIDE: u32>(
    threads: usize,
    exceptions: Vec<Question>,
    admitted: impl FnOnce(&(dyn Fn(Question) -> bool + Sync)) -> Result<Vec<Question>, Error>,
) -> Result<Vec<u8>, Error> {
    let exception_count = exceptions.len();
    let mut questions = exceptions;
    let filter = ribbon::pack(
        &Keys::of(&questions, |question| question.key, threads),
        |n| Some(questions[n]),
        |question, bits| {
            let (first_bit, mark) = question.mark::<STRIDE>();
            bits.put_field(first_bit, question.width, mark);
        },
    )?;
    let view = Ribbon::parse(&filter).map_err(unreadable)?;
    let admitted = admitted(&|question| question.passes::<STRIDE>(&view))?;
    questions.reserve_exact(admitted.len());
    questions.extend(admitted);
    let answer = |n: usize| Some((questions[n].number, n < exception_count));
    let answers = ribbon::pack(
        &Keys::of(&questions, |question| question.key, threads),
        answer,
        |(number, is_exception), bits| {
            bits.put(number, is_exception);
        },
    )?;
    Ok([filter, answers].concat())
}

/// The filter's width, below `limit`, that takes the fewest bits. Each bit of it costs one for each
/// exception, and halves the others that get through.
pub(crate) fn cheapest_width(exceptions: u64, others: u64, limit: u32) -> u32 {
    (0..limit).min_by_key(|&width| exceptions * u64::from(width) + (others >> width)).unwrap_or(0)
}
