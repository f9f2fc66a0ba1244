//! Why a command failed.

use std::{fmt, io, path::Path, process::ExitCode};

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
            Self::Usage(message) => write!(f, "{message}\nTry `wintable --help`."),
            Self::Failed(message) => f.write_str(message),
            Self::Output(cause) => write!(f, "can't write to standard output: {cause}"),
        }
    }
}
