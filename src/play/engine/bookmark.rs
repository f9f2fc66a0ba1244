//! Checkpoints of the recursive search. A call that is cut off saves the state of the loop over moves
//! at each ply of its line, in one word a ply, and the next call resumes those loops.

use super::value::Value;
use crate::{play::bounds::Bounds, rules::any::Number};

// The fields of a word, from its lowest bit: whether the number is a proved upper bound, 2 bits for
// the attempt, 14 for the hash move, 15 for the count of moves, and 32 for the number.
const IS_PROVED: u64 = 1;
const ATTEMPT_SHIFT: u32 = 1;
const HASH_MOVE_SHIFT: u32 = 3;
const HASH_MOVE: u16 = 0x3fff;
const SEARCHED_SHIFT: u32 = 17;
const NUMBER_SHIFT: u32 = 32;

/// The searches that one move may get, in order. Each is made only if the one before found the move
/// better than the best so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attempt {
    /// A null window, at the depth that is left after a late move reduction.
    Reduced,
    /// A null window, at the full depth.
    FullDepth,
    /// The whole window, at the full depth.
    FullWindow,
}

/// How far the search of one position has come.
#[derive(Clone, Copy)]
pub(super) struct Bookmark<N> {
    /// The [tag](super::memory::tag) of the move that goes first, or 0 for none. With the rules, it
    /// fixes the order of all the moves, so it never changes while the position is searched.
    pub(super) hash_move: u16,
    /// The first so many moves in that order are done.
    pub(super) searched: u32,
    /// The value of the best move so far. Its upper bound holds for every move that is done.
    pub(super) value: Value<N>,
    /// The search of the next move that is under way.
    pub(super) attempt: Attempt,
}

impl<N: Number> Bookmark<N> {
    pub(super) fn new(hash_move: u16) -> Self {
        debug_assert!(hash_move <= HASH_MOVE);
        Self { hash_move, searched: 0, value: Value::WORST, attempt: Attempt::Reduced }
    }

    /// Packs the bookmark, or gives `None` if it doesn't fit. A word has room for only one number
    /// of the value. That is the proved upper bound if it is at most `alpha` or the guess, since it
    /// then serves as the guess too. Otherwise it is the guess.
    pub(super) fn to_word(self, alpha: N) -> Option<u64> {
        let Value { proved, guess } = self.value;
        let is_proved = proved.high <= alpha.max(guess);
        let number = if is_proved { proved.high } else { guess };
        let number = if self.searched == 0 { 0 } else { i32::try_from(number.into()).ok()? };
        let searched = i16::try_from(self.searched).ok()?;
        Some(
            ((number as u64) << NUMBER_SHIFT)
                | ((searched as u64) << SEARCHED_SHIFT)
                | (u64::from(self.hash_move) << HASH_MOVE_SHIFT)
                | ((self.attempt as u64) << ATTEMPT_SHIFT)
                | (u64::from(is_proved) * IS_PROVED),
        )
    }

    pub(super) fn from_word(word: u64) -> Self {
        let guess = N::from((word >> NUMBER_SHIFT) as i32);
        let high = if word & IS_PROVED != 0 { guess } else { N::MOST };
        let proved = Bounds { low: N::LEAST, high };
        let searched = word as u32 >> SEARCHED_SHIFT;
        Self {
            hash_move: (word >> HASH_MOVE_SHIFT) as u16 & HASH_MOVE,
            searched,
            value: if searched == 0 { Value::WORST } else { Value { proved, guess } },
            attempt: match (word >> ATTEMPT_SHIFT) % 4 {
                0 => Attempt::Reduced,
                1 => Attempt::FullDepth,
                _ => Attempt::FullWindow,
            },
        }
    }
}
