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

pub(super) fn rate(graph: &mut Graph<'_>, meter: &mut Meter<'_>) -> Result<(), Halt> {
    // Every open position is at least this far from the end.
    let (mut nearest, mut refused) = (0, usize::MAX);
    for sweeps in 1.. {
        let sweep = sweep(graph, nearest, meter)?;
        nearest = match sweep.next_win {
            _ if sweep.settled > 0 => nearest + 1,
            u32::MAX => break,
            distance => distance,
        };
        if sweeps == MANY_SWEEPS {
            graph.drop_moves();
        }
        let needed = backwards::bytes_needed(graph.len(), sweep.open, sweep.moves);
        let is_forced = sweeps >= MANY_SWEEPS && matches!(graph.memory.cap, Cap::Soft(_));
        if (is_forced || needed <= graph.memory.room()) && needed < refused {
            let rated = backwards::rate(graph, nearest, meter);
            graph.drop_moves();
            match rated {
                // The memory may be refused all the same, and then the sweeps go on.
                Err(Halt::Failed(Error::OutOfMemory { .. })) => refused = needed - needed / 4,
                rated => return rated,
            }
        }
    }
    (0..graph.len())
        .filter(|&number| graph.values.is_open(number))
        .for_each(|number| _ = graph.values.set(number, 0));
    Ok(())
}

#[derive(Clone, Copy)]
struct Sweep {
    settled: usize,
    open: usize,
    /// At least the number of moves from one open position to another.
    moves: usize,
    /// The distance of the nearest loss that an open position has a move to.
    next_win: u32,
}

/// Settles every position that is `nearest` to the end, and some more.
fn sweep(graph: &Graph<'_>, nearest: u32, meter: &mut Meter<'_>) -> Result<Sweep, Halt> {
    let none = Sweep { settled: 0, open: 0, moves: 0, next_win: u32::MAX };
    let (mut all, mut numbers) = (none, graph.game.numbering().in_order().rev());
    while let Some(round) = graph.next_round(&mut numbers) {
        let parts = graph.share(&round, |open| {
            let mut part = none;
            graph.each(open, |number, moves| {
                let tally = graph.values.tally(moves);
                let loss = tally
                    .value(false)
                    .filter(|&value| value > 0)
                    .map_or(u32::MAX, |win| win as u32 - 2);
                // No open successor can turn out to be lost sooner than `nearest`.
                if tally.open == 0 || loss <= nearest {
                    part.settled += 1;
                    return graph.settle(number, tally);
                }
                part = Sweep {
                    open: part.open + 1,
                    moves: part.moves + tally.open as usize,
                    next_win: part.next_win.min(loss),
                    ..part
                };
                Ok(())
            })?;
            Ok(part)
        })?;
        meter.count(round.len(), parts.iter().map(|part| part.settled).sum())?;
        for Sweep { settled, open, moves, next_win } in parts {
            all = Sweep {
                settled: all.settled + settled,
                open: all.open + open,
                moves: all.moves + moves,
                next_win: all.next_win.min(next_win),
            };
        }
    }
    Ok(all)
}
