//! Turns round the moves to a run of positions, in four bytes a move. The run has 2 to the power of
//! `shift` positions, and starts at a multiple of that.

use std::vec::Vec;

use crate::generate::{Error, memory::Memory};

/// Moves in the order of their sources. A word has the target in its low bits, and above them how far the
/// source is past the last one. If those are all ones, it only skips that far, and is no move.
pub(super) struct Unsorted {
    words: Vec<u32>,
    last_source: u32,
}

/// For each position, those that lead to it: from its start in `sources` to the next one's.
pub(super) struct Sources {
    starts: Vec<u32>,
    sources: Vec<u32>,
}

impl Unsorted {
    pub(super) const EMPTY: Self = Self { words: Vec::new(), last_source: 0 };

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        (target, source): (u32, u32),
        shift: u32,
        memory: &Memory,
    ) -> Result<(), Error> {
        let skip = u32::MAX >> shift;
        loop {
            let gap = skip.min(source - self.last_source);
            memory.reserve(&mut self.words, 1)?;
            self.words.push((gap << shift) | (target % (1 << shift)));
            self.last_source += gap;
            if gap < skip {
                return Ok(());
            }
        }
    }

    /// A counting sort.
    pub(super) fn sorted(mut self, shift: u32, memory: &Memory) -> Result<Sources, Error> {
        let target = |word: u32| {
            (word >> shift != u32::MAX >> shift).then_some((word % (1 << shift)) as usize)
        };
        let mut starts = memory.filled((1 << shift) + 1, || 0u32)?;
        self.words.iter().filter_map(|&word| target(word)).for_each(|target| starts[target] += 1);
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        // Filling each list from its end turns the ends into starts.
        let (mut sources, mut source) = (memory.filled(starts[1 << shift] as usize, || 0)?, 0);
        for &word in &self.words {
            source += word >> shift;
            if let Some(target) = target(word) {
                starts[target] -= 1;
                sources[starts[target] as usize] = source;
            }
        }
        memory.free(&mut self.words);
        Ok(Sources { starts, sources })
    }
}

impl Sources {
    #[inline(always)]
    pub(super) fn get(&self, target: usize) -> &[u32] {
        &self.sources[self.starts[target] as usize..self.starts[target + 1] as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::memory::Cap;

    #[test]
    fn sources_may_lie_further_apart_than_a_word_can_say() {
        let (mut moves, memory) = (Unsorted::EMPTY, Memory::new(Cap::None));
        for a_move in [(7, 0), (5, 65_535), (7, 65_535), (5, 131_069), (7, 9_000_000)] {
            moves.push(a_move, 16, &memory).unwrap();
        }
        let sorted = moves.sorted(16, &memory).unwrap();
        let expected: [&[u32]; 3] = [&[131_069, 65_535], &[], &[9_000_000, 65_535, 0]];
        assert_eq!([5, 6, 7].map(|target| sorted.get(target)), expected);
    }
}
