//! Many short lists of numbers in one allocation.

use std::{vec, vec::Vec};

/// List `n` is `items[starts[n]..starts[n + 1]]`.
#[derive(Default)]
pub(super) struct Lists {
    pub(super) starts: Vec<u32>,
    pub(super) items: Vec<u32>,
}

impl Lists {
    /// A counting sort into `count` lists. `pairs` is called twice, and must visit the same
    /// `(list, item)` pairs each time.
    pub(super) fn collect(count: usize, pairs: impl Fn(&mut dyn FnMut(usize, u32))) -> Self {
        let mut starts = vec![0; count + 1];
        let ends = starts.as_mut_slice();
        pairs(&mut |list, _| ends[list] += 1);
        let mut list = 0;
        while list < count {
            ends[list + 1] += ends[list];
            list += 1;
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

    /// Sorts the numbers `0..len` into `count` lists.
    pub(super) fn group(len: usize, count: usize, list_of: impl Fn(usize) -> usize) -> Self {
        Self::collect(count, |visit| {
            let mut number = 0;
            while number < len {
                visit(list_of(number), number as u32);
                number += 1;
            }
        })
    }

    pub(super) fn get(&self, list: usize) -> &[u32] {
        let starts = self.starts.as_slice();
        &self.items[starts[list] as usize..starts[list + 1] as usize]
    }
}
