//! A game of the engine against itself.

use std::io::{self, Write};

use endings::{Chess, Position};
use wintable::{Engine, Game, Outcome};

use crate::{Failure, probe};

const MAX_PLIES: usize = 200;

/// The tables keep the outcome. They hold no distances, so the estimate and the search must find the mate.
pub fn game(fen: &str) -> Result<(), Failure> {
    let (board, mut out) = (probe::board(fen)?, io::stdout().lock());
    writeln!(out, "a {} for {:?}", endings::probe(&board)?, board.turn)?;
    let (mut position, mut history) = (Position::try_from(&board)?, Vec::new());
    let mut memory = vec![0; 1 << 20];
    let mut engine = Engine::new(Chess, &mut memory).table_for(endings::table);
    let end = loop {
        match Chess.ended(position) {
            Some(Outcome::Draw) => break "draw",
            Some(_) => break "mate",
            None if history.iter().filter(|&&earlier| earlier == position).count() == 2 => {
                break "draw by repetition";
            }
            None if history.len() == MAX_PLIES => break "stopped",
            None => history.push(position),
        }
        engine.set_history(history.iter().copied());
        let chosen = engine.choose(position, 0).ok_or("the engine found no move")?;
        write!(out, "{chosen} ")?;
        out.flush()?;
        position = engine.play(position, chosen).ok_or("the engine's move is illegal")?;
    };
    Ok(writeln!(out, "{end}")?)
}
