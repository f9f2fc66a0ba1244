//! Gives every position its value after its successors', without recursion, until it meets a cycle.

use std::vec::Vec;

use crate::generate::{
    error::Error,
    solve::{
        ledger::Ledger,
        source::{List, Source},
    },
};

pub(crate) trait Values {
    fn is_known(&self, number: usize) -> bool;

    /// Gives the position its value, if all its successors have theirs. Says whether they have.
    fn settle(&mut self, number: usize, moves: List<'_>, ledger: &Ledger) -> Result<bool, Error>;
}

/// Returns a position on a cycle, if there is one.
pub(crate) fn depth_first(
    source: &mut Source<'_>,
    values: &mut impl Values,
) -> Result<Option<usize>, Error> {
    let entered = source.filled(source.unfinished.len.div_ceil(64), 0)?;
    let mut search = Search { source, values, stack: Vec::new(), entered, cycle: None };
    // Last found first: most moves lead to later positions, so the search rarely descends.
    let (mut end, mut numbers) = (source.unfinished.len, Vec::new());
    while end > 0 && search.cycle.is_none() {
        end = source.next_round(end, &mut numbers, |n| !search.values.is_known(n))?;
        source.each(
            &numbers,
            #[inline(always)]
            |number, moves| {
                if search.cycle.is_some() || search.values.is_known(number) {
                } else if search.values.settle(number, moves, source.ledger)? {
                    source.count_settled();
                } else {
                    search.descend(number)?;
                }
                Ok(())
            },
        )?;
    }
    source.ledger.free(&mut search.stack);
    source.ledger.free(&mut search.entered);
    Ok(search.cycle)
}

struct Search<'a, V> {
    source: &'a Source<'a>,
    values: &'a mut V,
    /// A position that has been entered lies below its successors, and is visited again after them.
    stack: Vec<u32>,
    /// A bit for each position that has been entered. Those without a value are the current line.
    entered: Vec<u64>,
    cycle: Option<usize>,
}

impl<V: Values> Search<'_, V> {
    fn descend(&mut self, root: usize) -> Result<(), Error> {
        let source = self.source;
        source.ledger.reserve(&mut self.stack, 1)?;
        self.stack.push(root as u32);
        while let (None, Some(top)) = (self.cycle, self.stack.pop()) {
            if !self.values.is_known(top as usize) {
                source.tick()?;
                source.each(&[top], |number, moves| self.visit(number, moves))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn visit(&mut self, number: usize, (moves, list): List<'_>) -> Result<(), Error> {
        if self.values.settle(number, (moves, list), self.source.ledger)? {
            self.source.count_settled();
            return Ok(());
        }
        let successors = moves.lists.get(list);
        self.source.ledger.reserve(&mut self.stack, successors.len() + 1)?;
        self.stack.push(number as u32);
        self.entered[number / 64] |= 1 << (number % 64);
        for &next in successors {
            if self.values.is_known(next as usize) {
            } else if (self.entered[next as usize / 64] >> (next % 64)) & 1 == 1 {
                self.cycle = Some(next as usize);
            } else {
                self.stack.push(next);
            }
        }
        Ok(())
    }
}
