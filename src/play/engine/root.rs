//! The root of the search: the moves of the position that the caller asked about. Each *pass* over
//! them learns a little more, and keeps it in their [notes](super::notes).
//!
//! A pass that guesses is one iteration of principal variation search. A pass that proves closes in
//! on each value by null-window searches, as MTD(f) does.

use super::line::Line;
use super::notes::{Candidate, GuessSource, Note, Notes, Pause, Sequel};
use super::search::{AlphaBeta, Mode, promise};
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

impl Pass {
    /// Proves outcomes or margins, and no distance.
    pub(super) const OUTCOMES: Self = Self::Prove(0);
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
    /// A table gives the exact value of the chosen move, and so shows the way on from it.
    pub(super) follows_a_table: bool,
}

/// What the root's moves are compared by. Each field breaks the ties of those before it.
#[derive(Clone, Copy)]
struct Rank<N> {
    merit: N,
    promise: i32,
    lot: u32,
}

/// What a pass has found among the moves that it has rated so far.
struct Standing<N> {
    /// The rank of the best of them. Always `None` for hints, so that every move matters.
    best: Option<Rank<N>>,
    /// Whether guesses from earlier passes may compete. They can't be compared with deeper ones, so
    /// they count only while the best move has no searched guess or has turned out lost.
    trusts_old_guesses: bool,
    /// Whether an earlier call began this pass.
    is_resumed: bool,
    /// The greatest of their proved upper bounds.
    highest: N,
    status: Status,
}

/// One call's view of the position that it was asked about, where the game has not ended.
pub(super) struct Root<'a, 'm, G: Rules, T> {
    pub(super) search: AlphaBeta<'a, 'm, G, T>,
    /// They are all about `position`.
    pub(super) notes: &'a mut Notes<G>,
    pub(super) position: &'a G::Position,
    /// The line that holds just `position`.
    pub(super) line: Line<'static>,
    /// The number that breaks ties. `None` for hints, which want every move's value.
    pub(super) random: Option<u32>,
    /// The greatest depth, which is at least 1.
    pub(super) plies: u8,
    pub(super) variety: u32,
    /// The mode of the passes that guess. It is never [`Mode::Proving`].
    pub(super) guessing: Mode,
}

