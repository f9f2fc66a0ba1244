//! Splits text into words and lines, wherever the input is cut, and drops what only wraps the
//! numbers: quotes, titles and fences.

use super::input::Source;
use super::records::{Gap, Records, Stop};
use crate::query::quote;
use crate::spelling::{is_group_space, is_invisible, plain};

const MAX_WORD_CHARS: usize = 64;
/// What may stand before the first number.
const MAX_TITLE_LINES: u64 = 20;
const MAX_TITLE_BYTES: usize = 2000;

pub struct Lexer<'a> {
    pub records: &'a mut dyn Records,
    strict: bool,
    pending: Pending,
    /// The lines and bytes of title so far. `None` once a number has come, or if none is allowed.
    titles: Option<(u64, usize)>,
}

/// What bears on how the next bytes are read.
#[derive(Default)]
struct Pending {
    word: String,
    /// An invisible mark that has come since the word's last digit.
    mark: Option<char>,
    /// The last `,` or `;` since the last word.
    gap: Gap,
    separators: Separators,
    /// The one character since the last digit, if it could be a thousands separator.
    joint: Option<char>,
    is_quoted: bool,
    /// The line's first word, if none has had a digit.
    title: Option<String>,
    after_carriage_return: bool,
    /// The Ctrl-Z or closing fence after which no word may come, as a message names it.
    closed_by: Option<&'static str>,
}

/// What has parted the line's numbers.
#[derive(Default)]
struct Separators {
    last: Option<Gap>,
    are_mixed: bool,
    /// Counts one at the start or end of the line too: `1,5;` is a fraction and an empty cell.
    has_semicolon: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(records: &'a mut dyn Records, strict: bool) -> Self {
        Self { records, strict, pending: Pending::default(), titles: (!strict).then_some((0, 0)) }
    }

    /// Whether nothing is pending that would change how the next line is read, so the fast path may take it.
    pub fn is_at_rest(&self) -> bool {
        let Pending { word, gap, is_quoted, after_carriage_return, closed_by, .. } = &self.pending;
        let is_open =
            *gap != Gap::Space || *is_quoted || *after_carriage_return || closed_by.is_some();
        self.titles.is_none() && word.is_empty() && !is_open
    }

    /// Reads valid UTF-8 up to the first line feed, and returns how many bytes that was.
    pub fn read_line(&mut self, text: &[u8]) -> Result<usize, Stop> {
        let line = text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        for c in String::from_utf8_lossy(line).chars() {
            self.read_char(plain(c, self.strict))?;
        }
        Ok(line.len())
    }

    /// No more input is at hand, and its writer may be waiting for the held answers. They stay held
    /// if the last word may yet turn out to be a piece of a number.
    pub fn pause(&mut self) {
        let Pending { gap, joint, is_quoted, .. } = self.pending;
        let is_whole = gap == Gap::Space && joint.is_none() && !is_quoted;
        if is_whole
            && self.records.tally().source != Source::File
            && self.records.can_answer_early()
        {
            self.records.tally().release();
        }
    }

    pub fn finish(&mut self) -> Result<(), Stop> {
        self.end_word()?;
        let Pending { gap, is_quoted, title, .. } = &self.pending;
        if *gap != Gap::Space || *is_quoted || title.is_some() || self.records.tally().on_line > 0 {
            self.end_line()?;
        }
        let tally = self.records.tally();
        tally.line_number = (tally.line_number - 1).max(1);
        match (self.titles, tally.awaits_count) {
            (Some((1.., _)), _) => self.refuse("numbers, found only lines with no digit"),
            (_, true) => self.refuse("a count, found that the input is empty"),
            _ => Err(self.records.finish()),
        }
    }

    #[inline]
    fn read_char(&mut self, c: char) -> Result<(), Stop> {
        let after_carriage_return =
            std::mem::replace(&mut self.pending.after_carriage_return, c == '\r');
        match c {
            '0'..='9' => self.extend_word(c)?,
            '\n' if after_carriage_return => {}
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => self.end_line()?,
            _ if c.is_whitespace() || c == ',' || c == ';' => {
                let follows_digit = self.pending.word.ends_with(|c: char| c.is_ascii_digit());
                self.end_word()?;
                let is_comma = !c.is_whitespace();
                let is_quoted = self.pending.is_quoted;
                if follows_digit && is_comma && is_quoted {
                    return self.refuse(&format!("a quoted cell without a decimal comma or thousands separators, found `{c}` in one"));
                }
                self.pending.separators.has_semicolon |= c == ';';
                self.pending.gap = match (c, self.pending.gap) {
                    (',', _) => Gap::Comma,
                    (';', _) => Gap::Semicolon,
                    (_, Gap::Comma) => Gap::SpacedComma,
                    (_, gap) => gap,
                };
                self.pending.joint =
                    (follows_digit && (is_comma || is_quoted || is_group_space(c))).then_some(c);
            }
            '\x1a' => self.pending.closed_by = Some("Ctrl-Z"),
            '\0' => return self.refuse("text, found a zero byte; UTF-16 needs a byte-order mark"),
            _ if is_invisible(c) => {
                self.pending.mark =
                    self.pending.word.ends_with(|c: char| c.is_ascii_digit()).then_some(c);
            }
            _ => self.extend_word(c)?,
        }
        Ok(())
    }

