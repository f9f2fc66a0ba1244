//! Some of the numbers below a length, each with its rank among them, in two bits a number.

use std::vec::Vec;

use crate::generate::{error::Error, solve::ledger::Ledger};

#[derive(Clone, Copy)]
struct Block {
    members: u64,
    /// The members in earlier blocks.
    before: usize,
}

#[derive(Default)]
pub(crate) struct Subset {
    blocks: Vec<Block>,
    pub(crate) len: usize,
    pub(crate) count: usize,
}

impl Subset {
    /// Makes room for the numbers below `len`.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, len: usize, ledger: &Ledger) -> Result<(), Error> {
        let extra = (len / 64 + 1).saturating_sub(self.blocks.len());
        ledger.reserve(&mut self.blocks, extra)
    }

    /// Says whether the next number is a member.
    #[inline(always)]
    pub(crate) fn push(&mut self, is_member: bool) {
        if self.len % 64 == 0 {
            self.blocks.push(Block { members: 0, before: self.count });
        }
        self.blocks.as_mut_slice()[self.len / 64].members |= (is_member as u64) << (self.len % 64);
        self.len += 1;
        self.count += is_member as usize;
    }

    /// Whether `number` is a member, and how many are below it.
    #[inline(always)]
    pub(crate) fn locate(&self, number: usize) -> (bool, usize) {
        let Block { members, before } = self.blocks.as_slice()[number / 64];
        let below = members & ((1 << (number % 64)) - 1);
        ((members >> (number % 64)) & 1 == 1, before + below.count_ones() as usize)
    }

    #[inline(always)]
    pub(crate) fn contains(&self, number: usize) -> bool {
        (self.blocks.as_slice()[number / 64].members >> (number % 64)) & 1 == 1
    }
}
