//! The answers that wait to be written.
//!
//! They are spelled out only when they are flushed. If each were spelled as it was found, where to
//! store it would depend on the answer before, and many processors would finish one line before
//! they began to load the next.

use std::io::{self, Write};

use crate::query::Side;

/// The answers that are spelled in one step, by copying this many bytes whatever their length.
const GROUP: usize = 4;
const PADDED: usize = 48;

pub struct Answers {
    players: [&'static str; 2],
    /// The lines for each group of winners, of which the first is the lowest bit, and their length.
    spellings: [([u8; PADDED], usize); 1 << GROUP],
    winners: Vec<Side>,
    len: usize,
    text: Vec<u8>,
}

impl Answers {
    /// Room for `capacity` answers between flushes.
    pub fn new(players: [&'static str; 2], capacity: usize) -> Self {
        let spellings = std::array::from_fn(|group| {
            let lines: String =
                (0..GROUP).flat_map(|at| [players[(group >> at) & 1], "\n"]).collect();
            let mut padded = [0; PADDED];
            padded[..lines.len()].copy_from_slice(lines.as_bytes());
            (padded, lines.len())
        });
        let text = vec![0; capacity.div_ceil(GROUP) * PADDED];
        Self { players, spellings, winners: vec![Side::First; capacity], len: 0, text }
    }

    pub fn push(&mut self, winner: Side) {
        self.winners[self.len] = winner;
        self.len += 1;
    }

    /// Lends the free room to `fill`, which returns how many answers it put there.
    pub fn extend_with(&mut self, fill: impl FnOnce(&mut [Side]) -> usize) -> usize {
        let added = fill(&mut self.winners[self.len..]);
        self.len += added;
        added
    }

    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let groups = self.winners[..std::mem::take(&mut self.len)].chunks_exact(GROUP);
        let left_over = groups.remainder();
        let text = self.text.as_mut_slice();
        let mut end = 0;
        for group in groups {
            let number = group.iter().rev().fold(0, |number, &side| 2 * number + side as usize);
            let (lines, len) = &self.spellings[number];
            text[end..end + PADDED].copy_from_slice(lines);
            end += len;
        }
        for &side in left_over {
            let name = self.players[side as usize];
            writeln!(&mut text[end..], "{name}")?;
            end += name.len() + 1;
        }
        out.write_all(&text[..end])?;
        out.flush()
    }
}
