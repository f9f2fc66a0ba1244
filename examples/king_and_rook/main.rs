//! Plans king and rook against king, and mates with the result. Run it with `--release`.
//!
//! The game has cycles, so the planner turns to the full solver by itself.

mod rules;

use rules::{Board, KingAndRook, legal_starts};
use wintable::{
    Game, Lookahead, Strategy,
    generate::{self, Planner, Side},
};

fn main() -> Result<(), generate::Error> {
    // With so many moves a position, a deeper look-ahead takes far longer and saves little.
    let plan = Planner::new(KingAndRook).lookahead(2).side(Side::First).plan(legal_starts())?;
    println!("{}", plan.summary());

    let (white, black) = (Strategy::new(KingAndRook, plan.table()), Lookahead::new(KingAndRook, 4));
    let name = |square: u8| format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1);
    let mut board = Board { white: 0, rook: 9, black: 18, white_to_move: true };
    for random in 0.. {
        let chosen =
            if board.white_to_move { white.best_move(board) } else { black.choose(board, random) };
        let Some((from, to)) = chosen else { break };
        print!("{}{} ", name(from), name(to));
        board = white.play(board, (from, to)).expect("both players' moves are legal");
    }
    // With no move left, Black is mated unless the rules call it a draw.
    println!(
        "{}",
        if KingAndRook.ended(board).is_none() && !board.white_to_move { "mate" } else { "no mate" }
    );
    Ok(())
}
