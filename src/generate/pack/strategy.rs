//! Packs the table that `crate::table::strategy` describes.

use std::vec::Vec;

use super::corrections;
use crate::table::header::{Header, Kind};
use crate::table::strategy::{CONTEXTS, FILTER_STRIDE, Scheme};
use crate::{Layout, store::corrections::Question};

/// What a strategy will ask its table, and the answer.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub(crate) key: u64,
    pub(crate) rank: u32,
    pub(crate) context: u8,
    pub(crate) passes_over: bool,
}

/// `None` if a question has two answers.
pub(crate) fn pack(answers: &[Answer], plies: u8, threads: usize) -> Option<Vec<u8>> {
    let mut counts = [[0u64; 2]; CONTEXTS];
    for answer in answers {
        counts[usize::from(answer.context)][usize::from(answer.passes_over)] += 1;
    }
    let schemes = counts.map(cheapest_scheme);
    let questions = |are_exceptions: bool| {
        answers.iter().filter_map(move |&Answer { key, rank, context, passes_over }| {
            let scheme = schemes[usize::from(context)];
            let question = Question { key, number: rank, width: scheme.width()? };
            ((passes_over != scheme.usual()) == are_exceptions).then_some(question)
        })
    };
    let store = corrections::pack::<FILTER_STRIDE>(threads, questions(true).collect(), |passes| {
        Ok(questions(false).filter(|&question| passes(question)).collect())
    })
    .ok()?;

    let corrections = answers.iter().filter(|each| each.rank == 0 && each.passes_over).count();
    let header = Header {
        kind: Kind::Strategy,
        layout: Layout::Keyless,
        width: 0,
        meaning: [plies, 0],
        len: corrections as u32,
    };
    let schemes = schemes.chunks(2).map(|pair| pair[0].0 | (pair[1].0 << 4));
    Some(header.to_bytes().into_iter().chain(schemes).chain(store).collect())
}

fn cheapest_scheme([stays, passes]: [u64; 2]) -> Scheme {
    let width = match stays.min(passes) {
        0 => Scheme::NO_EXCEPTIONS,
        fewer => corrections::cheapest_width(fewer, stays.max(passes), Scheme::NO_EXCEPTIONS),
    };
    Scheme::new(passes > stays, width)
}
