//! Solves and verifies rook and bishop against rook, and compares it with Syzygy's counts and values. An
//! argument sets the threads. It learns nothing, and takes about 600 MB.

use std::{env, error::Error};

use wintable::{Outcome, generate::TablebaseMaker};
use wintable_chess::{Chess, Colour, Ending, Position};

const SYZYGY: &str = include_str!("../tests/rook-and-bishop.txt");

fn main() -> Result<(), Box<dyn Error>> {
    let ending = Ending::all().find(|ending| ending.name() == "KRBvKR").ok_or("no such ending")?;
    let mut maker = TablebaseMaker::new(Chess);
    if let Some(threads) = env::args().nth(1) {
        maker = maker.threads(threads.parse()?);
    }
    let start = std::time::Instant::now();
    let solution = maker.solve([ending.table()])?;
    let summary = solution.summary();
    println!("{summary}\nsolved and verified in {:.1} s", start.elapsed().as_secs_f64());

    // By the side to move, and then by the outcome. The stronger side is White.
    let mut counts = [[0u64; 3]; 2];
    for position in ending.positions() {
        let outcome = solution.outcome(position).ok_or("a position has no outcome")?;
        counts[position.turn() as usize][outcome as usize] += 1;
    }
    let line = |side: &str, turn: Colour| {
        let [wins, draws, losses] = [Outcome::Win, Outcome::Draw, Outcome::Loss]
            .map(|outcome| counts[turn as usize][outcome as usize]);
        format!("{side} {wins} {draws} {losses}")
    };
    let by_rule = summary.tables.last().map_or(0, |table| table.drawn_by_rule);
    for found in
        [line("stronger", Colour::White), line("weaker", Colour::Black), format!("rule {by_rule}")]
    {
        assert!(SYZYGY.lines().any(|line| line == found), "Syzygy doesn't have: {found}");
    }

    let mut compared = 0;
    for (fen, value) in SYZYGY.lines().filter_map(|line| line.split_once(" = ")) {
        let outcome = solution.outcome(Position::try_from(&fen.parse()?)?).ok_or("no outcome")?;
        assert!(value.starts_with(&outcome.to_string()), "{fen} is a {outcome}");
        compared += 1;
    }
    println!("the counts and {compared} positions agree with Syzygy");
    Ok(())
}
