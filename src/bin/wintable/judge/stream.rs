//! The loop that reads, answers and writes.

use std::io::{self, Read, Write};

use super::input::{CHUNK, Input};
use super::lexer::Lexer;
use super::records::{Records, Stop};
use crate::error::Error;

pub fn run(
    records: &mut dyn Records,
    input: &Input,
    mut bytes: impl Read,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let mut lexer = Lexer::new(records, input.strict);
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    // A bad byte becomes a replacement character of three, and a few may be left from before.
    let mut buffer = vec![0; CHUNK];
    let mut text = vec![0; 3 * CHUNK + 16];
    loop {
        let progress = match bytes.read(&mut buffer) {
            Ok(len @ 1..) if decoder.latin1_byte_compatible_up_to(&buffer[..len]) == Some(len) => {
                // ASCII, which decoding would only copy.
                feed(&mut lexer, &buffer[..len], false)
            }
            Ok(len) => {
                let (.., written, _) = decoder.decode_to_utf8(&buffer[..len], &mut text, len == 0);
                feed(&mut lexer, &text[..written], len == 0)
            }
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
            Err(cause) => return Err(input.unreadable(&cause)),
        };
        // Before the next read, which may wait for a program that is waiting for these.
        lexer.records.tally().answers.flush(out)?;
        match (progress, &input.path) {
            (Ok(()), _) => {}
            (Err(Stop::Done), _) => return Ok(()),
            (Err(Stop::Fault(why)), None) => return Err(Error::Failed(why)),
            (Err(Stop::Fault(why)), Some(path)) => {
                return Err(Error::Failed(format!("{}: {why}", path.display())));
            }
        }
    }
}

fn feed(lexer: &mut Lexer<'_>, text: &[u8], is_last: bool) -> Result<(), Stop> {
    let mut at = 0;
    while at < text.len() {
        if lexer.is_at_rest() {
            lexer.records.read_plain_lines(text, &mut at)?;
        }
        at += lexer.read_line(&text[at..])?;
    }
    if is_last {
        return lexer.finish();
    }
    lexer.pause();
    Ok(())
}
