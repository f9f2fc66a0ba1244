//! Alpha-beta search that returns what it has proved beside what it guesses.
//!
//! A proof is passed up from the moves' proofs alone. Windows, guesses and reductions decide only
//! what is searched, so they can't make one false. Nor can the path: a repetition is only guessed to
//! be a draw, and to a proof a cycle is just a line that doesn't end.

use super::allowance::Allowance;
use super::line::{Bookmark, Line};
use super::memory::{Memory, tag};
use super::value::{Value, Window};
use crate::Step;
use crate::play::{bounds::Bounds, key_hash, oracle::sealed::Private, tables::Tables};
use crate::rules::any::{Number, Rules, is_stuck};

/// The moves that a ply holds on the stack. If it needs more, it lists them again.
const HELD: usize = 8;

/// No line is extended past this, so that a run of forced moves can't take the whole budget.
const EXTENDED_PLIES: u8 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Searches unlikely moves less deeply.
    Selective,
    /// Sees every line to the full depth.
    Thorough,
    /// Uses no guess, and gives up at the first line that doesn't end in time.
    Proving,
}

pub(super) struct Search<'a, 'm, G: Rules, T> {
    pub(super) game: &'a G,
    pub(super) tables: &'a T,
    pub(super) memory: &'a mut Memory<'m>,
    pub(super) allowance: Allowance<'a>,
    pub(super) mode: Mode,
    /// The [bias](Value::bias) of the first move of the line, for the side that makes it.
    pub(super) bias: G::EngineNumber,
    /// Whether a proof was given up, after which only distances are worth trying to prove.
    pub(super) is_unprovable: bool,
    /// Whether this call has finished the search of any move.
    pub(super) has_advanced: bool,
}

#[derive(Clone, Copy)]
struct Child<P> {
    step: Step<P>,
    hash: u64,
    /// Greater to be tried sooner. No two moves have the same, and 0 is none.
    order: u64,
}

impl<N: Number, G: Rules<EngineNumber = N>, T: Tables<G>> Search<'_, '_, G, T> {
    /// The value of `step`, from the end of `line` to a position that has not ended, looking `depth`
    /// plies beyond it. `None` if the search was cut off.
    pub(super) fn step(
        &mut self,
        (step, hash): (&Step<G::Position>, u64),
        line: &Line<'_>,
        window: Window<N>,
        depth: u8,
    ) -> Option<Value<N>> {
        let (window, proved) = (window.after(step), self.memory.proof(hash));
        let value = match window.answer(proved) {
            Some(guess) => Value { proved, guess },
            None => {
                // A repetition needs no guess, but a win or a loss beyond it can still be proved.
                let (repeats, line) = (self.repeats(line, hash), &line.then(hash));
                let (window, depth) = match (repeats, self.mode) {
                    (false, _) => (window, depth),
                    (true, Mode::Selective) => {
                        (Window::band(self.bias_at(line)), depth.div_ceil(2))
                    }
                    (true, _) => (Window::band(self.bias_at(line)), depth),
                };
                let value = self.position((&step.next, hash), line, proved, window, depth)?;
                if repeats { Value { guess: N::ZERO, ..value }.within(proved) } else { value }
            }
        };
        (self.memory.bookmarks, self.has_advanced) = (0, true);
        Some(value.through(step))
    }

    /// Whether a move from the end of `line` returns to an earlier position, and so is guessed to draw.
    pub(super) fn repeats(&self, line: &Line<'_>, hash: u64) -> bool {
        !G::IS_SCORED
            && self.mode != Mode::Proving
            && (line.contains(hash)
                || self.memory.history().contains(&hash)
                || (self.bias > N::ZERO && self.memory.was_tried(hash)))
    }

    fn bias_at(&self, line: &Line<'_>) -> N {
        if line.ply % 2 == 0 { self.bias } else { -self.bias }
    }

