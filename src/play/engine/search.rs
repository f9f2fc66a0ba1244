//! Alpha-beta search that returns what it has proved beside what it guesses.
//!
//! A proof is passed up from the moves' proofs alone. Windows, guesses and reductions decide only
//! what is searched, so they can't make one false. Nor can the path: a repetition is only guessed to
//! be a draw, and to a proof a cycle is just a line that doesn't end.
//!
//! It is a fail-soft negamax, in the form called principal variation search: each move after the
//! first is tried with a null window, and searched again only if it turns out better. The
//! transposition table gives cutoffs, enhanced transposition cutoffs, and the move to try first.
//! [`Mode::Selective`] adds late move reductions, internal iterative reductions and one-reply
//! extensions.

use super::allowance::Allowance;
use super::bookmark::{Attempt, Bookmark};
use super::line::Line;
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
    /// Searches unlikely moves less deeply, and forced ones more.
    Selective,
    /// Sees every line to the full depth.
    Thorough,
    /// Uses no guess, and gives up at the first line that doesn't end in time.
    Proving,
}

/// The search below the root's moves, for the length of one call.
pub(super) struct AlphaBeta<'a, 'm, G: Rules, T> {
    pub(super) game: &'a G,
    pub(super) tables: &'a T,
    pub(super) memory: &'a mut Memory<'m>,
    pub(super) allowance: Allowance<'a>,
    /// The root sets it before it searches a move, and it is the same all through that search.
    pub(super) mode: Mode,
    /// The [bias](Value::bias) of the root's move, for the side that makes it. It is set with `mode`.
    pub(super) bias: G::EngineNumber,
    /// Whether a proof was given up, after which only distances are worth trying to prove.
    pub(super) is_unprovable: bool,
    /// Whether this call has finished the search of any move, at any ply.
    pub(super) has_advanced: bool,
}

/// A move to a position that has not ended.
#[derive(Clone, Copy)]
struct Child<P> {
    step: Step<P>,
    /// The hash of the position that it leads to.
    hash: u64,
    /// Its [`order`], which no other move of the position has. 0 marks a slot that holds no move.
    order: u64,
}

