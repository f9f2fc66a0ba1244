//! Solves king and pawn against king, and sets its tables beside a chess engine's.

mod rules;

use rules::{KingAndPawn, Position, legal_boards};
use wintable::{Outcome, generate};

/// One bit for each side to move, pawn on files a to d, and square of each king. One bit is enough
/// there because the engine knows that Black never wins, and never asks about an illegal board.
const STOCKFISH_BITBASE_BYTES: usize = 2 * 24 * 64 * 64 / 8;

fn main() -> Result<(), generate::Error> {
    let solution = generate::solve(KingAndPawn, legal_boards().map(Position::Playing))?;
    for (side, white_to_move, outcome) in
        [("White", true, Outcome::Win), ("Black", false, Outcome::Loss)]
    {
        let boards = || legal_boards().filter(|board| board.white_to_move == white_to_move);
        let decided =
            boards().filter(|&board| solution.outcome(Position::Playing(board)) == Some(outcome));
        println!("{side} to move: a {outcome} in {} of {}", decided.count(), boards().count());
    }

    println!("to play:       {}", solution.pack()?.summary());
    let outcomes_only = solution.with_distances(false);
    println!("outcomes only: {}", outcomes_only.pack()?.summary());
    println!("               {}", outcomes_only.pack_keyless()?.summary());
    println!("Stockfish 15.1's bitbase: {STOCKFISH_BITBASE_BYTES} bytes");
    Ok(())
}
