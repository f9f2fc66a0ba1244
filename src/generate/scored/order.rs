//! Gives positions their values in an order that is worked out first.
//!
//! The moves of a game of points often lead to positions that were found earlier, so a depth-first search
//! goes deep, and waits for memory at each step. Here the next positions are known, and their loads overlap.

use core::hint::black_box;
use std::vec::Vec;

use crate::generate::{
    error::Error,
    solve::{depth_first::Values, graph::Moves, index::BATCH, source::Source},
};

/// It does nothing unless the moves are held, the order fits beside them, and there is no cycle.
pub(super) fn settle_in_order(source: &Source<'_>, values: &mut impl Values) -> Result<(), Error> {
    let Source { held: Some(moves), unfinished, ledger, .. } = source else { return Ok(()) };
    if 2 * size_of::<u32>() * unfinished.len > ledger.room() {
        return Ok(());
    }
    let mut order = sort(source, moves)?;
    if order.len() == unfinished.count {
        for batch in order.rchunks(BATCH) {
            let lists = load(source, moves, batch, |next| values.is_known(next));
            for (&number, list) in batch.iter().zip(lists).rev() {
                values.settle(number as usize, (moves, list), ledger)?;
                source.count_settled();
                source.tick()?;
            }
        }
    }
    ledger.free(&mut order);
    Ok(())
}

/// Lists the unfinished positions, each before all that it leads to, but for those that a cycle leads to.
fn sort(source: &Source<'_>, moves: &Moves) -> Result<Vec<u32>, Error> {
    let Source { unfinished, ledger, .. } = source;
    let (mut arrivals, mut order) = (ledger.filled(unfinished.len, 0u32)?, Vec::new());
    ledger.grow(&mut order, unfinished.count)?;
    moves.lists.items.iter().for_each(|&next| arrivals[next as usize] += 1);
    let firsts = (0..unfinished.len).filter(|&n| arrivals[n] == 0 && unfinished.contains(n));
    order.extend(firsts.map(|number| number as u32));
    let mut done = 0;
    while done < order.len() {
        let batch = done..order.len().min(done + BATCH);
        done = batch.end;
        for list in load(source, moves, &order[batch], |next| arrivals[next]) {
            for &next in moves.lists.get(list) {
                arrivals[next as usize] -= 1;
                if arrivals[next as usize] == 0 && unfinished.contains(next as usize) {
                    order.push(next);
                }
            }
            source.tick()?;
        }
    }
    ledger.free(&mut arrivals);
    Ok(order)
}

/// The places of the positions' lists. It brings those into the cache, and what `read` reads of each successor.
fn load<T>(
    source: &Source<'_>,
    moves: &Moves,
    numbers: &[u32],
    read: impl Fn(usize) -> T,
) -> Vec<usize> {
    let lists: Vec<_> = numbers.iter().map(|&n| source.unfinished.locate(n as usize).1).collect();
    let firsts: Vec<_> = lists.iter().map(|&list| moves.lists.starts[list] as usize).collect();
    firsts.iter().for_each(|&at| _ = black_box((moves.lists.items[at], moves.gain(at))));
    for &list in &lists {
        moves.lists.get(list).iter().for_each(|&next| _ = black_box(read(next as usize)));
    }
    lists
}
