//! Asks, plays and makes the tables.

mod distances;
mod folder;
mod line;
mod make;
mod mates;
mod play;
mod probe;
mod show;

use std::{env, error::Error, io, process::ExitCode};

use wintable_chess::Ending;

const USAGE: &str = "\
wintable-chess probe [FEN]       win, draw, loss, `win or draw` or `loss or draw`, for the side to move.
                                 Without a FEN, it answers each line of the input
wintable-chess best [FEN]        the same, but a move that keeps the outcome and finishes a win
wintable-chess play FEN          the tables play both sides
wintable-chess make [ENDING...]  makes the table files that are missing or wrong, of any ending of up to five men,
                                 such as KRBvKQ; by default, of all of up to four
wintable-chess mates [ENDING...] solves with distances, prints the longest mates, and checks every answer of the tables

`make` writes to the crate's folder tables/, or to the folder that ENDINGS_TABLES names.
The other commands take from there the endings that aren't built in.
`make --effort 3` trains three times as long, for smaller files.";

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
        Some(("probe", fen)) => probe::answer(fen, probe::outcome),
        Some(("best", fen)) => probe::answer(fen, probe::best_move),
        Some(("play", fen @ [_, ..])) => {
            folder::with_tables(|tables| play::game(tables, &fen.join(" ")))
        }
        Some(("make", [option, factor, names @ ..])) if option == "--effort" => {
            let effort = factor.parse().ok().filter(|effort| (0.0..=1000.0).contains(effort));
            make::tables(&endings(names)?, effort.ok_or("--effort takes a number from 0 to 1000")?)
        }
        Some(("make", names)) => make::tables(&endings(names)?, 1.0),
        Some(("mates", names)) => mates::longest(&endings(names)?),
        _ => Err(format!("these are the commands:\n\n{USAGE}").into()),
    }
}

/// The endings with these `names`. No name means all of up to four men.
fn endings(names: &[String]) -> Result<Vec<Ending>, Failure> {
    if names.is_empty() {
        return Ok(Ending::up_to(4).collect());
    }
    let named = |name: &String| {
        Ending::up_to(5).find(|ending| ending.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let rule =
                "the side with more men comes first, or else the stronger, as in KRPvKR and KRvKN";
            format!("no ending of up to five men is called {name:?}: {rule}").into()
        })
    };
    names.iter().map(named).collect()
}
