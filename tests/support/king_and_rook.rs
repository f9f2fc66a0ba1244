//! The chess ending of king and rook against king. Square `8 * rank + file` counts from a1.
//!
//! The game stops at mate, at stalemate, or at the rook's capture. The fifty-move rule is left out.

use wintable::{Game, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub white: u8,
    /// On the black king's square once it has been taken.
    pub rook: u8,
    pub black: u8,
    pub white_to_move: bool,
}

/// Every legal placement with White to move.
pub fn legal_starts() -> impl Iterator<Item = Board> {
    let squares = (0..1 << 18).map(|n: u32| [n >> 12, n >> 6, n].map(|square| square as u8 % 64));
    let boards =
        squares.map(|[white, rook, black]| Board { white, rook, black, white_to_move: true });
    boards.filter(|&board| {
        let Board { white, rook, black, .. } = board;
        rook != white && rook != black && guarded(board) & (1 << black) == 0
    })
}

#[derive(Clone, Copy, Debug)]
pub struct KingAndRook;

impl Game for KingAndRook {
    type Position = Board;
    /// From one square to another.
    type Move = (u8, u8);

    fn moves(&self, board: Board, mut visit: impl FnMut((u8, u8), Board)) {
        let Board { white, rook, black, white_to_move } = board;
        let next = Board { white_to_move: !white_to_move, ..board };
        if white_to_move {
            let steps = reach(white) & !(reach(black) | (1 << white) | (1 << rook));
            squares(steps).for_each(|to| visit((white, to), Board { white: to, ..next }));
            squares(lines(board)).for_each(|to| visit((rook, to), Board { rook: to, ..next }));
        } else {
            squares(escapes(board)).for_each(|to| visit((black, to), Board { black: to, ..next }));
        }
    }

    /// The lowest among the board's eight turns and reflections.
    fn key(&self, Board { white, rook, black, white_to_move }: Board) -> u64 {
        let all = u32::from_le_bytes([rook, white, black, white_to_move.into()]);
        let (files, ranks) = (0x07_0707, 0x38_3838);
        let transposed = (all & !(files | ranks)) | ((all & files) << 3) | ((all & ranks) >> 3);
        let lowest = |all: u32| all.min(all ^ files).min(all ^ ranks).min(all ^ files ^ ranks);
        lowest(all).min(lowest(transposed)).into()
    }

    fn ended(&self, board: Board) -> Option<Outcome> {
        let is_in_check = || guarded(board) & (1 << board.black) != 0;
        let is_stalemate = !board.white_to_move && escapes(board) == 0 && !is_in_check();
        (board.rook == board.black || is_stalemate).then_some(Outcome::Draw)
    }
}

fn escapes(board: Board) -> u64 {
    reach(board.black) & !(guarded(board) | (1 << board.black))
}

/// The squares where the black king may not stand.
fn guarded(board: Board) -> u64 {
    reach(board.white) | lines(board)
}

/// The rook's rank and file, as far as its own king. The other king never stands on them when
/// White is to move, and must not hide behind itself when Black is.
fn lines(Board { white, rook, .. }: Board) -> u64 {
    let beyond_king = if white > rook { u64::MAX << white } else { u64::MAX >> (63 - white) };
    let open = |line: u64| if line & (1 << white) == 0 { line } else { line & !beyond_king };
    (open(0xff << (rook & 56)) | open(FILE_A << (rook % 8))) & !(1 << rook)
}

const FILE_A: u64 = 0x0101_0101_0101_0101;

/// A king's square and those around it.
fn reach(king: u8) -> u64 {
    let king = 1 << king;
    let row = king | ((king & !FILE_A) >> 1) | ((king << 1) & !FILE_A);
    row | (row << 8) | (row >> 8)
}

fn squares(mut set: u64) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let square = set.trailing_zeros() as u8;
        set &= set.checked_sub(1)?;
        Some(square)
    })
}
