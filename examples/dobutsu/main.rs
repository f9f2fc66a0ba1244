//! Play Dobutsu shogi in a terminal, against a second player that always wins.
//!
//! With the argument `plan` it solves the game and makes that player's table anew. With `learn` it
//! makes a table of every unfinished position's outcome, in the current folder, and with `solve` both. Those need
//! `--release`, up to 7 GiB, and ten or twenty minutes each.

mod rules;
mod terminal;

use std::{env, error::Error, fs, process::ExitCode, time::Instant};

use rules::{Dobutsu, START};
use wintable::{
    StrategyTable,
    file::TableFile,
    generate::{Planner, Progress, Side, Solver},
};

const STRATEGY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/dobutsu/second.wintable");

fn main() -> ExitCode {
    let result = match env::args().nth(1).as_deref() {
        None => play(),
        Some("plan") => plan(),
        Some("learn") => learn(),
        Some("solve") => plan().and_then(|()| learn()),
        Some(other) => Err(format!("{other:?} is not plan, learn or solve").into()),
    };
    result
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn play() -> Result<(), Box<dyn Error>> {
    let file = fs::read(STRATEGY).map_err(|error| format!("can't read {STRATEGY}: {error}"))?;
    terminal::play(StrategyTable::from_file(&file, "dobutsu-second")?)
}

fn plan() -> Result<(), Box<dyn Error>> {
    let planner = Planner::new(Dobutsu).side(Side::Second).trust_key().limit(usize::MAX);
    let plan = planner.memory(6 << 30).progress(watch()).plan([START])?;
    println!("{}", plan.summary());
    Ok(fs::write(STRATEGY, TableFile::new("dobutsu-second", plan.table())?.to_vec())?)
}

fn learn() -> Result<(), Box<dyn Error>> {
    let solver = Solver::new(Dobutsu).trust_key().memory(7 << 30).progress(watch());
    // Most positions are finished, and the rules tell their outcomes at a glance.
    let solution = solver.solve([START])?.with_distances(false).with_finished(false);
    let packed = solution.learner().progress(watch()).pack()?;
    println!("{}", packed.summary());
    Ok(fs::write("dobutsu.wintable", TableFile::new("dobutsu", packed.table())?.to_vec())?)
}

/// Prints the progress every ten seconds.
fn watch() -> impl FnMut(Progress) {
    let (start, mut shown) = (Instant::now(), 0);
    move |progress| {
        let seconds = start.elapsed().as_secs();
        if seconds >= shown + 10 {
            eprintln!("{seconds:>5} s  {progress}");
            shown = seconds;
        }
    }
}