impl<N: Number, G: Rules<EngineNumber = N>, T: Tables<G>> AlphaBeta<'_, '_, G, T> {
    /// The value of `step`, looking `depth` plies beyond it. It leads from the end of `line` to a
    /// position with this `hash`, which has not ended. `None` if the search was cut off or given up.
    pub(super) fn search_step(
        &mut self,
        (step, hash): (&Step<G::Position>, u64),
        line: &Line<'_>,
        window: Window<N>,
        mut depth: u8,
    ) -> Option<Value<N>> {
        let mut window = window.after(step);
        let proved = self.memory.proof(hash);
        let value = match window.answer(proved) {
            Some(guess) => Value { proved, guess },
            None => {
                let repeats = self.repeats(line, hash);
                let line = &line.then(hash);
                if repeats {
                    // A repetition needs no guess, but a win or a loss beyond it can still be proved.
                    window = Window::band(self.bias_at(line));
                    if self.mode == Mode::Selective {
                        depth = depth.div_ceil(2);
                    }
                }
                let value =
                    self.search_position((&step.next, hash), line, proved, window, depth)?;
                if repeats { Value { guess: N::ZERO, ..value }.within(proved) } else { value }
            }
        };
        // Bookmarks describe only the unfinished line that the last call left, which is now done.
        self.memory.drop_bookmarks();
        self.has_advanced = true;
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

    /// The bias for the side to move at the end of `line`.
    fn bias_at(&self, line: &Line<'_>) -> N {
        if line.ply % 2 == 0 { self.bias } else { -self.bias }
    }

    /// One node of the search: the value of the `position` at the end of `line`, of which the
    /// bounds `known` are proved already.
    #[inline(never)]
    fn search_position(
        &mut self,
        (position, hash): (&G::Position, u64),
        line: &Line<'_>,
        mut known: Bounds<N>,
        window: Window<N>,
        depth: u8,
    ) -> Option<Value<N>> {
        debug_assert!(depth >= 1);
        // A guess is valid only for one bias, so the bias is part of its hash. It changes only the
        // low bits, so the guess shares a bucket, and a cache line, with the position's proof.
        let guess_hash = hash ^ u64::from(self.bias_at(line).into() as u32);
        let stored = if self.mode == Mode::Proving { None } else { self.memory.guess(guess_hash) };
        let deep_enough = stored.filter(|stored| stored.depth >= depth);
        if let Some(guess) = deep_enough.and_then(|stored| window.answer(stored.bounds)) {
            return Some(Value { proved: known, guess }.within(known));
        }

        let spent_before = self.allowance.spent;
        let (of_leaves, open) = self.rate_leaves(position, line, window.beta, depth)?;
        // A keyless table may leave finished positions out, and then has any value for them.
        let has_a_move = open > 0 || of_leaves.proved != Value::of_ending(G::STUCK).proved;
        let entry = has_a_move.then(|| self.tables.consult(self.game, *position, Private));
        if let Some(entry) = entry.flatten() {
            known = known.intersect(Bounds::of_entry(entry));
        }
        if let Some(guess) = window.answer(known) {
            return Some(Value { proved: known, guess });
        }

        let mut place = match self.memory.bookmark(line.ply) {
            Some(word) => Bookmark::from_word(word),
            None => Bookmark::new(stored.map_or(0, |stored| stored.best)),
        };
        place.value = place.value.or(of_leaves);
        let Some(best) = self.search_moves(position, line, &mut place, open, window, depth) else {
            let word = place.to_word(window.alpha);
            if word.is_none() {
                // This ply will start again, so the deeper bookmarks would meet other positions.
                self.memory.drop_bookmarks();
            }
            self.memory.set_bookmark(line.ply, word.unwrap_or(0));
            return None;
        };

        let value = place.value.within(known);
        let work = self.allowance.spent.wrapping_sub(spent_before);
        if window.answer(value.proved).is_some() {
            self.memory.note_proof(hash, value.proved, work);
        } else if self.mode == Mode::Proving {
            self.is_unprovable = true;
            return None;
        } else {
            self.memory.note_guess(guess_hash, value.guess, window, depth, best, work);
        }
        Some(value)
    }

    /// Rates the moves that need no search: those that end the game, and at depth 1 all of them.
    /// Gives the value of the best of those, and the number of the others, which are *open*.
    fn rate_leaves(
        &mut self,
        position: &G::Position,
        line: &Line<'_>,
        beta: N,
        depth: u8,
    ) -> Option<(Value<N>, u32)> {
        self.allowance.spend()?;
        let game = self.game;
        let estimate = if depth > 1 { 0 } else { game.estimate_of(*position) };
        let bias = self.bias_at(line);
        // A level or a proof must miss nothing at its last ply, so it asks each leaf whether it is
        // stuck or repeats.
        let checks_leaves = depth <= 1 && self.mode != Mode::Selective;
        let mut best = Value::WORST;
        let mut open = 0u32;
        let mut has_a_move = false;
        game.each_step(*position, |_, step| {
            has_a_move = true;
            let mut ending = game.ending_of(step.next);
            if checks_leaves && ending.is_none() {
                ending = self.is_stuck(&step.next).unwrap_or(false).then_some(G::STUCK);
            }
            let value = match ending {
                Some(ending) => Value::of_ending(ending).through(&step),
                None if depth > 1 => {
                    open = open.saturating_add(1);
                    return;
                }
                // One guess that is good enough spares the estimates of the rest.
                None if !checks_leaves && best.guess >= beta => {
                    best.proved.high = N::MOST;
                    return;
                }
                None => {
                    let value =
                        Value::of_estimates(estimate, &step, game.estimate_of(step.next), bias);
                    let repeats = checks_leaves && self.repeats(line, key_hash(game, step.next));
                    if repeats { Value { guess: N::ZERO, ..value } } else { value }
                }
            };
            best = best.or(value);
        });
        let value = if has_a_move { best } else { Value::of_ending(G::STUCK) };
        (!self.allowance.is_cut_off).then_some((value, open))
    }

    /// Whether the side to move has no move. `None` if the budget doesn't allow the listing.
    #[inline(never)]
    fn is_stuck(&mut self, position: &G::Position) -> Option<bool> {
        self.allowance.spend().map(|()| is_stuck(self.game, *position))
    }

    /// Searches the `open` moves from `place` on, until a beta cutoff. Gives the tag of the best.
    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &G::Position,
        line: &Line<'_>,
        place: &mut Bookmark<N>,
        open: u32,
        window: Window<N>,
        depth: u8,
    ) -> Option<u16> {
        let is_selective = self.mode == Mode::Selective;
        // One-reply extension: a forced move costs little, so search it a ply deeper.
        let extends = is_selective && open == 1 && line.ply.saturating_add(depth) < EXTENDED_PLIES;
        let depth = depth + u8::from(extends);
        // Internal iterative reduction: if no earlier pass left a best move here, the position is
        // unlikely to matter, so search it a ply less deeply.
        let reduces = is_selective && depth >= 4 && place.hash_move == 0;
        let depth = depth - u8::from(reduces);

        let mut best = place.hash_move;
        // The open moves that `place.value` accounts for, with those that an earlier call searched.
        let mut counted = 0;
        // Every move whose order is at least this has been in an earlier batch.
        let mut last_order = u64::MAX;
        while counted < open && place.value.guess < window.beta {
            let step = Step { next: *position, points: 0, again: false };
            let mut held = [Child { step, hash: 0, order: 0 }; HELD];
            self.next_batch(position, place.hash_move, last_order, &mut held)?;
            last_order = held.iter().fold(u64::MAX, |last, child| last.min(child.order));
            if let Some((hash, value)) = self.transposition_cutoff(&held, window) {
                best = tag(hash);
                place.value = place.value.or(value);
                counted += 1;
            }
            // A selection sort, since a cutoff usually leaves most of the batch unsearched.
            while place.value.guess < window.beta {
                let child = held.iter_mut().max_by_key(|child| child.order)?;
                if child.order == 0 {
                    break;
                }
                child.order = 0;
                counted += 1;
                if counted > place.searched {
                    let window = Window { alpha: window.alpha.max(place.value.guess), ..window };
                    let found = self.search_child(child, line, place, window, depth - 1)?;
                    if found.guess > window.alpha {
                        best = tag(child.hash);
                    }
                    place.value = place.value.or(found);
                    place.searched = counted;
                    place.attempt = Attempt::Reduced;
                }
            }
        }
        if counted < open {
            // A move that was never searched may be worth anything.
            place.value.proved.high = N::MOST;
        }
        Some(best)
    }

