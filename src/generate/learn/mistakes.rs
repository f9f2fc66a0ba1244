//! What a model gets wrong, as the run-time reader computes it, and the table that mends it.
//!
//! The mistakes go in a filtered retrieval structure, as in "Learned Static Function Data Structures".

use std::vec::Vec;

use super::examples::{Example, Examples};
use crate::generate::pack::corrections::{self, cheapest_width};
use crate::generate::{Error, memory::Memory, threads};
use crate::table::header::{Header, Kind};
use crate::table::learned::{CONTEXTS, FILTER_STRIDE, NO_MISTAKES, context};
use crate::{store::corrections::Question, store::model::Model};

/// The examples that a thread takes at a time.
const CHUNK: usize = 1 << 13;
/// The examples that judge a trial.
const SAMPLE: usize = 1 << 19;

/// What it takes to pack one stored answer.
const PACKING_BYTES: usize = 40;

/// For each context, the right guesses and the wrong ones.
type Counts = [[u64; 2]; CONTEXTS];

/// A model at work on the examples.
pub(super) struct Guesses<'a> {
    /// With the word of padding that the reader needs.
    padded: Vec<u8>,
    examples: &'a Examples,
    threads: usize,
}

impl<'a> Guesses<'a> {
    pub(super) fn new(model: &[u8], examples: &'a Examples, threads: usize) -> Self {
        Self { padded: [model, &[0; 8]].concat(), examples, threads }
    }

    /// About how many bytes the corrections would take.
    pub(super) fn cost(&self) -> f64 {
        let list = &self.examples.list;
        let sample = &list[..list.len().min(SAMPLE)];
        cost(&self.count(sample)) * list.len() as f64 / sample.len() as f64
    }

    /// The whole table.
    pub(super) fn pack(&self, memory: &Memory) -> Result<Vec<u8>, Error> {
        let Examples { list, header, spelling, .. } = self.examples;
        let counts = self.count(list);
        let widths = counts.map(|[right, wrong]| match wrong {
            0 => NO_MISTAKES,
            _ => cheapest_width(wrong, right, FILTER_STRIDE) as u8,
        });
        let stored = |([right, wrong], width): (&[u64; 2], u8)| {
            wrong + right.checked_shr(width.into()).unwrap_or(0)
        };
        memory
            .allows(PACKING_BYTES * counts.iter().zip(widths).map(stored).sum::<u64>() as usize)?;
        let questions = |wanted: &(dyn Fn(Question, bool) -> bool + Sync)| {
            let mut found =
                self.visit(list, Vec::new(), |found, key, number, context, is_wrong| {
                    let question = Question { key, number, width: widths[context].into() };
                    if widths[context] != NO_MISTAKES && wanted(question, is_wrong) {
                        found.push(question);
                    }
                });
            found.iter_mut().for_each(Vec::shrink_to_fit);
            found.concat()
        };
        let store = corrections::pack::<FILTER_STRIDE>(
            self.threads,
            questions(&|_, is_wrong| is_wrong),
            |passes| questions(&|question, is_wrong| !is_wrong && passes(question)),
        )?;
        let model = &self.padded[..self.padded.len() - 8];
        Ok([&header.to_bytes()[..], &widths, &spelling.highest, model, &store].concat())
    }

    fn count(&self, list: &[Example]) -> Counts {
        let mut all = Counts::default();
        let add = |counts: &mut Counts, _, _, context: usize, is_wrong| {
            counts[context][usize::from(is_wrong)] += 1
        };
        for counts in self.visit(list, all, add) {
            let pairs = all.as_flattened_mut().iter_mut().zip(counts.as_flattened());
            pairs.for_each(|(all, count)| *all += count);
        }
        all
    }

    /// For each chunk of `list`, what `note` makes of `empty` from each question's key, number and
    /// context, and whether the guess is wrong.
    fn visit<T: Clone + Send + Sync>(
        &self,
        list: &[Example],
        empty: T,
        note: impl Fn(&mut T, u64, u32, usize, bool) + Sync,
    ) -> Vec<T> {
        let spelling = &self.examples.spelling;
        let model = Model::parse(&self.padded, spelling.question_count())
            .expect("the model was just encoded");
        threads::map(self.threads, list.chunks(CHUNK), |chunk| {
            let mut notes = empty.clone();
            for example in chunk {
                let features = model.features(example.key);
                example.label.each_answer(spelling, |number, answer| {
                    let score = model.score(&features, number);
                    note(&mut notes, example.key, number, context(score), (score > 0) != answer);
                });
            }
            notes
        })
    }
}

/// The bytes that it takes to store the rarer of each pair of counts as exceptions.
pub(super) fn cost(counts: &[[u64; 2]]) -> f64 {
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
    // One shard of the least size, which no question reads.
    let filter = [1u32, 12, 20, 0, 0].map(u32::to_le_bytes).concat();
    Some([&header[..], &[0; CONTEXTS + 2 + 3], &filter, bits].concat())
}
