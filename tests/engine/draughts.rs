//! Two kings against one in English draughts: long wins, in which the estimate is no help.

use wintable::{Engine, Game, Outcome::Win, generate::solve};

/// English draughts where every piece is a king. The estimate counts them.
struct Kings;

/// A bit for each of the 32 dark squares, four to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Board {
    mine: u32,
    theirs: u32,
}

const DIAGONALS: [(i32, i32); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// The bit of the square that is so many `steps` along a diagonal from the bit `from`.
fn along(from: u32, (up, right): (i32, i32), steps: i32) -> Option<u32> {
    let square = from.trailing_zeros() as i32;
    let row = square / 4 + steps * up;
    let column = 2 * (square % 4) + square / 4 % 2 + steps * right;
    ((0..8).contains(&row) && (0..8).contains(&column)).then(|| 1 << (4 * row + column / 2))
}

fn bits(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// Visits the end of each run of jumps by `king`, and says whether there is one.
fn jumps(board: Board, king: u32, visit: &mut impl FnMut(Board, Board)) -> bool {
    let mut has_jumped = false;
    for diagonal in DIAGONALS {
        let Some(over) = along(king, diagonal, 1).filter(|over| board.theirs & over != 0) else {
            continue;
        };
        let is_empty = |square: &u32| (board.mine | board.theirs) & square == 0;
        let Some(to) = along(king, diagonal, 2).filter(is_empty) else { continue };
        let after = Board { mine: board.mine ^ king ^ to, theirs: board.theirs ^ over };
        if !jumps(after, to, visit) {
            let next = Board { mine: after.theirs, theirs: after.mine };
            visit(next, next);
        }
        has_jumped = true;
    }
    has_jumped
}

impl Game for Kings {
    type Position = Board;
    /// The position that it leads to.
    type Move = Board;

    fn moves(&self, board: Board, mut visit: impl FnMut(Board, Board)) {
        let mut must_jump = false;
        for king in bits(board.mine) {
            must_jump |= jumps(board, king, &mut visit);
        }
        if must_jump {
            return;
        }
        for king in bits(board.mine) {
            for to in DIAGONALS.into_iter().filter_map(|diagonal| along(king, diagonal, 1)) {
                if (board.mine | board.theirs) & to == 0 {
                    let next = Board { mine: board.theirs, theirs: board.mine ^ king ^ to };
                    visit(next, next);
                }
            }
        }
    }

    fn key(&self, board: Board) -> u64 {
        (u64::from(board.mine) << 32) | u64::from(board.theirs)
    }

    fn estimate(&self, board: Board) -> i32 {
        100 * (board.mine.count_ones() as i32 - board.theirs.count_ones() as i32)
    }
}

#[test]
fn by_default_a_table_of_outcomes_finishes_the_longest_wins() {
    let start = Board { mine: 0b11, theirs: 1 << 31 };
    let solution = solve(Kings, [start]).unwrap().with_distances(false);
    let packed = solution.pack().unwrap();
    let mut wins: Vec<_> =
        solution.iter().filter(|&(_, outcome)| outcome == Win).map(|(at, _)| at).collect();
    wins.sort_by_key(|&at| std::cmp::Reverse(solution.distance(at)));

    let mut memory = vec![0; 1 << 18];
    for &start in &wins[..2] {
        let mut engine = Engine::new(Kings, &mut memory).table(packed.table());
        let mut game = vec![start];
        let mut at = start;
        while solution.distance(at) != Some(0) {
            assert!(game.len() < 80, "no end from {start:?}");
            if solution.outcome(at) == Some(Win) {
                engine.set_history(game.iter().copied());
                at = engine.choose(at, 0).unwrap();
                assert_eq!(solution.outcome(at), Some(Win.flip()));
            } else {
                let mut replies = Vec::new();
                Kings.moves(at, |_, next| replies.push(next));
                at = replies.into_iter().max_by_key(|&next| solution.distance(next)).unwrap();
            }
            game.push(at);
        }
    }
}
