//! Detection of repetitions: the path from the root to the position in hand, as a linked list on the
//! call stack with a one-word Bloom filter.

/// A line of play. It starts at the *root*, the position that the caller asked about.
pub(super) struct Line<'a> {
    /// The hash of the last position.
    hash: u64,
    /// The line without its last position. `None` at the root.
    earlier: Option<&'a Line<'a>>,
    /// Has the [`bit`] of every position on the line, so a clear bit spares a walk along the list.
    filter: u64,
    /// The number of positions before the last.
    pub(super) ply: u8,
}

#[inline(always)]
fn bit(hash: u64) -> u64 {
    1 << (hash % 64)
}

impl Line<'_> {
    pub(super) fn new(hash: u64) -> Self {
        Self { hash, earlier: None, filter: bit(hash), ply: 0 }
    }

    /// This line, and then a move to the position with this `hash`.
    pub(super) fn then(&self, hash: u64) -> Line<'_> {
        debug_assert!(self.ply < u8::MAX, "no search looks further than 255 plies");
        let filter = self.filter | bit(hash);
        Line { hash, earlier: Some(self), filter, ply: self.ply.wrapping_add(1) }
    }

    pub(super) fn contains(&self, hash: u64) -> bool {
        let mut all = core::iter::successors(Some(self), |line| line.earlier);
        self.filter & bit(hash) != 0 && all.any(|line| line.hash == hash)
    }
}
