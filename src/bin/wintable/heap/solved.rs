//! A heap game's values, by the solver or, for one range of takes, by formula.

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use wintable::generate::{HeapSolution, Solver};

use super::kind::Kind;
use super::range::Range;
use super::rules::{Game, Rules};
use crate::error::tell;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub enum Solved<'a> {
    Formula(Range),
    Table(HeapSolution<Game<'a>>),
}

impl<'a> Solved<'a> {
    pub fn new(rules: &'a Rules, limit: u64) -> Result<Self, String> {
        if let Kind::Range(range) = rules.kind {
            return Ok(Self::Formula(range));
        }
        let game = rules.game(limit);
        let is_watched = io::stderr().is_terminal();
        let mut last = Instant::now();
        let mut width = 0;
        let solver =
            Solver::new(game).limit(limit.try_into().unwrap_or(usize::MAX)).progress(|progress| {
                if is_watched && last.elapsed() >= PROGRESS_INTERVAL {
                    let line = format!("\rheap {} of {limit}", progress.positions);
                    last = Instant::now();
                    width = line.len();
                    tell(&line);
                }
            });
        let solution = solver.solve_heaps();
        if width > 0 {
            tell(&format!("{:width$}\r", "\r"));
        }
        solution.map(Self::Table).map_err(|error| error.to_string())
    }

    pub fn grundy(&self, heap: u64) -> Option<u64> {
        match self {
            Self::Formula(range) => Some(range.grundy(heap)),
            Self::Table(solution) => solution.grundy(heap).map(u64::from),
        }
    }
}
