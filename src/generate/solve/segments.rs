//! A list that grows without being copied, and so never needs twice its size.

use std::vec::Vec;

use crate::generate::{error::Error, solve::ledger::Ledger};

const SEGMENT_BYTES: usize = 1 << 17;

pub(crate) struct Segments<T> {
    parts: Vec<Vec<T>>,
    len: usize,
    reserved: usize,
}

impl<T: Copy> Segments<T> {
    const SHIFT: u32 = ((SEGMENT_BYTES / size_of::<T>().next_power_of_two()) | 1).ilog2();
    const SEGMENT: usize = 1 << Self::SHIFT;

    pub(crate) const fn new() -> Self {
        Self { parts: Vec::new(), len: 0, reserved: 0 }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn get(&self, number: usize) -> &T {
        &self.parts.as_slice()[number >> Self::SHIFT].as_slice()[number & (Self::SEGMENT - 1)]
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, number: usize, item: T) {
        self.parts.as_mut_slice()[number >> Self::SHIFT].as_mut_slice()
            [number & (Self::SEGMENT - 1)] = item;
    }

    /// The items from `first` on, as far as they lie together.
    pub(crate) fn run(&self, first: usize) -> &[T] {
        &self.parts[first >> Self::SHIFT][first & (Self::SEGMENT - 1)..]
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = T> {
        (0..self.len).map(|number| *self.get(number))
    }

    /// There must be [room](Self::reserve).
    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        self.parts.as_mut_slice()[self.len >> Self::SHIFT].push(item);
        self.len += 1;
    }

    #[inline(always)]
    pub(crate) fn reserve(&mut self, extra: usize, ledger: &Ledger) -> Result<(), Error> {
        while self.len + extra > self.reserved {
            self.grow(ledger)?;
        }
        Ok(())
    }

    /// The first segment grows by doubling, so that a small game stays small.
    fn grow(&mut self, ledger: &Ledger) -> Result<(), Error> {
        let part = self.reserved >> Self::SHIFT;
        if part == self.parts.len() {
            ledger.reserve(&mut self.parts, 1)?;
            self.parts.push(Vec::new());
        }
        let capacity = (2 * self.reserved).clamp(1, Self::SEGMENT);
        ledger.grow(&mut self.parts[part], capacity)?;
        self.reserved = (part << Self::SHIFT) + capacity;
        Ok(())
    }

    pub(crate) fn free(&mut self, ledger: &Ledger) {
        self.parts.iter_mut().for_each(|part| ledger.free(part));
        ledger.free(&mut self.parts);
        *self = Self::new();
    }
}
