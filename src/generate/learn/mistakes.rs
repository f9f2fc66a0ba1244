//! What a model gets wrong, as the run-time reader computes it, and the table that mends it.
//!
//! The mistakes go in a filtered retrieval structure, as in "Learned Static Function Data Structures".

use std::vec::Vec;

use super::{train::Report, trials::EMPTY_MODEL};
use crate::generate::pack::corrections::{self, cheapest_width};
use crate::generate::{Error, memory::Memory, threads};
use crate::store::corrections::Question;
use crate::table::header::{Header, Kind};
use crate::table::learned::{CONTEXTS, FILTER_STRIDE, NO_MISTAKES};

/// What it takes to pack one stored answer.
const PACKING_BYTES: usize = 40;
/// The chunks between two reports of progress.
const CHUNKS_PER_REPORT: usize = 128;

/// For each context, the right guesses and the wrong ones.
pub(crate) type Counts = [[u64; 2]; CONTEXTS];

/// What a model makes of one question.
#[derive(Clone, Copy)]
pub(crate) struct Guess {
    /// What the corrections go by: a key, or an index.
    pub(crate) key: u64,
    pub(crate) number: u32,
    pub(crate) context: usize,
    pub(crate) is_wrong: bool,
}

/// Every guess of a model. They are never all held, but can be made again and again, a chunk at a time.
pub(crate) trait Guesses: Sync {
    fn chunk_count(&self) -> usize;

    fn each_guess(&self, chunk: usize, visit: impl FnMut(Guess));
}

pub(crate) fn count(
    guesses: &impl Guesses,
    threads: usize,
    report: Report<'_>,
) -> Result<Counts, Error> {
    let mut all = Counts::default();
    let of_chunk = |chunk| {
        let mut counts = Counts::default();
        guesses.each_guess(chunk, |guess| counts[guess.context][usize::from(guess.is_wrong)] += 1);
        counts
    };
    each_chunk(guesses, threads, report, of_chunk, |counts| {
        let pairs = all.as_flattened_mut().iter_mut().zip(counts.as_flattened());
        pairs.for_each(|(all, count)| *all += count);
    })?;
    Ok(all)
}

/// The filter's width in each context, and the store. It makes every guess up to three times.
pub(crate) fn pack(
    guesses: &impl Guesses,
    memory: &Memory,
    threads: usize,
    report: Report<'_>,
) -> Result<([u8; CONTEXTS], Vec<u8>), Error> {
    let counts = count(guesses, threads, &mut |done| report(done / 3.0))?;
    let widths = counts.map(|[right, wrong]| match wrong {
        0 => NO_MISTAKES,
        _ => cheapest_width(wrong, right, FILTER_STRIDE) as u8,
    });
    let stored = |([right, wrong], width): (&[u64; 2], u8)| {
        wrong + right.checked_shr(width.into()).unwrap_or(0)
    };
    memory.allows(PACKING_BYTES * counts.iter().zip(widths).map(stored).sum::<u64>() as usize)?;

    let mut passes_done = 1.0;
    let mut questions = |is_wanted: &(dyn Fn(Question, bool) -> bool + Sync)| {
        let mut all = Vec::new();
        let of_chunk = |chunk| {
            let mut found = Vec::new();
            guesses.each_guess(chunk, |Guess { key, number, context, is_wrong }| {
                let question = Question { key, number, width: widths[context].into() };
                if widths[context] != NO_MISTAKES && is_wanted(question, is_wrong) {
                    found.push(question);
                }
            });
            found.shrink_to_fit();
            found
        };
        if widths != [NO_MISTAKES; CONTEXTS] {
            let report = &mut |done| report((passes_done + done) / 3.0);
            each_chunk(guesses, threads, report, of_chunk, |found| all.push(found))?;
        }
        passes_done += 1.0;
        Ok(all.concat())
    };
    let exceptions = questions(&|_, is_wrong| is_wrong)?;
    let store = corrections::pack::<FILTER_STRIDE>(threads, exceptions, |passes| {
        questions(&|question, is_wrong| !is_wrong && passes(question))
    })?;
    Ok((widths, store))
}

/// Works on the chunks on all threads, and `take`s the results in order.
fn each_chunk<T: Send>(
    guesses: &impl Guesses,
    threads: usize,
    report: Report<'_>,
    work: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(T),
) -> Result<(), Error> {
    for chunks in threads::pieces(0..guesses.chunk_count(), CHUNKS_PER_REPORT * threads) {
        threads::map(threads, chunks.clone(), &work).into_iter().for_each(&mut take);
        report(chunks.end as f64 / guesses.chunk_count() as f64)?;
    }
    Ok(())
}

/// The bytes that it takes to store the rarer of each pair of counts as exceptions.
pub(crate) fn cost(counts: &[[u64; 2]]) -> f64 {
    let bits = |&[a, b]: &[u64; 2]| {
        let rare = a.min(b);
        let usual = a.max(b);
        let width = cheapest_width(rare, usual, FILTER_STRIDE);
        rare * u64::from(width + 1) + (usual >> width)
    };
    counts.iter().map(bits).sum::<u64>() as f64 / 8.0
}

/// A `keyless` table as a learned one with an empty model, whose every guess is no.
pub(super) fn without_a_model(keyless: &[u8]) -> Option<Vec<u8>> {
    let (header, bits) = Header::parse(keyless, Kind::Outcomes).ok()?;
    let header = Header { kind: Kind::Learned, ..header }.to_bytes();
    Some([&header[..], &[0; CONTEXTS + 2 + 3], &blank_ribbon(), bits].concat())
}

/// A tablebase's part with an empty model and no corrections.
pub(crate) fn blank_part() -> Vec<u8> {
    [&[NO_MISTAKES; CONTEXTS][..], &EMPTY_MODEL, &blank_ribbon(), &blank_ribbon()].concat()
}

/// One shard of the least size, which no question reads.
fn blank_ribbon() -> Vec<u8> {
    [1u32, 12, 20, 0, 0].map(u32::to_le_bytes).concat()
}
