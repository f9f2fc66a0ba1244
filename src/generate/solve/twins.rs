//! The set of distinct positions whose key already belonged to another, their *original*.

use core::hash::Hash;
use std::{collections::VecDeque, vec::Vec};

use crate::generate::solve::index::{Index, hash_of};

/// A small game is checked breadth first, so that an error names the positions nearest a start.
const SWEEP_FROM: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Twin<P> {
    /// The number of the first position that had its key.
    pub(crate) original: u32,
    pub(crate) position: P,
}

pub(crate) struct Twins<P> {
    found: Vec<Twin<P>>,
    /// For each original, the number of its first twin plus one, or 0. Under a mirror that is the
    /// only one, and this finds it without hashing.
    firsts: Vec<u32>,
    /// The numbers of the other twins, and their index.
    others: Vec<u32>,
    index: Index,
    /// First twins are checked in the order of their originals, which reads the graph from end to
    /// end. This is the next original, and the twins that the sweep passes by wait in `queue`.
    sweep: usize,
    queue: VecDeque<u32>,
}

impl<P: Copy + Eq + Hash> Twins<P> {
    pub(crate) fn new() -> Self {
        let (found, firsts, others, queue) = Default::default();
        Self { found, firsts, others, index: Index::new(), sweep: SWEEP_FROM, queue }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.found.len()
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, twin: Twin<P>) {
        let original = twin.original as usize;
        if original >= self.firsts.len() {
            self.firsts.resize(original + 1024, 0);
        }
        let first = &mut self.firsts.as_mut_slice()[original];
        if *first == 0 {
            if original < self.sweep {
                self.queue.push_back(self.found.len() as u32);
            }
            self.found.push(twin);
            *first = self.found.len() as u32;
        } else if self.found.as_slice()[*first as usize - 1].position != twin.position {
            self.add_another(twin);
        }
    }

    fn add_another(&mut self, twin: Twin<P>) {
        let (found, others) = (self.found.as_slice(), self.others.as_slice());
        let other = |number: usize| &found[others[number] as usize];
        self.index.make_room(1, |number| hash_of(other(number)));
        if self.index.find_or_add(hash_of(&twin), |number| *other(number) == twin).is_none() {
            self.others.push(found.len() as u32);
            self.queue.push_back(found.len() as u32);
            self.found.push(twin);
        }
    }

    pub(crate) fn forget_checked(&mut self) {
        let unchecked: Vec<_> = core::iter::from_fn(|| self.next_unchecked()).collect();
        *self = Self::new();
        unchecked.into_iter().for_each(|twin| self.add(twin));
    }

    pub(crate) fn next_unchecked(&mut self) -> Option<Twin<P>> {
        if let Some(number) = self.queue.pop_front() {
            return Some(self.found[number as usize]);
        }
        while self.sweep < self.firsts.len() {
            let first = self.firsts.as_slice()[self.sweep] as usize;
            self.sweep += 1;
            if first != 0 {
                return Some(self.found.as_slice()[first - 1]);
            }
        }
        None
    }
}
