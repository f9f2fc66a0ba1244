//! Dobutsu shogi, on three files and four ranks.
//!
//! Each side has a lion, a giraffe, an elephant and a chick, and every piece moves one square: the
//! lion any way, the giraffe straight, the elephant diagonally and the chick forward. A chick that
//! moves to the far rank becomes a hen, which moves any way but diagonally back. A captured piece
//! joins the captor's hand, a hen as a chick, and instead of moving it may be dropped on any empty
//! square. You win by taking the lion, or by bringing your own to the far rank where it can't be taken
//! at once. Endless play is a draw.

use wintable::{Game, Outcome};

/// The board as the side to move sees it. Square `3 * rank + file` counts from that side's own rank,
/// and has four bits: a piece, plus [`THEIRS`] for the opponent's. Above the twelve squares are the
/// two hands, each with two bits for its chicks, its elephants and its giraffes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub u64);

pub const CHICK: u64 = 1;
pub const ELEPHANT: u64 = 2;
pub const GIRAFFE: u64 = 3;
// The lion is 4.
pub const HEN: u64 = 5;
pub const THEIRS: u64 = 8;

pub const START: Board = Board(0xacb_090_010_342);

/// From a square, or from [`HAND`] plus a piece, to a square.
pub type Move = (u8, u8);
pub const HAND: u8 = 12;

/// Sets of squares have the lowest bit of each.
const ALL: u64 = 0x111_111_111_111;
const OWN_RANK: u64 = 0x111;
const LEFT_FILE: u64 = 0x001_001_001_001;
const HANDS: u32 = 48;

/// Where the mover's pieces of each kind can go from these squares.
#[inline(always)]
const fn reach([chicks, elephants, giraffes, lions, hens]: [u64; 5]) -> u64 {
    const fn sideways(squares: u64) -> u64 {
        ((squares & !LEFT_FILE) >> 4) | ((squares << 4) & ALL & !LEFT_FILE)
    }
    let (straight, diagonal) = (giraffes | lions | hens, elephants | lions);
    let forward = straight | chicks | sideways(diagonal | hens);
    ((forward << 12) | sideways(straight) | ((straight | sideways(diagonal)) >> 12)) & ALL
}

/// The same for one piece, by its kind and its square.
static REACH: [[u64; 16]; 8] = {
    let (mut all, mut at) = ([[0; 16]; 8], 0);
    while at < 5 * 12 {
        let mut pieces = [0; 5];
        pieces[at / 12] = 1 << (4 * (at % 12));
        all[1 + at / 12][at % 12] = reach(pieces);
        at += 1;
    }
    all
};

impl Board {
    pub fn piece(self, square: u8) -> u64 {
        (self.0 >> (4 * square)) % 16
    }

    /// How many of this piece the side to move has in hand.
    pub fn in_hand(self, piece: u64) -> u64 {
        (self.0 / one_in_hand(piece)) % 4
    }

    /// As the other side sees it. The files keep their order.
    #[inline(always)]
    pub fn turned(self) -> Self {
        let board = self.0 ^ (self.occupied() * THEIRS);
        let rank = |n: u32| ((board >> (12 * n)) & 0xfff) << (12 * (3 - n));
        let hands = (((board >> HANDS) & 63) << 6) | (board >> (HANDS + 6));
        Self(rank(0) | rank(1) | rank(2) | rank(3) | (hands << HANDS))
    }

    #[inline(always)]
    fn occupied(self) -> u64 {
        (self.0 | (self.0 >> 1) | (self.0 >> 2)) & ALL
    }

    /// The squares of the mover's pieces of each kind.
    #[inline(always)]
    fn pieces(self) -> [u64; 5] {
        let [a, b, c] = [0, 1, 2].map(|bit| (self.0 >> bit) & !(self.0 >> 3) & ALL);
        [a & !b & !c, b & !a, a & b, c & !a, a & c]
    }

    /// What the side to move has: material, squares that it guards, and a lion that is safe and advanced.
    fn strength(self) -> i32 {
        let pieces @ [chicks, elephants, giraffes, lion, hens] = self.pieces();
        let owned = |squares, piece| count(squares) + self.in_hand(piece) as i32;
        let material = 4 * owned(chicks, CHICK)
            + 9 * (owned(elephants, ELEPHANT) + count(hens))
            + 10 * owned(giraffes, GIRAFFE);
        let attacked = Self(reach(self.turned().pieces())).turned().0 & ALL;
        let mine = chicks | elephants | giraffes | hens;
        let (escapes, rank) =
            (reach([0, 0, 0, lion, 0]) & !mine & !attacked, lion.trailing_zeros() as i32 / 12);
        material + count(reach(pieces)) + 2 * count(escapes) + 3 * rank - 8 * count(lion & attacked)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Dobutsu;

impl Game for Dobutsu {
    type Position = Board;
    type Move = Move;

    #[inline]
    fn moves(&self, board: Board, mut visit: impl FnMut(Move, Board)) {
        let mine = board.occupied() & !(board.0 >> 3);
        for from in squares(mine) {
            let piece = board.piece(from);
            for to in squares(REACH[piece as usize % 8][usize::from(from) % 16] & !mine) {
                let arrival = if piece == CHICK && to >= 9 { HEN } else { piece };
                // A hen is a chick plus 4, and the lion is never taken.
                let gain = (one_in_hand(board.piece(to) % 4) >> HANDS) << HANDS;
                let cleared = board.0 & !((15 << (4 * from)) | (15 << (4 * to)));
                visit((from, to), Board(cleared + (arrival << (4 * to)) + gain).turned());
            }
        }
        for piece in [CHICK, ELEPHANT, GIRAFFE] {
            let empty = if board.in_hand(piece) > 0 { ALL & !board.occupied() } else { 0 };
            for to in squares(empty) {
                let dropped = board.0 - one_in_hand(piece) + (piece << (4 * to));
                visit((HAND + piece as u8, to), Board(dropped).turned());
            }
        }
    }

    /// A board shares its key with its mirror image.
    #[inline]
    fn key(&self, Board(board): Board) -> u64 {
        let differing = (board ^ (board >> 8)) & (15 * LEFT_FILE);
        board.min(board ^ differing ^ (differing << 8))
    }

    /// The game stops where the lion can be taken, one ply before it is.
    #[inline]
    fn ended(&self, board: Board) -> Option<Outcome> {
        let their_lion = (board.0 >> 3) & (board.0 >> 2) & !board.0 & ALL;
        match reach(board.pieces()) & their_lion {
            0 => (their_lion & OWN_RANK != 0).then_some(Outcome::Loss),
            _ => Some(Outcome::Win),
        }
    }

    fn estimate(&self, board: Board) -> i32 {
        board.strength() - board.turned().strength()
    }
}

fn one_in_hand(piece: u64) -> u64 {
    1 << (u64::from(HANDS) + 2 * piece - 2)
}

fn count(squares: u64) -> i32 {
    ((squares.wrapping_mul(ALL) >> 44) % 16) as i32
}

fn squares(mut set: u64) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let square = set.trailing_zeros() as u8 / 4;
        set &= set.checked_sub(1)?;
        Some(square)
    })
}
