//! What makes sense of a judge file's words: the queries of a game, or positions of heaps.

use std::fmt;

use crate::judge::answers::Answers;

/// So many answers may be held back. Past that they are given, to keep the memory constant.
pub const MAX_HELD: usize = 1024;

pub const NO_COUNT_HINT: &str = "if the input has no count, use --no-count";

/// Why reading ends.
pub enum Stop {
    Done,
    Fault(Box<Fault>),
}

impl Stop {
    pub fn at(line: u64, message: String) -> Self {
        Self::Fault(Box::new(Fault { line, message }))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Fault {
    line: u64,
    message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// What came before a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Space,
    /// A `;`, or a `,` with spaces.
    Separator,
    /// Just a `,`, after a digit.
    Comma,
    /// Just a `,` or a no-break space, between a digit and three more.
    Thousands {
        is_comma: bool,
    },
}

pub trait Records {
    fn word(&mut self, word: &str, gap: Gap) -> Result<(), Stop>;

    fn is_at_line_start(&self) -> bool;

    fn end_line(&mut self, has_empty_cells: bool) -> Result<(), Stop>;

    /// No more input is at hand. Its writer may be waiting for the held answers.
    fn pause(&mut self);

    fn finish(&mut self, has_only_titles: bool) -> Stop;

    /// Answers the plain lines from `at` if it has a quicker way, and moves `at` past them.
    fn read_plain_lines(&mut self, _text: &[u8], _at: &mut usize) -> Result<(), Stop> {
        Ok(())
    }

    /// An error on the current line.
    fn fault(&self, message: String) -> Stop;

    fn answers(&mut self) -> &mut Answers;
}
