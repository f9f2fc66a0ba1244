//! Solves the endings again, in stages that carry the distances over, and without the learned tables.

use std::io::{self, Write};

use endings::{Chess, Ending, Position};
use wintable::{
    Game, Outcome,
    generate::{Packed, Solver},
};

use crate::Failure;

/// Chess under its short key. An exact table learns nothing from facts, and they take time.
struct Plain;

impl Game for Plain {
    type Position = Position;
    type Move = endings::Move;

    fn moves(&self, from: Position, visit: impl FnMut(Self::Move, Position)) {
        Chess.moves(from, visit);
    }

    fn key(&self, position: Position) -> u64 {
        position.number().into()
    }

    fn ended(&self, position: Position) -> Option<Outcome> {
        Chess.ended(position)
    }
}

/// Prints each ending's longest mate in moves of the winner, and a position that takes so long.
pub fn longest(endings: &[Ending]) -> Result<(), Failure> {
    let mut solved: Vec<Option<Packed>> = vec![None; Ending::all().count()];
    for &ending in endings {
        let tables = Vec::from_iter(solved.iter().map(|packed| packed.as_ref().map(Packed::table)));
        let solver = Solver::new(Plain).trust_key().limit(usize::MAX);
        let solution =
            solver.table_for(|at| tables[at.ending().index()]).solve(ending.positions())?;
        if let Some((position, plies)) = solution.longest() {
            writeln!(io::stdout(), "{} {} {position:?}", ending.name(), plies.div_ceil(2))?;
        }
        for (position, outcome) in solution.iter() {
            if endings::probe(&position.board())? != outcome {
                return Err(
                    format!("the table is wrong at {position:?}, which is a {outcome}").into()
                );
            }
        }
        solved[ending.index()] = Some(solution.with_distances(true).pack()?);
    }
    Ok(())
}
