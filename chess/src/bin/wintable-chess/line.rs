//! Finds the position in a line of a file, as people and programs write it.
//!
//! The line is cut into words. The FEN starts at the first word that has ranks, and goes on while its fields
//! do. Of the rest, nothing may be passed over that would change the position: a second one is an error, and
//! `hmvc` and `moves` are heeded.

use percent_encoding::percent_decode_str;
use wintable_chess::{Board, Error, Move};

use crate::Failure;

/// Between the fields of a FEN. An address has `_` or `+` for a space.
const SPACES: &str = "_+";
/// Between the columns of a file, the operations of EPD, or the parts of an address.
const BREAKS: &str = ",|;[]{}()<>=?&`";
const QUOTES: &str = "\"'“”‘’";

struct Word<'a> {
    /// All between the word before and this one.
    gap: &'a str,
    text: &'a str,
}

/// Whether the line is blank, or only a comment.
pub fn is_empty(line: &str) -> bool {
    let is_blank = |c: char| c.is_whitespace() || ",|;".contains(c);
    line.trim_start().starts_with('#') || line.chars().all(is_blank)
}

/// The board that a line stands for, after any moves that it lists.
pub fn board(line: &str) -> Result<Board, Failure> {
    let line = percent_decode_str(line).decode_utf8_lossy();
    let words = words(&line);
    // Where no word is a board, the likeliest gets the error.
    let likeliest = || (0..words.len()).rev().max_by_key(|&at| words[at].text.matches('/').count());
    let start = words.iter().position(|word| ranks(word.text).is_some()).or_else(likeliest);
    let Some((first, rest)) = words[start.unwrap_or(0)..].split_first() else {
        return Ok("".parse()?);
    };

    let (fields, rest) = rest.split_at(field_count(rest));
    if skips_a_column(fields, rest) {
        return Err("an empty column stands among the fields of the FEN: write `-` or 0".into());
    }
    let mut fen = vec![ranks(first.text).unwrap_or(first.text)];
    fen.extend(fields.iter().map(|word| word.text));
    let mut board: Board = fen.join(" ").parse()?;
    if let Some(next) = rest.first().filter(|word| is_spaces(word.gap) && !word.gap.contains('\t'))
    {
        check_word_after(next.text, fields.len(), line.contains(';'))?;
    }

    let rest = without_operands(rest);
    if rest.iter().any(|word| ranks(word).is_some()) {
        return Err("the line has two positions, and may have only one".into());
    }
    let (operations, moves) =
        rest.split_at(rest.iter().position(|word| starts_the_moves(word)).unwrap_or(rest.len()));
    if let Some(at) = operations.iter().position(|&word| word == "hmvc") {
        let count = operations.get(at + 1).and_then(|count| count.parse().ok());
        let count = count.ok_or("`hmvc` must be followed by the count of the fifty-move rule")?;
        if fields.len() > 3 && count != board.halfmove_clock {
            return Err(format!(
                "the FEN's count is {}, but `hmvc` says {count}",
                board.halfmove_clock
            )
            .into());
        }
        board.halfmove_clock = count;
    }
    play(board, moves.get(1..).unwrap_or_default())
}

/// The words up to any comment. A `#` starts none in quotes, after a move as in `Qg7#`, or before a number as in `#-3`.
fn words(line: &str) -> Vec<Word<'_>> {
    let is_gap =
        |c: char| c.is_whitespace() || [SPACES, BREAKS, QUOTES].iter().any(|set| set.contains(c));
    let mut words = Vec::new();
    let mut is_quoted = false;
    let mut rest = line;
    while let Some(start) = rest.find(|c| !is_gap(c)) {
        let (gap, from_word) = rest.split_at(start);
        is_quoted ^= gap.matches('"').count() % 2 == 1;
        let is_number = |text: &str| {
            text.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit())
        };
        if from_word.strip_prefix('#').is_some_and(|text| !is_quoted && !is_number(text)) {
            break;
        }
        // In an address, what follows a `#` is a word of its own.
        let length = from_word.char_indices().find(|&(at, c)| is_gap(c) || at > 0 && c == '#');
        let (text, after) = from_word.split_at(length.map_or(from_word.len(), |(at, _)| at));
        words.push(Word { gap, text });
        rest = after;
        if let Some(after) = after.strip_prefix('#') {
            words.push(Word { gap: "&", text: "#" });
            rest = after;
        }
    }
    words
}

/// The eight ranks that a word is, or that an address ends with.
fn ranks(word: &str) -> Option<&str> {
    let is_address = word.contains('.');
    let start = match word.rmatch_indices('/').nth(7) {
        Some((slash, _)) if is_address => slash + 1,
        _ => word.rfind(':').map_or(0, |colon| colon + 1),
    };
    let ranks = &word[start..];
    format!("{ranks} w").parse::<Board>().is_ok().then_some(ranks)
}

