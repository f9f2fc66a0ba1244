//! The node budget: how much longer the engine may think. It is counted in *listings*, which are
//! calls of the rules' `moves`.

/// The listings between two calls of the caller's closure.
const POLL_INTERVAL: u32 = 64;

/// What is left of one call's budget, which is always `left + reserve`.
///
/// The counters have 32 bits, which is cheaper on a microcontroller. Only the `reserve` needs more.
pub(super) struct Allowance<'a> {
    /// The listings that this call has made. It may wrap, so compare it by `wrapping_sub`.
    pub(super) spent: u32,
    /// The listings that the current pass may still make.
    left: u32,
    /// The rest of the budget, for later passes.
    reserve: u64,
    /// Whether the current pass has been refused a listing. If so, `left` is 0.
    pub(super) is_cut_off: bool,
    /// The caller's closure. Once it has returned true, the whole budget is gone.
    stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> Allowance<'a> {
    pub(super) fn new(budget: u64, stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { spent: 0, left: 0, reserve: budget, is_cut_off: false, stop }
    }

    /// Begins a pass that may make this many `listings`, or as many as the budget has left.
    pub(super) fn allow(&mut self, listings: u32) {
        let all = self.reserve + u64::from(self.left);
        self.left = listings.min(all.try_into().unwrap_or(u32::MAX));
        self.reserve = all - u64::from(self.left);
        self.is_cut_off = false;
    }

    /// Counts a listing, or gives `None` if the pass may make no more.
    #[inline]
    pub(super) fn spend(&mut self) -> Option<()> {
        debug_assert!(!self.is_cut_off || self.left == 0);
        if self.left > 0 && self.spent % POLL_INTERVAL == 0 && (self.stop)() {
            self.left = 0;
            self.reserve = 0;
        }
        self.is_cut_off = self.left == 0;
        self.left = self.left.checked_sub(1)?;
        self.spent = self.spent.wrapping_add(1);
        Some(())
    }

    /// Counts a listing that is made whatever the budget. It never cuts the pass off.
    pub(super) fn overdraw(&mut self) {
        let was_cut_off = self.is_cut_off;
        if self.spend().is_none() {
            self.reserve = self.reserve.saturating_sub(1);
            self.spent = self.spent.wrapping_add(1);
            self.is_cut_off = was_cut_off;
        }
    }
}
