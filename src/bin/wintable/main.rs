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

use wintable::{
    file::TableFile,
    registry::{Entry, GameId},
};

use crate::{
    args::{Action, Command},
    error::{Error, tell},
    games::BuiltIn,
};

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
        Command::Game(game, action) => match game.id {
            GameId::MojoJojo => run_game::<games::MojoJojo>(game, action, out),
            GameId::KittyKatty => run_game::<games::KittyKatty>(game, action, out),
            GameId::Jgames => run_game::<games::Jgames>(game, action, out),
            _ => Err(Error::Usage(format!("this command can't play {}", game.name))),
        },
    }
}

fn run_game<G: BuiltIn>(
    game: &'static Entry,
    action: Action,
    out: &mut impl Write,
) -> Result<(), Error> {
    match action {
        Action::Answer(query) => Ok(writeln!(out, "{}", G::answer(query).name(game))?),
        Action::Judge { path, options } => judge::run(game, G::answer, path, options, out),
        Action::Explain(query) => Ok(explain::run(game, G::start(query), out)?),
        Action::Play { query, side } => play::run::<G>(game, query, side, out),
        Action::Show { ranges, svg } => show::run::<G>(game, &ranges, svg, out),
        Action::Export(path) => {
            let no_table = format!("{} has no table: a parity rule answers it", game.name);
            let file = TableFile::new(game.name, *G::TABLE.ok_or(Error::Usage(no_table))?);
            save::save(&path, &file.map_err(|e| Error::Failed(e.to_string()))?.to_vec(), out)
        }
    }
}
