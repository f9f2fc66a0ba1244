//! The chess ending of king, bishop and knight against king. Square `8 * rank + file` counts from a1.
//!
//! The game stops at mate, at stalemate, or at a capture.

use wintable::{Game, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub white: u8,
    bishop: u8,
    knight: u8,
    black: u8,
    white_to_move: bool,
}

type Steps = &'static [(i8, i8)];

const KING: Steps = &[(-1, -1), (-1, 1), (1, -1), (1, 1), (-1, 0), (0, -1), (0, 1), (1, 0)];
const BISHOP: Steps = KING.split_at(4).0;
const KNIGHT: Steps = &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// Every legal placement with White to move, and the white king in the triangle a1, d1, d4.
pub fn starts() -> impl Iterator<Item = Board> {
    let kings = [0, 1, 2, 3, 9, 10, 11, 18, 19, 27].into_iter();
    let boards = kings.flat_map(|white| {
        (0..1u32 << 18).map(move |n| {
            let [bishop, knight, black] = [n >> 12, n >> 6, n].map(|square| square as u8 % 64);
            Board { white, bishop, knight, black, white_to_move: true }
        })
    });
    boards.filter(|&board| {
        (own(board) | 1 << board.black).count_ones() == 4 && guarded(board) >> board.black & 1 == 0
    })
}

pub struct BishopAndKnight;

impl Game for BishopAndKnight {
    type Position = Board;
    type Move = (u8, u8);

    fn moves(&self, board: Board, mut visit: impl FnMut((u8, u8), Board)) {
        let Board { white, bishop, knight, black, white_to_move } = board;
        let next = Board { white_to_move: !white_to_move, ..board };
        let mut each = |from: u8, mut squares: u64, moved: &dyn Fn(u8) -> Board| {
            while squares != 0 {
                let to = squares.trailing_zeros() as u8;
                visit((from, to), moved(to));
                squares &= squares - 1;
            }
        };
        if !white_to_move {
            return each(black, escapes(board), &|black| Board { black, ..next });
        }
        let (free, far) = (!own(board), !reach(black, KING, u64::MAX));
        each(white, reach(white, KING, u64::MAX) & free & far, &|white| Board { white, ..next });
        each(bishop, reach(bishop, BISHOP, own(board)) & free, &|bishop| Board { bishop, ..next });
        each(knight, reach(knight, KNIGHT, u64::MAX) & free, &|knight| Board { knight, ..next });
    }

    /// The lowest among the board's eight turns and reflections.
    fn key(&self, Board { white, bishop, knight, black, white_to_move }: Board) -> u64 {
        let all = u32::from_le_bytes([black, knight, bishop, white]);
        let (files, ranks) = (0x0707_0707, 0x3838_3838);
        let lowest = |all: u32| all.min(all ^ files).min(all ^ ranks).min(all ^ files ^ ranks);
        let transposed = ((all & files) << 3) | ((all & ranks) >> 3);
        2 * u64::from(lowest(all).min(lowest(transposed))) + u64::from(white_to_move)
    }

    fn ended(&self, board: Board) -> Option<Outcome> {
        let is_stalemate = || escapes(board) == 0 && guarded(board) >> board.black & 1 == 0;
        (own(board) >> board.black & 1 == 1 || !board.white_to_move && is_stalemate())
            .then_some(Outcome::Draw)
    }
}

fn own(board: Board) -> u64 {
    1 << board.white | 1 << board.bishop | 1 << board.knight
}

fn guarded(board: Board) -> u64 {
    reach(board.white, KING, u64::MAX)
        | reach(board.knight, KNIGHT, u64::MAX)
        | reach(board.bishop, BISHOP, own(board))
}

fn escapes(board: Board) -> u64 {
    reach(board.black, KING, u64::MAX) & !guarded(board)
}

/// The squares along each of the `steps`, as far as the first of the `blockers`.
fn reach(from: u8, steps: Steps, blockers: u64) -> u64 {
    let mut squares = 0;
    for &(across, up) in steps {
        let (mut file, mut rank) = (from as i8 % 8 + across, from as i8 / 8 + up);
        while (file | rank) & !7 == 0 {
            squares |= 1 << (8 * rank + file);
            if blockers >> (8 * rank + file) & 1 == 1 {
                break;
            }
            (file, rank) = (file + across, rank + up);
        }
    }
    squares
}
