//! A legal position of up to four men, in eight bytes.

use core::fmt;

use crate::{
    board::{Board, Colour},
    ending::{Ending, Kind, Material},
    error::Error,
    squares::{ahead, attacks, bit},
};

// The slots of a position's men. The first man is the first side's, and the second man may be either side's.
pub(crate) const SECOND_KING: usize = 0;
pub(crate) const FIRST_KING: usize = 1;
pub(crate) const FIRST_MAN: usize = 2;
pub(crate) const SECOND_MAN: usize = 3;

/// A legal position of up to four men, with no right to castle. Get one from a [`Board`], by `try_from`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// By slot, as the first side sees the board: its pawns go up. A missing man is on 0.
    pub(crate) squares: [u8; 4],
    pub(crate) ending: Ending,
    pub(crate) is_first_to_move: bool,
    /// Whether the first side is Black, so that the ranks are counted from the other end.
    pub(crate) is_flipped: bool,
    /// Whether the mover's pawn can take the other.
    pub(crate) en_passant: bool,
}

/// One man of a position.
#[derive(Clone, Copy)]
pub(crate) struct Man {
    pub(crate) kind: Kind,
    pub(crate) is_first: bool,
    pub(crate) square: u8,
}

impl Man {
    #[inline(always)]
    pub(crate) fn attacks(self, blockers: u64) -> u64 {
        attacks(self.kind, self.is_first, self.square, blockers)
    }
}

impl Position {
    /// The material on the board.
    pub fn ending(self) -> Ending {
        self.ending
    }

    /// The same position as a board.
    pub fn board(self) -> Board {
        let colour =
            |is_first| if is_first != self.is_flipped { Colour::White } else { Colour::Black };
        let mut squares = [None; 64];
        for man in self.men().into_iter().flatten() {
            squares[usize::from(self.on_board(man.square))] =
                Some((colour(man.is_first), man.kind));
        }
        let en_passant = self.en_passant.then(|| self.on_board(self.passed_square()));
        Board { squares, turn: colour(self.is_first_to_move), can_castle: false, en_passant }
    }

    /// By slot.
    #[inline(always)]
    pub(crate) fn men(self) -> [Option<Man>; 4] {
        let Material { men: [first, second], is_split } = self.ending.material();
        let man = |slot: usize, is_first, kind| Man { kind, is_first, square: self.squares[slot] };
        [
            Some(man(SECOND_KING, false, Kind::King)),
            Some(man(FIRST_KING, true, Kind::King)),
            first.map(|kind| man(FIRST_MAN, true, kind)),
            second.map(|kind| man(SECOND_MAN, !is_split, kind)),
        ]
    }

    /// The squares of the first side's men, or of the second's.
    #[inline(always)]
    pub(crate) fn side(self, is_first: bool) -> u64 {
        bit(self.king(is_first))
            | self.over_men(
                is_first,
                #[inline(always)]
                |man| bit(man.square),
            )
    }

    /// The squares that one side attacks or defends. The other king hides none behind itself.
    #[inline(always)]
    pub(crate) fn guarded_by(self, is_first: bool) -> u64 {
        let blockers = (self.side(true) | self.side(false)) & !bit(self.king(!is_first));
        attacks(Kind::King, true, self.king(is_first), 0)
            | self.over_men(
                is_first,
                #[inline(always)]
                |man| man.attacks(blockers),
            )
    }

    /// The union of a set for each of one side's men besides the king.
    #[inline(always)]
    pub(crate) fn over_men(self, is_first: bool, set: impl Fn(Man) -> u64) -> u64 {
        match self.men() {
            [.., Some(first), Some(second)] if is_first && second.is_first => {
                set(first) | set(second)
            }
            [.., Some(first), _] if is_first => set(first),
            [.., Some(second)] if !is_first && !second.is_first => set(second),
            _ => 0,
        }
    }

    #[inline(always)]
    pub(crate) fn king(self, is_first: bool) -> u8 {
        self.squares[if is_first { FIRST_KING } else { SECOND_KING }]
    }

    #[inline(always)]
    pub(crate) fn is_in_check(self, is_first: bool) -> bool {
        self.guarded_by(!is_first) & bit(self.king(is_first)) != 0
    }

    pub(crate) fn on_board(self, square: u8) -> u8 {
        if self.is_flipped { square ^ 56 } else { square }
    }

