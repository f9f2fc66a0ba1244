//! The moves of the position that the caller asked about. Each pass over them learns a little more.

use crate::{
    play::{
        bounds::Bounds,
        engine::{
            search::{Mode, Search, hash, promise},
            tables::{Consult, Entry},
            value::{Value, WIN, WON, Window, ceiling, result},
        },
        oracle::sealed::Private,
    },
    rules::any::{Number, Rules, Step},
};

/// The moves whose values are kept from pass to pass whatever the memory.
pub(super) const NOTED: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// Searches nothing.
    Look,
    /// Guesses by a search to this depth.
    Guess(u8),
    /// Proves outcomes or margins, and distances of up to this many plies.
    Prove(u8),
}

/// What is known of a move.
#[derive(Clone, Copy)]
pub(super) struct Note<N> {
    value: Value<N>,
    sequel: Sequel,
}

/// What follows a move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sequel {
    /// The rules have yet to be asked, so nothing has been searched.
    Unknown,
    End,
    Play,
}

impl<N: Number> Note<N> {
    /// All zeros, so that an engine is made without a copy.
    pub(super) const BLANK: Self = Self {
        value: Value { proved: Bounds::exactly(N::ZERO), guess: N::ZERO },
        sequel: Sequel::Unknown,
    };
}

/// The best move so far.
pub(super) struct Choice<G: Rules> {
    pub(super) a_move: G::Move,
    step: Step<G::Position>,
    number: usize,
    note: Note<G::EngineNumber>,
}

/// What a pass has left open.
#[derive(Clone, Copy)]
pub(super) struct Status {
    /// No outcome or margin is left that could change the answer.
    pub(super) is_proved: bool,
    /// Nor is any distance, or any move that might be as good.
    pub(super) is_complete: bool,
}

/// The moves that a pass has seen so far.
struct Standing<N> {
    /// The best one's merit, and what breaks a tie.
    best: Option<(N, i32, u32)>,
    /// An old guess can't be set against a new one, but it beats none, and a proved loss.
    trusts_old_guesses: bool,
    highest: N,
    status: Status,
}

pub(super) struct Root<'a, 'm, G: Rules, T> {
    pub(super) search: Search<'a, 'm, G, T>,
    pub(super) position: &'a G::Position,
    /// `None` for hints, which want every move's value.
    pub(super) random: Option<u32>,
    pub(super) plies: u8,
    pub(super) guessing: Mode,
}

/// What is known of all the moves.
pub(super) struct Notes<G: Rules> {
    pub(super) first_moves: [Note<G::EngineNumber>; NOTED],
    pub(super) choice: Option<Choice<G>>,
}

impl<N: Number, G: Rules<EngineNumber = N>, T: Consult> Root<'_, '_, G, T> {
    /// Lists the moves once. The first pass is for those that have a note, and the second for the rest.
    pub(super) fn pass(
        &mut self,
        Notes { first_moves, choice }: &mut Notes<G>,
        passes: [Pass; 2],
        mut visit: impl FnMut(G::Move, Value<N>),
    ) -> Status {
        let status = Status { is_proved: true, is_complete: true };
        let mut standing =
            Standing { best: None, trusts_old_guesses: true, highest: N::LEAST, status };
        // The best move so far goes first, and sets the standard for the others.
        let (mut first, mut count) = (usize::MAX, 0usize);
        if let Some(Choice { step, number, note, .. }) = choice {
            let mut own = *note;
            self.rate(step, *number, &mut own, passes[0], &mut standing);
            standing.trusts_old_guesses = own.value.guess <= -ceiling::<N>();
            (first, *note) = (*number, own);
            if let Some(kept) = first_moves.get_mut(first) {
                *kept = own;
            }
        }
        self.search.game.each_step(*self.position, |a_move, step| {
            let number = count;
            count = count.wrapping_add(1);
            if number == first {
                return;
            }
            let mut note = first_moves.get(number).copied().unwrap_or(Note::BLANK);
            let pass = passes[usize::from(number >= NOTED)];
            if self.rate(&step, number, &mut note, pass, &mut standing) {
                *choice = Some(Choice { a_move, step, number, note });
            }
            if let Some(kept) = first_moves.get_mut(number) {
                *kept = note;
            }
            visit(a_move, note.value);
        });
        if let Some(Choice { note, .. }) = choice {
            standing.status.is_proved = result(note.value.proved.low) >= result(standing.highest);
        }
        standing.status
    }

