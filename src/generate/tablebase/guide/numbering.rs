//! Numbers some of a section's indices without holes, so that a list with an item for each takes no room
//! for the others. It is a bit vector with a rank directory.

use core::ops::Range;
use std::vec::Vec;

use crate::generate::tablebase::job::Job;
use crate::generate::{Error, Stage};

/// For 64 indices.
#[derive(Clone, Copy)]
struct Word {
    /// Which of them have a number, the first lowest.
    members: u64,
    /// The next number that was free before them.
    first_number: u32,
}

pub(super) struct Numbering {
    first_index: usize,
    words: Vec<Word>,
    /// By number. After the reserved numbers, which have no index, they ascend.
    indices: Vec<u32>,
}

impl Numbering {
    /// The first so many numbers are `reserved`. The others go to the members among the indices of a `section`.
    pub(super) fn new(
        section: Range<usize>,
        reserved: usize,
        stage: Stage,
        job: &mut Job<'_>,
        is_member: impl Fn(usize) -> bool + Sync,
    ) -> Result<Self, Error> {
        let mut words = job.each_item(stage, section.len().div_ceil(64), 64, |word| {
            let first = section.start + 64 * word;
            let indices = first..section.end.min(first + 64);
            let members = indices.rfold(0, |bits, index| 2 * bits + u64::from(is_member(index)));
            Ok(Word { members, first_number: 0 })
        })?;
        let count: usize = words.iter().map(|word| word.members.count_ones() as usize).sum();
        let mut indices = Vec::new();
        job.memory.grow(&mut indices, reserved + count)?;
        indices.resize(reserved, 0);
        for (word, first) in words.iter_mut().zip(section.clone().step_by(64)) {
            word.first_number = indices.len() as u32;
            indices.extend(each_bit(word.members).map(|bit| (first + bit) as u32));
        }
        Ok(Self { first_index: section.start, words, indices })
    }

    /// The reserved numbers count too.
    pub(super) fn len(&self) -> usize {
        self.indices.len()
    }

    #[inline(always)]
    pub(super) fn index(&self, number: u32) -> usize {
        self.indices[number as usize] as usize
    }

    #[inline(always)]
    pub(super) fn number(&self, index: usize) -> Option<u32> {
        let offset = index.wrapping_sub(self.first_index);
        let Word { members, first_number } = *self.words.get(offset / 64)?;
        let bit = 1 << (offset % 64);
        (members & bit != 0).then(|| first_number + (members & (bit - 1)).count_ones())
    }
}

/// The places of the ones, from the lowest up.
#[inline(always)]
pub(super) fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(place)
    })
}
