//! How much longer the engine may think.

/// The positions between two calls of the caller's closure.
const POLL_INTERVAL: u64 = 64;

pub(super) struct Allowance<'a> {
    /// The calls of `moves` so far, and how many the caller allows.
    pub(super) spent: u64,
    pub(super) budget: u64,
    /// Where the work in hand must end.
    limit: u64,
    pub(super) is_cut_off: bool,
    stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> Allowance<'a> {
    pub(super) fn new(budget: u64, stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { spent: 0, budget, limit: budget, is_cut_off: false, stop }
    }

    /// Begins work that may list the moves of this many `positions`.
    pub(super) fn allow(&mut self, positions: u64) {
        (self.limit, self.is_cut_off) =
            (self.spent.saturating_add(positions).min(self.budget), false);
    }

    /// Counts one call of `moves`, if it is allowed.
    #[inline]
    pub(super) fn spend(&mut self) -> Option<()> {
        if self.spent >= self.limit {
            return self.cut_off();
        } else if self.spent % POLL_INTERVAL == 0 && (self.stop)() {
            self.budget = 0;
            return self.cut_off();
        }
        self.spent += 1;
        Some(())
    }

    fn cut_off(&mut self) -> Option<()> {
        (self.limit, self.is_cut_off) = (0, true);
        None
    }
}