    #[inline(never)]
    fn position(
        &mut self,
        (position, hash): (&G::Position, u64),
        line: &Line<'_>,
        mut known: Bounds<N>,
        window: Window<N>,
        depth: u8,
    ) -> Option<Value<N>> {
        // A guess is valid only for one bias, so the bias is part of its hash. It changes only the
        // low bits, so the guess shares a bucket, and a cache line, with the position's proof.
        let guess_hash = hash ^ u64::from(self.bias_at(line).into() as u32);
        let earlier = if self.mode == Mode::Proving { None } else { self.memory.guess(guess_hash) };
        if let Some(guess) =
            earlier.filter(|g| g.depth >= depth).and_then(|g| window.answer(g.bounds))
        {
            return Some(Value { proved: known, guess }.within(known));
        }
        let spent_before = self.allowance.spent;
        let (value, open) = self.scan(position, line, window.beta, depth)?;
        let has_a_move = open > 0 || value.proved != Value::of_ending(G::STUCK).proved;
        if let Some(entry) =
            has_a_move.then(|| self.tables.consult(self.game, *position, Private)).flatten()
        {
            known = known.intersect(Bounds::of_entry(entry));
        }
        if let Some(guess) = window.answer(known) {
            return Some(Value { proved: known, guess });
        }

        let mut place = match self.memory.bookmark(line.ply) {
            Some(word) => Bookmark::from_word(word),
            None => Bookmark::new(earlier.map_or(0, |guess| guess.best)),
        };
        place.value = place.value.or(value);
        let Some(best) = self.moves(position, line, &mut place, open, window, depth) else {
            let word = place.to_word(window.alpha);
            if word.is_none() {
                self.memory.bookmarks = 0;
            }
            self.memory.set_bookmark(line.ply, word.unwrap_or(0));
            return None;
        };

        let (value, work) =
            (place.value.within(known), self.allowance.spent.wrapping_sub(spent_before));
        if window.answer(value.proved).is_some() {
            self.memory.note_proof(hash, value.proved, work);
        } else if self.mode == Mode::Proving {
            self.is_unprovable = true;
            return None;
        } else {
            self.memory.note_guess(guess_hash, value.guess, window, (depth, best), work);
        }
        Some(value)
    }

    /// The value of the moves that need no search, and the number of the others.
    fn scan(
        &mut self,
        position: &G::Position,
        line: &Line<'_>,
        beta: N,
        depth: u8,
    ) -> Option<(Value<N>, u32)> {
        self.allowance.spend()?;
        let (game, mut value, mut open, mut has_a_move) = (self.game, Value::WORST, 0u32, false);
        let estimate = if depth > 1 { 0 } else { game.estimate_of(*position) };
        let (bias, is_careful) = (self.bias_at(line), depth <= 1 && self.mode != Mode::Selective);
        game.each_step(*position, |_, step| {
            has_a_move = true;
            let mut ending = game.ending_of(step.next);
            if is_careful && ending.is_none() {
                ending = self.is_stuck(&step.next).unwrap_or(false).then_some(G::STUCK);
            }
            value = value.or(match ending {
                Some(ending) => Value::of_ending(ending).through(&step),
                None if depth > 1 => return open = open.saturating_add(1),
                // One guess that is good enough spares the estimates of the rest.
                None if !is_careful && value.guess >= beta => return value.proved.high = N::MOST,
                None => {
                    let value =
                        Value::of_estimates(estimate, &step, game.estimate_of(step.next), bias);
                    let repeats = is_careful && self.repeats(line, key_hash(game, step.next));
                    if repeats { Value { guess: N::ZERO, ..value } } else { value }
                }
            });
        });
        let value = if has_a_move { value } else { Value::of_ending(G::STUCK) };
        (!self.allowance.is_cut_off).then_some((value, open))
    }

    #[inline(never)]
    fn is_stuck(&mut self, position: &G::Position) -> Option<bool> {
        self.allowance.spend().map(|()| is_stuck(self.game, *position))
    }

