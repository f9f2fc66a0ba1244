//! Values of a subtraction set. Each run of consecutive takes is a window that slides along the
//! values, so a heap costs a step for each run, however long.

use std::{vec, vec::Vec};

pub(super) struct Windows {
    /// The least and the greatest take of each run.
    runs: Vec<(u64, u64)>,
    /// How often each value stands in the windows.
    counts: Vec<u32>,
    /// Every value below this one is in some window, so the search for a missing value starts here.
    lowest_free: usize,
}

impl Windows {
    /// For heaps up to `limit`.
    pub(super) fn new(takes: &[u64], limit: u64) -> Self {
        let mut takes = Vec::from_iter(takes.iter().copied().filter(|&take| take <= limit));
        takes.sort_unstable();
        let runs = takes.chunk_by(|a, b| b - a <= 1).map(|run| (run[0], run[run.len() - 1]));
        Self { runs: runs.collect(), counts: vec![0; takes.len() + 1], lowest_free: 0 }
    }

    /// The value of the heap after `values`. It must be asked for every heap from 1 on.
    pub(super) fn next(&mut self, values: &[u32]) -> u32 {
        let heap = values.len() as u64;
        for &(least, greatest) in self.runs.iter().take_while(|run| run.0 <= heap) {
            self.counts[values[(heap - least) as usize] as usize] += 1;
            if heap > greatest {
                let leaving = values[(heap - greatest - 1) as usize] as usize;
                self.counts[leaving] -= 1;
                if self.counts[leaving] == 0 {
                    self.lowest_free = self.lowest_free.min(leaving);
                }
            }
        }
        while self.counts[self.lowest_free] > 0 {
            self.lowest_free += 1;
        }
        self.lowest_free as u32
    }
}
