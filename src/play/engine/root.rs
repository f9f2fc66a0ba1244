//! The moves of the position that the caller asked about. Each pass over them learns a little more.

use super::line::Line;
use super::notes::{Candidate, Guess, Note, Notes, Sequel};
use super::search::{Mode, Search, promise};
use super::value::{IN_SIGHT, Value, WIN, WON, Window, result};
use crate::Step;
use crate::play::{bounds::Bounds, key_hash, oracle::sealed::Private, tables::Tables};
use crate::rules::any::{Number, Rules, is_stuck};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// Searches nothing.
    Look,
    /// Guesses by a search to this depth.
    Guess(u8),
    /// Proves outcomes or margins, and distances of up to this many plies.
    Prove(u8),
}

/// What a pass has left open.
#[derive(Clone, Copy)]
pub(super) struct Status {
    /// No outcome or margin is left that could change the answer.
    pub(super) is_proved: bool,
    /// No distance is left to prove either, and no move that might equal the best.
    pub(super) is_complete: bool,
    /// A move that matters is won or lost with no end in sight.
    pub(super) lacks_an_end: bool,
    /// A table gives the exact value of the chosen move, and so the way on from it.
    pub(super) follows_a_table: bool,
}

/// The moves that a pass has seen so far.
struct Standing<N> {
    /// The best one's merit, and what breaks a tie.
    best: Option<(N, i32, u32)>,
    /// Whether guesses from earlier passes may compete. They can't be compared with deeper ones, so
    /// they count only while the best move has no searched guess or has turned out lost.
    trusts_old_guesses: bool,
    /// Whether an earlier call began this pass.
    is_resumed: bool,
    highest: N,
    status: Status,
}

pub(super) struct Root<'a, 'm, G: Rules, T> {
    pub(super) search: Search<'a, 'm, G, T>,
    pub(super) notes: &'a mut Notes<G>,
    pub(super) position: &'a G::Position,
    pub(super) line: Line<'static>,
    /// `None` for hints, which want every move's value.
    pub(super) random: Option<u32>,
    pub(super) plies: u8,
    pub(super) variety: u32,
    pub(super) guessing: Mode,
}

impl<N: Number, G: Rules<EngineNumber = N>, T: Tables<G>> Root<'_, '_, G, T> {
    /// Lists and rates the moves, and visits each but the one that was best before. `passes[0]`
    /// applies to the moves that have a note, and `passes[1]` to those that there is no room to
    /// note.
    #[inline(never)]
    pub(super) fn pass(
        &mut self,
        passes: [Pass; 2],
        visit: &mut dyn FnMut(&Candidate<G>),
    ) -> Status {
        let status = Status {
            is_proved: true,
            is_complete: true,
            lacks_an_end: false,
            follows_a_table: false,
        };
        let is_resumed = self.notes.paused_at.is_some();
        let mut standing = Standing {
            best: None,
            trusts_old_guesses: true,
            is_resumed,
            highest: N::LEAST,
            status,
        };
        // The best move so far goes first, and sets the standard for the others.
        let (mut first, mut count) = (usize::MAX, 0usize);
        if let Some(mut choice) = self.notes.choice.take() {
            let floor = Window::band(choice.note.value.bias()).alpha;
            self.rate(&mut choice, passes[0], &mut standing);
            standing.trusts_old_guesses =
                choice.note.value.guess <= floor || choice.note.guess == Guess::Estimate;
            (first, self.notes.choice) = (choice.number, Some(choice));
        }
        self.search.game.each_step(*self.position, |a_move, step| {
            let number = count;
            count = count.wrapping_add(1);
            if number == first {
                return;
            }
            let (note, pass) = match self.notes.get(number, self.search.memory) {
                Ok(note) => (note, passes[0]),
                Err(blank) => (blank, passes[1]),
            };
            let mut candidate = Candidate { a_move, step, number, note, promise: 0 };
            let is_best = self.rate(&mut candidate, pass, &mut standing);
            visit(&candidate);
            if is_best {
                self.notes.choice = Some(candidate);
            }
        });
        let Standing { mut status, highest, best, .. } = standing;
        self.notes.ceiling = highest;
        if let (Some(Candidate { note, .. }), Some((merit, ..))) = (&self.notes.choice, best) {
            let is_forced = count == 1;
            status.is_proved = is_forced || result(note.value.proved.low) >= result(highest);
            status.is_complete |= is_forced;
            status.follows_a_table = note.sequel == Sequel::ExactEntry;
            status.lacks_an_end =
                !N::IS_MARGIN && (WON.into()..IN_SIGHT.into()).contains(&merit.max(-merit));
        }
        status
    }

