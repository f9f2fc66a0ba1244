//! Solves and verifies an ending of the feature `five-men`, and compares it with Syzygy's counts and values. The
//! arguments are its name and the threads. It learns nothing. By default it takes KRBvKR, in about 600 MB.

#[path = "../tests/reference.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod reference;

use std::{env, error::Error, time::Instant};

use reference::{Reference, times_counted};
use wintable::generate::TablebaseMaker;
use wintable_chess::{Chess, Ending, Position};

fn main() -> Result<(), Box<dyn Error>> {
    let name = env::args().nth(1).unwrap_or("KRBvKR".into());
    let ending = Ending::of_rook_and_pawn().find(|ending| ending.name() == name);
    let ending = ending.ok_or("name KRPvKR, or an ending that it can promote to")?;
    let mut maker = TablebaseMaker::new(Chess);
    if let Some(threads) = env::args().nth(2) {
        maker = maker.threads(threads.parse()?);
    }
    let start = Instant::now();
    let solution = maker.solve([ending.table()])?;
    let summary = solution.summary();
    println!("{summary}\nsolved and verified in {:.1} s", start.elapsed().as_secs_f64());

    // The stronger side is White.
    let mut counts = [[0; 3]; 2];
    for position in ending.positions() {
        let outcome = solution.outcome(position).ok_or("a position has no outcome")?;
        counts[position.turn() as usize][outcome as usize] += times_counted(position);
    }
    let syzygy = Reference::of(ending);
    assert_eq!(counts, syzygy.counts);
    assert_eq!(summary.tables.last().map(|table| table.drawn_by_rule), Some(syzygy.drawn_by_rule));
    for &(board, outcome) in &syzygy.values {
        assert_eq!(solution.outcome(Position::try_from(&board)?), Some(outcome), "{board}");
    }
    println!("the counts and {} positions agree with Syzygy", syzygy.values.len());
    Ok(())
}
