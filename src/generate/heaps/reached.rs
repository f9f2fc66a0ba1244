//! The values that the moves from one heap reach.

use std::{vec, vec::Vec};

pub(super) struct Reached {
    /// For each value, the last heap that reached it. The length is a power of two above every
    /// value so far, so the exclusive or of any two is in range.
    heaps: Vec<u32>,
    heap: u32,
}

impl Reached {
    pub(super) fn new() -> Self {
        Self { heaps: vec![0], heap: 1 }
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, value: u32) {
        self.heaps.as_mut_slice()[value as usize] = self.heap;
    }

    /// Keeps its state in registers, which a loop over [`mark`](Self::mark) would not.
    #[inline(always)]
    pub(super) fn mark_all(&mut self, values: impl Iterator<Item = u32>) {
        let heaps = self.heaps.as_mut_slice();
        let heap = self.heap;
        values.for_each(|value| heaps[value as usize] = heap);
    }

    pub(super) fn first_missing(&self, from: u32) -> u32 {
        from + self.heaps[from as usize..].iter().take_while(|&&heap| heap == self.heap).count()
            as u32
    }

    /// Goes on to the next heap, now that this one has its `value`.
    pub(super) fn finish(&mut self, value: u32) {
        self.heap += 1;
        if value as usize >= self.heaps.len() {
            self.heaps.resize((value as usize + 1).next_power_of_two(), 0);
        }
    }
}
