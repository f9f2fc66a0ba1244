//! `wintable explain`

use std::{
    io::{self, Write},
    iter,
};

use wintable::registry::Entry;

use crate::games::BuiltIn;

/// A longer line is cut to its first [`SHORTENED_LINE`] moves.
const LONGEST_LINE: usize = 40;
const SHORTENED_LINE: usize = 10;

pub fn run<G: BuiltIn>(game: &Entry, start: G, out: &mut impl Write) -> io::Result<()> {
    let winner = start.winner().name(game);
    writeln!(out, "{winner} wins, starting with {start}.\n{}", start.reason())?;

    let (moves, unlisted) = start.sample_moves();
    if !moves.is_empty() {
        writeln!(out, "\nFirst moves:")?;
        let mover = start.to_move();
        for (a_move, next) in moves.into_iter().filter_map(|m| Some((m, start.play(m)?))) {
            let verdict = if next.winner() == mover { "wins" } else { "loses" };
            writeln!(out, "  {verdict:<5}  {}", start.tell(game, a_move, &next))?;
        }
        if unlisted > 0 {
            writeln!(out, "  The other {unlisted} end the same way.")?;
        }
        writeln!(out, "\nOne best line:")?;
    }

    let mut end = start;
    let line: Vec<String> = iter::from_fn(|| {
        let (a_move, next) = end.best_step()?;
        let told = end.tell(game, a_move, &next);
        end = next;
        Some(told)
    })
    .take(LONGEST_LINE)
    .collect();
    let is_whole = end.best_move().is_none();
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
