//! What makes sense of a judge file's words: the queries of a game, or positions of heaps.

use super::answers::Answers;
use super::input::{CHUNK, Source};
use crate::query::{Field, Side, counted};

/// So many answers may be held back. Past that they are given, to keep the memory constant.
pub const MAX_HELD: usize = 1024;
/// The answers are flushed after each chunk. One takes two bytes of input at least, and the chunk
/// before may have left some held.
const MAX_UNFLUSHED: usize = CHUNK / 2 + MAX_HELD + 2;

pub const NO_COUNT_HINT: &str = "if the input has no count, use --no-count";

/// Why reading ends.
pub enum Stop {
    Done,
    /// The message, which names the line.
    Fault(String),
}

impl Stop {
    pub fn at(line: u64, message: String) -> Self {
        Self::Fault(format!("line {line}: {message}"))
    }
}

/// What came before a word.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Gap {
    #[default]
    Space,
    Semicolon,
    /// A `,` with a space after it, and one without.
    SpacedComma,
    Comma,
    /// Just a `,` or a no-break space, between a digit and three more.
    Thousands {
        is_comma: bool,
    },
}

/// How far a file has been read, and its answers.
pub struct Tally {
    pub source: Source,
    pub count_field: Field,
    pub awaits_count: bool,
    /// The count, and its line.
    pub count: Option<(u64, u64)>,
    /// The records read so far, the held ones included.
    pub read: u64,
    pub line_number: u64,
    /// The numbers on the current line so far.
    pub on_line: u64,
    /// Answers that more input may yet show to be wrong, as the rest of the line does in `4 1 000`.
    pub held: Vec<Side>,
    pub answers: Answers,
}

impl Tally {
    pub fn new(
        players: [&'static str; 2],
        count_field: Field,
        has_count: bool,
        source: Source,
    ) -> Self {
        Self {
            source,
            count_field,
            awaits_count: has_count,
            count: None,
            read: 0,
            line_number: 1,
            on_line: 0,
            held: Vec::new(),
            answers: Answers::new(players, MAX_UNFLUSHED),
        }
    }

    pub fn read_count(&mut self, word: &str) -> Result<(), Stop> {
        let parsed = self.count_field.parse(word);
        let count = parsed.map_err(|why| self.fault(format!("{why}; {NO_COUNT_HINT}")))?;
        self.awaits_count = false;
        self.count = Some((count as u64, self.line_number));
        Ok(())
    }

    pub fn is_count_line(&self) -> bool {
        self.count.is_some_and(|(_, line)| line == self.line_number)
    }

    pub fn has_them_all(&self) -> bool {
        self.count.is_some_and(|(count, _)| count == self.read)
    }

    pub fn hold(&mut self, winner: Side) {
        self.read += 1;
        self.held.push(winner);
    }

    pub fn release(&mut self) {
        self.held.drain(..).for_each(|winner| self.answers.push(winner));
    }

    pub fn next_line(&mut self) -> Result<(), Stop> {
        self.line_number += 1;
        self.on_line = 0;
        self.stop_at_terminal()
    }

    /// A person expects the program to end after the last answer.
    pub fn stop_at_terminal(&self) -> Result<(), Stop> {
        if self.source == Source::Terminal && self.has_them_all() {
            Err(Stop::Done)
        } else {
            Ok(())
        }
    }

    pub fn wrong_count(&self, noun: &str, found: &str) -> Stop {
        let (count, line) = self.count.unwrap_or_default();
        let expected = counted(count, noun);
        self.fault(format!("expected {expected}, as the count on line {line} says, found {found}"))
    }

    /// An error on the current line.
    pub fn fault(&self, message: String) -> Stop {
        Stop::at(self.line_number, message)
    }
}

pub trait Records {
    fn word(&mut self, word: &str, gap: Gap) -> Result<(), Stop>;

    fn end_line(&mut self, has_empty_cells: bool) -> Result<(), Stop>;

    /// Whether the held answers may be given when no more input is at hand, though the line is open.
    fn can_answer_early(&self) -> bool;

    /// The last line has ended, and no count is awaited.
    fn finish(&mut self) -> Stop;

    /// Answers the plain lines from `at` if it has a quicker way, and moves `at` past them.
    fn read_plain_lines(&mut self, _text: &[u8], _at: &mut usize) -> Result<(), Stop> {
        Ok(())
    }

    /// An error that casts no doubt on the lines before this one.
    fn refuse(&mut self, message: String) -> Stop {
        self.tally().fault(message)
    }

    fn tally(&mut self) -> &mut Tally;
}
