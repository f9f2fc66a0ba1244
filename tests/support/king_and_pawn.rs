//! The chess ending of king and pawn against king. Square `8 * rank + file` counts from a1.
//!
//! The game stops at a promotion, which wins unless the new piece can be taken at once (a rook
//! avoids stalemate), or at the pawn's capture. The fifty-move rule is left out.

use wintable::{Game, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    Playing(Board),
    /// The result for the side to move.
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub white: u8,
    pub pawn: u8,
    pub black: u8,
    pub white_to_move: bool,
}

/// Every legal placement, reachable or not.
pub fn legal_boards() -> impl Iterator<Item = Board> {
    let kings = (0..64).flat_map(|white| (0..64).map(move |black| (white, black)));
    let pieces = kings.flat_map(|kings| (8..56).map(move |pawn| (kings, pawn)));
    pieces
        .flat_map(|((white, black), pawn)| {
            [true, false].map(|white_to_move| Board { white, pawn, black, white_to_move })
        })
        .filter(|&Board { white, pawn, black, white_to_move }| {
            let can_take_king = white_to_move && pawn_attacks(pawn) & (1 << black) != 0;
            reach(white) & (1 << black) == 0 && pawn != white && pawn != black && !can_take_king
        })
}

#[derive(Clone, Copy, Debug)]
pub struct KingAndPawn;

impl Game for KingAndPawn {
    type Position = Position;
    /// From one square to another.
    type Move = (u8, u8);

    fn moves(&self, from: Position, mut visit: impl FnMut((u8, u8), Position)) {
        let Position::Playing(board) = from else { return };
        let Board { white, pawn, black, white_to_move } = board;
        let next = Board { white_to_move: !white_to_move, ..board };
        for to in squares(king_steps(board)) {
            match (white_to_move, to == pawn) {
                (true, _) => visit((white, to), Position::Playing(Board { white: to, ..next })),
                (false, false) => {
                    visit((black, to), Position::Playing(Board { black: to, ..next }))
                }
                (false, true) => visit((black, to), Position::Over(Outcome::Draw)),
            }
        }
        for to in squares(pawn_steps(board)) {
            let can_be_taken = reach(black) & !reach(white) & (1 << to) != 0;
            let after = match to {
                ..56 => Position::Playing(Board { pawn: to, ..next }),
                _ => Position::Over(if can_be_taken { Outcome::Draw } else { Outcome::Loss }),
            };
            visit((pawn, to), after);
        }
    }

    /// Mirrors the pawn onto files a to d, and leaves few gaps.
    fn key(&self, position: Position) -> u64 {
        let Board { white, pawn, black, white_to_move } = match position {
            Position::Playing(board) => board,
            Position::Over(outcome) => return 2 * 24 * 64 * 64 + outcome as u64,
        };
        let mirror = |square: u8| (if pawn % 8 < 4 { square } else { square ^ 7 }) as u64;
        let pawn = (mirror(pawn) / 8 - 1) * 4 + mirror(pawn) % 8;
        ((white_to_move as u64 * 24 + pawn) * 64 + mirror(white)) * 64 + mirror(black)
    }

    fn ended(&self, position: Position) -> Option<Outcome> {
        match position {
            Position::Over(outcome) => Some(outcome),
            // A king and a pawn can't give mate, so having no move is stalemate.
            Position::Playing(board) => {
                (king_steps(board) | pawn_steps(board) == 0).then_some(Outcome::Draw)
            }
        }
    }
}

fn king_steps(Board { white, pawn, black, white_to_move }: Board) -> u64 {
    if white_to_move {
        reach(white) & !(reach(black) | (1 << white) | (1 << pawn))
    } else {
        reach(black) & !(reach(white) | (1 << black) | pawn_attacks(pawn))
    }
}

fn pawn_steps(Board { white, pawn, black, white_to_move }: Board) -> u64 {
    let free = !((1 << white) | (1 << black));
    let single = ((white_to_move as u64) << (pawn + 8)) & free;
    if pawn < 16 { single | ((single << 8) & free) } else { single }
}

/// A king's square and those around it.
fn reach(king: u8) -> u64 {
    let row = (1 << king) | sideways(1 << king);
    row | (row << 8) | (row >> 8)
}

fn pawn_attacks(pawn: u8) -> u64 {
    sideways(1 << (pawn + 8))
}

fn sideways(set: u64) -> u64 {
    const FILE_A: u64 = 0x0101_0101_0101_0101;
    ((set & !FILE_A) >> 1) | ((set << 1) & !FILE_A)
}

fn squares(mut set: u64) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let square = set.trailing_zeros() as u8;
        set &= set.checked_sub(1)?;
        Some(square)
    })
}
