//! A board as a chess program has it, which need not be legal, and its text in Forsyth–Edwards notation.

use core::{
    fmt::{self, Write},
    str::FromStr,
};

use crate::{ending::Kind, error::Error};

/// The colour of a man, or of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Colour {
    White,
    Black,
}

/// Any board. Square `8 * rank + file` counts from a1.
///
/// It parses from a FEN, with or without the two counts, and displays as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The man on each square.
    pub squares: [Option<(Colour, Kind)>; 64],
    /// The side to move.
    pub turn: Colour,
    /// Whether either side has a right to castle.
    pub can_castle: bool,
    /// The square that a pawn has just passed over. It has no bearing unless a pawn can take there.
    pub en_passant: Option<u8>,
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(fen: &str) -> Result<Self, Error> {
        let mut fields = fen.split_whitespace();
        let squares = squares(fields.next().unwrap_or_default())?;
        let turn = match fields.next() {
            Some("w" | "W") => Colour::White,
            Some("b" | "B") => Colour::Black,
            _ => return Err(Error::BadFen("the side to move, `w` or `b`, must follow the ranks")),
        };
        let is_right = |letter: char| "KQABCDEFGH".contains(letter.to_ascii_uppercase());
        let can_castle = match fields.next() {
            None | Some("-" | "–") => false,
            Some(rights) if rights.chars().all(is_right) => true,
            _ => return Err(Error::BadFen("the third field must be `-`, or rights to castle")),
        };
        let en_passant =
            match fields.next().filter(|&field| field != "-" && field != "–").map(str::as_bytes) {
                None => None,
                Some(&[file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ (b'3' | b'6')]) => {
                    Some(8 * (rank - b'1') + (file.to_ascii_lowercase() - b'a'))
                }
                _ => {
                    return Err(Error::BadFen(
                        "the fourth field must be `-`, or an en passant square",
                    ));
                }
            };
        let is_count = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
        if !fields.by_ref().take(2).all(is_count) || fields.next().is_some() {
            return Err(Error::BadFen("only the two counts may follow the fourth field"));
        }
        Ok(Self { squares, turn, can_castle, en_passant })
    }
}

fn squares(ranks: &str) -> Result<[Option<(Colour, Kind)>; 64], Error> {
    if ranks.split('/').count() != 8 {
        return Err(Error::BadFen("it must start with eight ranks, with `/` between them"));
    }
    let mut squares = [None; 64];
    for (rank, text) in squares.rchunks_mut(8).zip(ranks.split('/')) {
        let mut file = 0;
        for letter in text.chars() {
            if let Some(empty @ 1..) = letter.to_digit(10) {
                file += empty as usize;
                continue;
            }
            let kind = Kind::from_letter(letter.to_ascii_uppercase())
                .ok_or(Error::BadFen("a rank may hold only digits and the letters KQRBNP"))?;
            if let Some(square) = rank.get_mut(file) {
                *square = Some((
                    if letter.is_ascii_uppercase() { Colour::White } else { Colour::Black },
                    kind,
                ));
            }
            file += 1;
        }
        if file != 8 {
            return Err(Error::BadFen("each rank must have eight squares"));
        }
    }
    Ok(squares)
}

/// A right to castle shows as `KQkq`, since the board doesn't say whose it is.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (rank, end) in self.squares.rchunks(8).zip("/////// ".chars()) {
            for run in rank.chunk_by(|a, b| a.is_none() && b.is_none()) {
                match run[0] {
                    Some((Colour::White, kind)) => f.write_char(kind.letter())?,
                    Some((Colour::Black, kind)) => {
                        f.write_char(kind.letter().to_ascii_lowercase())?
                    }
                    None => write!(f, "{}", run.len())?,
                }
            }
            f.write_char(end)?;
        }
        f.write_str(if self.turn == Colour::White { "w " } else { "b " })?;
        f.write_str(if self.can_castle { "KQkq " } else { "- " })?;
        self.en_passant.map_or(Ok(()), |square| write_square(f, square))?;
        f.write_str(if self.en_passant.is_some() { " 0 1" } else { "- 0 1" })
    }
}

pub(crate) fn write_square(f: &mut fmt::Formatter<'_>, square: u8) -> fmt::Result {
    write!(f, "{}{}", char::from(b'a' + square % 8), square / 8 + 1)
}
