//! Boards as text in Forsyth–Edwards notation, and moves as in the Universal Chess Interface.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::board::{Board, Colour};
use super::{ending::Kind, error::Error, moves::Move};

impl FromStr for Board {
    type Err = Error;

    fn from_str(fen: &str) -> Result<Self, Error> {
        let mut fields = fen.split_whitespace();
        let mut board = men(fields.next().unwrap_or_default())?;
        board.turn = match fields.next() {
            Some("w" | "W") => Colour::White,
            Some("b" | "B") => Colour::Black,
            _ => return Err(Error::BadFen("the side to move, `w` or `b`, must follow the ranks")),
        };
        let is_right = |letter: char| "KQABCDEFGH".contains(letter.to_ascii_uppercase());
        board.can_castle = match fields.next() {
            None | Some("-" | "–") => false,
            Some(rights) if rights.chars().all(is_right) => true,
            _ => return Err(Error::BadFen("the third field must be `-`, or rights to castle")),
        };
        board.en_passant = match fields.next().map(|field| (field, square(field.as_bytes()))) {
            None | Some(("-" | "–", _)) => None,
            Some((_, Some(passed @ (16..24 | 40..48)))) => Some(passed),
            _ => {
                return Err(Error::BadFen("the fourth field must be `-`, or an en passant square"));
            }
        };
        let [plies, moves] =
            [fields.next(), fields.next()].map(|field| count(field.unwrap_or("0")));
        match (plies, moves, fields.next()) {
            (Some(halfmove_clock), Some(_), None) => Ok(Self { halfmove_clock, ..board }),
            _ => Err(Error::BadFen("only the two counts may follow the fourth field")),
        }
    }
}

fn men(ranks: &str) -> Result<Board, Error> {
    if ranks.bytes().filter(|&byte| byte == b'/').count() != 7 {
        return Err(Error::BadFen("it must start with eight ranks, with `/` between them"));
    }
    let mut board = Board::EMPTY;
    for (rank, text) in (0..8).rev().zip(ranks.as_bytes().split(|&byte| byte == b'/')) {
        let mut file = 0u8;
        for &letter in text {
            if let b'1'..=b'9' = letter {
                file = file.saturating_add(letter - b'0');
                continue;
            }
            let kind = Kind::from_letter(letter.to_ascii_uppercase().into())
                .ok_or(Error::BadFen("a rank may hold only digits and the letters KQRBNP"))?;
            let colour = if letter.is_ascii_uppercase() { Colour::White } else { Colour::Black };
            board.put(8 * rank + file % 8, Some((colour, kind)));
            file = file.saturating_add(1);
        }
        if file != 8 {
            return Err(Error::BadFen("each rank must have eight squares"));
        }
    }
    Ok(board)
}

/// A count that is too large to hold is as good as the largest.
fn count(digits: &str) -> Option<u32> {
    let append = |count: u32, digit: char| {
        Some(count.saturating_mul(10).saturating_add(digit.to_digit(10)?))
    };
    digits.chars().try_fold(0, append)
}

fn square(text: &[u8]) -> Option<u8> {
    match *text {
        [file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ b'1'..=b'8'] => {
            Some(8 * (rank - b'1') + (file.to_ascii_lowercase() - b'a'))
        }
        _ => None,
    }
}

/// A right to castle shows as `KQkq`, and the number of the move as 1, since the board says no more.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (rank, end) in (0..8).rev().zip("/////// ".chars()) {
            let men: [_; 8] = core::array::from_fn(|file| self.man(8 * rank + file as u8));
            for run in men.chunk_by(|a, b| a.is_none() && b.is_none()) {
                match run.first() {
                    Some(Some((Colour::White, kind))) => f.write_char(kind.letter())?,
                    Some(Some((Colour::Black, kind))) => {
                        f.write_char(kind.letter().to_ascii_lowercase())?
                    }
                    _ => write!(f, "{}", run.len())?,
                }
            }
            f.write_char(end)?;
        }
        f.write_str(if self.turn == Colour::White { "w " } else { "b " })?;
        f.write_str(if self.can_castle { "KQkq " } else { "- " })?;
        match self.en_passant {
            Some(square) => write_square(f, square)?,
            None => f.write_char('-')?,
        }
        write!(f, " {} 1", self.halfmove_clock)
    }
}

fn write_square(f: &mut fmt::Formatter<'_>, square: u8) -> fmt::Result {
    write!(f, "{}{}", char::from(b'a' + square % 8), square / 8 + 1)
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (from, rest) = text.as_bytes().split_at_checked(2).ok_or(Error::BadMove)?;
        let (to, rest) = rest.split_at_checked(2).ok_or(Error::BadMove)?;
        let is_named = |kind: &Kind| rest.eq_ignore_ascii_case(&[kind.letter() as u8]);
        let promotion = Kind::PROMOTIONS.into_iter().find(is_named);
        match (square(from), square(to)) {
            (Some(from), Some(to)) if rest.is_empty() || promotion.is_some() => {
                Ok(Self { from, to, promotion })
            }
            _ => Err(Error::BadMove),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_square(f, self.from)?;
        write_square(f, self.to)?;
        self.promotion.map_or(Ok(()), |kind| f.write_char(kind.letter().to_ascii_lowercase()))
    }
}
