//! Why a command failed.

use std::{
    fmt,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

/// Puts `text` on standard error in one write, so that neither typing nor another program's output
/// lands inside it. If that fails, there is nowhere left to say so.
pub fn tell(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

#[derive(Debug)]
pub enum Error {
    /// The command line has the wrong shape.
    Usage(String),
    /// A number or a file is bad, or a file can't be read or written.
    Failed(String),
    /// Standard output can't be written.
    Output(io::Error),
}

impl Error {
    pub fn reading(source: impl fmt::Display, cause: &io::Error) -> Self {
        Self::Failed(format!("can't read {source}: {cause}"))
    }

    pub fn writing(path: &Path, cause: &io::Error) -> Self {
        Self::Failed(format!("can't write {}: {cause}", path.display()))
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}

/// A bare `?` is for writes to standard output. Other I/O names its file.
impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::Output(cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(message) => write!(f, "{}\nTry `wintable --help`.", Escaped(message)),
            Self::Failed(message) => Escaped(message).fmt(f),
            Self::Output(cause) => write!(f, "can't write to standard output: {cause}"),
        }
    }
}

/// Every message is shown through this, so that no file name or argument in it acts on a terminal.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Harmless, but `escape_debug` would escape them, and so escape quoted text twice.
        const KEPT: [char; 3] = ['"', '\'', '\\'];
        self.0.split_inclusive(KEPT).try_for_each(|piece| {
            let text = piece.strip_suffix(KEPT).unwrap_or(piece);
            write!(f, "{}{}", text.escape_debug(), &piece[text.len()..])
        })
    }
}
