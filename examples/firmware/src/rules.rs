//! Tic-tac-toe. Bit `3 * row + column` of a `u16` stands for a square.

use wintable::{Game, Outcome};

/// The marks of the side to move and of the other, so that X and O share their positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub mine: u16,
    pub theirs: u16,
}

pub const START: Board = Board { mine: 0, theirs: 0 };

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const FULL: u16 = 0o777;

#[derive(Clone, Copy, Debug)]
pub struct TicTacToe {
    /// Whether the eight turns and reflections of a board share a key.
    pub symmetry: bool,
}

impl Game for TicTacToe {
    type Position = Board;
    /// The square to mark.
    type Move = u8;

    fn moves(&self, Board { mine, theirs }: Board, mut visit: impl FnMut(u8, Board)) {
        for square in 0..9 {
            if (mine | theirs) & (1 << square) == 0 {
                visit(square, Board { mine: theirs, theirs: mine | (1 << square) });
            }
        }
    }

    fn key(&self, Board { mine, theirs }: Board) -> u64 {
        let mut both = u32::from(mine) | (u32::from(theirs) << 9);
        let mut lowest = both;
        if self.symmetry {
            // These two reflections, in turn, pass through all eight images.
            for step in 0..7 {
                both = if step % 2 == 0 { swap(both, 0o111_111, 2) } else { transpose(both) };
                lowest = lowest.min(both);
            }
        }
        lowest.into()
    }

    fn ended(&self, Board { mine, theirs }: Board) -> Option<Outcome> {
        if LINES.iter().any(|line| line & !theirs == 0) {
            Some(Outcome::Loss)
        } else {
            (mine | theirs == FULL).then_some(Outcome::Draw)
        }
    }
}

fn transpose(both: u32) -> u32 {
    swap(swap(both, 0o042_042, 2), 0o004_004, 4)
}

/// Swaps each of the `squares` with the one `step` further on.
fn swap(both: u32, squares: u32, step: u32) -> u32 {
    let differing = (both ^ (both >> step)) & squares;
    both ^ differing ^ (differing << step)
}
