//! Solves dots and boxes, and lets the table play itself. Run it with `--release`.

mod rules;

use rules::{DotsAndBoxes, START};
use wintable::{
    ScoreOracle,
    generate::{Error, Solver},
};

fn main() -> Result<(), Error> {
    report(Solver::new(DotsAndBoxes::<2, 2>))?;
    report(Solver::new(DotsAndBoxes::<2, 3>))?;
    // The smaller boards have checked the key, and trusting it spares three quarters of the work.
    report(Solver::new(DotsAndBoxes::<3, 3>).trust_key())
}

fn report<const W: u32, const H: u32>(solver: Solver<DotsAndBoxes<W, H>>) -> Result<(), Error> {
    let packed = solver.solve_scored([START])?.pack()?;
    let oracle = ScoreOracle::new(DotsAndBoxes::<W, H>, packed.table());
    let (mut lines, mut boxes, mut side) = (START, [0, 0], 0);
    while let Some(step) = oracle.best_move(lines).and_then(|line| oracle.play(lines, line)) {
        boxes[side] += step.points;
        (lines, side) = (step.next, if step.again { side } else { 1 - side });
    }
    println!(
        "dots-and-boxes({W},{H}) margin = {}",
        oracle.margin(START).expect("the start is solved")
    );
    println!("  perfect play ends {} to {}; {}", boxes[0], boxes[1], packed.summary());
    Ok(())
}
