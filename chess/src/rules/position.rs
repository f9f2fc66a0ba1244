//! A legal position of up to five men.

use core::fmt;

use super::board::{Board, Colour};
use super::ending::{Ending, Kind, MAX_EXTRAS, code};
use super::error::Error;
use super::squares::{ahead, attacks, bit, each};

// The slots of a position's men. After the kings come the others, in the order of their ending's material.
pub(super) const SECOND_KING: usize = 0;
pub(super) const FIRST_KING: usize = 1;
pub(super) const FIRST_EXTRA: usize = 2;

pub(super) const EDGE_RANKS: u64 = 0xff00_0000_0000_00ff;

/// A legal position of up to five men, with no right to castle. Get one from a [`Board`], by `try_from`.
///
/// It has no count towards the fifty-move rule, so what an `Oracle` or an `Engine` says of it holds at a count
/// of 0. It tells like men apart, so to find a repetition, compare the [`board`](Self::board)s.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// A byte for each slot, the first lowest, and 0 past the last. They are squares as the first side sees
    /// the board: its pawns go up.
    pub(super) squares: u64,
    pub(super) ending: Ending,
    pub(super) is_first_to_move: bool,
    /// Whether the first side is Black, so that the ranks are counted from the other end. Where both sides have
    /// the same men it is White.
    pub(super) is_flipped: bool,
    /// The square of a pawn that has just made a double step to the side of one of the mover's, or else 0.
    pub(super) en_passant: u8,
}

/// One man of a position.
#[derive(Clone, Copy)]
pub(super) struct Man {
    pub(super) kind: Kind,
    pub(super) is_first: bool,
    pub(super) square: u8,
}

impl Man {
    #[inline(always)]
    pub(super) fn attacks(self, blockers: u64) -> u64 {
        attacks(self.kind, self.is_first, self.square, blockers)
    }
}

impl Position {
    /// The material on the board.
    pub fn ending(self) -> Ending {
        self.ending
    }

    /// The side to move.
    pub fn turn(self) -> Colour {
        self.colour(self.is_first_to_move)
    }

    fn colour(self, is_first: bool) -> Colour {
        if is_first != self.is_flipped { Colour::White } else { Colour::Black }
    }

    /// Whether the side to move is in check.
    pub fn is_check(self) -> bool {
        self.is_in_check(self.is_first_to_move)
    }

    /// The same position as a board, at a count of 0.
    pub fn board(self) -> Board {
        let en_passant = (self.en_passant != 0).then(|| self.on_board(self.passed_square()));
        let mut board = Board { turn: self.turn(), en_passant, ..Board::EMPTY };
        for man in self.slots().map(|slot| self.man(slot)) {
            board.put(self.on_board(man.square), Some((self.colour(man.is_first), man.kind)));
        }
        board
    }

    #[inline(always)]
    pub(super) fn slots(self) -> core::ops::Range<usize> {
        0..FIRST_EXTRA + usize::from(self.ending.material().extras).min(MAX_EXTRAS)
    }

    /// The slots of the men besides the kings.
    #[inline(always)]
    pub(super) fn extra_slots(self) -> core::ops::Range<usize> {
        FIRST_EXTRA..self.slots().end
    }

    #[inline(always)]
    pub(super) fn square(self, slot: usize) -> u8 {
        (self.squares >> (8 * slot % 64)) as u8 % 64
    }

    #[inline(always)]
    pub(super) fn man(self, slot: usize) -> Man {
        match slot {
            SECOND_KING | FIRST_KING => {
                Man { kind: Kind::King, is_first: slot == FIRST_KING, square: self.square(slot) }
            }
            _ => self.extra(slot),
        }
    }

    /// The man in one of the [`extra_slots`](Self::extra_slots).
    #[inline(always)]
    pub(super) fn extra(self, slot: usize) -> Man {
        let material = self.ending.material();
        let at = slot.wrapping_sub(FIRST_EXTRA).min(MAX_EXTRAS - 1);
        Man {
            kind: material.kinds[at],
            is_first: material.are_first[at],
            square: self.square(slot),
        }
    }

    #[inline(always)]
    pub(super) fn king(self, is_first: bool) -> u8 {
        self.square(if is_first { FIRST_KING } else { SECOND_KING })
    }

    /// The squares of the second side's men, and of the first's.
    #[inline(always)]
    pub(super) fn sides(self) -> [u64; 2] {
        let mut second = bit(self.king(false));
        let mut first = bit(self.king(true));
        for man in self.extra_slots().map(|slot| self.extra(slot)) {
            first |= if man.is_first { bit(man.square) } else { 0 };
            second |= if man.is_first { 0 } else { bit(man.square) };
        }
        [second, first]
    }

    /// The squares that one side's men other than its king attack or defend, among these `blockers`.
    #[inline(always)]
    pub(super) fn attacked_by_extras(self, is_first: bool, blockers: u64) -> u64 {
        let mut attacked = 0;
        for slot in self.extra_slots() {
            let man = self.extra(slot);
            if man.is_first == is_first {
                attacked |= man.attacks(blockers);
            }
        }
        attacked
    }

    #[inline(always)]
    pub(super) fn is_in_check(self, is_first: bool) -> bool {
        let [second, first] = self.sides();
        self.attacked_by_extras(!is_first, second | first) & bit(self.king(is_first)) != 0
    }

    #[inline(always)]
    pub(super) fn on_board(self, square: u8) -> u8 {
        if self.is_flipped { square ^ 56 } else { square }
    }

    /// The square behind the pawn that can be taken en passant.
    #[inline(always)]
    pub(super) fn passed_square(self) -> u8 {
        self.en_passant ^ 8
    }

