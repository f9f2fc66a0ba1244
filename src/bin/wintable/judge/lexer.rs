//! Splits UTF-8 into words, commas and line ends, wherever the input is cut.

use crate::{
    judge::queries::{Queries, Stop},
    query::{Query, Side, quote},
};

const MAX_WORD_CHARS: usize = 64;
const CTRL_Z: char = '\x1a';

#[derive(Default)]
pub struct Lexer {
    word: String,
    /// The first bytes of a character.
    partial: Vec<u8>,
    /// An invisible mark that has come since the word's last digit.
    mark: Option<char>,
    /// Whether this word, or the next if it is empty, directly follows a word and a comma.
    is_group: bool,
    after_carriage_return: bool,
    after_ctrl_z: bool,
}

impl Lexer {
    /// Whether nothing that came before bears on what comes next.
    pub fn is_at_rest(&self) -> bool {
        self.word.is_empty()
            && self.partial.is_empty()
            && !(self.is_group || self.after_carriage_return || self.after_ctrl_z)
    }

    /// Reads up to the first line feed, and returns the rest.
    pub fn read_line<'a>(
        &mut self,
        mut text: &'a [u8],
        queries: &mut Queries<impl Fn(Query) -> Side + Copy>,
    ) -> Result<&'a [u8], Stop> {
        while let [byte, ref rest @ ..] = *self.read_digits(text) {
            text = rest;
            if let Some(c) = self.decode(byte).map_err(|why| queries.fault(why))? {
                self.read_char(c, queries)?;
                if c == '\n' {
                    return Ok(text);
                }
            }
        }
        Ok(&[])
    }

    /// Takes a whole run of digits at once, where nothing about it needs checking.
    #[inline]
    fn read_digits<'a>(&mut self, text: &'a [u8]) -> &'a [u8] {
        let room = MAX_WORD_CHARS.saturating_sub(self.word.len());
        let len = text.iter().take(room).take_while(|byte| byte.is_ascii_digit()).count();
        if len == 0 || self.after_ctrl_z || self.mark.is_some() || !self.partial.is_empty() {
            return text;
        }
        self.word.extend(text[..len].iter().map(|&digit| char::from(digit & 0x7f)));
        self.after_carriage_return = false;
        &text[len..]
    }

    pub fn finish(
        &mut self,
        queries: &mut Queries<impl Fn(Query) -> Side + Copy>,
    ) -> Result<(), Stop> {
        if !self.partial.is_empty() {
            return Err(queries.fault(not_text(&self.partial)));
        }
        self.end_word(queries)
    }

    /// The character that `byte` completes, if any.
    #[inline]
    fn decode(&mut self, byte: u8) -> Result<Option<char>, String> {
        if byte.is_ascii() && self.partial.is_empty() {
            return Ok(Some(byte.into()));
        }
        self.partial.push(byte);
        let c = match std::str::from_utf8(&self.partial) {
            Ok(text) => text.chars().next(),
            Err(error) if error.error_len().is_none() => return Ok(None),
            Err(_) => return Err(not_text(&self.partial)),
        };
        self.partial.clear();
        Ok(c)
    }

    #[inline]
    fn read_char(
        &mut self,
        c: char,
        queries: &mut Queries<impl Fn(Query) -> Side + Copy>,
    ) -> Result<(), Stop> {
        let after_carriage_return = std::mem::replace(&mut self.after_carriage_return, c == '\r');
        match c {
            ' ' => self.end_word(queries),
            '\n' if after_carriage_return => Ok(()),
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => {
                self.end_word(queries)?;
                queries.end_line()
            }
            ',' | ';' => {
                // First, so that the word before a misplaced comma completes no query.
                queries.comma()?;
                let ends_word = !self.word.is_empty();
                self.end_word(queries)?;
                self.is_group = ends_word;
                Ok(())
            }
            CTRL_Z => {
                self.after_ctrl_z = true;
                Ok(())
            }
            _ if c.is_whitespace() => self.end_word(queries),
            _ if is_invisible(c) => {
                self.mark = self.word.ends_with(|c: char| c.is_ascii_digit()).then_some(c);
                Ok(())
            }
            // Problem statements are typeset with a true minus sign.
            '\u{2212}' => self.extend_word('-').map_err(|why| queries.fault(why)),
            '\0' => Err(queries
                .fault("expected text, found a zero byte; UTF-16 needs a byte-order mark".into())),
            _ => self.extend_word(c).map_err(|why| queries.fault(why)),
        }
    }

    #[inline]
    fn extend_word(&mut self, c: char) -> Result<(), String> {
        if self.after_ctrl_z || self.mark.is_some() || self.word.len() >= MAX_WORD_CHARS {
            self.check_unusual(c)?;
        }
        self.word.push(c);
        Ok(())
    }

    #[cold]
    fn check_unusual(&mut self, c: char) -> Result<(), String> {
        if self.after_ctrl_z {
            let found = quote(&c.to_string());
            return Err(format!("expected the input to end after Ctrl-Z, found {found}"));
        }
        if let Some(mark) = self.mark.take().filter(|_| c.is_ascii_digit()) {
            let (mark, word) = (u32::from(mark), quote(&self.word));
            return Err(format!(
                "expected a digit or a space after {word}, found the invisible mark U+{mark:04X} \
                 between digits"
            ));
        }
        if self.word.chars().count() == MAX_WORD_CHARS {
            let start = quote(&self.word.chars().take(16).chain("...".chars()).collect::<String>());
            return Err(format!(
                "expected a number of at most {MAX_WORD_CHARS} characters, found {start}, which \
                 is too long"
            ));
        }
        Ok(())
    }

    #[inline]
    fn end_word(
        &mut self,
        queries: &mut Queries<impl Fn(Query) -> Side + Copy>,
    ) -> Result<(), Stop> {
        let is_group = std::mem::take(&mut self.is_group);
        if self.word.is_empty() {
            return Ok(());
        }
        if is_group && matches!(self.word.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9']) {
            let found = quote(&self.word);
            return Err(queries.fault(format!(
                "expected numbers without thousands separators, found the group {found} after one"
            )));
        }
        queries.word(&self.word)?;
        self.word.clear();
        self.mark = None;
        Ok(())
    }
}

/// Marks that pasting leaves behind: soft hyphens, zero widths, direction marks, byte-order marks.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

fn not_text(bytes: &[u8]) -> String {
    let found = bytes.escape_ascii();
    format!("expected UTF-8, or UTF-16 with a byte-order mark, found the bytes `{found}`")
}
