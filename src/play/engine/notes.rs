//! What is known of each move from the position that the caller asked about.

use super::memory::Memory;
use super::value::{Value, Window, result};
use crate::rules::any::{Number, Rules};
use crate::{Step, play::bounds::Bounds};

/// The notes on this many moves are kept in the engine itself. Those on further moves go in the
/// caller's memory, if it has room.
const NOTED: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Note<N> {
    pub(super) value: Value<N>,
    pub(super) sequel: Sequel,
    pub(super) guess: Guess,
    /// Whether a search found it too far below the best, so that its guess is only a bound.
    pub(super) is_outclassed: bool,
}

/// What follows a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sequel {
    /// The rules have yet to be asked.
    Unknown,
    End,
    /// A table gives its exact value: a draw, a margin, or a win or a loss with its distance.
    ExactEntry,
    Play,
}

/// Where the guess of a move comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Guess {
    Estimate,
    EarlierPass,
    /// This pass has found that the move matters, and has yet to find its value.
    Narrow,
    ThisPass,
}

impl<N: Number> Note<N> {
    /// All zeros, so that a new engine's notes are cleared in place and not copied from a constant.
    const BLANK: Self = Self {
        value: Value { proved: Bounds::exactly(N::ZERO), guess: N::ZERO },
        sequel: Sequel::Unknown,
        guess: Guess::Estimate,
        is_outclassed: false,
    };

    fn to_words(self) -> [u64; 4] {
        let Value { proved: Bounds { low, high }, guess } = self.value;
        let flags = self.sequel as u64 + 4 * self.guess as u64 + 16 * u64::from(self.is_outclassed);
        [low.into() as u64, high.into() as u64, guess.into() as u64, flags]
    }

    fn from_words([low, high, guess, flags]: [u64; 4]) -> Self {
        let (number, flags) = (|word| N::nearest(word as i64), flags as usize);
        Self {
            value: Value {
                proved: Bounds { low: number(low), high: number(high) },
                guess: number(guess),
            },
            sequel: [Sequel::Unknown, Sequel::End, Sequel::ExactEntry, Sequel::Play][flags % 4],
            guess: [Guess::Estimate, Guess::EarlierPass, Guess::Narrow, Guess::ThisPass]
                [flags / 4 % 4],
            is_outclassed: flags >= 16,
        }
    }
}

/// A move, with its place in the rules' order.
pub(super) struct Candidate<G: Rules> {
    pub(super) a_move: G::Move,
    pub(super) step: Step<G::Position>,
    pub(super) number: usize,
    pub(super) note: Note<G::EngineNumber>,
    /// Breaks ties between moves of equal value. It is the greatest for a move that ends the game
    /// with a gain, the least for any other that ends it, and otherwise the estimate.
    pub(super) promise: i32,
}

impl<N: Number, G: Rules<EngineNumber = N>> Candidate<G> {
    /// Whether this move may be played in place of the `best`, with this `margin` of variety.
    pub(super) fn can_replace(&self, best: &Self, margin: u32) -> bool {
        let is_near = |own: i64, best: i64| own >= best.saturating_sub(margin.into());
        let (own, standard, band) = (self.note.value, best.note.value, Window::band(N::ZERO));
        let is_a_guess = |value: Value<N>| band.alpha < value.guess && value.guess < band.beta;
        if standard.proved.low < standard.proved.high && is_a_guess(standard) {
            let risks_nothing = result(own.proved.low) >= result(standard.proved.low)
                && own.proved.high >= standard.merit();
            let looks_as_good =
                !self.note.is_outclassed && is_near(own.merit().into(), standard.merit().into());
            return risks_nothing && is_a_guess(own) && looks_as_good;
        }
        // In a won game with no end in sight, only the estimate makes progress.
        standard.bias() == N::ZERO
            && own.merit() == standard.merit()
            && own.proved.low >= standard.proved.low
            && is_near(self.promise.into(), best.promise.into())
    }
}

/// What is known of all the moves.
pub(super) struct Notes<G: Rules> {
    first_moves: [Note<G::EngineNumber>; NOTED],
    /// No move is worth more than this. It outlasts the notes that there is no room for, so that
    /// a move which was proved no better than the choice can't come back as a hopeful guess.
    pub(super) ceiling: G::EngineNumber,
    /// The best move so far.
    pub(super) choice: Option<Candidate<G>>,
    /// The number of the move whose search the last call left unfinished, and its window's `alpha`.
    pub(super) paused_at: Option<(usize, G::EngineNumber)>,
}

impl<N: Number, G: Rules<EngineNumber = N>> Notes<G> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { first_moves: [Note::BLANK; NOTED], ceiling: N::MOST, choice: None, paused_at: None }
    }

    pub(super) fn clear(&mut self) {
        self.first_moves.fill(Note::BLANK);
        self.ceiling = N::MOST;
    }

    /// `Err` with a blank note if there is no room to keep one.
    pub(super) fn get(&self, number: usize, memory: &mut Memory<'_>) -> Result<Note<N>, Note<N>> {
        match self.first_moves.get(number) {
            Some(note) => Ok(*note),
            None => memory
                .note_words(number - NOTED)
                .map(|words| Note::from_words(*words))
                .ok_or(Note { is_outclassed: true, ..Note::BLANK }),
        }
    }

    pub(super) fn keep(
        &mut self,
        Candidate { number, note, .. }: &Candidate<G>,
        memory: &mut Memory<'_>,
    ) {
        if let Some(kept) = self.first_moves.get_mut(*number) {
            *kept = *note;
        } else if let Some(words) = memory.note_words(number - NOTED) {
            *words = note.to_words();
        }
    }
}
