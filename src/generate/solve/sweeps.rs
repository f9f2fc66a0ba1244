//! Rates a game with cycles by retrograde analysis, nearest the end first. That order makes each win the
//! fastest and each loss the slowest, and what it never reaches is a draw.
//!
//! It sweeps over the positions that are still *open*, once for each distance, until the moves among
//! them fit the memory. The rest is done [backwards] along those moves.

use super::backwards;
use super::graph::{Graph, Halt, Meter};
use crate::generate::{Error, memory::Cap};

/// After this many sweeps the game may have very many distances. Then the held moves make way for the
/// backward ones, and a soft cap is given up.
const MANY_SWEEPS: u32 = 64;

/// The game has at most so many `moves`.
pub(super) fn rate(graph: &mut Graph<'_>, moves: usize, meter: &mut Meter<'_>) -> Result<(), Halt> {
    // Every open position is at least `nearest` to the end.
    let mut nearest = 0;
    // Once going backwards has run out of memory, it is tried again only if it needs less than this.
    let mut refused = usize::MAX;
    // Before the first sweep many positions have a message waiting, which takes room too.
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
        let swept = sweep(graph, nearest, meter)?;
        needed = backwards::bytes_needed(graph, swept.open, swept.moves);
        // If nothing has changed, nothing will until a lost successor is near enough to count.
        nearest = if swept.settled > 0 { nearest + 1 } else { swept.nearest_loss };
        if nearest == u32::MAX {
            break;
        }
    }
    // What is still open is drawn.
    let open = (0..graph.game.len() as u32).filter(|&number| graph.values.is_open(number));
    open.for_each(|number| _ = graph.values.set(number, 0));
    Ok(())
}

/// What a sweep, or a part of one, has found.
#[derive(Clone, Copy)]
struct Swept {
    settled: usize,
    open: usize,
    /// There are at most this many moves among the open positions.
    moves: usize,
    /// The least distance of a lost successor of an open position, or `u32::MAX` if there is none.
    nearest_loss: u32,
}

impl Swept {
    const NOTHING: Self = Self { settled: 0, open: 0, moves: 0, nearest_loss: u32::MAX };

    fn and(self, other: Self) -> Self {
        Self {
            settled: self.settled + other.settled,
            open: self.open + other.open,
            moves: self.moves + other.moves,
            nearest_loss: self.nearest_loss.min(other.nearest_loss),
        }
    }
}

/// Settles every position that is `nearest` to the end, and some more.
fn sweep(graph: &Graph<'_>, nearest: u32, meter: &mut Meter<'_>) -> Result<Swept, Halt> {
    let mut all = Swept::NOTHING;
    for round in graph.rounds() {
        let parts = graph.share(round.clone(), |numbers| {
            let mut part = Swept::NOTHING;
            graph.each(numbers, |number, list| {
                let tally = graph.values.tally(list);
                // A value is a distance plus one, and the lost successor is a ply nearer still.
                let win = tally.value(false).filter(|&value| value > 0);
                let loss = win.map_or(u32::MAX, |win| win as u32 - 2);
                // No open successor can turn out to be lost sooner than `nearest`.
                if tally.open == 0 || loss <= nearest {
                    part.settled += 1;
                    return graph.settle(number, tally);
                }
                part.open += 1;
                part.moves += tally.open as usize;
                part.nearest_loss = part.nearest_loss.min(loss);
                Ok(())
            })?;
            Ok(part)
        })?;
        let swept = parts.into_iter().fold(Swept::NOTHING, Swept::and);
        meter.count(round.len(), swept.settled)?;
        all = all.and(swept);
    }
    Ok(all)
}