    /// The square behind the last mover's man, in an ending with one for each side.
    pub(crate) fn passed_square(self) -> u8 {
        if self.is_first_to_move {
            self.squares[SECOND_MAN] + 8
        } else {
            self.squares[FIRST_MAN] - 8
        }
    }

    /// Whether the mover has a pawn that could take one which had just come from two squares back.
    pub(crate) fn threatens_passed_square(self) -> bool {
        self.ending.material() == Material { men: [Some(Kind::Pawn); 2], is_split: true }
            && self.squares[FIRST_MAN].abs_diff(self.squares[SECOND_MAN]) == 1
            && self.squares.map(|square| square / 8)[FIRST_MAN..]
                == [3 + u8::from(self.is_first_to_move); 2]
    }

    /// The same position with these men besides the kings, in any order and on either side.
    pub(crate) fn with_men(self, mut men: [Option<Man>; 2]) -> Self {
        let rank = |man: Option<Man>| (man.is_none(), man.map(|man| man.kind));
        if rank(men[1]) < rank(men[0]) {
            men.swap(0, 1);
        }
        // The side with the strongest man becomes the first.
        let stays = men[0].is_none_or(|man| man.is_first);
        let seen = |square: u8| if stays { square } else { square ^ 56 };
        let [first, second] = men.map(|man| man.map_or(0, |man| seen(man.square)));
        let is_split = men[1].is_some_and(|man| man.is_first != stays);
        Self {
            squares: [seen(self.king(!stays)), seen(self.king(stays)), first, second],
            ending: Ending::of(Material { men: men.map(|man| man.map(|man| man.kind)), is_split }),
            is_first_to_move: self.is_first_to_move == stays,
            is_flipped: self.is_flipped == stays,
            en_passant: false,
        }
    }

    /// Why it is not legal after all, if its men are on different squares.
    pub(crate) fn fault(self) -> Option<Error> {
        let is_on_edge = |man: &Man| man.kind == Kind::Pawn && !(8..56).contains(&man.square);
        if self.men().iter().flatten().any(is_on_edge) {
            return Some(Error::PawnOnEdge);
        } else if attacks(Kind::King, true, self.king(true), 0) & bit(self.king(false)) != 0 {
            return Some(Error::KingsTouch);
        } else if self.is_in_check(!self.is_first_to_move) {
            return Some(Error::CanTakeKing);
        }
        let passed = if self.en_passant { bit(self.passed_square()) } else { 0 };
        let path = passed | ahead(passed, self.is_first_to_move);
        (path & (self.side(true) | self.side(false)) != 0).then_some(Error::NoDoubleStep)
    }
}

impl TryFrom<&Board> for Position {
    type Error = Error;

    fn try_from(board: &Board) -> Result<Self, Error> {
        // At first White is the first side.
        let (mut kings, mut men, mut counts) = ([0; 2], [None; 2], [0; 3]);
        for (square, man) in (0..).zip(board.squares) {
            let Some((colour, kind)) = man else { continue };
            let is_first = colour == Colour::White;
            if kind == Kind::King {
                kings[usize::from(is_first)] = square;
                counts[usize::from(is_first)] += 1;
            } else {
                men[counts[2] % 2] = Some(Man { kind, is_first, square });
                counts[2] += 1;
            }
        }
        match counts {
            [1, 1, 0..=2] if board.can_castle => return Err(Error::CanCastle),
            [1, 1, 0..=2] => {}
            [1, 1, others] => return Err(Error::TooManyMen(2 + others)),
            [_, 1, _] => return Err(Error::NotOneKing(Colour::Black)),
            _ => return Err(Error::NotOneKing(Colour::White)),
        }
        let kings_alone = Self {
            squares: [kings[SECOND_KING], kings[FIRST_KING], 0, 0],
            ending: Ending::BARE_KINGS,
            is_first_to_move: board.turn == Colour::White,
            is_flipped: false,
            en_passant: false,
        };
        let mut position = kings_alone.with_men(men);
        position.en_passant = position.threatens_passed_square()
            && board.en_passant == Some(position.on_board(position.passed_square()));
        position.fault().map_or(Ok(position), Err)
    }
}

/// As a FEN.
impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.board(), f)
    }
}
