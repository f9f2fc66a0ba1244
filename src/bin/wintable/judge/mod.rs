//! Answers a judge file, in constant memory.
//!
//! Decoded text passes through [`lexer`] to become words, and through [`records`] to become
//! [`answers`]. Runs of plain lines skip both, by way of [`plain`].

mod answers;
mod input;
mod lexer;
pub mod plain;
pub mod queries;
pub mod records;
pub mod stream;
#[cfg(test)]
mod tests;

use std::{
    fs::File,
    io::{self, Read, Write},
};

use wintable::registry::Entry;

pub use self::input::{Input, Source};
use self::{plain::Answer, queries::Queries, records::Records};
use crate::error::{Error, tell};
use crate::query::signature;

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