impl<N: Number, G: Rules<EngineNumber = N>, T: Tables<G>> Root<'_, '_, G, T> {
    /// Lists and rates the moves, and visits each but the one that was best before. The pass `noted`
    /// applies to the moves that have a note, and `unnoted` to those that there is no room to note.
    #[inline(never)]
    pub(super) fn pass(
        &mut self,
        noted: Pass,
        unnoted: Pass,
        visit: &mut dyn FnMut(&Candidate<G>),
    ) -> Status {
        debug_assert!(self.plies >= 1 && self.guessing != Mode::Proving);
        debug_assert!(self.random.is_some() || self.notes.choice.is_none());
        let mut standing = Standing {
            best: None,
            trusts_old_guesses: true,
            is_resumed: self.notes.paused_at.is_some(),
            highest: N::LEAST,
            status: Status {
                is_proved: true,
                is_complete: true,
                lacks_an_end: false,
                follows_a_table: false,
            },
        };

        // The best move so far goes first, and sets the standard for the others.
        let mut rated_first = None;
        if let Some(mut choice) = self.notes.choice.take() {
            let floor = Window::band(choice.note.value.bias()).alpha;
            self.rate(&mut choice, noted, &mut standing);
            standing.trusts_old_guesses =
                choice.note.value.guess <= floor || choice.note.source == GuessSource::Estimate;
            rated_first = Some(choice.number);
            self.notes.choice = Some(choice);
        }

        let mut count = 0usize;
        self.search.game.each_step(*self.position, |a_move, step| {
            let number = count;
            count = count.wrapping_add(1);
            if Some(number) == rated_first {
                return;
            }
            let (note, pass) = match self.notes.get(number, self.search.memory) {
                Some(note) => (note, noted),
                None => (Note::UNKEPT, unnoted),
            };
            let mut candidate = Candidate { a_move, step, number, note, promise: 0 };
            let is_best = self.rate(&mut candidate, pass, &mut standing);
            visit(&candidate);
            if is_best {
                self.notes.choice = Some(candidate);
            }
        });

        // Even a pass that was cut off has rated every move, so this bounds them all.
        let Standing { mut status, highest, best, .. } = standing;
        debug_assert!(highest <= self.notes.ceiling);
        self.notes.ceiling = highest;

        // For a choice, only the chosen move need be known, and that no other beats it.
        if let (Some(Candidate { note, .. }), Some(Rank { merit, .. })) = (&self.notes.choice, best)
        {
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
        let margin = self.variety;
        let mut picked = best.a_move;
        let mut picked_lot = lot(random, best.number);
        self.pass(Pass::Look, Pass::Look, &mut |other| {
            let other_lot = lot(random, other.number);
            if other.can_replace(&best, margin) && other_lot > picked_lot {
                picked = other.a_move;
                picked_lot = other_lot;
            }
        });
        Some(picked)
    }

    /// Adds to the note of a move and to the `standing`, and says whether it is the best so far.
    #[inline(never)]
    fn rate(
        &mut self,
        candidate: &mut Candidate<G>,
        pass: Pass,
        standing: &mut Standing<N>,
    ) -> bool {
        let Candidate { step, number, note, .. } = &mut *candidate;
        let game = self.search.game;
        let hash = key_hash(game, step.next);
        let is_guessing = matches!(pass, Pass::Guess(_));
        if note.sequel == Sequel::Unknown {
            self.look(step, hash, note);
        }
        if is_guessing && !standing.is_resumed {
            note.source = note.source.min(GuessSource::EarlierPass);
        }
        let promise = match note.sequel {
            Sequel::End if note.value.guess > N::ZERO => i32::MAX,
            Sequel::End => i32::MIN,
            _ if self.repeats(hash, note.value) => 0,
            _ => promise(game, step),
        };
        let lot = lot(self.random.unwrap_or(0), *number);

        // To be chosen, the move must be worth more than `to_beat`. To be worth a proof it must be
        // worth more than `to_tie`, since variety may pick any move that equals the best. Guesses
        // matter as far below that as the variety reaches.
        let best = standing.best.unwrap_or(Rank { merit: N::LEAST, promise: 0, lot: 0 });
        let wins_a_tie = (promise, lot) > (best.promise, best.lot);
        let to_beat = lowered(best.merit, wins_a_tie.into());
        let to_tie = if self.variety > 0 { lowered(best.merit, 1) } else { to_beat };
        let alpha = if is_guessing { lowered(to_tie, self.variety) } else { to_tie };
        self.examine((step, hash), *number, note, pass, alpha);

        let mut value = note.value;
        let Bounds { low, high } = value.proved;
        standing.status.is_proved &= value.is_decided();
        standing.status.is_complete &= low >= high || high <= to_tie;
        standing.status.lacks_an_end |= value.bias() != N::ZERO;
        standing.highest = standing.highest.max(high);

        let has_a_new_guess = is_guessing && note.source >= GuessSource::NullWindow;
        if !has_a_new_guess && !standing.trusts_old_guesses {
            // It competes only with what is proved of it.
            value = value.guessing(N::LEAST);
        }
        // The engine has played to this position before and failed to finish the win, so the move
        // ranks as a win with no known distance.
        if value.is_won() && low < high && self.search.memory.was_tried(hash) {
            value = Value { proved: Bounds { low: WON.into(), high }, guess: WON.into() };
        }
        let is_best = self.random.is_some() && (value.merit() > to_beat || standing.best.is_none());
        if is_best {
            standing.best = Some(Rank { merit: value.merit(), promise, lot });
        }
        candidate.promise = promise;
        self.notes.keep(candidate, self.search.memory);
        is_best
    }

    /// Searches the move of this `number` until the `pass` has no more to ask of it, or is cut off.
    /// The move matters only if it is worth more than `alpha`.
    fn examine(
        &mut self,
        step_and_hash: (&Step<G::Position>, u64),
        number: usize,
        note: &mut Note<N>,
        pass: Pass,
        alpha: N,
    ) {
        let Note { value, source, is_outclassed, .. } = note;
        while value.proved.high > value.proved.low.max(alpha) && !self.search.allowance.is_cut_off {
            let bias = value.bias();
            let band = Window::band(bias);
            // No guess can add to a value that is decided, unless it has no end in sight, and none
            // can beat a win that has a distance.
            let needs_a_guess = *source != GuessSource::ThisPass
                && (bias != N::ZERO || !value.is_decided())
                && (N::IS_MARGIN || alpha < IN_SIGHT.into());
            let (mode, window, depth) = match pass {
                Pass::Guess(depth) if needs_a_guess => {
                    // A null window first, if there is a guess to beat.
                    let alpha = alpha.max(band.alpha).min(band.beta - 1.into());
                    let is_null = *source != GuessSource::NullWindow && alpha > band.alpha;
                    let window =
                        if is_null { Window::above(alpha) } else { Window { alpha, ..band } };
                    (self.guessing, window, depth)
                }
                Pass::Prove(reach) => {
                    let Some(alpha) = self.next_threshold(value, alpha, reach) else { break };
                    (Mode::Proving, Window::above(alpha), self.plies)
                }
                _ => break,
            };
            // The first ply is the move itself, which `look` has rated.
            if depth <= 1 {
                break;
            }

            // The bookmarks fit only the very search that left them.
            let here = Pause { number, alpha: window.alpha };
            if self.notes.paused_at.take() != Some(here) {
                self.search.memory.drop_bookmarks();
            }
            self.search.mode = mode;
            self.search.bias = bias;
            let Some(found) = self.search.search_step(step_and_hash, &self.line, window, depth - 1)
            else {
                self.notes.paused_at = self.search.allowance.is_cut_off.then_some(here);
                break;
            };

            *value = found.within(value.proved).guessing(found.guess);
            if mode != Mode::Proving {
                *is_outclassed = found.guess <= window.alpha;
                let failed_high = !*is_outclassed && window.beta < band.beta;
                *source = if failed_high { GuessSource::NullWindow } else { GuessSource::ThisPass };
            } else if window.answer(value.proved).is_none() {
                break;
            }
        }
    }

    /// Whether the move to `hash`, which has this `value`, returns to an earlier position.
    fn repeats(&mut self, hash: u64, value: Value<N>) -> bool {
        self.search.mode = self.guessing;
        self.search.bias = value.bias();
        self.search.repeats(&self.line, hash)
    }

    /// The threshold for the next proof search, which asks whether the move is worth more than it.
    /// `None` if nothing is left that is worth proving.
    fn next_threshold(&self, value: &Value<N>, alpha: N, reach: u8) -> Option<N> {
        let Bounds { low, high } = value.proved;
        let slowest_win_in_reach = N::from(WIN - i32::from(reach));
        let one = N::from(1);
        let won = N::from(WON);
        if N::IS_MARGIN {
            // Is the margin at least the guess?
            let below_guess = value.guess.min(high).max(low + one) - one;
            (!self.search.is_unprovable).then_some(below_guess.max(alpha))
        } else if low.max(alpha) >= won {
            // Does it win as soon as its bounds allow?
            (high >= slowest_win_in_reach).then_some(high - one)
        } else if high <= -won {
            // Does it hold out for longer than is proved?
            (low <= -slowest_win_in_reach).then_some(low)
        } else {
            // Usually ask "does it win?" first, which settles a winning move in one search. But
            // once another move is a proved draw, most of the rest lose, and "does it at least
            // draw?" settles those in one.
            let asks_for_a_win = high > N::ZERO && (low >= N::ZERO || alpha != -one);
            (!self.search.is_unprovable).then_some(if asks_for_a_win { N::ZERO } else { -one })
        }
    }

    /// Fills a blank `note` with what the rules, the tables and the memory say of a move without a
    /// search. No budget limits this, so a win on the spot is never missed.
    fn look(&mut self, step: &Step<G::Position>, hash: u64, note: &mut Note<N>) {
        let AlphaBeta { game, tables, memory, allowance, .. } = &mut self.search;
        let mut ending = game.ending_of(step.next);
        let mut proved = memory.proof(hash);
        let entry = ending.is_none().then(|| tables.consult(game, step.next, Private)).flatten();
        // If an exact table gives more than being stuck is worth, there is no need to list the moves.
        let stuck = Value::<N>::of_ending(G::STUCK).guess;
        let has_a_move =
            entry.is_some_and(|entry| entry.is_exact && Bounds::<N>::of_entry(entry).low > stuck);
        if ending.is_none() && !has_a_move {
            allowance.overdraw();
            ending = is_stuck(*game, step.next).then_some(G::STUCK);
        }

        note.sequel = Sequel::Play;
        if let Some(ending) = ending {
            note.sequel = Sequel::End;
            proved = Value::of_ending(ending).proved;
        } else if let Some(entry) = entry {
            let known = Bounds::of_entry(entry);
            if known.low == known.high {
                note.sequel = Sequel::ExactEntry;
            }
            proved = proved.intersect(known);
        }
        let value = Value { proved, guess: N::ZERO }.through(step);
        let value = value.within(Bounds { low: N::LEAST, high: self.notes.ceiling });

        let before = game.estimate_of(*self.position);
        let after = game.estimate_of(step.next);
        let guess = Value::of_estimates(before, step, after, value.bias()).guess;
        note.value = value.guessing(if self.repeats(hash, value) { N::ZERO } else { guess });
    }
}

/// `value - by`, or the least value if that is less.
fn lowered<N: Number>(value: N, by: u32) -> N {
    N::nearest(value.into().saturating_sub(by.into()))
}

/// A pseudo-random rank for the move of this `number`, which breaks ties as `random` dictates.
#[inline]
fn lot(random: u32, number: usize) -> u32 {
    let stir = |n: u32| (n ^ (n >> 15)).wrapping_mul(0x9e37_79b9);
    stir(stir(stir(random) ^ number as u32))
}
