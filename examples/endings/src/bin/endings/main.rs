//! Asks, plays and makes the tables.

mod make;
mod mates;
mod play;
mod probe;

use std::{env, error::Error, io, process::ExitCode};

use endings::Ending;

const USAGE: &str = "\
endings probe [FEN]       win, draw or loss for the side to move; without a FEN, for each line of the input
endings play FEN          the engine plays both sides, with the tables
endings make [ENDING...]  makes the table files that are missing or wrong, such as KRvKN; by default, all
endings mates [ENDING...] solves with distances, prints the longest mates, and checks every answer of the tables

`make` writes to the crate's folder tables/, or to the folder that ENDINGS_TABLES names.";

type Failure = Box<dyn Error + Send + Sync>;

fn main() -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run() {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run() -> Result<(), Failure> {
    let words =
        Vec::from_iter(env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()));
    if words.iter().any(|word| ["help", "-h", "--help"].contains(&word.as_str())) {
        println!("{USAGE}");
        return Ok(());
    }
    match words.split_first().map(|(command, rest)| (command.as_str(), rest)) {
        Some(("probe", [])) => probe::lines(io::stdin().lock()),
        Some(("probe", fen)) => probe::lines(fen.join(" ").as_bytes()),
        Some(("play", fen @ [_, ..])) => play::game(&fen.join(" ")),
        Some(("make", names)) => make::tables(&with_earlier_stages(names)?),
        Some(("mates", names)) => mates::longest(&with_earlier_stages(names)?),
        _ => Err(format!("these are the commands:\n\n{USAGE}").into()),
    }
}

/// The endings with these `names` and all that they can turn into, in the order of solving. No name means all.
fn with_earlier_stages(names: &[String]) -> Result<Vec<Ending>, Failure> {
    let named = names.iter().map(|name| {
        Ending::all().find(|ending| ending.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let all = Vec::from_iter(Ending::all().skip(1).map(Ending::name));
            format!("no ending is called {name:?}. They are {}", all.join(", "))
        })
    });
    let named = named.collect::<Result<Vec<_>, _>>()?;
    let is_needed =
        |&ending: &Ending| named.iter().any(|&later| later == ending || later.leads_to(ending));
    Ok(Ending::all().filter(|ending| named.is_empty() || is_needed(ending)).collect())
}
