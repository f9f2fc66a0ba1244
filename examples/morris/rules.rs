//! Three men's morris. Each side places three men on a 3×3 board, and then slides them along the
//! lines, both diagonals included. Three in a line win. Play can go round in circles.

use wintable::{Game, Outcome};

/// Bit `3 * row + column` stands for a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    men: [u16; 2],
    to_move: usize,
}

pub const START: Board = Board { men: [0, 0], to_move: 0 };

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const NEIGHBOURS: [u16; 9] = [0o032, 0o025, 0o062, 0o121, 0o757, 0o424, 0o230, 0o520, 0o260];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Place(usize),
    Slide(usize, usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Morris;

impl Game for Morris {
    type Position = Board;
    type Move = Move;

    fn moves(&self, Board { men, to_move }: Board, mut visit: impl FnMut(Move, Board)) {
        let after = |toggled: u16| {
            let mut men = men;
            men[to_move] ^= toggled;
            Board { men, to_move: 1 - to_move }
        };
        for to in points(!(men[0] | men[1])) {
            if men[to_move].count_ones() < 3 {
                visit(Move::Place(to), after(1 << to));
            } else {
                for from in points(men[to_move] & NEIGHBOURS[to]) {
                    visit(Move::Slide(from, to), after((1 << from) | (1 << to)));
                }
            }
        }
    }

    fn key(&self, Board { men, to_move }: Board) -> u64 {
        u64::from(men[0]) | (u64::from(men[1]) << 9) | ((to_move as u64) << 18)
    }

    fn ended(&self, Board { men, to_move }: Board) -> Option<Outcome> {
        LINES.contains(&men[1 - to_move]).then_some(Outcome::Loss)
    }
}

fn points(set: u16) -> impl Iterator<Item = usize> {
    (0..9).filter(move |point| set & (1 << point) != 0)
}