    /// Adds to the `note` of a move and to the `standing`, and says whether to choose it so far.
    #[inline(never)]
    fn rate(
        &mut self,
        step: &Step<G::Position>,
        number: usize,
        note: &mut Note<N>,
        pass: Pass,
        standing: &mut Standing<N>,
    ) -> bool {
        let hash = hash(self.search.game, &step.next);
        if note.sequel == Sequel::Unknown {
            self.look(step, hash, note);
        }
        // Of moves with one value: one that ends the game with a gain, the best estimate, and chance.
        let promise = match note.sequel {
            Sequel::End if note.value.guess > N::ZERO => i32::MAX,
            Sequel::End => i32::MIN,
            _ => promise(self.search.game, step),
        };
        let lot = lot(self.random.unwrap_or(0), number as u32);
        let alpha = standing.best.map_or(N::LEAST, |(merit, a, b)| {
            merit - i32::from((promise, lot) > (a, b) && merit > N::LEAST).into()
        });
        let is_new = self.examine(step, hash, &mut note.value, pass, alpha);

        let (mut value, Bounds { low, high }) = (note.value, note.value.proved);
        standing.status.is_proved &= value.is_decided();
        standing.status.is_complete &= low >= high || high <= alpha;
        standing.highest = standing.highest.max(high);
        if !is_new && !standing.trusts_old_guesses {
            value.guess = (N::from(1) - ceiling()).min(high).max(low);
        }
        let is_best = self.random.is_some() && (value.merit() > alpha || standing.best.is_none());
        if is_best {
            standing.best = Some((value.merit(), promise, lot));
        }
        is_best
    }

    /// Searches a move, which matters only if it is worth more than `alpha`. Says whether its guess
    /// is new.
    fn examine(
        &mut self,
        step: &Step<G::Position>,
        hash: u64,
        value: &mut Value<N>,
        pass: Pass,
        alpha: N,
    ) -> bool {
        let (mut is_new, ceiling) = (false, ceiling::<N>());
        while value.proved.low < value.proved.high && value.proved.high > alpha {
            let (mode, window, depth) = match pass {
                Pass::Guess(depth) if !value.is_decided() && alpha < ceiling => {
                    let is_narrow = !is_new && alpha > -ceiling;
                    let wide = Window { alpha: alpha.max(-ceiling), beta: ceiling };
                    (self.guessing, if is_narrow { Window::above(alpha) } else { wide }, depth)
                }
                Pass::Prove(reach) => {
                    let Some(alpha) = self.next_question(value, alpha, reach) else { break };
                    (Mode::Proving, Window::above(alpha), self.plies)
                }
                _ => break,
            };
            self.search.mode = mode;
            let found = (depth > 1).then(|| self.search.step(step, hash, window, depth - 1));
            let Some(found) = found.flatten() else { break };
            (*value, is_new) = (found.within(value.proved), mode != Mode::Proving);
            let goes_on = match is_new {
                true => found.guess > alpha && window.beta < ceiling,
                false => window.answer(value.proved).is_some(),
            };
            if !goes_on {
                break;
            }
        }
        is_new
    }

    /// What the move should next be proved to be above, or not to be.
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
            // If it is a win, one search shows that. But most moves fall short of the best one's draw.
            let asks_for_a_win = high > zero && (low >= zero || alpha != -one);
            (!self.search.is_unprovable).then_some(if asks_for_a_win { zero } else { -one })
        }
    }

    /// What the rules, the table and the memory say of a move without a search.
    fn look(&mut self, step: &Step<G::Position>, hash: u64, note: &mut Note<N>) {
        let (game, table) = (self.search.game, self.search.table);
        let ending = game.ending_of(step.next);
        note.sequel = match ending.map(|_| true).or_else(|| self.search.is_stuck(&step.next)) {
            Some(true) => Sequel::End,
            Some(false) => Sequel::Play,
            None => Sequel::Unknown,
        };
        let mut later = Value::<N> { proved: self.search.memory.proof(hash), guess: N::ZERO };
        if note.sequel == Sequel::End {
            later = Value::of_ending(ending.unwrap_or(G::STUCK));
        } else if let Some(Entry { bounds, is_sure }) =
            table.consult(game.key_of(step.next), Private)
        {
            // Only a position that is won at once can lead to one with no move.
            let own = || table.consult::<i32>(game.key_of(*self.position), Private);
            if is_sure
                || note.sequel == Sequel::Play
                || own().is_some_and(|own| own.bounds.high < WIN - 1)
            {
                later = later.within(bounds);
            } else if bounds.high < N::ZERO {
                later.proved.high = later.proved.high.min((-WON).into());
            }
        }
        let guessed = Value::of_estimates(
            game.estimate_of(*self.position),
            step,
            game.estimate_of(step.next),
        );
        note.value = Value { proved: Bounds::NONE, ..guessed }.within(later.through(step).proved);
    }
}

/// A number for each move, in another order for each `random`.
#[inline]
fn lot(random: u32, number: u32) -> u32 {
    let stir = |n: u32| (n ^ (n >> 15)).wrapping_mul(0x9e37_79b9);
    stir(stir(stir(random) ^ number))
}
