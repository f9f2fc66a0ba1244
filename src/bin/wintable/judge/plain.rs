//! The fast path: answers runs of plain lines, which the vector code reads a batch at a time.
//!
//! Reading and answering are separate loops because each is short enough for the processor to
//! overlap many lines.

use crate::{
    judge::vector::Vector,
    query::{Field, Query, Side},
};

const BATCH: usize = 256;

#[derive(Clone, Copy)]
pub enum Shape {
    Single,
    Pair,
    /// The first number may be negative.
    SignedPair,
}

#[derive(Clone, Copy, Default)]
pub struct PlainLine {
    /// A single number stands twice.
    pub numbers: [i64; 2],
    /// Where the next line starts.
    pub end: usize,
}

pub struct FastPath {
    vector: Vector,
    shape: Shape,
    /// Each number's lowest and highest value.
    limits: [(i64, i64); 2],
    batch: [PlainLine; BATCH],
}

impl FastPath {
    /// `None` if the processor has no vector path.
    pub fn new(fields: &[Field]) -> Option<Self> {
        let narrow = |bound: &i128| (*bound).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let limits = [fields.first()?, fields.last()?]
            .map(|field| (narrow(field.range.start()), narrow(field.range.end())));
        let shape = match (fields.len(), limits[0].0) {
            (1, _) => Shape::Single,
            (_, 0..) => Shape::Pair,
            _ => Shape::SignedPair,
        };
        Some(Self {
            vector: Vector::detect()?,
            shape,
            limits,
            batch: [PlainLine::default(); BATCH],
        })
    }

    /// Answers lines into `winners` while there is room, and moves `text` past them. Returns how
    /// many. A line that is outside the limits is left for the tolerant reader to refuse.
    pub fn answer_lines(
        &mut self,
        text: &mut &[u8],
        answer: impl Fn(Query) -> Side,
        winners: &mut [Side],
    ) -> usize {
        let [fits_first, fits_second] = self.limits.map(|(min, max)| {
            move |number: i64| number.wrapping_sub(min) as u64 <= max.abs_diff(min)
        });
        let mut count = 0;
        loop {
            let room = BATCH.min(winners.len() - count);
            let read = self.vector.read_lines(text, self.shape, &mut self.batch[..room]);
            let mut answered = 0;
            for (&PlainLine { numbers: [a, b], .. }, winner) in
                self.batch[..read].iter().zip(&mut winners[count..])
            {
                if !fits_first(a) || !fits_second(b) {
                    break;
                }
                *winner = answer([a.into(), b.into()]);
                answered += 1;
            }
            let Some(last) = self.batch[..answered].last() else { return count };
            (*text, count) = (&text[last.end..], count + answered);
        }
    }
}
