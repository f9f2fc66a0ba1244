//! Gives every position its margin, in time linear in the number of moves and without recursion.
//!
//! A depth-first search would wait for memory at each step. Here the next positions are known in
//! advance, so their cache misses overlap.

use core::{fmt::Debug, hint::black_box};
use std::{format, vec, vec::Vec};

use crate::{
    generate::{
        error::Error,
        lists::Lists,
        solve::{graph::Moves, index::BATCH},
    },
    rules::any::Step,
};

/// A position with no move is worth its `ending`.
pub(crate) fn margins<P: Debug>(
    moves: &Moves,
    position: impl Fn(usize) -> P,
    ending: impl Fn(usize) -> i64,
) -> Result<Vec<i64>, Error> {
    let Moves { lists, gains, .. } = moves;
    let name = |number: usize| format!("{:?}", position(number));
    let order = forward_order(lists).map_err(|number| Error::Cycle { position: name(number) })?;
    let mut margins = vec![0; order.len()];
    for batch in order.rchunks(BATCH) {
        prefetch(lists, batch, &lists.items);
        prefetch(lists, batch, gains);
        for &number in batch.iter().rev() {
            let (number, mut best) = (number as usize, None);
            for at in lists.starts[number] as usize..lists.starts[number + 1] as usize {
                let (later, Step { points, again, .. }) =
                    (margins[lists.items[at] as usize] as i128, moves.gain(at));
                best = best.max(Some(points as i128 + if again { later } else { -later }));
            }
            let best = best.unwrap_or_else(|| ending(number).into());
            // The opponent's margin must fit too.
            let fitting = i64::try_from(best).ok().filter(|&margin| margin != i64::MIN);
            margins[number] = fitting.ok_or_else(|| Error::Overflow { position: name(number) })?;
        }
    }
    Ok(margins)
}

/// The positions, each before all that it leads to. The error is a position on a cycle.
fn forward_order(lists: &Lists) -> Result<Vec<u32>, usize> {
    let mut arrivals = vec![0u32; lists.starts.len() - 1];
    for &next in &lists.items[lists.starts[0] as usize..] {
        arrivals[next as usize] += 1;
    }
    let mut order: Vec<_> =
        (0..arrivals.len() as u32).filter(|&n| arrivals[n as usize] == 0).collect();
    let mut done = 0;
    while done < order.len() {
        let batch = done..order.len().min(done + BATCH);
        prefetch(lists, &order[batch.clone()], &lists.items);
        done = batch.end;
        for at in batch {
            for &next in lists.get(order[at] as usize) {
                arrivals[next as usize] -= 1;
                if arrivals[next as usize] == 0 {
                    order.push(next);
                }
            }
        }
    }
    let Some(left) = arrivals.iter().position(|&count| count > 0) else { return Ok(order) };

    // Each position that is left has another before it, so going back leads into a cycle.
    let mut before = vec![0; arrivals.len()];
    for number in (0..arrivals.len()).filter(|&number| arrivals[number] > 0) {
        lists.get(number).iter().for_each(|&next| before[next as usize] = number);
    }
    Err((0..before.len()).fold(left, |number, _| before[number]))
}

/// Loads what `per_move` has for the first move of each of the positions.
fn prefetch<T: Copy>(lists: &Lists, numbers: &[u32], per_move: &[T]) {
    for &number in numbers {
        black_box(per_move.get(lists.starts[number as usize] as usize).copied());
    }
}
