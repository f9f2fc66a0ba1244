//! Solves small boards of Kalah, and plans a player for the real one. Run it with `--release`.

mod rules;

use rules::Kalah;
use wintable::{
    Scored,
    generate::{self, Error, Planner, Side},
};

fn main() -> Result<(), Error> {
    solve(Kalah::<3>, 3)?;
    solve(Kalah::<4>, 2)?;
    solve(Kalah::<4>, 3)?;
    plan(Kalah::<4>, 4)?;
    plan(Kalah::<6>, 3)
}

fn solve<const PITS: usize>(game: Kalah<PITS>, seeds: u8) -> Result<(), Error> {
    let solution = generate::solve_scored(game, [game.start(seeds)])?;
    let margin = solution.margin(game.start(seeds)).expect("the start is solved");
    println!("kalah({PITS},{seeds}) margin = {margin}\n  {}", solution.pack()?.summary());
    Ok(())
}

fn plan<const PITS: usize>(game: Kalah<PITS>, seeds: u8) -> Result<(), Error> {
    let summary = Planner::new(Scored(game)).side(Side::First).plan([game.start(seeds)])?.summary();
    let (margin, _) = summary.margins.expect("the game has points");
    println!("kalah({PITS},{seeds}) margin = {margin}\n  {summary}");
    Ok(())
}
