//! Alpha-beta search that returns what it has proved beside what it guesses.
//!
//! A proof is passed up from the moves' proofs alone. Windows, guesses and reductions decide only
//! what is searched, so they can't make one false. The path plays no part either: a cycle is just a
//! line that doesn't end.

use crate::{
    play::{
        bounds::Bounds,
        engine::{
            allowance::Allowance,
            memory::{Memory, tag},
            tables::Consult,
            value::{Value, Window, ceiling},
        },
        oracle::sealed::Private,
    },
    rules::any::{Number, Rules, Step, is_stuck},
    store::hash::mix,
};

/// The moves that a ply holds on the stack. If it needs more, it lists them again.
const HELD: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Searches unlikely moves less deeply.
    Selective,
    /// Sees every line to the full depth.
    Thorough,
    /// Uses no guess, and gives up at the first line that doesn't end in time.
    Proving,
}

pub(super) struct Search<'a, 'm, G, T> {
    pub(super) game: &'a G,
    pub(super) table: &'a T,
    pub(super) memory: &'a mut Memory<'m>,
    pub(super) allowance: Allowance<'a>,
    pub(super) mode: Mode,
    /// Whether a proof was given up, after which only distances are worth trying to prove.
    pub(super) is_unprovable: bool,
}

#[derive(Clone, Copy)]
struct Child<P> {
    step: Step<P>,
    hash: u64,
    /// Greater to be tried sooner. No two moves have the same, and 0 is none.
    order: u64,
}

impl<N: Number, G: Rules<EngineNumber = N>, T: Consult> Search<'_, '_, G, T> {
    /// The value of `step`, to a position that has not ended, looking `depth` plies beyond it. `None`
    /// if the search was cut off.
    pub(super) fn step(
        &mut self,
        step: &Step<G::Position>,
        hash: u64,
        window: Window<N>,
        depth: u8,
    ) -> Option<Value<N>> {
        let window = window.after(step);
        let proved = self.memory.proof(hash);
        let value = match window.answer(proved) {
            Some(guess) => Value { proved, guess },
            None => self.position(&step.next, hash, proved, window, depth)?,
        };
        Some(value.through(step))
    }

    #[inline(never)]
    fn position(
        &mut self,
        position: &G::Position,
        hash: u64,
        mut known: Bounds<N>,
        window: Window<N>,
        depth: u8,
    ) -> Option<Value<N>> {
        let earlier = if self.mode == Mode::Proving { None } else { self.memory.guess(hash) };
        if let Some(guess) =
            earlier.filter(|g| g.depth >= depth).and_then(|g| window.answer(g.bounds))
        {
            return Some(Value { proved: known, guess }.within(known));
        }
        let spent_before = self.allowance.since(0);
        let (mut value, mut open) = self.scan(position, depth)?;
        let has_a_move = open > 0 || value.proved != Value::of_ending(G::STUCK).proved;
        if let Some(entry) =
            has_a_move.then(|| self.table.consult(self.game.key_of(*position), Private)).flatten()
        {
            known = known.intersect(entry.bounds);
        }
        if let Some(guess) = window.answer(known) {
            return Some(Value { proved: known, guess });
        }

        let favourite = earlier.map(|guess| guess.best);
        let (mut best, mut tried, mut last_order) = (favourite.unwrap_or(0), 0u32, u64::MAX);
        while open > 0 && value.guess < window.beta {
            let step = Step { next: *position, points: 0, again: false };
            let mut held = [Child { step, hash: 0, order: 0 }; HELD];
            self.next_moves(position, favourite, last_order, &mut held)?;
            last_order = held.iter().fold(u64::MAX, |last, child| last.min(child.order));
            self.favour_a_remembered_cutoff(&mut held, window);
            while value.guess < window.beta {
                let child = held.iter_mut().max_by_key(|child| child.order)?;
                if core::mem::take(&mut child.order) == 0 {
                    break;
                }
                let window = Window { alpha: window.alpha.max(value.guess), ..window };
                let found = self.child(child, tried, window, depth - 1)?;
                if found.guess > window.alpha {
                    best = tag(child.hash);
                }
                (value, open, tried) =
                    (value.or(found), open.saturating_sub(1), tried.saturating_add(1));
            }
        }
        if open > 0 {
            value.proved.high = N::MOST;
        }

        let (value, work) = (value.within(known), self.allowance.since(spent_before));
        if window.answer(value.proved).is_some() {
            self.memory.note_proof(hash, value.proved, work);
        } else if self.mode == Mode::Proving {
            self.is_unprovable = true;
            return None;
        } else {
            self.memory.note_guess(hash, value.guess, window, (depth, best), work);
        }
        Some(value)
    }

