//! Shares the time between guessing and proving, and keeps the place from call to call.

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

/// How far the work on one position has come.
#[derive(Clone, Copy)]
pub(super) struct Thought {
    /// The pass in hand, the listings that it has left, and the random number that it began with.
    pass: Pass,
    left: u32,
    random: Option<u32>,
    /// The next depth to guess at, and the next distance to prove.
    depth: u8,
    reach: u8,
    /// The listings spent on guessing, and those that proving has yet to spend.
    guessed: u32,
    credit: u32,
    /// What the next call needs, if the last was too short to get any further.
    pub(super) least_budget: u32,
    has_guessed_all: bool,
    follows_a_table: bool,
    pub(super) is_unprovable: bool,
    pub(super) is_proved: bool,
}

impl Thought {
    pub(super) const NEW: Self = Self {
        pass: Pass::Look,
        left: u32::MAX,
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

    /// Thinks until all is known or the budget is spent. Once a table shows the way,
    /// `table_budget` is the budget. The caller must have counted the first listing. Returns the
    /// last pass that began with an outcome still open.
    #[inline(never)]
    pub(super) fn go_on<G: Rules, T: Tables<G>>(
        &mut self,
        root: &mut Root<'_, '_, G, T>,
        table_budget: Option<u32>,
    ) -> Pass {
        let (random, mut last, mut is_paid_for) = (root.random, Pass::Look, true);
        // What the call may have spent by its end, once only distances are left to find.
        let mut end = None;
        loop {
            let (pass, allowance) = (self.pass, &mut root.search.allowance);
            let before = allowance.spent;
            end = end.or(match (self.is_decided(), random) {
                (true, None) => Some(before.saturating_add(before / 8 + FOR_DISTANCES)),
                (true, _) if self.follows_a_table => table_budget,
                _ => None,
            });
            allowance.allow(self.left.min(end.map_or(u32::MAX, |end| end.saturating_sub(before))));
            if !core::mem::take(&mut is_paid_for) && allowance.spend().is_none() {
                return last;
            }
            last = if self.is_decided() { last } else { pass };
            // A paused pass keeps its random number. Another would break ties differently, and so
            // start other searches than the one that was paused.
            self.random = if root.notes.paused_at.is_some() { self.random } else { random };
            root.random = self.random;

            let status = root.pass([pass; 2], &mut |_| {});
            let (spent, is_whole) =
                (root.search.allowance.spent, !root.search.allowance.is_cut_off);
            let work = spent.wrapping_sub(before);
            root.search.is_unprovable |= pass == Pass::Prove(0) && is_whole && !status.is_proved;
            self.is_unprovable = root.search.is_unprovable;
            self.account_for(work, is_whole, status, root.plies);
            if !is_whole && self.left > 0 && !status.is_complete {
                self.least_budget = if root.search.has_advanced {
                    0
                } else {
                    spent.saturating_mul(2).saturating_add(4)
                };
                return last;
            }

            (root.notes.paused_at, self.least_budget) = (None, 0);
            if status.is_complete || (is_whole && pass == Pass::Prove(root.plies)) {
                (self.pass, self.left, self.has_guessed_all) = (Pass::Look, u32::MAX, false);
                return last;
            }
            (self.pass, self.left) = self.next_pass(status, random.is_none(), root.plies);
        }
    }

    /// Whether all that can be found out about outcomes is known.
    fn is_decided(&self) -> bool {
        self.is_proved || (self.has_guessed_all && self.is_unprovable)
    }

    fn account_for(&mut self, work: u32, is_whole: bool, status: Status, plies: u8) {
        match self.pass {
            Pass::Look => {}
            Pass::Guess(depth) => {
                self.guessed = self.guessed.saturating_add(work);
                let share = work.div_ceil(4).saturating_mul(1 + self.guessed / GUESSES_PER_QUARTER);
                self.credit = self.credit.saturating_add(share);
                self.has_guessed_all = is_whole && depth >= plies;
                self.depth = depth.saturating_add(is_whole.into());
            }
            Pass::Prove(0) => self.credit = self.credit.saturating_sub(work),
            Pass::Prove(reach) => self.reach = reach.saturating_add(is_whole.into()),
        }
        self.left = self.left.saturating_sub(work);
        // A choice is proved only by the pass that made it. Hints get a last pass of their own.
        let is_for_hints = self.random.is_none();
        self.is_proved = status.is_proved || (is_for_hints && self.is_proved);
        self.follows_a_table = status.follows_a_table;
    }

    /// The next pass, and the listings that it may take.
    fn next_pass(&self, status: Status, is_for_hints: bool, plies: u8) -> (Pass, u32) {
        let guess = (Pass::Guess(self.depth.min(plies)), u32::MAX);
        // For hints, guessing and proving alternate. One move's end may be far off, and seeking it
        // must not keep the other moves' short distances from being proved.
        let seeks_an_end = status.lacks_an_end && !(is_for_hints && self.depth > self.reach);
        match self.is_decided() {
            true if seeks_an_end && !self.has_guessed_all => guess,
            true => (Pass::Prove(self.reach.min(plies)), u32::MAX),
            false if self.has_guessed_all => (Pass::Prove(0), u32::MAX),
            false if self.credit >= LEAST_PROVING && !self.is_unprovable => {
                (Pass::Prove(0), self.credit)
            }
            false => guess,
        }
    }
}
