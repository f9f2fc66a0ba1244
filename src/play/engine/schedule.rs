//! Iterative deepening, interleaved with attempts at a proof. The schedule decides which pass over
//! the root's moves comes next and how long it may take, and keeps its place from call to call.
//!
//! 1. One pass looks at each move without a search.
//! 2. While the outcome is open, passes that guess go a ply deeper each time. They earn credit,
//!    which passes that try to prove the outcome spend.
//! 3. Once the outcome is decided, passes prove distances, a ply further each time.

use super::root::{Pass, Root, Status};
use crate::{play::tables::Tables, rules::any::Rules};

/// Proving starts with a quarter of the time that guessing gets, and gains another quarter whenever
/// guessing has made this many more listings. Deeper guesses gain less and less, but a proof is
/// final.
const GUESSES_PER_QUARTER: u32 = 1 << 15;
/// The fewest listings worth a proving pass. A shorter one would spend them all on getting back to
/// where the last one stopped.
const LEAST_PROVING: u32 = 256;
/// Once their outcomes are known, hints may spend this many listings on distances, plus an eighth
/// of what the outcomes took.
const FOR_DISTANCES: u32 = 4096;
/// As the length of a pass: only the call's budget limits it.
const UNLIMITED: u32 = u32::MAX;

/// How far the work on one question has come.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// The pass that is paused, or else the next to begin.
    pass: Pass,
    /// The listings that `pass` may still make, over any number of calls.
    left: u32,
    /// The random number that the latest pass began with. `None` for hints.
    random: Option<u32>,
    /// The next depth to guess at. Every smaller one has had a whole pass.
    depth: u8,
    /// The next distance to prove. Every smaller one has had a whole pass.
    reach: u8,
    /// The listings that guessing has made.
    guessed: u32,
    /// The listings that guessing has earned for proving, and that proving has yet to make.
    credit: u32,
    /// The budget that the next call needs, if the last was too short to finish any move. Otherwise 0.
    pub(super) least_budget: u32,
    /// Whether guessing has made a whole pass at the greatest depth.
    has_guessed_all: bool,
    /// [`Status::follows_a_table`] of the latest pass.
    follows_a_table: bool,
    /// Whether a proof of the outcome has been given up. It stays so until the question changes.
    pub(super) is_unprovable: bool,
    /// For a choice, whether the move that is chosen now is proved. For hints, whether some pass has
    /// proved them all.
    pub(super) is_proved: bool,
}

impl Schedule {
    pub(super) const NEW: Self = Self {
        pass: Pass::Look,
        left: UNLIMITED,
        random: None,
        depth: 2,
        reach: 1,
        guessed: 0,
        credit: 0,
        least_budget: 0,
        has_guessed_all: false,
        follows_a_table: false,
        is_unprovable: false,
        is_proved: false,
    };

