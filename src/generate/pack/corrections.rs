//! Packs the store that `crate::store::corrections` describes.

use std::vec::Vec;

use crate::{
    generate::pack::{keys::Keys, ribbon},
    store::{corrections::Question, ribbon::Ribbon},
};

/// The store of the `exceptions`. `admitted` lists the other questions that a test lets through.
/// `None` if a question has two answers.
pub(crate) fn pack<const STRIDE: u32>(
    threads: usize,
    exceptions: Vec<Question>,
    admitted: impl FnOnce(&(dyn Fn(Question) -> bool + Sync)) -> Vec<Question>,
) -> Option<Vec<u8>> {
    let (exception_count, mut questions) = (exceptions.len(), exceptions);
    let keys = |questions: &[Question]| Vec::from_iter(questions.iter().map(|each| each.key));
    let filter = ribbon::pack(
        &Keys::of(&keys(&questions), threads),
        |n| Some(questions[n]),
        |question, bits| {
            let (first_bit, mark) = question.mark::<STRIDE>();
            bits.put_field(first_bit, question.width, mark);
        },
    )
    .ok()?;
    let view = Ribbon::parse(&filter).ok()?;
    let admitted = admitted(&|question| question.passes::<STRIDE>(&view));
    questions.reserve_exact(admitted.len());
    questions.extend(admitted);
    let answer = |n: usize| Some((questions[n].number, n < exception_count));
    let answers = ribbon::pack(
        &Keys::of(&keys(&questions), threads),
        answer,
        |(number, is_exception), bits| {
            bits.put(number, is_exception);
        },
    )
    .ok()?;
    Some([filter, answers].concat())
}

/// The filter's width, below `limit`, that takes the fewest bits. Each bit of it costs one for each
/// exception, and halves the others that get through.
pub(crate) fn cheapest_width(exceptions: u64, others: u64, limit: u32) -> u32 {
    (0..limit).min_by_key(|&width| exceptions * u64::from(width) + (others >> width)).unwrap_or(0)
}
