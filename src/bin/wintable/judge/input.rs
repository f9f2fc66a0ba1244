//! Where a judge file comes from.

use std::{
    fs::File,
    io::{self, IsTerminal},
    path::PathBuf,
};

use crate::error::Error;

/// The bytes that are read at a time.
pub const CHUNK: usize = 1 << 16;

/// What to read, and how.
pub struct Input {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    pub strict: bool,
    pub has_count: bool,
}

impl Input {
    pub(super) fn unreadable(&self, cause: &io::Error) -> Error {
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

impl Source {
    pub(super) fn of(file: &File) -> Self {
        if file.is_terminal() {
            Self::Terminal
        } else if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            Self::File
        } else {
            Self::Pipe
        }
    }

    pub(super) fn of_standard_input() -> Self {
        #[cfg(unix)]
        if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
            return Self::of(&descriptor.into());
        }
        if io::stdin().is_terminal() { Self::Terminal } else { Self::Pipe }
    }
}
