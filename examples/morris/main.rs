//! Solves three men's morris. It has cycles, so its tables hold distances without being asked.

mod rules;

use rules::{Morris, START};
use wintable::{Oracle, generate};

fn main() -> Result<(), generate::Error> {
    let solution = generate::solve(Morris, [START])?;
    let packed = solution.pack()?;
    println!("{}\n{}", packed.summary(), solution.pack_keyless()?.summary());

    let oracle = Oracle::new(Morris, packed.table());
    let mut board = START;
    while let (Some(best), Some(outcome), Some(plies)) =
        (oracle.best_move(board), oracle.outcome(board), oracle.distance(board))
    {
        println!("{outcome:>4} in {plies}: {best:?}");
        board = oracle.play(board, best).expect("a best move is legal");
    }
    Ok(())
}
