//! The moves of the position that the caller asked about. Each pass over them learns a little more.

use crate::{
    play::{
        bounds::Bounds,
        engine::{
            search::{Mode, Search},
            tables::{Consult, Entry},
            value::{Value, WIN, WON, Window, highest_guess, result, unfinished},
        },
        oracle::sealed::Private,
    },
    rules::any::{Rules, Step},
    store::hash::mix,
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
pub(super) struct Note {
    pub(super) value: Value,
    /// `None` until the rules have been asked.
    ends_the_game: Option<bool>,
}

impl Note {
    pub(super) const BLANK: Self =
        Self { value: Value { proved: Bounds::NONE, guess: 0 }, ends_the_game: None };
}

/// The best move so far.
pub(super) struct Choice<G: Rules> {
    pub(super) a_move: G::Move,
    step: Step<G::Position>,
    number: usize,
    pub(super) note: Note,
}

/// What a pass has left open.
#[derive(Clone, Copy)]
pub(super) struct Status {
    /// No outcome or margin is left that could change the answer.
    pub(super) is_proved: bool,
    /// Nor is any distance, or any move that might be as good.
    pub(super) is_complete: bool,
}

pub(super) struct Root<'a, 'm, G: Rules, T> {
    pub(super) search: Search<'a, 'm, G, T>,
    pub(super) position: G::Position,
    pub(super) notes: &'a mut [Note; NOTED],
    pub(super) choice: &'a mut Option<Choice<G>>,
    /// `None` for hints, which want every move's value.
    pub(super) random: Option<u32>,
    pub(super) plies: u8,
    pub(super) guessing: Mode,
}

impl<G: Rules, T: Consult> Root<'_, '_, G, T> {
    /// Lists the moves once, and does to each what `pass_for` gives for its number.
    pub(super) fn pass(
        &mut self,
        pass_for: [Pass; 2],
        visit: &mut dyn FnMut(G::Move, Value),
    ) -> Status {
        let [pass, _] = pass_for;
        let (mut is_decided, mut is_complete, mut highest) = (true, true, -i64::MAX);
        // The best move so far goes first, and sets the standard for the others.
        let (mut first, mut standard) = (None, None);
        if let (Some(_), Some(mut choice)) = (self.random, self.choice.take()) {
            self.examine(&choice.step, &mut choice.note, pass, -i64::MAX);
            if let Some(note) = self.notes.get_mut(choice.number) {
                *note = choice.note;
            }
            standard = Some((
                merit(choice.note.value),
                self.tie_break(&choice.step, &choice.note, choice.number),
            ));
            (first, highest, *self.choice) =
                (Some(choice.number), choice.note.value.proved.high, Some(choice));
        }
        // An old guess can't be set against a new one, but it beats none, and a proved loss.
        let trusts_old = standard.is_none_or(|(merit, _)| merit < -highest_guess::<G>());

        let mut count = 0usize;
        self.search.game.each_step(self.position, |a_move, step| {
            let number = count;
            count = count.saturating_add(1);
            if first == Some(number) {
                return;
            }
            let mut note = self.notes.get(number).copied().unwrap_or(Note::BLANK);
            self.examine(&step, &mut note, Pass::Look, 0);
            let tie_break = self.tie_break(&step, &note, number);
            let alpha = standard.map_or(-i64::MAX, |(merit, to_beat)| {
                merit.saturating_sub((tie_break > to_beat).into())
            });
            let is_new =
                self.examine(&step, &mut note, pass_for[usize::from(number >= NOTED)], alpha);
            if let Some(kept) = self.notes.get_mut(number) {
                *kept = note;
            }
            visit(a_move, note.value);

            let Value { proved, .. } = note.value;
            is_decided &= note.value.is_decided::<G>();
            is_complete &= proved.low >= proved.high || proved.high <= alpha;
            highest = highest.max(proved.high);
            let at_worst = Value { proved, guess: -highest_guess::<G>() }.within(proved);
            let merit = merit(if is_new || trusts_old { note.value } else { at_worst });
            if self.random.is_some() && (merit > alpha || standard.is_none()) {
                standard = Some((merit, tie_break));
                *self.choice = Some(Choice { a_move, step, number, note });
            }
        });
        match self.choice.as_ref().filter(|_| self.random.is_some()) {
            Some(Choice { note: Note { value: Value { proved, .. }, .. }, .. }) => Status {
                is_proved: result::<G>(proved.low) >= result::<G>(highest),
                is_complete: is_complete && proved.low >= proved.high,
            },
            None => Status { is_proved: is_decided, is_complete },
        }
    }

    /// Of moves with one value: a move that ends the game with a gain, the best estimate, and chance.
    fn tie_break(&self, step: &Step<G::Position>, note: &Note, number: usize) -> (i64, u32) {
        let promise = match note.ends_the_game {
            Some(true) if note.value.guess > 0 => i64::MAX,
            Some(true) => i64::MIN,
            _ => step.worth(self.search.game.estimate_of(step.next).into()),
        };
        let random = u64::from(self.random.unwrap_or(0));
        (promise, mix((random << 32) ^ number as u64 ^ 1 << 31) as u32)
    }

    /// Adds to the `note` of a move, which matters only if it is worth more than `alpha`. Says whether
    /// its guess is new.
    #[inline(never)]
    fn examine(
        &mut self,
        step: &Step<G::Position>,
        note: &mut Note,
        pass: Pass,
        alpha: i64,
    ) -> bool {
        if note.ends_the_game.is_none() {
            self.look(step, note);
        }
        let (hash, value) = (mix(self.search.game.key_of(step.next)), &mut note.value);
        let (mut is_new, ceiling) = (false, highest_guess::<G>() + 1);
        let mut window = match alpha > -ceiling {
            true => Window::above(alpha),
            false => Window { alpha: -ceiling, beta: ceiling },
        };
        while value.proved.low < value.proved.high && value.proved.high > alpha {
            let depth = match pass {
                Pass::Guess(depth) if !value.is_decided::<G>() && alpha < ceiling => depth,
                Pass::Prove(reach) => {
                    let Some(target) =
                        next_question::<G>(*value, alpha, reach, !self.search.is_unprovable)
                    else {
                        break;
                    };
                    window = Window::above(target - 1);
                    self.plies
                }
                _ => break,
            };
            let is_proving = matches!(pass, Pass::Prove(_));
            self.search.mode = if is_proving { Mode::Proving } else { self.guessing };
            let found = (depth > 1).then(|| self.search.step(step, hash, window, depth - 1));
            let Some(found) = found.flatten() else { break };
            *value = found.within(value.proved);
            if is_proving && window.answer(value.proved).is_none() {
                break;
            } else if !is_proving {
                is_new = true;
                if found.guess <= alpha || window.beta == ceiling {
                    break;
                }
                window.beta = ceiling;
            }
        }
        is_new
    }

    /// What the rules, the table and the memory say of a move without a search.
    fn look(&mut self, step: &Step<G::Position>, note: &mut Note) {
        let (game, table) = (self.search.game, self.search.table);
        let ending = game.ending_of(step.next);
        note.ends_the_game =
            if ending.is_some() { Some(true) } else { self.search.is_stuck(&step.next) };
        if note.ends_the_game == Some(true) {
            note.value = Value::of_ending::<G>(ending.unwrap_or(G::STUCK)).through::<G>(step);
            return;
        }
        let key = game.key_of(step.next);
        let mut proved = self.search.memory.proof(mix(key)).intersect(unfinished::<G>());
        if let Some(Entry { bounds, is_sure }) = table.consult(key, Private) {
            // Only a position that is won at once can lead to one with no move.
            let own = || table.consult(game.key_of(self.position), Private);
            if is_sure
                || note.ends_the_game.is_some()
                || own().is_some_and(|own| own.bounds.high < WIN - 1)
            {
                proved = proved.intersect(bounds);
            } else if bounds.high < 0 {
                proved.high = proved.high.min(-WON);
            }
        }
        let guessed = Value::of_estimates::<G>(
            game.estimate_of(self.position),
            step,
            game.estimate_of(step.next),
        );
        note.value = guessed
            .within(Value { proved, guess: 0 }.through::<G>(step).proved)
            .within(note.value.proved);
    }
}

/// The guess, but what is only hoped for counts less than the same if it is proved.
pub(super) fn merit(Value { proved, guess }: Value) -> i64 {
    if proved.low < proved.high { guess.min(proved.high - 1) } else { guess }
}

/// The least value that a move should next be tested for.
fn next_question<G: Rules>(value: Value, alpha: i64, reach: u8, is_provable: bool) -> Option<i64> {
    let (Bounds { low, high }, nearest) = (value.proved, WIN - i64::from(reach));
    if G::IS_SCORED {
        is_provable.then(|| value.guess.max(low.max(alpha) + 1).min(high))
    } else if low.max(alpha) >= WON {
        (high >= nearest).then_some(high)
    } else if high <= -WON {
        (low <= -nearest).then_some(low + 1)
    } else {
        // If it is a win, one search shows that. But most moves fall short of the best one's draw.
        is_provable.then_some((high > 0 && (low >= 0 || alpha != -1)).into())
    }
}
