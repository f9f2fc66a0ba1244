//! A board as a chess program has it, which need not be legal.

use super::{ending::Kind, error::Error, moves::Move, position::Position, squares::bit};

/// The colour of a man, or of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Colour {
    White,
    Black,
}

/// Any board, as bitboards. Square `8 * rank + file` counts from a1, and has that bit of each.
///
/// It parses from a FEN, which may end after the side to move or any later field, and displays as one.
///
/// ```
/// use wintable_chess::{Board, Colour, Kind};
///
/// let board = Board { white: 0x11, black: 1 << 36, kings: 1 << 36 | 0x10, rooks: 1, ..Board::EMPTY };
/// assert_eq!(board.to_string(), "8/8/8/4k3/8/8/8/R3K3 w - - 0 1");
/// assert_eq!(board.man(0), Some((Colour::White, Kind::Rook)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The squares of White's men.
    pub white: u64,
    /// Those of Black's.
    pub black: u64,
    /// The squares of the kings of both colours, and so on below. Each man is in just one of these six.
    pub kings: u64,
    #[allow(missing_docs)]
    pub queens: u64,
    #[allow(missing_docs)]
    pub rooks: u64,
    #[allow(missing_docs)]
    pub bishops: u64,
    #[allow(missing_docs)]
    pub knights: u64,
    #[allow(missing_docs)]
    pub pawns: u64,
    /// The side to move.
    pub turn: Colour,
    /// Whether either side has a right to castle.
    pub can_castle: bool,
    /// The square that a pawn has just passed over. It has no bearing unless a pawn can take there.
    pub en_passant: Option<u8>,
    /// The count towards the fifty-move rule: the plies (single moves) since a capture or a pawn's move.
    pub halfmove_clock: u32,
}

impl Board {
    /// No men, White to move, and a count of 0.
    pub const EMPTY: Self = Self {
        white: 0,
        black: 0,
        kings: 0,
        queens: 0,
        rooks: 0,
        bishops: 0,
        knights: 0,
        pawns: 0,
        turn: Colour::White,
        can_castle: false,
        en_passant: None,
        halfmove_clock: 0,
    };

    /// The man on a square, or `None` if it is empty or off the board.
    pub fn man(&self, square: u8) -> Option<(Colour, Kind)> {
        let is_in = |set: u64| square < 64 && set & bit(square) != 0;
        let (_, kind) = self.kinds().into_iter().zip(Kind::ALL).find(|&(set, _)| is_in(set))?;
        Some((if is_in(self.white) { Colour::White } else { Colour::Black }, kind))
    }

    /// Puts a man on a square, or empties it. A square that is off the board changes nothing.
    pub fn put(&mut self, square: u8, man: Option<(Colour, Kind)>) {
        let place = if square < 64 { bit(square) } else { 0 };
        let set = |squares: &mut u64, is_in: bool| {
            *squares = *squares & !place | if is_in { place } else { 0 }
        };
        let (colour, kind) = man.unzip();
        set(&mut self.white, colour == Some(Colour::White));
        set(&mut self.black, colour == Some(Colour::Black));
        set(&mut self.kings, kind == Some(Kind::King));
        set(&mut self.queens, kind == Some(Kind::Queen));
        set(&mut self.rooks, kind == Some(Kind::Rook));
        set(&mut self.bishops, kind == Some(Kind::Bishop));
        set(&mut self.knights, kind == Some(Kind::Knight));
        set(&mut self.pawns, kind == Some(Kind::Pawn));
    }

    /// The board after a move, with its count.
    ///
    /// # Errors
    ///
    /// If the move is illegal, or the board is no [`Position`]: it is illegal, or has a right to castle or
    /// more than five men.
    pub fn play(&self, a_move: Move) -> Result<Self, Error> {
        let position = Position::try_from(self)?;
        let next = position.after_move(a_move).ok_or(Error::IllegalMove(a_move))?;
        Ok(Self { halfmove_clock: position.count_after(next, self.halfmove_clock), ..next.board() })
    }

    /// In the order of [`Kind::ALL`].
    #[inline(always)]
    pub(super) fn kinds(&self) -> [u64; 6] {
        [self.kings, self.queens, self.rooks, self.bishops, self.knights, self.pawns]
    }

    /// Whether each man has one colour and one kind, and the en passant square is on the board.
    #[inline(always)]
    pub(super) fn is_coherent(&self) -> bool {
        let mut all = 0;
        let mut twice = self.white & self.black;
        for set in self.kinds() {
            twice |= all & set;
            all |= set;
        }
        twice == 0 && all == self.white | self.black && self.en_passant.unwrap_or(0) < 64
    }
}
