//! Answers a judge file, in constant memory.
//!
//! Decoded text passes through [`lexer`] to become words, and through [`records`] to become
//! [`answers`]. Runs of plain lines skip both, by way of [`plain`].

mod answers;
mod lexer;
pub mod plain;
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

use self::{plain::Answer, queries::Queries, records::Records};
use crate::error::{Error, tell};
use crate::query::signature;

/// What to read, and how.
pub struct Input {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    pub strict: bool,
    pub has_count: bool,
}

impl Input {
    fn unreadable(&self, cause: &io::Error) -> Error {
        Error::reading(self.path.as_deref().unwrap_or("standard input".as_ref()).display(), cause)
    }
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
    answer: &'static dyn Answer,
    input: &Input,
    out: &mut impl Write,
) -> Result<(), Error> {
    read(|source| Ok(Queries::new(game, answer, input, source)), &signature(game), input, out)
}

/// `signature` says what a line holds.
pub fn read<R: Records>(
    records: impl FnOnce(Source) -> Result<R, Error>,
    signature: &str,
    input: &Input,
    out: &mut impl Write,
) -> Result<(), Error> {
    let (source, bytes): (_, Box<dyn Read>) = match &input.path {
        Some(path) => {
            let file = File::open(path).map_err(|cause| input.unreadable(&cause))?;
            (Source::of(&file), Box::new(file))
        }
        None => (Source::of_standard_input(), Box::new(io::stdin().lock())),
    };
    let mut records = records(source)?;
    if source == Source::Terminal {
        let what = if input.has_count { "a count, then that many" } else { "any number of" };
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        tell(&format!("Waiting for {what} lines `{signature}`. {end} ends the input.\n"));
    }
    stream::run(&mut records, input, bytes, out)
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
