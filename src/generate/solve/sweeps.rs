//! Rates a game with cycles, nearest the end first. That order makes each win the fastest and each
//! loss the slowest, and what it never reaches is a draw.
//!
//! It sweeps over the positions that are still *open*, once for each distance, until the moves among
//! them fit the memory. The rest is done backwards along those moves.

use super::backwards;
use super::graph::{Graph, Halt, Meter};
use crate::generate::{Error, memory::Cap};

/// After this many sweeps the game may have very many distances. Then the held moves make way for the
/// backward ones, and a soft cap is given up.
const MANY_SWEEPS: u32 = 64;

/// The game has at most so many `moves`.
pub(super) fn rate(graph: &mut Graph<'_>, moves: usize, meter: &mut Meter<'_>) -> Result<(), Halt> {
    // Every open position is at least `nearest` to the end.
    let (mut nearest, mut refused) = (0, usize::MAX);
    // Before the first sweep many positions have news at once, which takes room too.
    let mut needed = backwards::bytes_needed(graph, 2 * graph.game.len(), moves);
    for sweeps in 0.. {
        if sweeps == MANY_SWEEPS {
            graph.drop_moves_from(0);
        }
        let is_forced = sweeps >= MANY_SWEEPS && matches!(graph.memory.cap, Cap::Soft(_));
        if (is_forced || needed <= graph.memory.room()) && needed < refused {
            match backwards::rate(graph, nearest, meter) {
                // The memory may be refused all the same, and then the sweeps go on.
                Err(Halt::Failed(Error::OutOfMemory { .. })) => refused = needed - needed / 4,
                rated => return rated,
            }
            graph.drop_moves_from(0);
        }
        let ([settled, open, moves], next_win) = sweep(graph, nearest, meter)?;
        needed = backwards::bytes_needed(graph, open, moves);
        nearest = if settled > 0 { nearest + 1 } else { next_win };
        if nearest == u32::MAX {
            break;
        }
    }
    let open = (0..graph.game.len() as u32).filter(|&number| graph.values.is_open(number));
    open.for_each(|number| _ = graph.values.set(number, 0));
    Ok(())
}

/// Settles every position that is `nearest` to the end, and some more.
///
/// Gives the positions that it has settled, those still open, and a bound on the moves among those. Beside
/// that it gives the least distance of a lost successor of an open position.
fn sweep(
    graph: &Graph<'_>,
    nearest: u32,
    meter: &mut Meter<'_>,
) -> Result<([usize; 3], u32), Halt> {
    let (mut all, mut least) = ([0; 3], u32::MAX);
    for round in graph.rounds() {
        let parts = graph.share(round.clone(), |numbers| {
            let (mut open, mut moves, mut next_win) = (0, 0, u32::MAX);
            graph.each(numbers, |number, list| {
                let tally = graph.values.tally(list);
                let win = tally.value(false).filter(|&value| value > 0);
                let loss = win.map_or(u32::MAX, |win| win as u32 - 2);
                // No open successor can turn out to be lost sooner than `nearest`.
                if tally.open == 0 || loss <= nearest {
                    return graph.settle(number, tally);
                }
                (open, moves, next_win) =
                    (open + 1, moves + tally.open as usize, next_win.min(loss));
                Ok(())
            })?;
            Ok(([numbers.len() - open, open, moves], next_win))
        })?;
        meter.count(round.len(), parts.iter().map(|part| part.0[0]).sum())?;
        for (counts, next_win) in parts {
            (all, least) = ([0, 1, 2].map(|at| all[at] + counts[at]), least.min(next_win));
        }
    }
    Ok((all, least))
}