    /// Fills `held` with the open moves of the greatest orders below `last_order`.
    fn next_batch(
        &mut self,
        position: &G::Position,
        hash_move: u16,
        last_order: u64,
        held: &mut [Child<G::Position>; HELD],
    ) -> Option<()> {
        self.allowance.spend()?;
        let game = self.game;
        let mut count = 0u32;
        game.each_step(*position, |_, step| {
            if game.ending_of(step.next).is_some() {
                return;
            }
            let hash = key_hash(game, step.next);
            let moves_again = G::IS_SCORED && step.again;
            let order = order(hash_move == tag(hash), moves_again, promise(game, &step), count);
            let slot = match held.get_mut(count as usize) {
                Some(free) => Some(free),
                None => held.iter_mut().min_by_key(|child| child.order),
            };
            if let Some(slot) = slot.filter(|slot| slot.order < order && order < last_order) {
                *slot = Child { step, hash, order };
            }
            count = count.saturating_add(1);
        });
        Some(())
    }

    /// Enhanced transposition cutoff: the hash and the value of a move that the memory already
    /// proves good enough, so that none need be searched.
    fn transposition_cutoff(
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

    /// Searches one move by as many [attempts](Attempt) as it takes. A move after the first is likely
    /// to be worse, which a null window at a reduced depth can show cheaply.
    fn search_child(
        &mut self,
        Child { step, hash, .. }: &Child<G::Position>,
        line: &Line<'_>,
        Bookmark { searched, attempt, .. }: &mut Bookmark<N>,
        window: Window<N>,
        depth: u8,
    ) -> Option<Value<N>> {
        // While every move so far loses, a late one may be the only defence, so none is reduced.
        let may_reduce =
            self.mode == Mode::Selective && window.alpha > Window::band(self.bias_at(line)).alpha;
        let reduction = if may_reduce { late_move_reduction(*searched, depth) } else { 0 };
        loop {
            let has_full_window = *searched == 0 || *attempt == Attempt::FullWindow;
            let trial = if has_full_window { window } else { Window::above(window.alpha) };
            let plies = match attempt {
                Attempt::Reduced => depth.saturating_sub(reduction).max(1),
                Attempt::FullDepth | Attempt::FullWindow => depth,
            };
            let value = self.search_step((step, *hash), line, trial, plies)?;
            *attempt = match value.guess > window.alpha {
                true if plies < depth => Attempt::FullDepth,
                true if trial.beta < window.beta && value.guess < window.beta => {
                    Attempt::FullWindow
                }
                _ => return Some(value),
            };
        }
    }
}

/// The plies by which to shorten the search of a move that comes after `searched` others.
#[inline(always)]
fn late_move_reduction(searched: u32, depth: u8) -> u8 {
    u8::from(searched >= 1) + u8::from(searched >= 3) + u8::from(searched >= 2 && depth >= 7)
}

/// Move ordering: a number above 0, which is greater for a move to be tried sooner. Each argument
/// outweighs all the later ones, and the move's `number` in the listing makes it unique.
#[inline(always)]
fn order(is_hash_move: bool, moves_again: bool, promise: i32, number: u32) -> u64 {
    // Flipping the sign bit makes it unsigned, and keeps its order.
    let promise = promise as u32 ^ (1 << 31);
    (u64::from(is_hash_move) << 62)
        | (u64::from(moves_again) << 61)
        | (u64::from(promise) << 29)
        | (u64::from(number) + 1)
}

/// What the estimate says of a move, for the side that makes it.
pub(super) fn promise<G: Rules>(game: &G, step: &Step<G::Position>) -> i32 {
    let estimate = game.estimate_of(step.next);
    if G::IS_SCORED { i32::nearest(step.worth(estimate.into())) } else { estimate.saturating_neg() }
}
