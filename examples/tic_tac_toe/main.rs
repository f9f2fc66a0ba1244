//! Solves tic-tac-toe with and without symmetry, and lets the keyless table play itself.

// A link to the firmware's rules. The package leaves that crate out, so a `#[path]` won't do.
mod rules;

use rules::{START, TicTacToe};
use wintable::{Oracle, generate};

fn main() -> Result<(), generate::Error> {
    let plain = generate::solve(TicTacToe { symmetry: false }, [START])?;
    println!("every board:    {}", plain.pack()?.summary());

    let game = TicTacToe { symmetry: true };
    let solution = generate::solve(game, [START])?;
    let keyless = solution.pack_keyless()?;
    println!("up to symmetry: {}", solution.pack()?.summary());
    println!("                {}", keyless.summary());

    let oracle = Oracle::new(game, keyless.table());
    let mut board = START;
    print!("perfect play:  ");
    while let Some(square) = oracle.best_move(board) {
        print!(" {square}");
        board = oracle.play(board, square).expect("a best move is legal");
    }
    println!(", ending in a {}", oracle.outcome(board).expect("the board is reachable"));
    Ok(())
}
