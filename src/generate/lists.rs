//! Many short lists of numbers in one allocation.

use std::{vec, vec::Vec};

/// List `n` is `items[starts[n]..starts[n + 1]]`.
#[derive(Default)]
pub(crate) struct Lists {
    pub(crate) starts: Vec<u32>,
    pub(crate) items: Vec<u32>,
}

impl Lists {
    /// A counting sort into `count` lists. `pairs` is called twice, and must visit the same
    /// `(list, item)` pairs each time.
    #[inline(always)]
    pub(crate) fn collect(count: usize, pairs: impl Fn(&mut dyn FnMut(usize, u32))) -> Self {
        let mut starts = vec![0; count + 1];
        let ends = starts.as_mut_slice();
        pairs(&mut |list, _| ends[list] += 1);
        for list in 0..count {
            ends[list + 1] += ends[list];
        }
        // Filling each list from its end turns the ends into starts.
        let mut items = vec![0; ends[count] as usize];
        let places = items.as_mut_slice();
        pairs(&mut |list, item| {
            ends[list] -= 1;
            places[ends[list] as usize] = item;
        });
        Self { starts, items }
    }

    /// Sorts the numbers of `keys` into `count` lists, each falling, and leaves out those that
    /// `list_of` gives none.
    pub(crate) fn of_keys(
        keys: &[u64],
        count: usize,
        list_of: impl Fn(usize, u64) -> Option<usize>,
    ) -> Self {
        Self::collect(count, |visit| {
            let mut number = 0;
            while number < keys.len() {
                if let Some(list) = list_of(number, keys[number]) {
                    visit(list, number as u32);
                }
                number += 1;
            }
        })
    }

    /// The keys that a list numbers, with their values. In so short a loop the cache misses overlap.
    pub(crate) fn gather<V>(
        &self,
        list: usize,
        keys: &[u64],
        value: impl Fn(usize) -> V,
    ) -> Vec<(u64, V)> {
        self.get(list).iter().map(|&n| (keys[n as usize], value(n as usize))).collect()
    }

    #[inline(always)]
    pub(crate) fn get(&self, list: usize) -> &[u32] {
        let starts = self.starts.as_slice();
        &self.items[starts[list] as usize..starts[list + 1] as usize]
    }
}
