//! `wintable explain`

use std::io::{self, Write};

use crate::games::Position;

/// A longer line is cut to its first [`SHORTENED_LINE`] moves.
const LONGEST_LINE: usize = 40;
const SHORTENED_LINE: usize = 10;

pub fn run(start: Box<dyn Position>, out: &mut impl Write) -> io::Result<()> {
    let winner = start.winner();
    writeln!(out, "{winner} wins, starting with {start}.\n{}", start.reason())?;

    let (steps, unlisted) = start.sample_steps();
    if !steps.is_empty() {
        writeln!(out, "\nFirst moves:")?;
        for step in steps {
            let verdict = if step.next.winner() == start.to_move() { "wins" } else { "loses" };
            writeln!(out, "  {verdict:<5}  {}", step.told)?;
        }
        if unlisted > 0 {
            writeln!(out, "  The other {unlisted} end the same way.")?;
        }
        writeln!(out, "\nOne best line:")?;
    }

    let mut end = start;
    let mut line = Vec::new();
    while let Some(step) = end.best_step().filter(|_| line.len() < LONGEST_LINE) {
        line.push(step.told);
        end = step.next;
    }
    let is_whole = end.best_step().is_none();
    let shown = if is_whole { line.len() } else { SHORTENED_LINE };
    for (number, told) in (1..=shown).zip(&line) {
        writeln!(out, "{number:>4}. {told}")?;
    }
    if is_whole {
        writeln!(out, "{}, so {winner} wins.", end.ending())
    } else {
        writeln!(out, "      ...\n{}, so {winner} wins.", end.outlook())
    }
}
