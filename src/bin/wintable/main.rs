//! The `wintable` command. It uses the library's public API alone.

mod args;
mod error;
mod explain;
mod games;
mod heap;
mod inspect;
mod judge;
mod list;
mod play;
mod query;
mod save;
mod show;
mod spelling;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use wintable::file::TableFile;

use crate::error::{Error, tell};
use crate::{args::Command, games::BuiltIn};

fn main() -> ExitCode {
    let mut out = io::stdout().lock();
    let result = args::parse(lexopt::Parser::from_env()).and_then(|command| run(command, &mut out));
    match result.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            tell(&format!("wintable: {error}\n"));
            error.exit_code()
        }
    }
}

fn run(command: Command, out: &mut impl Write) -> Result<(), Error> {
    match command {
        Command::Help => Ok(out.write_all(include_bytes!("help.txt"))?),
        Command::Version => Ok(writeln!(out, "wintable {}", env!("CARGO_PKG_VERSION"))?),
        Command::List => Ok(list::run(out)?),
        Command::Inspect { path, keys } => inspect::run(&path, &keys, out),
        Command::Heap(request) => heap::run(request, out),
        Command::Answer(game, query) => {
            Ok(writeln!(out, "{}", BuiltIn::of(game)?.answer.winner(query).name(game))?)
        }
        Command::Judge(game, input) => judge::run(game, BuiltIn::of(game)?.answer, &input, out),
        Command::Explain(game, query) => Ok(explain::run((BuiltIn::of(game)?.start)(query), out)?),
        Command::Play { game, query, side } => play::run(game, query, side, out),
        Command::Show { game, ranges, svg } => show::run(game, &ranges, svg, out),
        Command::Export(game, path) => {
            let no_table = format!("{} has no table: a parity rule answers it", game.name);
            let table = BuiltIn::of(game)?.table.ok_or(Error::Usage(no_table))?;
            let file = TableFile::new(game.name, *table);
            save::save(&path, &file.map_err(|e| Error::Failed(e.to_string()))?.to_vec(), out)
        }
    }
}
