//! Answers a FEN on each line.

use std::io::{self, BufRead, BufReader, Read, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;
use wintable_chess::{Board, Tables};

use crate::{Failure, folder, line};

const MAX_LINE: u64 = 1 << 16;

type Question = fn(Tables<'_>, &Board) -> Result<String, wintable_chess::Error>;

pub fn outcome(tables: Tables<'_>, board: &Board) -> Result<String, wintable_chess::Error> {
    Ok(tables.probe(board)?.to_string())
}

pub fn best_move(tables: Tables<'_>, board: &Board) -> Result<String, wintable_chess::Error> {
    Ok(tables.best_move(board)?.map_or("none".into(), |best| best.to_string()))
}

/// Answers the FEN in these `words`, or if there are none, each line of the input.
pub fn answer(words: &[String], question: Question) -> Result<(), Failure> {
    folder::with_tables(|tables| match words {
        [] => lines(io::stdin().lock(), tables, question),
        _ => lines(words.join(" ").as_bytes(), tables, question),
    })
}

/// Blank lines and comments are passed over. Each answer goes out at once, so another program can ask as it goes.
fn lines(input: impl Read, tables: Tables<'_>, question: Question) -> Result<(), Failure> {
    let text = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(input);
    let mut text = BufReader::new(text);
    let mut line = String::new();
    let mut out = io::stdout().lock();
    for number in 1u64.. {
        line.clear();
        match text.by_ref().take(MAX_LINE).read_line(&mut line)? as u64 {
            0 => break,
            MAX_LINE => {
                return Err(
                    format!("line {number} has over {MAX_LINE} bytes, so it is no FEN").into()
                );
            }
            _ => {}
        }
        // Some programs end a line with a carriage return alone.
        for part in line.split('\r').filter(|part| !line::is_empty(part)) {
            match line::board(part).and_then(|board| Ok(question(tables, &board)?)) {
                Ok(answer) => writeln!(out, "{answer}")?,
                Err(cause) => writeln!(out, "unknown: {cause}")?,
            }
        }
    }
    Ok(())
}