    /// Searches the `open` moves from `place` on, until one is good enough. Gives the tag of the best.
    #[inline(always)]
    fn moves(
        &mut self,
        position: &G::Position,
        line: &Line<'_>,
        place: &mut Bookmark<N>,
        open: u32,
        window: Window<N>,
        depth: u8,
    ) -> Option<u16> {
        // Search a forced move a ply deeper, since that costs little. Search a position a ply less
        // deeply if no earlier pass left a best move for it, since it is unlikely to matter.
        let is_selective = self.mode == Mode::Selective;
        let depth = depth
            + u8::from(
                is_selective && open == 1 && line.ply.saturating_add(depth) < EXTENDED_PLIES,
            );
        let depth = depth - u8::from(is_selective && depth >= 4 && place.favourite == 0);
        let (mut best, mut passed, mut last_order) = (place.favourite, 0, u64::MAX);
        while passed < open && place.value.guess < window.beta {
            let step = Step { next: *position, points: 0, again: false };
            let mut held = [Child { step, hash: 0, order: 0 }; HELD];
            self.next_moves(position, place.favourite, last_order, &mut held)?;
            last_order = held.iter().fold(u64::MAX, |last, child| last.min(child.order));
            if let Some((hash, value)) = self.remembered_cutoff(&held, window) {
                (best, place.value, passed) = (tag(hash), place.value.or(value), passed + 1);
            }
            while place.value.guess < window.beta {
                let child = held.iter_mut().max_by_key(|child| child.order)?;
                if core::mem::take(&mut child.order) == 0 {
                    break;
                }
                passed += 1;
                if passed > place.tried {
                    let window = Window { alpha: window.alpha.max(place.value.guess), ..window };
                    let found = self.child(child, line, place, window, depth - 1)?;
                    if found.guess > window.alpha {
                        best = tag(child.hash);
                    }
                    (place.value, place.tried, place.attempt) = (place.value.or(found), passed, 0);
                }
            }
        }
        if passed < open {
            place.value.proved.high = N::MOST;
        }
        Some(best)
    }

    /// Fills `held` with the most promising moves that need a search, of those whose order is below `last_order`.
    fn next_moves(
        &mut self,
        position: &G::Position,
        favourite: u16,
        last_order: u64,
        held: &mut [Child<G::Position>; HELD],
    ) -> Option<()> {
        self.allowance.spend()?;
        let (game, mut count) = (self.game, 0u32);
        game.each_step(*position, |_, step| {
            if game.ending_of(step.next).is_some() {
                return;
            }
            let hash = key_hash(game, step.next);
            let promise = promise(game, &step) as u32 ^ (1 << 31);
            let rank =
                2 * u64::from(favourite == tag(hash)) + u64::from(G::IS_SCORED && step.again);
            let order = (rank << 61) | (u64::from(promise) << 29) | (u64::from(count) + 1);
            let place = match held.get_mut(count as usize) {
                Some(free) => Some(free),
                None => held.iter_mut().min_by_key(|child| child.order),
            };
            if let Some(place) = place.filter(|place| place.order < order && order < last_order) {
                *place = Child { step, hash, order };
            }
            count = count.saturating_add(1);
        });
        Some(())
    }

    /// A move that is already proved good enough to end the search.
    fn remembered_cutoff(
        &self,
        held: &[Child<G::Position>],
        window: Window<N>,
    ) -> Option<(u64, Value<N>)> {
        self.memory.prefetch(held.iter().map(|child| child.hash));
        held.iter().filter(|child| child.order != 0).find_map(|Child { step, hash, .. }| {
            let proved =
                Value { proved: self.memory.proof(*hash), guess: N::ZERO }.through(step).proved;
            (proved.low >= window.beta).then_some((*hash, Value { proved, guess: proved.low }))
        })
    }

    /// A move after the first is likely to be worse, which a narrow and shallow search can show.
    fn child(
        &mut self,
        Child { step, hash, .. }: &Child<G::Position>,
        line: &Line<'_>,
        Bookmark { tried, attempt, .. }: &mut Bookmark<N>,
        window: Window<N>,
        depth: u8,
    ) -> Option<Value<N>> {
        let is_selective =
            self.mode == Mode::Selective && window.alpha > Window::band(self.bias_at(line)).alpha;
        let reduction = u8::from(is_selective)
            * (u8::from(*tried >= 1) + u8::from(*tried >= 3) + u8::from(*tried >= 2 && depth >= 7));
        loop {
            let trial =
                if *tried == 0 || *attempt == 2 { window } else { Window::above(window.alpha) };
            let plies = if *attempt == 0 { depth.saturating_sub(reduction).max(1) } else { depth };
            let value = self.step((step, *hash), line, trial, plies)?;
            *attempt = match value.guess > window.alpha {
                true if plies < depth => 1,
                true if trial.beta < window.beta && value.guess < window.beta => 2,
                _ => return Some(value),
            };
        }
    }
}

/// What the estimate says of a move.
pub(super) fn promise<G: Rules>(game: &G, step: &Step<G::Position>) -> i32 {
    let estimate = game.estimate_of(step.next);
    if G::IS_SCORED { i32::nearest(step.worth(estimate.into())) } else { estimate.saturating_neg() }
}
