//! Checks solved values against the rules, while they are being packed.
//!
//! Every value must follow from the values one move on, by reasoning that shares nothing with the
//! solver's. Only the true solution does, even in a game with cycles, because distances must shrink
//! on the way to a real ending.

use core::ops::Range;
use std::{format, vec, vec::Vec};

use super::evidence::Evidence;
use crate::generate::{
    Error, pack::keys::Keys, solve::positions::Numbered, solve::solved::View,
    solve::values::Values, threads,
};

/// About the positions that a thread takes at a time, and those whose evidence it gathers together.
const JOB: usize = 1 << 16;
const CHUNK: usize = 1 << 8;
/// With less memory for batches, one thread does all the work.
const LEAST_SCRATCH: usize = 1 << 20;

/// The result of `pack`, if every value follows from the rules. The first job packs, and the others
/// verify.
pub(crate) fn verified<E: Evidence, T: Send>(
    &View { game, values, threads, memory }: &View<'_>,
    pack: &(dyn Fn(&Keys<'_>) -> Result<T, Error> + Sync),
) -> Result<T, Error> {
    let len = game.numbering().len();
    let threads = if len > JOB / 16 && memory.scratch() >= LEAST_SCRATCH { threads } else { 1 };
    let runs = game.numbering().runs.as_slice();
    let runs_per_job = runs.len().div_ceil(len.div_ceil(JOB));
    let results =
        threads::map(threads, 0..1 + runs.len().div_ceil(runs_per_job), |job| match job {
            0 => pack(&Keys::of_game(game, threads, memory)).map(Some),
            _ => check::<E>(
                game,
                values,
                &runs[(job - 1) * runs_per_job..runs.len().min(job * runs_per_job)],
            )
            .map(|()| None),
        });
    let results = results.into_iter().collect::<Result<Vec<_>, _>>();
    Ok(results
        .map_err(|error| error.after(len, true))?
        .swap_remove(0)
        .expect("the first job packs"))
}

/// Asks the rules again for every move, and derives each value from those of the successors.
fn check<E: Evidence>(
    game: &dyn Numbered,
    values: &Values,
    runs: &[Range<u32>],
) -> Result<(), Error> {
    let mut numbers = runs.iter().cloned().flatten().peekable();
    while numbers.peek().is_some() {
        let chunk = &Vec::from_iter(numbers.by_ref().take(CHUNK))[..];
        let mut evidence = vec![E::NONE; chunk.len()];
        let evidence = evidence.as_mut_slice();
        game.each_move(chunk, false, &mut |edges| {
            let mut at = 0;
            while at < edges.len() {
                let (index, step) = &edges[at];
                evidence[*index].add(step, E::read(values, step.next as usize));
                at += 1;
            }
        })?;
        for at in 0..chunk.len() {
            let found = E::read(values, chunk[at] as usize);
            if !evidence[at].supports(|| game.ending(chunk[at]), found) {
                let position = game.name(chunk[at]);
                let detail =
                    format!("{position} was solved as {found:?}, which its moves don't bear out");
                return Err(Error::Disagreement { detail });
            }
        }
    }
    Ok(())
}
