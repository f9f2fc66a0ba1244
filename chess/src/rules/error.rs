//! Why a board has no answer.

use core::fmt;

use super::{board::Colour, ending::Ending, moves::Move};

/// Why a board has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text is no FEN, for this reason.
    BadFen(&'static str),
    /// The bitboards disagree with each other, or the en passant square is off the board.
    BadBitboards,
    /// The text is no move as UCI writes one.
    BadMove,
    /// This move is not legal on the board.
    IllegalMove(Move),
    /// There are this many men, and more than five.
    TooManyMen(usize),
    /// A side has a right to castle.
    CanCastle,
    /// This side has no king, or more than one.
    NotOneKing(Colour),
    /// The kings stand side by side.
    KingsTouch,
    /// A pawn stands on the first or the last rank.
    PawnOnEdge,
    /// The side that is not to move is in check.
    CanTakeKing,
    /// A pawn could take en passant, but the other can't just have made a double step.
    NoDoubleStep,
    /// This ending's table is missing, or one that it leads to.
    NoTable(Ending),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BadFen(reason) => return write!(f, "this is no FEN: {reason}"),
            Self::BadBitboards => {
                "illegal board: each man needs one colour and one kind, and en passant a square below 64"
            }
            Self::BadMove => "a move is two squares, and perhaps a promotion, as in e7e8q",
            Self::IllegalMove(a_move) => return write!(f, "the move {a_move} is illegal"),
            Self::TooManyMen(men) => {
                return write!(f, "there are {men} men, and no table has more than five");
            }
            Self::CanCastle => "the tables have no position with a right to castle",
            Self::NotOneKing(Colour::White) => "illegal board: White must have exactly one king",
            Self::NotOneKing(Colour::Black) => "illegal board: Black must have exactly one king",
            Self::KingsTouch => "illegal board: the kings are adjacent, and so both in check",
            Self::PawnOnEdge => "illegal board: a pawn is on the first or the last rank",
            Self::CanTakeKing => "illegal board: the side that is not to move is in check",
            Self::NoDoubleStep => {
                "illegal board: no pawn can just have passed the en passant square"
            }
            Self::NoTable(ending) => return no_table(*ending, f),
        })
    }
}

/// Says how to get the table, too.
fn no_table(ending: Ending, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let name = ending.name();
    write!(f, "there is no table of {name}, which has {} men: ", ending.men())?;
    let feature = match ending.men() {
        3 => "three-men",
        4 => "four-men",
        _ if Ending::of_rook_and_pawn().any(|listed| listed == ending) => "five-men",
        _ => {
            return write!(
                f,
                "`wintable-chess make {name}` makes one, which the command and Rust can load"
            );
        }
    };
    write!(f, "the feature `{feature}` builds it in")
}

impl core::error::Error for Error {}
