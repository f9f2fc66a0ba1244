//! Checks solved values against the rules, while they are being packed.
//!
//! Every value must follow from the values one move on, by reasoning that shares nothing with the
//! solver's. Only the true solution does, even in a game with cycles, because distances must shrink
//! on the way to a real ending.

use core::ops::Range;
use std::{format, vec, vec::Vec};

use super::evidence::Evidence;
use crate::generate::{
    Error, pack::keys::Keys, solve::listing::Listing, solve::moves::AGAIN,
    solve::positions::Numbered, solve::solved::View, solve::values::Values, threads,
};

/// The positions that a thread takes at a time, and those whose evidence it gathers together.
const JOB: usize = 1 << 14;
const CHUNK: usize = 1 << 8;
/// With less memory for batches, one thread does all the work.
const LEAST_SCRATCH: usize = 1 << 20;

/// The result of `pack`, if every value follows from the rules. The first job packs, and the others
/// verify.
pub(crate) fn verified<E: Evidence, T: Send>(
    view: &View<'_>,
    pack: &(dyn Fn(&Keys<'_>) -> Result<T, Error> + Sync),
) -> Result<T, Error> {
    let View { game, values, threads, memory, .. } = *view;
    let len = game.len();
    let threads = if len > JOB / 4 && memory.scratch() >= LEAST_SCRATCH { threads } else { 1 };
    let results = threads::try_map(threads, 0..1 + len.div_ceil(JOB), |job| match job {
        0 => pack(&View { threads, ..*view }.keys()).map(Some),
        _ => threads::pieces((job - 1) * JOB..len.min(job * JOB), CHUNK)
            .try_for_each(|numbers| check::<E>(game, values, numbers))
            .map(|()| None),
    });
    Ok(results
        .map_err(|error| error.after(len, true))?
        .swap_remove(0)
        .expect("the first job packs"))
}

/// Asks the rules again for every move, and derives each value from those of the successors.
fn check<E: Evidence>(
    game: &dyn Numbered,
    values: &Values,
    numbers: Range<usize>,
) -> Result<(), Error> {
    let numbers = &Vec::from_iter(numbers.start as u32..numbers.end as u32)[..];
    let evidence = &mut vec![E::NONE; numbers.len()][..];
    game.each_move(numbers, Listing::Moves, &mut |edges| {
        let mut at = 0;
        while at < edges.len() {
            let edge = &edges[at];
            evidence[edge.from as usize]
                .add(edge, E::read(values, (edge.target & !AGAIN) as usize));
            at += 1;
        }
        Ok(())
    })?;
    for at in 0..numbers.len() {
        let found = E::read(values, numbers[at] as usize);
        if !evidence[at].supports(|| game.ending(numbers[at]), found) {
            let position = game.name(numbers[at]);
            let detail =
                format!("{position} was solved as {found:?}, which its moves don't bear out");
            return Err(Error::Disagreement { detail });
        }
    }
    Ok(())
}
