//! Nine men's morris for the general solver, which knows nothing of the example's index but its symmetry.

use wintable::{Game, Indexed, Oracle, Outcome, Table, Tablebase};

use super::index::least_image;
use super::rules::{Board, Morris, Move};

pub struct Folded;

impl Game for Folded {
    type Position = Board;
    type Move = Move;

    fn moves(&self, from: Board, visit: impl FnMut(Move, Board)) {
        Morris.moves(from, visit);
    }

    /// Two bits for each point, so that a model can read it.
    fn key(&self, board: Board) -> u64 {
        if Morris.ended(board).is_some() {
            return 0;
        }
        let spread =
            |men: u32| super::rules::points(men).map(|point| 1 << (2 * point)).sum::<u64>();
        let [own, other] = least_image([board.own, board.other]).map(spread);
        2 * own + other
    }

    fn ended(&self, board: Board) -> Option<Outcome> {
        Morris.ended(board)
    }
}

/// Every board of a table, and some twice.
pub fn boards(table: u32) -> impl Iterator<Item = Board> {
    (0..Morris.size(table)).filter_map(move |index| Morris.position(table, index))
}

/// How long the `winner` takes against the longest defence. It fails after 1,000 plies.
pub fn plies_to_win(
    winner: &Oracle<Morris, Tablebase<'_>>,
    defender: &Oracle<Folded, Table<'_>>,
    start: Board,
) -> u32 {
    let mut board = start;
    for plies in 0..1000 {
        let best = if plies % 2 == 0 { winner.best_move(board) } else { defender.best_move(board) };
        let Some(best) = best else {
            assert_eq!(plies % 2, 1, "the winner lost from {start:?}");
            return plies;
        };
        board = winner.play(board, best).unwrap();
    }
    panic!("the win from {start:?} was not finished");
}