    /// Whether the side that is not to move has a pawn on `square` that one of the mover's could take, had it
    /// just made a double step.
    #[inline]
    pub(super) fn could_take_en_passant(self, square: u8) -> bool {
        let has_pawn = |is_first: bool, squares: u64| {
            let mut men = self.extra_slots().map(|slot| self.extra(slot));
            men.any(|man| {
                man.kind == Kind::Pawn && man.is_first == is_first && bit(man.square) & squares != 0
            })
        };
        let mover = self.is_first_to_move;
        square / 8 == 3 + u8::from(mover)
            && has_pawn(!mover, bit(square))
            && has_pawn(mover, attacks(Kind::Pawn, !mover, square ^ 8, 0))
    }

    /// The same kings and the same side to move, with these other men, in any order and on either side.
    #[inline]
    pub(super) fn with_extras(self, men: [Option<Man>; MAX_EXTRAS]) -> Self {
        // Each man as its code and then its square. Those that are missing sort last.
        let sorted = |exchanges_sides: bool| {
            let flip = if exchanges_sides { 56 } else { 0 };
            let [a, b, c] = men.map(|man| match man {
                Some(man) => u16::from_be_bytes([
                    code(man.kind, man.is_first != exchanges_sides),
                    man.square ^ flip,
                ]),
                None => u16::MAX,
            });
            let middle = a.min(b).max(a.max(b).min(c));
            [a.min(b).min(c), middle, a.max(b).max(c)]
                .map(|man| if man == u16::MAX { [0; 2] } else { man.to_be_bytes() })
        };
        let ending_of = |men: [[u8; 2]; MAX_EXTRAS]| Ending::of(men.map(|[code, _]| code));

        let as_they_are = sorted(false);
        let kept = ending_of(as_they_are)
            .filter(|ending| !(ending.material().is_balanced && self.is_flipped));
        let exchanges_sides = kept.is_none();
        let men = if exchanges_sides { sorted(true) } else { as_they_are };
        let king = |is_first: bool| {
            if exchanges_sides { self.king(!is_first) ^ 56 } else { self.king(is_first) }
        };
        let [a, b, c] = men.map(|[_, square]| square);
        Self {
            squares: u64::from_le_bytes([king(false), king(true), a, b, c, 0, 0, 0]),
            ending: kept.or_else(|| ending_of(men)).unwrap_or(Ending::BARE_KINGS),
            is_first_to_move: self.is_first_to_move != exchanges_sides,
            is_flipped: self.is_flipped != exchanges_sides,
            en_passant: 0,
        }
    }

    /// Why it is not legal after all, if its men are on different squares and its pawns on no edge.
    #[inline(always)]
    pub(super) fn fault(self) -> Option<Error> {
        if attacks(Kind::King, true, self.king(true), 0) & bit(self.king(false)) != 0 {
            return Some(Error::KingsTouch);
        } else if self.is_in_check(!self.is_first_to_move) {
            return Some(Error::CanTakeKing);
        } else if self.en_passant == 0 {
            return None;
        }
        let [second, first] = self.sides();
        let passed = bit(self.passed_square());
        ((passed | ahead(passed, self.is_first_to_move)) & (first | second) != 0)
            .then_some(Error::NoDoubleStep)
    }
}

impl TryFrom<&Board> for Position {
    type Error = Error;

    #[inline]
    fn try_from(board: &Board) -> Result<Self, Error> {
        if !board.is_coherent() {
            return Err(Error::BadBitboards);
        }
        let is_one = |set: u64| set != 0 && set & (set - 1) == 0;
        if !is_one(board.kings & board.white) {
            return Err(Error::NotOneKing(Colour::White));
        } else if !is_one(board.kings & board.black) {
            return Err(Error::NotOneKing(Colour::Black));
        }
        // At first White is the first side.
        let mut squares = each((board.white | board.black) ^ board.kings);
        let mut men = [None; MAX_EXTRAS];
        for (man, square) in men.iter_mut().zip(&mut squares) {
            *man = Some(Man {
                kind: kind_on(board, square),
                is_first: board.white & bit(square) != 0,
                square,
            });
        }
        if squares.next().is_some() {
            return Err(Error::TooManyMen((board.white | board.black).count_ones() as usize));
        } else if board.can_castle {
            return Err(Error::CanCastle);
        } else if board.pawns & EDGE_RANKS != 0 {
            return Err(Error::PawnOnEdge);
        }
        let kings =
            [board.black, board.white].map(|side| (board.kings & side).trailing_zeros() as u8);
        let kings_alone = Self {
            squares: u16::from_le_bytes(kings).into(),
            ending: Ending::BARE_KINGS,
            is_first_to_move: board.turn == Colour::White,
            is_flipped: false,
            en_passant: 0,
        };
        let mut position = kings_alone.with_extras(men);
        let stepped = board.en_passant.map(|passed| position.on_board(passed) ^ 8);
        position.en_passant =
            stepped.filter(|&square| position.could_take_en_passant(square)).unwrap_or(0);
        position.fault().map_or(Ok(position), Err)
    }
}

/// The kind of a man other than a king. It adds up the bits of the kind's number, which takes no branch.
#[inline(always)]
fn kind_on(board: &Board, square: u8) -> Kind {
    let is_in = |set: u64| (set >> (square % 64)) as usize % 2;
    let number = is_in(board.queens | board.bishops | board.pawns)
        + 2 * is_in(board.rooks | board.bishops)
        + 4 * is_in(board.knights | board.pawns);
    Kind::ALL[number.min(Kind::Pawn as usize)]
}

/// As a FEN.
impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.board(), f)
    }
}
