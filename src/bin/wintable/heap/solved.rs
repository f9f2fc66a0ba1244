//! A heap game's values, by the solver or, for Nim, by rule.

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use wintable::{
    HeapMove,
    generate::{self, HeapSolution, Solver},
};

use crate::{
    error::{Error, tell},
    heap::rules::Game,
};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub enum Solved<'a> {
    Nim,
    Other(HeapSolution<&'a Game<'a>>),
}

impl<'a> Solved<'a> {
    pub fn new(game: &'a Game<'a>) -> Result<Self, Error> {
        if game.is_nim() {
            return Ok(Self::Nim);
        }
        let (is_watched, mut last, mut width) = (io::stderr().is_terminal(), Instant::now(), 0);
        let solver = Solver::new(game).limit(game.limit.try_into().unwrap_or(usize::MAX)).progress(
            |progress| {
                if is_watched && last.elapsed() >= PROGRESS_INTERVAL {
                    let line = format!("\rheap {} of {}", progress.positions, game.limit);
                    (last, width) = (Instant::now(), line.len());
                    tell(&line);
                }
            },
        );
        let solution = solver.solve_heaps();
        if width > 0 {
            tell(&format!("{:width$}\r", "\r"));
        }
        Ok(Self::Other(solution?))
    }

    pub fn grundy(&self, heap: u64) -> Option<u64> {
        match self {
            Self::Nim => Some(heap),
            Self::Other(solution) => solution.grundy(heap).map(u64::from),
        }
    }

    pub fn winning_move(&self, heaps: &[u64]) -> Option<HeapMove> {
        match self {
            Self::Other(solution) => solution.winning_move(heaps),
            Self::Nim => {
                let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
                let index = heaps.iter().position(|&heap| heap ^ sum < heap)?;
                Some(HeapMove { index, leaves: [heaps[index] ^ sum, 0] })
            }
        }
    }
}

impl From<generate::Error> for Error {
    fn from(error: generate::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
