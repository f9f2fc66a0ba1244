//! The game in which a move takes any number of one range. A formula solves it.

/// Both ends are included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Range {
    pub least: u64,
    pub most: u64,
}

impl Range {
    pub const NIM: Self = Self { least: 1, most: u64::MAX };

    /// The period of the values. It holds from heap 0, and may not fit a `u64`.
    pub fn period(self) -> u128 {
        u128::from(self.least) + u128::from(self.most)
    }

    pub fn grundy(self, heap: u64) -> u64 {
        u64::try_from(self.period()).map_or(heap, |period| heap % period) / self.least
    }

    /// The first heap from `start` on that has `value`, which must be one of the game's values.
    pub fn next_with(self, value: u64, start: u64) -> Option<u64> {
        if self.grundy(start) == value {
            return Some(start);
        }
        let period = self.period();
        let start = u128::from(start);
        let run = start - start % period + u128::from(value * self.least);
        (if run < start { run + period } else { run }).try_into().ok()
    }
}
