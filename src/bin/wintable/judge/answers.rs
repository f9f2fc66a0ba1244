//! The answers that wait to be written.

use std::io::{self, Write};

use crate::query::Side;

/// Each answer is copied as this many bytes, whatever its length, which needs no branch.
const PADDED: usize = 16;

pub struct Answers {
    names: Names,
    bytes: Vec<u8>,
    len: usize,
}

/// Each side's line of output, and its length.
#[derive(Clone, Copy)]
pub struct Names([([u8; PADDED], usize); 2]);

impl Names {
    /// Writes the line for `winner` at `at`, and returns where it ends.
    #[inline(always)]
    pub fn write(&self, winner: Side, bytes: &mut [u8], at: usize) -> usize {
        let (line, len) = &self.0[winner as usize];
        bytes[at..at + PADDED].copy_from_slice(line);
        at + len
    }
}

impl Answers {
    /// Room for `capacity` answers between flushes.
    pub fn new(players: [&str; 2], capacity: usize) -> Self {
        let names = Names(players.map(|name| {
            let mut line = [b'\n'; PADDED];
            line[..name.len()].copy_from_slice(name.as_bytes());
            (line, name.len() + 1)
        }));
        Self { names, bytes: vec![0; capacity * PADDED], len: 0 }
    }

    pub fn push(&mut self, winner: Side) {
        self.len = self.names.write(winner, &mut self.bytes, self.len);
    }

    /// The pieces of [`push`](Self::push), for a loop that keeps them in registers.
    pub fn parts(&mut self) -> (Names, &mut [u8], &mut usize) {
        (self.names, &mut self.bytes, &mut self.len)
    }

    pub fn flush(&mut self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.bytes[..std::mem::take(&mut self.len)])?;
        out.flush()
    }
}