    /// The move that `random` picks among those that may replace the best. It lists the moves once.
    pub(super) fn vary(&mut self, random: u32) -> Option<G::Move> {
        let best = Candidate { ..*self.notes.choice.as_ref()? };
        let (mut picked, margin) = ((lot(random, best.number), best.a_move), self.variety);
        self.pass([Pass::Look; 2], &mut |other| {
            if other.can_replace(&best, margin) && lot(random, other.number) > picked.0 {
                picked = (lot(random, other.number), other.a_move);
            }
        });
        Some(picked.1)
    }

    /// Adds to the note of a move and to the `standing`, and says whether to choose it so far.
    #[inline(never)]
    fn rate(
        &mut self,
        candidate: &mut Candidate<G>,
        pass: Pass,
        standing: &mut Standing<N>,
    ) -> bool {
        let (Candidate { step, number, note, .. }, game) = (&mut *candidate, self.search.game);
        let (hash, is_guessing) = (key_hash(game, step.next), matches!(pass, Pass::Guess(_)));
        if note.sequel == Sequel::Unknown {
            self.look(step, hash, note);
        }
        if is_guessing && !standing.is_resumed {
            note.guess = note.guess.min(Guess::EarlierPass);
        }
        let promise = match note.sequel {
            Sequel::End if note.value.guess > N::ZERO => i32::MAX,
            Sequel::End => i32::MIN,
            _ if self.repeats(hash, note.value) => 0,
            _ => promise(game, step),
        };
        // To be chosen, a move must be worth more than `to_beat`. To matter, more than `alpha`.
        let lot = lot(self.random.unwrap_or(0), *number);
        let (best, best_promise, best_lot) = standing.best.unwrap_or((N::LEAST, 0, 0));
        let less = |value: N, by: u32| N::nearest(value.into().saturating_sub(by.into()));
        let to_beat = less(best, ((promise, lot) > (best_promise, best_lot)).into());
        let to_tie = if self.variety > 0 { less(best, 1) } else { to_beat };
        let alpha = if is_guessing { less(to_tie, self.variety) } else { to_tie };
        self.examine((step, hash), *number, note, pass, alpha);

        let (mut value, Bounds { low, high }) = (note.value, note.value.proved);
        let status = &mut standing.status;
        status.is_proved &= value.is_decided();
        status.is_complete &= low >= high || high <= to_tie;
        status.lacks_an_end |= value.bias() != N::ZERO;
        standing.highest = standing.highest.max(high);
        let is_new = is_guessing && note.guess >= Guess::Narrow;
        if !(is_new || standing.trusts_old_guesses) {
            value = value.guessing(N::LEAST);
        }
        // The engine has played to this position before and failed to finish the win, so the move
        // ranks as a win with no known distance.
        if value.is_won() && low < high && self.search.memory.was_tried(hash) {
            value = Value { proved: Bounds { low: WON.into(), high }, guess: WON.into() };
        }
        let is_best = self.random.is_some() && (value.merit() > to_beat || standing.best.is_none());
        if is_best {
            standing.best = Some((value.merit(), promise, lot));
        }
        candidate.promise = promise;
        self.notes.keep(candidate, self.search.memory);
        is_best
    }

    /// Searches a move, which matters only if it is worth more than `alpha`.
    fn examine(
        &mut self,
        step: (&Step<G::Position>, u64),
        number: usize,
        note: &mut Note<N>,
        pass: Pass,
        alpha: N,
    ) {
        let Note { value, guess, is_outclassed, .. } = note;
        while value.proved.high > value.proved.low.max(alpha) && !self.search.allowance.is_cut_off {
            let (bias, one) = (value.bias(), N::from(1));
            let band = Window::band(bias);
            let can_guess = *guess != Guess::ThisPass
                && (bias != N::ZERO || !value.is_decided())
                && (N::IS_MARGIN || alpha < IN_SIGHT.into());
            let (mode, window, depth) = match pass {
                Pass::Guess(depth) if can_guess => {
                    let alpha = alpha.max(band.alpha).min(band.beta - one);
                    let is_narrow = *guess != Guess::Narrow && alpha > band.alpha;
                    (
                        self.guessing,
                        if is_narrow { Window::above(alpha) } else { Window { alpha, ..band } },
                        depth,
                    )
                }
                Pass::Prove(reach) => {
                    let Some(alpha) = self.next_question(value, alpha, reach) else { break };
                    (Mode::Proving, Window::above(alpha), self.plies)
                }
                _ => break,
            };
            if depth <= 1 {
                break;
            }
            let place = Some((number, window.alpha));
            if self.notes.paused_at.take() != place {
                self.search.memory.bookmarks = 0;
            }
            (self.search.mode, self.search.bias) = (mode, bias);
            let Some(found) = self.search.step(step, &self.line, window, depth - 1) else {
                self.notes.paused_at = place.filter(|_| self.search.allowance.is_cut_off);
                break;
            };
            *value = found.within(value.proved).guessing(found.guess);
            if mode != Mode::Proving {
                *is_outclassed = found.guess <= window.alpha;
                let is_too_narrow = !*is_outclassed && window.beta < band.beta;
                *guess = if is_too_narrow { Guess::Narrow } else { Guess::ThisPass };
            } else if window.answer(value.proved).is_none() {
                break;
            }
        }
    }

