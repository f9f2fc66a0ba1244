//! The line of play that a search is on, and the bookmarks from which the next call resumes it.

use super::value::Value;
use crate::{play::bounds::Bounds, rules::any::Number};

/// The positions from the one that the caller asked about to the one in hand, as a list on the stack.
pub(super) struct Line<'a> {
    hash: u64,
    earlier: Option<&'a Line<'a>>,
    /// A bit for each hash on the line. It spares most walks along the list.
    filter: u64,
    /// The number of positions before the one in hand.
    pub(super) ply: u8,
}

impl Line<'_> {
    pub(super) fn new(hash: u64) -> Self {
        Self { hash, earlier: None, filter: 1 << (hash % 64), ply: 0 }
    }

    pub(super) fn then(&self, hash: u64) -> Line<'_> {
        let filter = self.filter | (1 << (hash % 64));
        Line { hash, earlier: Some(self), filter, ply: self.ply.wrapping_add(1) }
    }

    pub(super) fn contains(&self, hash: u64) -> bool {
        let mut all = core::iter::successors(Some(self), |line| line.earlier);
        self.filter & (1 << (hash % 64)) != 0 && all.any(|line| line.hash == hash)
    }
}

/// How far the search of one position has come. A call that is cut off leaves one for each ply of its
/// line, so that the next call does nothing twice.
#[derive(Clone, Copy)]
pub(super) struct Bookmark<N> {
    /// The tag of the move that goes first. With the rules, it fixes the order of all the moves.
    pub(super) favourite: u16,
    /// The number of moves that are done, and the value of the best.
    pub(super) tried: u32,
    pub(super) value: Value<N>,
    /// Which search of the next move is under way: 0 is narrow and shallow, 1 narrow, and 2 full.
    pub(super) attempt: u8,
}

impl<N: Number> Bookmark<N> {
    pub(super) fn new(favourite: u16) -> Self {
        Self { favourite, tried: 0, value: Value::WORST, attempt: 0 }
    }

    /// Packs the bookmark, or gives `None` if it doesn't fit. A word has room for only one number
    /// of the value. That is the proved upper bound if it is at most `alpha` or the guess, since it
    /// then serves as the guess too. Otherwise it is the guess.
    pub(super) fn to_word(self, alpha: N) -> Option<u64> {
        let Value { proved, guess } = self.value;
        let is_proved = proved.high <= alpha.max(guess);
        let number = if is_proved { proved.high } else { guess };
        let number = if self.tried == 0 { 0 } else { i32::try_from(number.into()).ok()? };
        let tried = i16::try_from(self.tried).ok()? as u64;
        let flags = (u64::from(self.attempt) << 1) | u64::from(is_proved);
        Some(((number as u64) << 32) | (tried << 17) | (u64::from(self.favourite) << 3) | flags)
    }

    pub(super) fn from_word(word: u64) -> Self {
        let (guess, tried) = (N::from((word >> 32) as i32), word as u32 >> 17);
        let proved = Bounds { low: N::LEAST, high: if word % 2 == 1 { guess } else { N::MOST } };
        let value = if tried == 0 { Value::WORST } else { Value { proved, guess } };
        Self {
            favourite: (word >> 3) as u16 & 0x3fff,
            tried,
            value,
            attempt: (word >> 1) as u8 % 4,
        }
    }
}
