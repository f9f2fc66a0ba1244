//! Answers a judge file, in constant memory.
//!
//! Decoded text passes through [`lexer`] to become words, and through [`records`] to become
//! [`answers`]. Runs of plain lines skip both, by way of [`plain`].

pub mod answers;
mod lexer;
mod plain;
pub mod queries;
pub mod records;
pub mod stream;
#[cfg(test)]
mod tests;

use std::{
    fs::File,
    io::{self, IsTerminal, Read, Write},
    path::PathBuf,
};

use wintable::registry::Entry;

use self::{
    queries::Queries,
    records::Records,
    stream::{Failure, Stream},
};
use crate::{
    error::{Error, tell},
    query::{Query, Side, signature},
};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub strict: bool,
    pub has_count: bool,
}

/// Who is at the other end of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Nobody: reading never waits.
    File,
    /// Perhaps a program that waits for an answer before it writes more.
    Pipe,
    /// A person, who expects the program to end after the last answer.
    Terminal,
}

pub fn run(
    game: &'static Entry,
    answer: impl Fn(Query) -> Side + Copy,
    path: Option<PathBuf>,
    options: Options,
    out: &mut impl Write,
) -> Result<(), Error> {
    read(
        |source| Ok(Queries::new(game, answer, options, source)),
        &signature(game),
        path,
        options,
        out,
    )
}

/// `signature` says what a line holds.
pub fn read<R: Records>(
    records: impl FnOnce(Source) -> Result<R, Error>,
    signature: &str,
    path: Option<PathBuf>,
    options: Options,
    out: &mut impl Write,
) -> Result<(), Error> {
    let name = path.as_ref().map_or("standard input".into(), |path| path.display().to_string());
    let (source, input): (_, Box<dyn Read>) = match &path {
        Some(path) => {
            let file = File::open(path).map_err(|cause| Error::reading(&name, &cause))?;
            (Source::of(&file), Box::new(file))
        }
        None => (Source::of_standard_input(), Box::new(io::stdin().lock())),
    };
    let mut records = records(source)?;
    if source == Source::Terminal {
        let what = if options.has_count { "a count, then that many" } else { "any number of" };
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        tell(&format!("Waiting for {what} lines `{signature}`. {end} ends the input.\n"));
    }
    Stream::new(&mut records, options.strict).run(input, out).map_err(|failure| match failure {
        Failure::Input(fault) if path.is_some() => Error::Failed(format!("{name}: {fault}")),
        Failure::Input(fault) => Error::Failed(fault.to_string()),
        Failure::Read(cause) => Error::reading(&name, &cause),
        Failure::Write(cause) => Error::Output(cause),
    })
}

impl Source {
    fn of(file: &File) -> Self {
        if file.is_terminal() {
            Self::Terminal
        } else if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            Self::File
        } else {
            Self::Pipe
        }
    }

    fn of_standard_input() -> Self {
        #[cfg(unix)]
        if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
            return Self::of(&descriptor.into());
        }
        if io::stdin().is_terminal() { Self::Terminal } else { Self::Pipe }
    }
}