    /// The value of the moves that need no search, and the number of the others.
    fn scan(&mut self, position: &G::Position, depth: u8) -> Option<(Value<N>, u32)> {
        self.allowance.spend()?;
        let (game, mut value, mut open, mut has_a_move) = (self.game, Value::WORST, 0u32, false);
        let estimate = if depth > 1 { 0 } else { game.estimate_of(*position) };
        game.each_step(*position, |_, step| {
            has_a_move = true;
            let mut ending = game.ending_of(step.next);
            if depth <= 1 && self.mode != Mode::Selective && ending.is_none() {
                ending = self.is_stuck(&step.next).unwrap_or(false).then_some(G::STUCK);
            }
            value = value.or(match ending {
                Some(ending) => Value::of_ending(ending).through(&step),
                None if depth > 1 => return open = open.saturating_add(1),
                None => Value::of_estimates(estimate, &step, game.estimate_of(step.next)),
            });
        });
        let value = if has_a_move { value } else { Value::of_ending(G::STUCK) };
        (!self.allowance.is_cut_off).then_some((value, open))
    }

    #[inline(never)]
    pub(super) fn is_stuck(&mut self, position: &G::Position) -> Option<bool> {
        self.allowance.spend().map(|()| is_stuck(self.game, *position))
    }

    /// Fills `held` with the most promising moves that need a search, of those whose order is below `last_order`.
    fn next_moves(
        &mut self,
        position: &G::Position,
        favourite: Option<u16>,
        last_order: u64,
        held: &mut [Child<G::Position>; HELD],
    ) -> Option<()> {
        self.allowance.spend()?;
        let (game, mut count) = (self.game, 0u32);
        game.each_step(*position, |_, step| {
            if game.ending_of(step.next).is_some() {
                return;
            }
            let hash = hash(game, &step.next);
            let promise = promise(game, &step) as u32 ^ (1 << 31);
            let rank =
                2 * u64::from(favourite == Some(tag(hash))) + u64::from(G::IS_SCORED && step.again);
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

    fn favour_a_remembered_cutoff(&self, held: &mut [Child<G::Position>], window: Window<N>) {
        self.memory.prefetch(held.iter().map(|child| child.hash));
        for child in held {
            let proved = self.memory.proof::<N>(child.hash);
            let worth = Value { proved, guess: N::LEAST }.through(&child.step).proved.low;
            child.order |= u64::from((child.order != 0) & (worth >= window.beta)) << 63;
        }
    }

    /// A move after the first is likely to be worse, which a narrow and shallow search can show.
    fn child(
        &mut self,
        Child { step, hash, .. }: &Child<G::Position>,
        tried: u32,
        window: Window<N>,
        depth: u8,
    ) -> Option<Value<N>> {
        let is_selective = self.mode == Mode::Selective && window.alpha > -ceiling::<N>();
        let reduction = if is_selective { u8::from(tried >= 2) + u8::from(tried >= 5) } else { 0 };
        let mut trial = (
            if tried == 0 { window } else { Window::above(window.alpha) },
            depth.saturating_sub(reduction).max(1),
        );
        loop {
            let value = self.step(step, *hash, trial.0, trial.1)?;
            trial = match trial {
                _ if value.guess <= window.alpha => return Some(value),
                (narrow, shallow) if shallow < depth => (narrow, depth),
                (narrow, _) if narrow.beta < window.beta && value.guess < window.beta => {
                    (window, depth)
                }
                _ => return Some(value),
            };
        }
    }
}

/// One to one with the key.
pub(super) fn hash<G: Rules>(game: &G, position: &G::Position) -> u64 {
    mix(game.key_of(*position))
}

/// What the estimate says of a move.
pub(super) fn promise<G: Rules>(game: &G, step: &Step<G::Position>) -> i32 {
    let estimate = game.estimate_of(step.next);
    if G::IS_SCORED { i32::nearest(step.worth(estimate.into())) } else { estimate.saturating_neg() }
}
