//! The predecessor lists of one part of the positions: the transpose of the graph, by a counting sort, in
//! four bytes a move.

use std::vec::Vec;

use crate::generate::{Error, memory::Memory};

/// A move is one word: so many bits for its target within the part, and the rest for its source within
/// the job.
pub(super) const MAX_SHIFT: u32 = 20;
pub(super) const MAX_JOB: usize = 1 << (u32::BITS - MAX_SHIFT);

/// The moves, job by job.
#[derive(Default)]
pub(super) struct Unsorted {
    words: Vec<u32>,
    /// For each job its first source, and its number of words. Those add up to all the words.
    jobs: Vec<(u32, u32)>,
}

/// For each position, those that lead to it: from its start in `sources` to the next one's.
pub(super) struct Sources {
    starts: Vec<u32>,
    sources: Vec<u32>,
}

impl Unsorted {
    pub(super) fn add(&mut self, first: u32, words: &[u32], memory: &Memory) -> Result<(), Error> {
        memory.reserve(&mut self.words, words.len())?;
        memory.reserve(&mut self.jobs, 1)?;
        self.words.extend_from_slice(words);
        self.jobs.push((first, words.len() as u32));
        Ok(())
    }

    /// A counting sort, for a part of `len` positions.
    pub(super) fn sorted(mut self, len: usize, memory: &Memory) -> Result<Sources, Error> {
        let target = |word: u32| (word % (1 << MAX_SHIFT)) as usize;
        let mut starts = memory.filled(len + 1, || 0u32)?;
        self.words.iter().for_each(|&word| starts[target(word)] += 1);
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        // Filling each list from its end turns the ends into starts.
        let mut sources = memory.filled(self.words.len(), || 0)?;
        let mut words = self.words.iter();
        for &(first, count) in &self.jobs {
            for &word in words.by_ref().take(count as usize) {
                starts[target(word)] -= 1;
                sources[starts[target(word)] as usize] = first + (word >> MAX_SHIFT);
            }
        }
        debug_assert!(words.next().is_none() && starts[0] == 0);
        memory.free(&mut self.words);
        memory.free(&mut self.jobs);
        Ok(Sources { starts, sources })
    }
}

impl Sources {
    #[inline(always)]
    pub(super) fn get(&self, target: usize) -> &[u32] {
        &self.sources[self.starts[target] as usize..self.starts[target + 1] as usize]
    }
}