    /// Makes passes until all is known or the budget is spent. Once a table shows the way,
    /// `table_budget` is the budget. The caller must have counted the first listing. Returns the
    /// last pass that began with an outcome still open.
    #[inline(never)]
    pub(super) fn run<G: Rules, T: Tables<G>>(
        &mut self,
        root: &mut Root<'_, '_, G, T>,
        table_budget: Option<u32>,
    ) -> Pass {
        let random = root.random;
        let is_for_hints = random.is_none();
        let mut last_open_pass = Pass::Look;
        let mut is_first_pass = true;
        // The most that this call may spend in all, once only distances are left to find.
        let mut cap = None;
        loop {
            let pass = self.pass;
            let allowance = &mut root.search.allowance;
            let spent_before = allowance.spent;
            cap = cap.or(self.cap(is_for_hints, spent_before, table_budget));
            let left_of_cap = cap.map_or(UNLIMITED, |cap| cap.saturating_sub(spent_before));
            allowance.allow(self.left.min(left_of_cap));
            // Each pass lists the root's moves once.
            if !is_first_pass && allowance.spend().is_none() {
                return last_open_pass;
            }
            is_first_pass = false;
            if !self.is_decided() {
                last_open_pass = pass;
            }
            // A paused pass keeps its random number. Another would break ties differently, and so
            // start other searches than the one that was paused.
            if root.notes.paused_at.is_none() {
                self.random = random;
            }
            root.random = self.random;

            let status = root.pass(pass, pass, &mut |_| {});

            let spent = root.search.allowance.spent;
            let is_whole = !root.search.allowance.is_cut_off;
            root.search.is_unprovable |= pass == Pass::OUTCOMES && is_whole && !status.is_proved;
            self.is_unprovable = root.search.is_unprovable;
            self.account_for(spent.wrapping_sub(spent_before), is_whole, root.plies);
            // A choice is proved only by the pass that made it. Hints get a last pass of their own.
            self.is_proved = status.is_proved || (is_for_hints && self.is_proved);
            self.follows_a_table = status.follows_a_table;

            let must_pause = !is_whole && self.left > 0 && !status.is_complete;
            if must_pause {
                let doubled = spent.saturating_mul(2).saturating_add(4);
                self.least_budget = if root.search.has_advanced { 0 } else { doubled };
                return last_open_pass;
            }
            root.notes.paused_at = None;
            self.least_budget = 0;

            if status.is_complete || (is_whole && pass == Pass::Prove(root.plies)) {
                // If the question is asked again, a look at the notes answers it.
                self.pass = Pass::Look;
                self.left = UNLIMITED;
                self.has_guessed_all = false;
                return last_open_pass;
            }
            (self.pass, self.left) = self.next_pass(status, is_for_hints, root.plies);
        }
    }

    /// Whether all that can be found out about outcomes is known.
    fn is_decided(&self) -> bool {
        self.is_proved || (self.has_guessed_all && self.is_unprovable)
    }

    /// The most that a call which has `spent` so much may spend in all, or `None` for its budget.
    #[inline]
    fn cap(&self, is_for_hints: bool, spent: u32, table_budget: Option<u32>) -> Option<u32> {
        if !self.is_decided() {
            None
        } else if is_for_hints {
            Some(spent.saturating_add(spent / 8 + FOR_DISTANCES))
        } else {
            table_budget.filter(|_| self.follows_a_table)
        }
    }

    /// Records that the pass in hand made `work` listings, and whether it got to its end.
    fn account_for(&mut self, work: u32, is_whole: bool, plies: u8) {
        match self.pass {
            Pass::Look => {}
            Pass::Guess(depth) => {
                self.guessed = self.guessed.saturating_add(work);
                let quarters = 1 + self.guessed / GUESSES_PER_QUARTER;
                self.credit = self.credit.saturating_add(work.div_ceil(4).saturating_mul(quarters));
                self.has_guessed_all = is_whole && depth >= plies;
                self.depth = depth.saturating_add(is_whole.into());
            }
            Pass::OUTCOMES => self.credit = self.credit.saturating_sub(work),
            Pass::Prove(reach) => self.reach = reach.saturating_add(is_whole.into()),
        }
        self.left = self.left.saturating_sub(work);
    }

    /// The next pass, and the listings that it may take.
    fn next_pass(&self, status: Status, is_for_hints: bool, plies: u8) -> (Pass, u32) {
        let guess = (Pass::Guess(self.depth.min(plies)), UNLIMITED);
        // For hints, guessing and proving alternate. One move's end may be far off, and seeking it
        // must not keep the other moves' short distances from being proved.
        let seeks_an_end = status.lacks_an_end && !(is_for_hints && self.depth > self.reach);
        match self.is_decided() {
            true if seeks_an_end && !self.has_guessed_all => guess,
            true => (Pass::Prove(self.reach.min(plies)), UNLIMITED),
            false if self.has_guessed_all => (Pass::OUTCOMES, UNLIMITED),
            false if self.credit >= LEAST_PROVING && !self.is_unprovable => {
                (Pass::OUTCOMES, self.credit)
            }
            false => guess,
        }
    }
}