    #[inline]
    fn extend_word(&mut self, c: char) -> Result<(), Stop> {
        if let Some(end) = self.pending.closed_by {
            return self
                .refuse(&format!("the input to end after {end}, found {}", quote(&c.to_string())));
        }
        if let Some(mark) = self.pending.mark.take().filter(|_| c.is_ascii_digit()) {
            let mark = u32::from(mark);
            let word = quote(&self.pending.word);
            return self.refuse(&format!("a digit or a space after {word}, found the invisible mark U+{mark:04X} between digits"));
        }
        self.pending.word.push(c);
        let word = &self.pending.word;
        if word.len() > MAX_WORD_CHARS && !self.is_title(word) {
            let quotes = usize::from(word.starts_with('"')) + usize::from(c == '"');
            if word.chars().count() > MAX_WORD_CHARS + quotes {
                let start = quote(&word.chars().take(16).chain("...".chars()).collect::<String>());
                return self.refuse(&format!("a number of at most {MAX_WORD_CHARS} characters, found {start}, which is too long"));
            }
        }
        Ok(())
    }

    fn is_title(&self, word: &str) -> bool {
        let has_room =
            |(lines, bytes)| lines < MAX_TITLE_LINES && bytes + word.len() <= MAX_TITLE_BYTES;
        self.titles.is_some_and(has_room) && !word.contains(char::is_numeric)
    }

    fn end_word(&mut self) -> Result<(), Stop> {
        let mut whole = std::mem::take(&mut self.pending.word);
        let mut word = whole.as_str();
        let was_quoted = self.pending.is_quoted;
        if let (false, Some(rest)) = (self.strict || was_quoted, word.strip_prefix('"')) {
            word = rest;
            self.pending.is_quoted = true;
        }
        if let (true, Some(rest)) = (self.pending.is_quoted, word.strip_suffix('"')) {
            word = rest;
            self.pending.is_quoted = false;
        }
        let is_fence = || word.len() >= 3 && word.bytes().all(|byte| b"`~".contains(&byte));
        let is_group = self.pending.joint.is_some()
            && word.bytes().take_while(u8::is_ascii_digit).count() == 3;
        if word.is_empty() {
            // An empty cell, or a quote by itself.
        } else if self.is_title(word) {
            self.titles = self.titles.map(|(lines, bytes)| (lines, bytes + word.len()));
            self.pending.title.get_or_insert_with(|| word.into());
        } else if !self.strict
            && self.titles.is_none()
            && self.records.tally().on_line == 0
            && is_fence()
        {
            self.pending.closed_by = Some("a closing fence");
        } else if is_group && self.pending.title.is_none() && (was_quoted || word.starts_with('0'))
        {
            return self.refuse(&format!(
                "numbers without thousands separators, found the group {} after one",
                quote(word)
            ));
        } else {
            let mut gap = std::mem::take(&mut self.pending.gap);
            let separators = &mut self.pending.separators;
            if self.records.tally().on_line > 0 {
                separators.are_mixed |=
                    separators.last.replace(gap).is_some_and(|last| last != gap);
            }
            if is_group && gap != Gap::Semicolon {
                gap = Gap::Thousands { is_comma: gap == Gap::Comma };
            }
            // A line with a digit is no title, so its first word is refused after all.
            let word = self.pending.title.as_deref().unwrap_or(word);
            if !word.is_ascii() && word.contains(char::REPLACEMENT_CHARACTER) {
                return self.refuse(&format!(
                    "UTF-8, or whole UTF-16 characters after a byte-order mark, found other bytes in {}",
                    quote(word)
                ));
            }
            self.records.tally().on_line += 1;
            self.records.word(word, gap)?;
            self.titles = None;
        }
        whole.clear();
        self.pending.word = whole;
        self.pending.mark = None;
        self.pending.joint = None;
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), Stop> {
        self.end_word()?;
        let is_quoted = std::mem::take(&mut self.pending.is_quoted);
        let Separators { last, are_mixed, has_semicolon } =
            std::mem::take(&mut self.pending.separators);
        if self.pending.title.take().is_some() {
            self.titles = self.titles.map(|(lines, bytes)| (lines + 1, bytes));
        } else if is_quoted {
            return self.refuse("a closing quote, found the end of the line");
        } else if are_mixed || (has_semicolon && last == Some(Gap::Comma)) {
            return self.refuse(
                "the same separator throughout a line, found a mixture, in which one may be a decimal \
                 comma, or part thousands or positions",
            );
        }
        self.records.end_line(std::mem::take(&mut self.pending.gap) != Gap::Space)
    }

    fn refuse(&mut self, expected: &str) -> Result<(), Stop> {
        Err(self.records.refuse(format!("expected {expected}")))
    }
}
