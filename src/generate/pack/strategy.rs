//! Packs the table that `crate::table::strategy` describes.

use std::vec::Vec;

use crate::{
    generate::pack::ribbon,
    store::{layout::Layout, ribbon::Ribbon},
    table::{
        header::{Header, Kind},
        strategy::{CONTEXTS, Scheme, exception_mark},
    },
};

/// What a strategy will ask its table, and the answer.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) key: u64,
    pub(crate) rank: u32,
    pub(crate) context: u8,
    pub(crate) passes_over: bool,
}

/// `None` if a question has two answers.
pub(crate) fn pack(questions: &[Question], plies: u8, threads: usize) -> Option<Vec<u8>> {
    let mut counts = [[0u64; 2]; CONTEXTS];
    for question in questions {
        counts[usize::from(question.context)][usize::from(question.passes_over)] += 1;
    }
    let schemes = counts.map(cheapest_scheme);
    let scheme = |question: Question| schemes[usize::from(question.context)];
    let is_exception = |question: Question| question.passes_over != scheme(question).usual();
    let keys: Vec<u64> = questions.iter().map(|question| question.key).collect();

    let exception = |number: usize| Some(questions[number]).filter(|&each| is_exception(each));
    let filter = ribbon::pack(threads, &keys, exception, |question, bits| {
        let width = scheme(question).width().unwrap_or(0);
        let (first_bit, mark) = exception_mark(question.key, question.rank, width);
        bits.put_field(first_bit, width, mark);
    })?;
    let view = Ribbon::parse(&filter).ok()?;
    let admitted: Vec<Question> = (questions.iter().copied())
        .filter(|&question| scheme(question).admits(&view, question.key, question.rank))
        .collect();
    let keys: Vec<u64> = admitted.iter().map(|question| question.key).collect();
    let exceptions = ribbon::pack(
        threads,
        &keys,
        |number| Some(admitted[number]),
        |question, bits| bits.put(question.rank, is_exception(question)),
    )?;

    let corrections = questions.iter().filter(|each| each.rank == 0 && each.passes_over).count();
    let header = Header {
        kind: Kind::Strategy,
        layout: Layout::Keyless,
        width: 0,
        meaning: [plies, 0],
        len: corrections as u32,
    };
    let schemes = schemes.chunks(2).map(|pair| pair[0].0 | (pair[1].0 << 4));
    Some(header.to_bytes().into_iter().chain(schemes).chain(filter).chain(exceptions).collect())
}

/// Each bit of the filter costs one for each exception, and halves the others that get through.
fn cheapest_scheme([stays, passes]: [u64; 2]) -> Scheme {
    let (exceptions, others) = (stays.min(passes), stays.max(passes));
    let bits = |&width: &u32| exceptions * u64::from(width) + (others >> width);
    let width = (0..Scheme::NO_EXCEPTIONS).min_by_key(bits).filter(|_| exceptions > 0);
    Scheme::new(passes > stays, width.unwrap_or(Scheme::NO_EXCEPTIONS))
}
