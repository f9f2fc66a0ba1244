//! Solves king and pawn against king, learns it, and sets the result beside chess programs' tables.
//! Run it with `--release`. It saves the learned table here, for the firmware benchmark.

mod rules;

use std::{error::Error, fs};

use rules::{Board, KingAndPawn, Position, legal_boards};
use wintable::{Oracle, Outcome, file::TableFile, generate};

/// One bit for each side to move, pawn on files a to d, and square of each king. One bit is enough
/// there because the engine knows that Black never wins, and never asks about an illegal board.
const STOCKFISH_BITBASE_BYTES: usize = 2 * 24 * 64 * 64 / 8;
const SYZYGY_BYTES: usize = 7824;

fn main() -> Result<(), Box<dyn Error>> {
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
    let learned = outcomes_only.pack_learned()?;
    println!("               {}", learned.summary());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/king_and_pawn/outcomes.wintable");
    fs::write(path, TableFile::new("king-and-pawn", learned.table())?.to_vec())?;
    println!("Stockfish 15.1's bitbase: {STOCKFISH_BITBASE_BYTES} bytes");
    println!("Syzygy's file: {SYZYGY_BYTES} bytes, and a search of captures");

    // The opposition: with kings on e5 and e7 and the pawn on e4, whoever must move gives way.
    let oracle = Oracle::new(KingAndPawn, learned.table());
    for (side, white_to_move) in [("White", true), ("Black", false)] {
        let board = Position::Playing(Board { white: 36, pawn: 28, black: 52, white_to_move });
        let outcome = oracle.outcome(board).expect("a learned table answers every key");
        println!("Ke5 and e4 against Ke7, {side} to move: a {outcome}");
    }
    Ok(())
}
