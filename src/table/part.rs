//! A table's outcomes, and its guide, are each one or more *parts*. A part is a model of the facts with
//! corrections by index, and serves a run of indices, its *section*.

use super::learned::{CONTEXTS, Mistakes};
use super::member::QUESTIONS;
use crate::rules::indexed::Facts;
use crate::store::{bits, layout::attempt, model::FactModel};
use crate::{Indexed, TableError};

/// Several parts start with this byte. A lone part starts with a filter's width, which is never this.
pub(crate) const SEVERAL: u8 = 254;
/// Their number takes a byte.
pub(crate) const MAX_PARTS: usize = 255;
/// That byte, their number, and the indices of a section. The offset of each one's end follows.
const HEAD_SIZE: u32 = 6;

/// The parts of the outcomes, or of the guide.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a>(pub(crate) &'a [u8]);

impl<'a> Parts<'a> {
    pub(crate) const fn checked(bytes: &'a [u8]) -> Result<Self, TableError> {
        let parts = Self(bytes);
        if parts.count() == 0 || parts.span() == 0 {
            return Err(TableError::BadHeader);
        }
        let mut number = 0;
        while number < parts.count() {
            attempt!(Part::parse(parts.bytes_of(number)));
            number += 1;
        }
        if parts.is_lone() || parts.end_of(number - 1) as u64 == bytes.len() as u64 {
            Ok(parts)
        } else {
            Err(TableError::WrongSize)
        }
    }

    /// The part whose section has this `index`. `None` if there is none.
    #[inline]
    pub(crate) fn at(&self, index: u64) -> Option<Part<'a>> {
        let number = if self.is_lone() { 0 } else { (index as u32).checked_div(self.span())? };
        Part::parse(self.bytes_of(number)).ok()
    }

    #[cfg(any(feature = "generate", test))]
    pub(crate) fn each(self) -> impl Iterator<Item = Part<'a>> {
        (0..self.count()).filter_map(move |number| Part::parse(self.bytes_of(number)).ok())
    }

    #[inline(always)]
    const fn is_lone(&self) -> bool {
        !matches!(self.0, [SEVERAL, ..])
    }

    #[inline(always)]
    const fn count(&self) -> u32 {
        if let [SEVERAL, count, ..] = *self.0 { count as u32 } else { 1 }
    }

    #[inline(always)]
    const fn span(&self) -> u32 {
        if self.is_lone() { u32::MAX } else { bits::word(self.0, 2) as u32 }
    }

    #[inline(always)]
    const fn end_of(&self, number: u32) -> u32 {
        bits::word(self.0, HEAD_SIZE as u64 + 4 * number as u64) as u32
    }

    /// Empty if the offsets are impossible.
    #[inline(always)]
    const fn bytes_of(&self, number: u32) -> &'a [u8] {
        if self.is_lone() {
            return self.0;
        }
        let start =
            if number == 0 { HEAD_SIZE + 4 * self.count() } else { self.end_of(number - 1) };
        if number < self.count() { bits::run(self.0, start, self.end_of(number)) } else { &[] }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub(crate) model: FactModel<'a>,
    pub(crate) mistakes: Mistakes<'a>,
}

impl<'a> Part<'a> {
    #[inline(always)]
    const fn parse(bytes: &'a [u8]) -> Result<Self, TableError> {
        let Some((widths, rest)) = bytes.split_first_chunk::<CONTEXTS>() else {
            return Err(TableError::WrongSize);
        };
        let model = attempt!(FactModel::parse(rest, QUESTIONS));
        Ok(Self { model, mistakes: attempt!(Mistakes::parse(widths, rest, &model.layers)) })
    }

    /// The model's score of the `position` that an index stands for.
    pub(crate) fn score<G: Indexed>(&self, game: &G, position: G::Position, question: u32) -> i32 {
        if self.model.is_blind() {
            return 0;
        }
        self.model.layers.score(&self.model.features(&Facts::of(game, position).values), question)
    }
}
