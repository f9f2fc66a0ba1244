//! The random numbers of a training: a hash of a counter, so every run gets the same.

use crate::store::hash::mix;

pub(crate) struct Random {
    counter: u64,
}

impl Random {
    /// No two of the 256 streams overlap.
    pub(crate) fn new(stream: u8) -> Self {
        Self { counter: u64::from(stream) << 56 }
    }

    /// At least 0, and below 1.
    #[inline(always)]
    pub(crate) fn fraction(&mut self) -> f32 {
        self.counter += 1;
        (mix(self.counter) >> 40) as u32 as f32 / (1 << 24) as f32
    }
}
