//! A heap game's values, by the solver or, for Nim, by rule.

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use wintable::{
    HeapMove,
    generate::{HeapSolution, Solver},
};

use crate::{error::tell, heap::rules::Game};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub struct Solved<'a> {
    /// `None` for Nim.
    pub solution: Option<HeapSolution<Game<'a>>>,
    pub limit: u64,
}

impl<'a> Solved<'a> {
    pub fn new(game: Game<'a>) -> Result<Self, String> {
        let limit = game.limit;
        if game.is_nim() {
            return Ok(Self { solution: None, limit });
        }
        let (is_watched, mut last, mut width) = (io::stderr().is_terminal(), Instant::now(), 0);
        let solver =
            Solver::new(game).limit(limit.try_into().unwrap_or(usize::MAX)).progress(|progress| {
                if is_watched && last.elapsed() >= PROGRESS_INTERVAL {
                    let line = format!("\rheap {} of {limit}", progress.positions);
                    (last, width) = (Instant::now(), line.len());
                    tell(&line);
                }
            });
        let solution = solver.solve_heaps();
        if width > 0 {
            tell(&format!("{:width$}\r", "\r"));
        }
        Ok(Self { solution: Some(solution.map_err(|error| error.to_string())?), limit })
    }

    pub fn grundy(&self, heap: u64) -> Option<u64> {
        self.solution.as_ref().map_or(Some(heap), |solution| solution.grundy(heap).map(u64::from))
    }

    pub fn winning_move(&self, heaps: &[u64]) -> Option<HeapMove> {
        if let Some(solution) = &self.solution {
            return solution.winning_move(heaps);
        }
        let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let index = heaps.iter().position(|&heap| heap ^ sum < heap)?;
        Some(HeapMove { index, leaves: [heaps[index] ^ sum, 0] })
    }
}
