//! Makes the tables of nine men's morris with three and four men a side, and plays a win out.

mod index;
mod rules;

use rules::{Board, Morris};
use wintable::{Oracle, generate};

fn main() -> Result<(), generate::Error> {
    let maker = generate::TablebaseMaker::new(Morris).effort(0.1).folder("target/morris");
    let packed = maker.make([index::FOUR_AGAINST_FOUR])?;
    println!("{}", packed.summary());

    let oracle = Oracle::new(Morris, packed.table());
    let mut board = Board { own: 0x00_03_22, other: 0x00_00_55 };
    while let (Some(best), Some(outcome)) = (oracle.best_move(board), oracle.outcome(board)) {
        println!("{outcome:>4}: {best:?}");
        board = oracle.play(board, best).expect("a best move is legal");
    }
    Ok(())
}
