//! Many short lists of numbers in one allocation.

use std::vec::Vec;

/// List `n` is `items[starts[n]..starts[n + 1]]`.
pub(crate) struct Lists {
    pub(crate) starts: Vec<u32>,
    pub(crate) items: Vec<u32>,
}

impl Lists {
    #[inline(always)]
    pub(crate) fn get(&self, list: usize) -> &[u32] {
        let starts = self.starts.as_slice();
        &self.items[starts[list] as usize..starts[list + 1] as usize]
    }
}
