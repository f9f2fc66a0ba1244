//! Rates a game by backward induction: each position after its successors, until it meets a cycle.
//!
//! It goes from the last position to the first, so in many games every successor has a value already.
//! Where one hasn't, the thread descends to it by depth-first search. Two threads may then do the same work,
//! which is harmless.

use std::{collections::BTreeSet, vec::Vec};

use super::graph::{Graph, Halt, Meter};
use super::moves::{AGAIN, List};

/// Set on the stack where a position lies below its successors, to be visited again after them.
const ENTERED: u32 = 1 << 31;
/// A position with this many moves is *wide*: too costly to visit on every lap of a cycle.
const WIDE: usize = 64;

pub(super) fn rate(graph: &Graph<'_>, meter: &mut Meter<'_>) -> Result<(), Halt> {
    for round in graph.rounds() {
        graph.share(round.clone(), |open| {
            let mut search =
                DepthFirst { graph, stack: Vec::new(), line: Vec::new(), wide: BTreeSet::new() };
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

/// One thread's depth-first search.
struct DepthFirst<'a> {
    graph: &'a Graph<'a>,
    /// The positions that are still to be visited, the next one last.
    stack: Vec<u32>,
    /// Those on the stack that are marked [`ENTERED`], in the same order. Each has a move to the next.
    line: Vec<u32>,
    /// The wide positions of the line. None is on it twice.
    wide: BTreeSet<u32>,
}

impl DepthFirst<'_> {
    /// Visits positions until the stack is empty.
    fn descend(&mut self) -> Result<(), Halt> {
        while let Some(top) = self.stack.pop() {
            let number = top & !ENTERED;
            if top & ENTERED != 0 {
                let left = self.line.pop();
                debug_assert_eq!(left, Some(number));
                self.wide.remove(&number);
            }
            if self.graph.values.is_open(number) {
                self.graph.each(&[number], |number, moves| self.visit(number, moves))?;
            }
        }
        debug_assert!(self.line.is_empty() && self.wide.is_empty());
        Ok(())
    }

    /// Settles the position, or else stacks successors that it waits for.
    #[inline(always)]
    fn visit(&mut self, number: u32, moves: List<'_>) -> Result<(), Halt> {
        let tally = self.graph.values.tally(moves);
        if tally.open == 0 { self.graph.settle(number, tally) } else { self.enter(number, moves) }
    }

    /// Adds the position to the line, unless that shows a cycle.
    fn enter(&mut self, number: u32, moves: List<'_>) -> Result<(), Halt> {
        // A line that meets a cycle goes round it for ever, and so comes back to the position at the last
        // power of two. That is Brent's cycle detection, which needs no mark on each position. But it
        // may take as many steps again as the line has, so a wide position is caught at its first return.
        let checkpoint = self.line.len().checked_ilog2().map(|log| self.line[(1 << log) - 1]);
        let is_wide = moves.targets.len() >= WIDE;
        if checkpoint == Some(number) || (is_wide && !self.wide.insert(number)) {
            return Err(Halt::Cycle(number));
        }
        // A few successors at a time keep the stack small. The next visit takes the next few.
        let few = 2 + moves.targets.len() / 16;
        self.graph.memory.reserve(&mut self.line, 1)?;
        self.graph.memory.reserve(&mut self.stack, 1 + few)?;
        self.line.push(number);
        self.stack.push(number | ENTERED);
        let first = self.stack.len();
        let successors = moves.targets.iter().map(|target| target & !AGAIN);
        self.stack.extend(successors.filter(|&next| self.graph.values.is_open(next)).take(few));
        // The first on top, so that which cycle is found doesn't depend on what others have settled.
        self.stack[first..].reverse();
        Ok(())
    }
}
