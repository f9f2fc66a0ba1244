//! Answers a FEN on each line.

use std::io::{self, BufRead, BufReader, Read, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;
use endings::Board;

use crate::Failure;

const MAX_LINE: u64 = 1 << 16;

/// Blank lines are passed over. Each answer goes out at once, so another program can ask as it goes.
pub fn lines(input: impl Read) -> Result<(), Failure> {
    let text = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(input);
    let (mut text, mut line, mut out) = (BufReader::new(text), String::new(), io::stdout().lock());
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
        for fen in line.split('\r').filter(|fen| !fen.trim().is_empty()) {
            match board(fen).and_then(|board| endings::probe(&board)) {
                Ok(outcome) => writeln!(out, "{outcome}")?,
                Err(cause) => writeln!(out, "unknown: {cause}")?,
            }
        }
    }
    Ok(())
}

/// A FEN as it is pasted: alone, in quotes, as a PGN tag, after a label or the words of UCI, or before the
/// operations of EPD. An address has `_` for each space.
pub fn board(line: &str) -> Result<Board, endings::Error> {
    let (fen, operations) =
        line.split_once(';').map_or((line, None), |(fen, rest)| (fen, Some(rest)));
    let words = fen.split(|c: char| c.is_whitespace() || "_[]\"'“”`".contains(c));
    let words = words.map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty());
    let is_label = |word: &&str| ["position", "fen", "fen:"].contains(&&*word.to_lowercase());
    // In EPD, operations such as `bm Kd6;` take the place of the counts. A second board is no operation.
    let fields = match operations {
        Some(rest) if rest.matches('/').count() >= 7 => {
            return Err(endings::Error::BadFen("a line may hold only one"));
        }
        Some(_) => 4,
        None => usize::MAX,
    };
    Vec::from_iter(words.skip_while(is_label).take(fields)).join(" ").parse()
}
