//! The limits on a game's size, and the way out of a call to the rules that never ends.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::{boxed::Box, thread};

use crate::generate::{Error, error::MAX_MOVES};

/// The moves that may be made for each position that the limit allows.
const MOVES_PER_POSITION: usize = 16;

/// Ten million, or as many positions as fit in 1 GiB if that is fewer.
pub(crate) fn default_limit<P>() -> usize {
    10_000_000.min((1 << 30) / size_of::<P>().max(1))
}

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) positions: usize,
    pub(crate) moves: usize,
}

impl Budget {
    pub(crate) fn new(positions: usize) -> Self {
        let moves = positions.saturating_mul(MOVES_PER_POSITION).min(MAX_MOVES);
        Self { positions, moves }
    }

    /// Whether `keys` positions, `merged` more that repeat a key, and `moves` moves are allowed.
    #[inline(always)]
    pub(crate) fn check(&self, keys: usize, merged: usize, moves: usize) -> Result<(), Error> {
        let limit = self.positions;
        if keys + merged > limit {
            Err(Error::TooManyPositions {
                limit,
                merged,
                is_unsearchable: false,
                is_planning: false,
            })
        } else if moves > self.moves {
            Err(Error::TooManyMoves { limit, max_moves: self.moves })
        } else {
            Ok(())
        }
    }
}

/// Ends a call of `moves` that goes on past the limit, perhaps for ever. Only unwinding can do
/// that; it prints nothing, and [`catch_abandoned`] catches it. Where panics abort, this returns.
#[cold]
pub(crate) fn abandon(error: Error) -> Error {
    if cfg!(panic = "unwind") { resume_unwind(Box::new(error)) } else { error }
}

/// The outer error is a panic in the rules.
pub(crate) fn catch_abandoned<T>(
    work: impl FnOnce() -> Result<T, Error>,
) -> thread::Result<Result<T, Error>> {
    catch_unwind(AssertUnwindSafe(work)).or_else(|payload| Ok(Err(*payload.downcast()?)))
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;
    use crate::generate::error::MAX_POSITIONS;

    #[test]
    fn an_error_advises_a_higher_limit_only_if_that_would_help() {
        let advises = |limit, keys, moves| {
            Budget::new(limit).check(keys, 0, moves).unwrap_err().to_string().contains("raise")
        };
        assert!(
            advises(MAX_POSITIONS - 1, usize::MAX, 0) && !advises(MAX_POSITIONS, usize::MAX, 0)
        );
        assert!(advises(200_000_000, 0, usize::MAX) && !advises(300_000_000, 0, usize::MAX));
    }
}
