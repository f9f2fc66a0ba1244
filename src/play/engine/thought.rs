//! Shares the time between guessing and proving, and keeps the place from call to call.

use crate::{
    play::engine::{
        root::{Notes, Pass, Root, Status},
        tables::Consult,
    },
    rules::any::Rules,
};

/// Proving gets a quarter of the time that guessing has had, and a quarter more for each this many
/// positions of guessing. A guess gains less and less from more time, and a proof is final.
const GUESSES_PER_QUARTER: u32 = 1 << 15;
/// Less would be spent on finding the place again.
const LEAST_PROVING: u32 = 256;
/// Hints may spend this on distances, and an eighth of what their outcomes took.
const FOR_DISTANCES: u32 = 4096;

/// How far the work on one position has come.
#[derive(Clone, Copy)]
pub(super) struct Thought {
    /// The next depth to guess at, and the next distance to prove.
    depth: u8,
    reach: u8,
    /// The positions spent on guessing, and those that proving has yet to spend.
    guessed: u32,
    credit: u32,
    pub(super) is_unprovable: bool,
    pub(super) is_proved: bool,
}

impl Thought {
    pub(super) const NEW: Self =
        Self { depth: 2, reach: 1, guessed: 0, credit: 0, is_unprovable: false, is_proved: false };

    /// Thinks until all is known or the budget is spent. The first pass must be paid for already.
    /// Returns the last pass that bore on outcomes.
    #[inline(never)]
    pub(super) fn go_on<G: Rules, T: Consult>(
        &mut self,
        root: &mut Root<'_, '_, G, T>,
        notes: &mut Notes<G>,
    ) -> Pass {
        let (mut pass, mut last, mut positions) = (Pass::Look, Pass::Look, u32::MAX);
        let (mut has_guessed_all, mut is_decided) = (false, false);
        loop {
            let before = root.search.allowance.since(0);
            let Status { is_proved, is_complete } = root.pass(notes, [pass; 2], |_, _| {});
            let allowance = &mut root.search.allowance;
            let (work, is_whole) = (allowance.since(before), !allowance.is_cut_off);
            match pass {
                Pass::Look => {}
                Pass::Guess(depth) => {
                    self.guessed = self.guessed.saturating_add(work);
                    let share = (work / 4).saturating_mul(1 + self.guessed / GUESSES_PER_QUARTER);
                    self.credit = self.credit.saturating_add(share);
                    has_guessed_all = is_whole && depth >= root.plies;
                    self.depth = depth.saturating_add(is_whole.into());
                }
                Pass::Prove(0) => {
                    self.credit = self.credit.saturating_sub(work);
                    root.search.is_unprovable |= is_whole && !is_proved;
                    self.is_unprovable = root.search.is_unprovable;
                }
                Pass::Prove(reach) if !is_whole || reach >= root.plies => return last,
                Pass::Prove(reach) => self.reach = reach + 1,
            }
            self.is_proved |= is_proved;
            (last, positions) = match (is_decided, root.random) {
                (true, _) => (last, positions.saturating_sub(work)),
                (false, None) => (pass, allowance.since(0) / 8 + FOR_DISTANCES),
                (false, Some(_)) => (pass, u32::MAX),
            };
            is_decided = self.is_proved || (has_guessed_all && self.is_unprovable);

            (pass, positions) = match () {
                _ if is_complete => return last,
                _ if is_decided => (Pass::Prove(self.reach.min(root.plies)), positions),
                _ if has_guessed_all => (Pass::Prove(0), u32::MAX),
                _ if self.credit >= LEAST_PROVING && !self.is_unprovable => {
                    (Pass::Prove(0), self.credit)
                }
                _ => (Pass::Guess(self.depth.min(root.plies)), u32::MAX),
            };
            allowance.allow(positions);
            if allowance.spend().is_none() {
                return last;
            }
        }
    }
}
