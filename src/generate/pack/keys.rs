//! The keys to be packed. They can be read again and again, in order, but are never all held.

use core::ops::Range;
use std::{boxed::Box, vec, vec::Vec};

use crate::generate::memory::{Cap, Memory};
use crate::generate::{Error, threads};

/// Packing takes a quarter of the keys at a time, but at least this many if there is room.
const LEAST_AT_ONCE: usize = 1 << 16;

/// Fills a list with keys from the one with this number on.
type Read<'a> = dyn Fn(usize, &mut [u64]) + Sync + 'a;

type Visit<'a> = &'a mut dyn FnMut(usize, &[u64]) -> Result<(), Error>;

pub(crate) struct Keys<'a> {
    pub(crate) len: usize,
    /// What the packer may use.
    pub(crate) threads: usize,
    pub(crate) memory: Memory,
    read: Box<Read<'a>>,
}

impl<'a> Keys<'a> {
    pub(crate) fn new(
        len: usize,
        threads: usize,
        read: impl Fn(usize, &mut [u64]) + Sync + 'a,
    ) -> Self {
        Self { len, threads, memory: Memory::new(Cap::None), read: Box::new(read) }
    }

    /// The `key` of each of the `items`.
    pub(crate) fn of<T: Sync>(items: &'a [T], key: fn(&T) -> u64, threads: usize) -> Self {
        Self::new(items.len(), threads, move |first, keys| {
            keys.iter_mut().zip(&items[first..]).for_each(|(slot, item)| *slot = key(item))
        })
    }

    /// Visits every key, in chunks, each with the number of its first.
    pub(crate) fn each_chunk(&self, visit: Visit<'_>) -> Result<(), Error> {
        self.each_chunk_of(0..self.len, visit)
    }

    pub(crate) fn each_chunk_of(
        &self,
        numbers: Range<usize>,
        visit: Visit<'_>,
    ) -> Result<(), Error> {
        let mut chunk = vec![0; (self.memory.scratch() / 256).clamp(64, 1 << 9)];
        threads::pieces(numbers, chunk.len()).try_for_each(|numbers| {
            (self.read)(numbers.start, &mut chunk[..numbers.len()]);
            visit(numbers.start, &chunk[..numbers.len()])
        })
    }

    /// Sorts the keys that have a `value` into `count` groups, each in the order of their numbers, and
    /// visits some groups at a time. Each visit takes a pass over the keys.
    #[inline(always)]
    pub(crate) fn each_group<V>(
        &self,
        count: usize,
        group_of: impl Fn(u64) -> usize,
        value: impl Fn(usize) -> Option<V>,
        mut visit: impl FnMut(&[Vec<(u64, V)>]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut sizes = self.memory.filled(count, || 0usize)?;
        // Keys without a value count too, which wastes some room but spares asking for every value twice.
        self.each_chunk(&mut |_, keys| {
            for &key in keys {
                sizes.as_mut_slice()[group_of(key)] += 1;
            }
            Ok(())
        })?;
        let mut first_group = 0;
        let at_once =
            (self.len / 4).max(LEAST_AT_ONCE).min(self.memory.room() / (size_of::<(u64, V)>() + 1));
        let mut chosen = Vec::new();
        while first_group < count {
            let mut groups = Vec::new();
            let mut taken = 0;
            while first_group + groups.len() < count {
                let size = sizes[first_group + groups.len()];
                let mut group = Vec::new();
                match self.memory.grow(&mut group, size) {
                    Ok(()) => groups.push(group),
                    Err(error) if groups.is_empty() => return Err(error),
                    Err(_) => break,
                }
                // A little for the group itself, which counts where they are tiny.
                taken += size + 2;
                if taken > at_once + 2 * groups.len()
                    || 32 * groups.len() > self.memory.scratch() / 4
                {
                    break;
                }
            }
            self.each_chunk(&mut |first, keys| {
                // Without a branch, which could not be predicted.
                chosen.resize(keys.len(), (0, 0));
                let chosen = chosen.as_mut_slice();
                let mut count = 0;
                let mut at = 0;
                while at < keys.len() {
                    let group = group_of(keys[at]).wrapping_sub(first_group);
                    chosen[count] = (at as u32, group as u32);
                    count += (group < groups.len()) as usize;
                    at += 1;
                }
                for &(at, group) in &chosen[..count] {
                    if let Some(value) = value(first + at as usize) {
                        groups.as_mut_slice()[group as usize].push((keys[at as usize], value));
                    }
                }
                Ok(())
            })?;
            visit(&groups)?;
            first_group += groups.len();
            groups.iter_mut().for_each(|group| self.memory.free(group));
        }
        self.memory.free(&mut sizes);
        Ok(())
    }
}
