//! The set of distinct positions whose key already belonged to another, their *original*.

use core::hash::Hash;

use crate::generate::{
    error::Error,
    solve::{
        index::{Index, hash_of},
        ledger::Ledger,
        segments::Segments,
    },
};

/// A small game is checked breadth first, so that an error names the positions nearest a start.
const SWEEP_FROM: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Twin<P> {
    /// The number of the first position that had its key.
    pub(crate) original: u32,
    pub(crate) position: P,
}

pub(crate) struct Twins<P> {
    found: Segments<Twin<P>>,
    /// For each original, the number of its first twin plus one, or 0. Under a mirror that is the
    /// only one, and this finds it without hashing.
    firsts: Segments<u32>,
    /// The numbers of the other twins, and their index.
    others: Segments<u32>,
    index: Index,
    /// First twins are checked in the order of their originals, which reads the graph from end to
    /// end. This is the next original. The twins that the sweep passes by wait in `queue`, from `head` on.
    sweep: usize,
    queue: Segments<u32>,
    head: usize,
}

impl<P: Copy + Eq + Hash> Twins<P> {
    pub(crate) fn new() -> Self {
        let [firsts, others, queue] = [const { Segments::new() }; 3];
        Self {
            found: Segments::new(),
            firsts,
            others,
            index: Index::new(),
            sweep: SWEEP_FROM,
            queue,
            head: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.found.len()
    }

    /// After an error the set is as it was.
    #[inline(always)]
    pub(crate) fn add(&mut self, twin: Twin<P>, ledger: &Ledger) -> Result<(), Error> {
        let original = twin.original as usize;
        while original >= self.firsts.len() {
            self.firsts.reserve(1, ledger)?;
            self.firsts.push(0);
        }
        self.found.reserve(1, ledger)?;
        self.queue.reserve(1, ledger)?;
        let first = *self.firsts.get(original) as usize;
        if first == 0 {
            if original < self.sweep {
                self.queue.push(self.found.len() as u32);
            }
            self.found.push(twin);
            self.firsts.set(original, self.found.len() as u32);
        } else if self.found.get(first - 1).position != twin.position {
            return self.add_another(twin, ledger);
        }
        Ok(())
    }

    fn add_another(&mut self, twin: Twin<P>, ledger: &Ledger) -> Result<(), Error> {
        self.others.reserve(1, ledger)?;
        let other = |number: usize| self.found.get(*self.others.get(number) as usize);
        self.index.reserve(1, size_of::<Twin<P>>(), ledger, |number| hash_of(other(number)))?;
        if self.index.find_or_add(hash_of(&twin), |number| *other(number) == twin).is_none() {
            self.others.push(self.found.len() as u32);
            self.queue.push(self.found.len() as u32);
            self.found.push(twin);
        }
        Ok(())
    }

    pub(crate) fn next_unchecked(&mut self) -> Option<Twin<P>> {
        if self.head < self.queue.len() {
            self.head += 1;
            return Some(*self.found.get(*self.queue.get(self.head - 1) as usize));
        }
        while self.sweep < self.firsts.len() {
            let first = *self.firsts.get(self.sweep) as usize;
            self.sweep += 1;
            if first != 0 {
                return Some(*self.found.get(first - 1));
            }
        }
        None
    }

    pub(crate) fn forget_checked(&mut self, ledger: &Ledger) -> Result<(), Error> {
        let mut old = core::mem::replace(self, Self::new());
        core::iter::from_fn(|| old.next_unchecked()).try_for_each(|twin| self.add(twin, ledger))?;
        old.free(ledger);
        Ok(())
    }

    pub(crate) fn free(&mut self, ledger: &Ledger) {
        self.found.free(ledger);
        self.firsts.free(ledger);
        self.others.free(ledger);
        self.queue.free(ledger);
        self.index.free(ledger);
    }
}
