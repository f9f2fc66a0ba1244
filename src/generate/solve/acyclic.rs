//! Gives every position its value after its successors', until it meets a cycle.
//!
//! It goes from the last position to the first, so in many games every successor has a value already.
//! Where one hasn't, the thread descends to it. Two threads may then do the same work, which is harmless.

use std::vec::Vec;

use super::graph::{Graph, Halt, Meter};
use super::moves::{AGAIN, List};

/// Set on the stack where a position lies below its successors, to be visited again after them.
const ENTERED: u32 = 1 << 31;

pub(super) fn rate(graph: &Graph<'_>, meter: &mut Meter<'_>) -> Result<(), Halt> {
    for round in graph.rounds() {
        graph.share(round.clone(), |open| {
            let mut search = Search { graph, stack: Vec::new(), line: Vec::new() };
            let rated = graph.each(
                open,
                #[inline(always)]
                |number, moves| {
                    search.visit(number, moves)?;
                    if search.stack.is_empty() { Ok(()) } else { search.descend() }
                },
            );
            graph.memory.free(&mut search.stack);
            graph.memory.free(&mut search.line);
            rated
        })?;
        meter.count(round.len(), round.len())?;
    }
    Ok(())
}

struct Search<'a> {
    graph: &'a Graph<'a>,
    stack: Vec<u32>,
    /// The positions that have been entered and not yet left.
    line: Vec<u32>,
}

impl Search<'_> {
    fn descend(&mut self) -> Result<(), Halt> {
        while let Some(top) = self.stack.pop() {
            if top & ENTERED != 0 {
                self.line.pop();
            }
            if self.graph.values.is_open(top & !ENTERED) {
                self.graph.each(&[top & !ENTERED], |number, moves| self.visit(number, moves))?;
            }
        }
        Ok(())
    }

    /// Settles the position, or else stacks successors that it waits for.
    #[inline(always)]
    fn visit(&mut self, number: u32, moves: List<'_>) -> Result<(), Halt> {
        let tally = self.graph.values.tally(moves);
        if tally.open == 0 {
            return self.graph.settle(number, tally);
        }
        // A line that meets a cycle goes round it for ever, and so comes back to the position at the last
        // power of two. That is Brent's test, which needs no mark on each position.
        if self.line.len().checked_ilog2().is_some_and(|log| self.line[(1 << log) - 1] == number) {
            return Err(Halt::Cycle(number));
        }
        self.graph.memory.reserve(&mut self.line, 1)?;
        // A few at a time keep the stack small. The next visit takes the next few.
        let few = 2 + moves.targets.len() / 16;
        self.graph.memory.reserve(&mut self.stack, 1 + few)?;
        self.line.push(number);
        self.stack.push(number | ENTERED);
        let (successors, first) =
            (moves.targets.iter().map(|target| target & !AGAIN), self.stack.len());
        self.stack.extend(successors.filter(|&next| self.graph.values.is_open(next)).take(few));
        // The first on top, so that which cycle is found doesn't depend on what others have settled.
        self.stack[first..].reverse();
        Ok(())
    }
}
