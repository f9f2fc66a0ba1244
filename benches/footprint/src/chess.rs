//! Positions from every chess ending, with Syzygy's values.

use wintable_chess::{Board, Colour, Colour::*, Kind, Kind::*, Verdict, Verdict::*};

/// Each man with its square, the side to move, and the en passant square. Whole boards would not fit a
/// micro:bit beside the tables.
type Setup = (&'static [(u8, (Colour, Kind))], Colour, Option<u8>);

static KNOWN: &[(Setup, Verdict)] = &include!(concat!(env!("OUT_DIR"), "/known.rs"));

pub fn known() -> impl Iterator<Item = (Board, Verdict)> {
    KNOWN.iter().map(|&((men, turn, en_passant), verdict)| {
        let mut board = Board { turn, en_passant, ..Board::EMPTY };
        men.iter().for_each(|&(square, man)| board.put(square, Some(man)));
        (board, verdict)
    })
}
