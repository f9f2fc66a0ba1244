//! How much longer the engine may think, counted in listings: calls of the rules' `moves`.

/// The listings between two calls of the caller's closure.
const POLL_INTERVAL: u32 = 64;

/// The counters have 32 bits, which is cheaper on a microcontroller. Only the `reserve` needs more.
pub(super) struct Allowance<'a> {
    /// The listings that this call has made. It may wrap, so compare it by `wrapping_sub`.
    pub(super) spent: u32,
    /// The listings left for the current pass, and the rest of the budget, for later passes.
    left: u32,
    reserve: u64,
    pub(super) is_cut_off: bool,
    stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> Allowance<'a> {
    pub(super) fn new(budget: u64, stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { spent: 0, left: 0, reserve: budget, is_cut_off: false, stop }
    }

    /// Begins a pass that may spend this many `listings`.
    pub(super) fn allow(&mut self, listings: u32) {
        let all = self.reserve + u64::from(self.left);
        self.left = listings.min(all.try_into().unwrap_or(u32::MAX));
        (self.reserve, self.is_cut_off) = (all - u64::from(self.left), false);
    }

    /// Counts a listing, if it is allowed.
    #[inline]
    pub(super) fn spend(&mut self) -> Option<()> {
        if self.left > 0 && self.spent % POLL_INTERVAL == 0 && (self.stop)() {
            (self.left, self.reserve) = (0, 0);
        }
        self.is_cut_off = self.left == 0;
        (self.left, self.spent) = (self.left.checked_sub(1)?, self.spent.wrapping_add(1));
        Some(())
    }

    /// Counts a listing that is made whatever the budget.
    pub(super) fn overdraw(&mut self) {
        let was_cut_off = self.is_cut_off;
        if self.spend().is_none() {
            (self.reserve, self.spent) =
                (self.reserve.saturating_sub(1), self.spent.wrapping_add(1));
            self.is_cut_off = was_cut_off;
        }
    }
}
