//! The games that a strategy can play, as a game of their own that the full solver can rate.

use core::fmt;
use std::{vec, vec::Vec};

use crate::generate::{
    Error, error::MAX_POSITIONS, progress::Report, solve::explore::Settings,
    solve::key_check::Check, solve::solved::Solved,
};
use crate::{Step, rules::any::Rules};

pub(super) struct Games<G: Rules> {
    /// For each node its position and ending, and where its moves start.
    nodes: Vec<(G::Position, Option<i64>)>,
    starts: Vec<u32>,
    moves: Vec<Step<u32>>,
}

/// What each node is worth, as a margin or the sign of an outcome.
pub(super) struct Results {
    pub(super) results: Vec<i64>,
    pub(super) has_cycles: bool,
}

impl<G: Rules<Position: Send + Sync>> Games<G> {
    pub(super) fn new() -> Self {
        Self { nodes: Vec::new(), starts: vec![0], moves: Vec::new() }
    }

    pub(super) fn add_move(&mut self, step: Step<u32>) {
        self.moves.push(step);
    }

    pub(super) fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// Adds the node whose moves were added last.
    pub(super) fn close(&mut self, position: G::Position, ending: Option<i64>) {
        self.nodes.push((position, ending));
        self.starts.push(self.moves.len() as u32);
    }

    pub(super) fn solve(&self, settings: Settings, report: Report<'_>) -> Result<Results, Error> {
        let settings = Settings { limit: MAX_POSITIONS, check: Check::Nothing, ..settings };
        let all = || (0..self.nodes.len() as u32).map(|number| self.at(number));
        let solved = Solved::<Self, _>::new((self, ()), &mut all(), settings, report)?;
        let results =
            all().filter_map(|at| solved.positions.find(at)).map(|at| solved.values.result(at));
        Ok(Results { results: results.collect(), has_cycles: solved.values.has_cycles })
    }

    fn at(&self, number: u32) -> At<G::Position> {
        At(number, self.nodes[number as usize].0)
    }
}

/// A node's number, and the position by which an error names it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct At<P>(u32, P);

impl<P: fmt::Debug> fmt::Debug for At<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.fmt(f)
    }
}

impl<G: Rules<Position: Send + Sync>> Rules for Games<G> {
    type Position = At<G::Position>;
    type Move = ();
    type Played = ();
    type EngineNumber = G::EngineNumber;

    const IS_SCORED: bool = G::IS_SCORED;
    const STUCK: i64 = G::STUCK;

    fn each_step(
        &self,
        At(from, _): Self::Position,
        mut visit: impl FnMut((), Step<Self::Position>),
    ) {
        let moves = &self.moves
            [self.starts[from as usize] as usize..self.starts[from as usize + 1] as usize];
        moves.iter().for_each(|step| visit((), step.with_next(self.at(step.next))));
    }

    fn key_of(&self, At(number, _): Self::Position) -> u64 {
        number.into()
    }

    fn ending_of(&self, At(number, _): Self::Position) -> Option<i64> {
        self.nodes[number as usize].1
    }

    fn estimate_of(&self, _: Self::Position) -> i32 {
        0
    }

    fn played(_: Step<Self::Position>) {}
}