fn is_spaces(gap: &str) -> bool {
    gap.chars().all(|c| c.is_whitespace() || SPACES.contains(c))
}

/// What parts two columns, without the quotes and the padding round it.
fn separator(gap: &str) -> String {
    gap.chars().filter(|&c| c == '\t' || BREAKS.contains(c)).collect()
}

/// Whether each field is a column, and an empty one cuts the FEN short before its count.
fn skips_a_column(fields: &[Word<'_>], rest: &[Word<'_>]) -> bool {
    let ([first, ..], [next, ..]) = (fields, rest) else { return false };
    let usual = separator(first.gap);
    let is_empty_column = !usual.is_empty() && separator(next.gap).contains(&usual.repeat(2));
    is_empty_column && fields.len() < 4 && !is_result(next.text)
}

/// How many of the `words` after the ranks are fields of the FEN.
///
/// The gap after the ranks shows how this line parts its fields. So a comma or a tab goes on with the FEN where
/// each field is a column, and otherwise ends it.
fn field_count(words: &[Word<'_>]) -> usize {
    let usual_gap = words.first().map_or("", |word| word.gap);
    let has_columns = !is_spaces(usual_gap) || usual_gap.contains('\t');
    let is_field = |(number, word): &(usize, &Word<'_>)| {
        let is_signed = word.gap.ends_with('+') && usual_gap != "+";
        let is_count = !is_signed && word.text.bytes().all(|byte| byte.is_ascii_digit());
        let is_usual = has_columns && separator(word.gap) == separator(usual_gap);
        let is_column = word.gap.contains('\t') && !is_usual;
        let is_joined = is_spaces(word.gap) || is_usual;
        match number {
            0 => is_joined,
            1 | 2 if is_keyword(word.text) || is_result(word.text) => false,
            1 | 2 if is_column && is_count => false,
            // Whatever else stands here is for the parser to refuse.
            1 | 2 => is_joined,
            3 | 4 => is_joined && is_count && !is_column,
            _ => false,
        }
    };
    words.iter().enumerate().take_while(is_field).count()
}

/// What may follow a FEN even in a line with no `;`.
fn is_keyword(word: &str) -> bool {
    starts_the_moves(word) || ["hmvc", "bm"].contains(&word)
}

fn starts_the_moves(word: &str) -> bool {
    word.trim_end_matches(':').eq_ignore_ascii_case("moves")
}

fn is_result(word: &str) -> bool {
    ["1-0", "0-1", "1/2-1/2", "½-½", "*", "1.0", "0.5", "0.0", "win", "draw", "loss"]
        .contains(&word)
}

/// A `word` that stands right after so many `fields` must not be a garbled count, or a move.
fn check_word_after(word: &str, fields: usize, has_operations: bool) -> Result<(), Failure> {
    if word.parse::<Move>().is_ok() {
        return Err(format!("{word} looks like a move: put `moves` before the first").into());
    }
    let is_operation =
        word.starts_with(|c: char| c.is_ascii_alphabetic()) && (has_operations || is_keyword(word));
    if fields >= 4 || is_operation || is_result(word) {
        Ok(())
    } else {
        Err(Error::BadFen("only the two counts may follow the fourth field").into())
    }
}

/// The words without the quoted operands of EPD, as in `c0 "any text";`. A quoted column or FEN stays.
fn without_operands<'a>(words: &[Word<'a>]) -> Vec<&'a str> {
    let mut kept: Vec<&str> = Vec::new();
    let mut is_in_operand = false;
    for word in words {
        let mut gap = word.gap;
        if is_in_operand {
            let Some((_, after_operand)) = gap.split_once('"') else { continue };
            gap = after_operand;
        }
        let is_opcode = |word: &&str| {
            word.starts_with(|c: char| c.is_ascii_alphabetic())
                && !word.eq_ignore_ascii_case("fen")
                && !starts_the_moves(word)
        };
        let opens = gap.starts_with(' ')
            && gap.trim_start().starts_with('"')
            && gap.matches('"').count() == 1;
        is_in_operand = opens && kept.last().is_some_and(is_opcode);
        if !is_in_operand {
            kept.push(word.text);
        }
    }
    kept
}

/// The `moves` are as in UCI, and the last may be a result.
fn play(mut board: Board, moves: &[&str]) -> Result<Board, Failure> {
    let moves =
        moves.split_last().filter(|(last, _)| is_result(last)).map_or(moves, |(_, moves)| moves);
    for (number, text) in (1..).zip(moves) {
        board =
            text.parse().and_then(|a_move| board.play(a_move)).map_err(|cause| match cause {
                Error::IllegalMove(_) => format!("move {number}, {text}, is illegal in {board}"),
                Error::BadMove => format!("move {number} is {text:?}, but {cause}"),
                Error::TooManyMen(_) | Error::CanCastle => {
                    format!("the moves can't be played, since {cause}")
                }
                _ => cause.to_string(),
            })?;
    }
    Ok(board)
}
