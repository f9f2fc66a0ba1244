//! How much longer the engine may think.

/// The positions between two calls of the caller's closure.
const POLL_INTERVAL: u32 = 64;

/// It counts calls of `moves`, and only the budget needs more than 32 bits.
pub(super) struct Allowance<'a> {
    /// It wraps round.
    spent: u32,
    /// What is left for the work in hand, and besides.
    left: u32,
    reserve: u64,
    pub(super) is_cut_off: bool,
    stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> Allowance<'a> {
    pub(super) fn new(budget: u64, stop: &'a mut dyn FnMut() -> bool) -> Self {
        let mut allowance = Self { spent: 0, left: 0, reserve: budget, is_cut_off: false, stop };
        allowance.allow(u32::MAX);
        allowance
    }

    /// Begins work that may list the moves of this many `positions`.
    pub(super) fn allow(&mut self, positions: u32) {
        let all = self.reserve + u64::from(self.left);
        self.left = positions.min(all.try_into().unwrap_or(u32::MAX));
        (self.reserve, self.is_cut_off) = (all - u64::from(self.left), false);
    }

    /// What was spent since the time when this gave `earlier` for 0.
    #[inline]
    pub(super) fn since(&self, earlier: u32) -> u32 {
        self.spent.wrapping_sub(earlier)
    }

    /// Counts one call of `moves`, if it is allowed.
    #[inline]
    pub(super) fn spend(&mut self) -> Option<()> {
        if self.left > 0 && self.spent % POLL_INTERVAL == 0 && (self.stop)() {
            (self.left, self.reserve) = (0, 0);
        }
        self.is_cut_off = self.left == 0;
        (self.left, self.spent) = (self.left.checked_sub(1)?, self.spent.wrapping_add(1));
        Some(())
    }
}
