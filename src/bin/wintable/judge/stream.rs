//! The loop that reads, answers and writes.

use std::io::{self, Read, Write};

use crate::judge::{
    lexer::Lexer,
    records::{Fault, MAX_HELD, Records, Stop},
};

/// The bytes that are read at a time.
const CHUNK: usize = 1 << 16;
/// An answer takes two bytes of input at least, and the chunk before may have left some held.
pub const MAX_UNFLUSHED: usize = CHUNK / 2 + MAX_HELD + 2;

#[derive(Debug)]
pub enum Failure {
    Input(Fault),
    Read(io::Error),
    Write(io::Error),
}

pub struct Stream<'a> {
    lexer: Lexer<'a>,
}

impl<'a> Stream<'a> {
    pub fn new(records: &'a mut dyn Records, strict: bool) -> Self {
        Self { lexer: Lexer::new(records, strict) }
    }

    pub fn run(mut self, mut input: impl Read, out: &mut impl Write) -> Result<(), Failure> {
        let mut decoder = encoding_rs::UTF_8.new_decoder();
        // A bad byte becomes a replacement character of three, and a few may be left from before.
        let (mut buffer, mut text) = (vec![0; CHUNK], vec![0; 3 * CHUNK + 16]);
        loop {
            let progress = match input.read(&mut buffer) {
                Ok(len @ 1..)
                    if decoder.latin1_byte_compatible_up_to(&buffer[..len]) == Some(len) =>
                {
                    // ASCII, which decoding would only copy.
                    self.feed(&buffer[..len], false)
                }
                Ok(len) => {
                    let (.., written, _) =
                        decoder.decode_to_utf8(&buffer[..len], &mut text, len == 0);
                    self.feed(&text[..written], len == 0)
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Err(Failure::Read(cause)),
            };
            // Before the next read, which may wait for a program that is waiting for these.
            self.lexer.records.tally().answers.flush(out).map_err(Failure::Write)?;
            match progress {
                Ok(()) => {}
                Err(Stop::Done) => return Ok(()),
                Err(Stop::Fault(fault)) => return Err(Failure::Input(*fault)),
            }
        }
    }

    fn feed(&mut self, text: &[u8], is_last: bool) -> Result<(), Stop> {
        let mut at = 0;
        while at < text.len() {
            if self.lexer.is_at_rest() {
                self.lexer.records.read_plain_lines(text, &mut at)?;
            }
            at += self.lexer.read_line(&text[at..])?;
        }
        if is_last {
            return self.lexer.finish();
        }
        self.lexer.pause();
        Ok(())
    }
}