    /// Whether the move to `hash`, which has this `value`, returns to an earlier position.
    fn repeats(&mut self, hash: u64, value: Value<N>) -> bool {
        (self.search.mode, self.search.bias) = (self.guessing, value.bias());
        self.search.repeats(&self.line, hash)
    }

    /// The threshold for the next proof search, which asks whether the move is worth more than it.
    /// `None` if nothing is left that is worth proving.
    fn next_question(&self, value: &Value<N>, alpha: N, reach: u8) -> Option<N> {
        let (Bounds { low, high }, nearest) = (value.proved, N::from(WIN - i32::from(reach)));
        let [zero, one, won] = [0, 1, WON].map(N::from);
        if N::IS_MARGIN {
            let hope = value.guess.min(high).max(low + one) - one;
            (!self.search.is_unprovable).then_some(hope.max(alpha))
        } else if low.max(alpha) >= won {
            (high >= nearest).then_some(high - one)
        } else if high <= -won {
            (low <= -nearest).then_some(low)
        } else {
            // Usually ask "does it win?" first, which settles a winning move in one search. But
            // once another move is a proved draw, most of the rest lose, and "does it at least
            // draw?" settles those in one.
            let asks_for_a_win = high > zero && (low >= zero || alpha != -one);
            (!self.search.is_unprovable).then_some(if asks_for_a_win { zero } else { -one })
        }
    }

    /// What the rules, the tables and the memory say of a move without a search. No budget limits
    /// this, so a win on the spot is never missed.
    fn look(&mut self, step: &Step<G::Position>, hash: u64, note: &mut Note<N>) {
        let Search { game, tables, memory, allowance, .. } = &mut self.search;
        let (mut ending, mut proved) = (game.ending_of(step.next), memory.proof(hash));
        let entry = ending.is_none().then(|| tables.consult(game, step.next, Private)).flatten();
        let stuck = Value::<N>::of_ending(G::STUCK).guess;
        let has_a_move =
            entry.is_some_and(|entry| entry.is_exact && Bounds::<N>::of_entry(entry).low > stuck);
        if ending.is_none() && !has_a_move {
            allowance.overdraw();
            ending = is_stuck(*game, step.next).then_some(G::STUCK);
        }
        (note.sequel, proved) = match (ending, entry) {
            (Some(ending), _) => (Sequel::End, Value::of_ending(ending).proved),
            (None, Some(entry)) => {
                let known = Bounds::of_entry(entry);
                let sequel =
                    if known.low == known.high { Sequel::ExactEntry } else { Sequel::Play };
                (sequel, proved.intersect(known))
            }
            (None, None) => (Sequel::Play, proved),
        };
        let value = Value { proved, guess: N::ZERO }.through(step);
        let value = value.within(Bounds { low: N::LEAST, high: self.notes.ceiling });
        let (before, after) = (game.estimate_of(*self.position), game.estimate_of(step.next));
        let guess = Value::of_estimates(before, step, after, value.bias()).guess;
        note.value = value.guessing(if self.repeats(hash, value) { N::ZERO } else { guess });
    }
}

/// A pseudo-random rank for the move of this `number`, which breaks ties as `random` dictates.
#[inline]
fn lot(random: u32, number: usize) -> u32 {
    let stir = |n: u32| (n ^ (n >> 15)).wrapping_mul(0x9e37_79b9);
    stir(stir(stir(random) ^ number as u32))
}
