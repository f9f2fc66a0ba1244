//! Gives every position its margin.

use std::{string::String, vec::Vec};

use crate::{
    generate::{
        error::Error,
        scored::order::settle_in_order,
        solve::{
            depth_first::{Values, depth_first},
            ledger::Ledger,
            source::{List, Source},
        },
    },
    rules::any::Step,
};

/// No margin is this, since the opponent's must fit too.
const OPEN: i64 = i64::MIN;

struct Margins<'a> {
    values: Vec<i64>,
    name: &'a dyn Fn(usize) -> String,
}

/// A position with no move is worth its `ending`, and an error gives its `name`.
pub(crate) fn margins(
    source: &mut Source<'_>,
    name: &dyn Fn(usize) -> String,
    ending: &dyn Fn(usize) -> i64,
) -> Result<Vec<i64>, Error> {
    let unfinished = source.unfinished;
    let mut margins = Margins { values: source.filled(unfinished.len, OPEN)?, name };
    for number in (0..unfinished.len).filter(|&number| !unfinished.contains(number)) {
        margins.set(number, ending(number).into())?;
    }
    let cycle = source.retry_without_moves(|source| {
        settle_in_order(source, &mut margins)?;
        depth_first(source, &mut margins)
    })?;
    source.drop_moves();
    cycle.map_or(Ok(margins.values), |number| Err(Error::Cycle { position: name(number) }))
}

impl Margins<'_> {
    #[inline(always)]
    fn set(&mut self, number: usize, margin: i128) -> Result<(), Error> {
        let fitting = i64::try_from(margin).ok().filter(|&margin| margin != OPEN);
        self.values[number] =
            fitting.ok_or_else(|| Error::Overflow { position: (self.name)(number) })?;
        Ok(())
    }
}

impl Values for Margins<'_> {
    #[inline(always)]
    fn is_known(&self, number: usize) -> bool {
        self.values.as_slice()[number] != OPEN
    }

    #[inline(always)]
    fn settle(
        &mut self,
        number: usize,
        (moves, list): List<'_>,
        _: &Ledger,
    ) -> Result<bool, Error> {
        let (mut best, mut is_known) = (i128::MIN, true);
        for at in moves.lists.starts[list] as usize..moves.lists.starts[list + 1] as usize {
            let (later, Step { points, again, .. }) =
                (self.values[moves.lists.items[at] as usize], moves.gain(at));
            best = best.max(points as i128 + if again { later as i128 } else { -(later as i128) });
            is_known &= later != OPEN;
        }
        if is_known {
            self.set(number, best)?;
        }
        Ok(is_known)
    }
}
