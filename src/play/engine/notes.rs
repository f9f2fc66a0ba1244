//! The root's move list: what is known of each move from the position that the caller asked about.
//! It lasts from pass to pass and from call to call, until another position is asked about.

use super::memory::Memory;
use super::value::{Value, Window, result};
use crate::rules::any::{Number, Rules};
use crate::{Step, play::bounds::Bounds};

/// The notes on this many moves are kept in the engine itself. Those on further moves go in the
/// caller's memory, if it has room.
const NOTED: usize = 16;

/// What is known of one move.
#[derive(Clone, Copy)]
pub(super) struct Note<N> {
    /// For the side that makes the move. It means nothing while `sequel` is unknown, and after that
    /// its bounds only narrow.
    pub(super) value: Value<N>,
    pub(super) sequel: Sequel,
    pub(super) source: GuessSource,
    /// Whether its guess may be far too high: a search found only that it is below the best, or
    /// there is no room to keep what a search found.
    pub(super) is_outclassed: bool,
}

/// What follows a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sequel {
    /// The rules have yet to be asked.
    Unknown,
    /// The game ends.
    End,
    /// A table gives its exact value: a draw, a margin, or a win or a loss with its distance.
    ExactEntry,
    /// Play goes on, and only a search can tell more.
    Play,
}

/// Where the guess of a move comes from, the weakest source first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GuessSource {
    Estimate,
    EarlierPass,
    /// This pass has found by a null window that the move matters, and has yet to find its value.
    NullWindow,
    ThisPass,
}

// In the caller's memory, a note is a word for each number of its value, and a word of flags: two
// bits for the sequel, two for the source, and then this one.
const SOURCE_SHIFT: u32 = 2;
const IS_OUTCLASSED: u64 = 0x10;

impl<N: Number> Note<N> {
    /// All zeros, so that a new engine's notes are cleared in place and not copied from a constant.
    const BLANK: Self = Self {
        value: Value { proved: Bounds::exactly(N::ZERO), guess: N::ZERO },
        sequel: Sequel::Unknown,
        source: GuessSource::Estimate,
        is_outclassed: false,
    };

    /// What each pass starts from, for a move whose note there is no room to keep.
    pub(super) const UNKEPT: Self = Self { is_outclassed: true, ..Self::BLANK };

    fn to_words(self) -> [u64; 4] {
        let Value { proved: Bounds { low, high }, guess } = self.value;
        let flags = self.sequel as u64
            | ((self.source as u64) << SOURCE_SHIFT)
            | (u64::from(self.is_outclassed) * IS_OUTCLASSED);
        [low.into() as u64, high.into() as u64, guess.into() as u64, flags]
    }

    fn from_words([low, high, guess, flags]: [u64; 4]) -> Self {
        use GuessSource::{EarlierPass, Estimate, NullWindow, ThisPass};
        let number = |word| N::nearest(word as i64);
        let sequels = [Sequel::Unknown, Sequel::End, Sequel::ExactEntry, Sequel::Play];
        let sources = [Estimate, EarlierPass, NullWindow, ThisPass];
        Self {
            value: Value {
                proved: Bounds { low: number(low), high: number(high) },
                guess: number(guess),
            },
            sequel: sequels[flags as usize % 4],
            source: sources[(flags >> SOURCE_SHIFT) as usize % 4],
            is_outclassed: flags & IS_OUTCLASSED != 0,
        }
    }
}

/// One of the root's moves, while it is rated or is the best.
pub(super) struct Candidate<G: Rules> {
    pub(super) a_move: G::Move,
    pub(super) step: Step<G::Position>,
    /// Its place in the rules' order, from 0.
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
        let own = self.note.value;
        let standard = best.note.value;
        let band = Window::band(N::ZERO);
        let is_a_guess = |value: Value<N>| band.alpha < value.guess && value.guess < band.beta;
        if standard.proved.low < standard.proved.high && is_a_guess(standard) {
            let risks_nothing = result(own.proved.low) >= result(standard.proved.low)
                && own.proved.high >= standard.merit();
            let looks_as_good =
                !self.note.is_outclassed && is_near(own.merit().into(), standard.merit().into());
            return risks_nothing && is_a_guess(own) && looks_as_good;
        }
        // The best is proved, so only its equal may replace it. In a won game with no end in sight
        // none may, since only the estimate makes progress there.
        standard.bias() == N::ZERO
            && own.merit() == standard.merit()
            && own.proved.low >= standard.proved.low
            && is_near(self.promise.into(), best.promise.into())
    }
}

/// Names a search that a call left unfinished.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pause<N> {
    /// The number of the root's move.
    pub(super) number: usize,
    /// The lower edge of the window.
    pub(super) alpha: N,
}

/// What is known of all the moves.
pub(super) struct Notes<G: Rules> {
    first_moves: [Note<G::EngineNumber>; NOTED],
    /// No move is worth more than this. It outlasts the notes that there is no room for, so that
    /// a move which was proved no better than the choice can't come back as a hopeful guess.
    pub(super) ceiling: G::EngineNumber,
    /// The best move so far. It has its own copy of its note, so that is never lost. `None` for hints.
    pub(super) choice: Option<Candidate<G>>,
    /// The search that the memory's bookmarks belong to.
    pub(super) paused_at: Option<Pause<G::EngineNumber>>,
}

impl<N: Number, G: Rules<EngineNumber = N>> Notes<G> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { first_moves: [Note::BLANK; NOTED], ceiling: N::MOST, choice: None, paused_at: None }
    }

    /// Forgets what was known of the moves. [`Memory::begin_turn`] drops the further notes.
    pub(super) fn clear(&mut self) {
        self.first_moves.fill(Note::BLANK);
        self.ceiling = N::MOST;
    }

    /// The note on the move of this `number`, or `None` if there is no room for one.
    pub(super) fn get(&self, number: usize, memory: &mut Memory<'_>) -> Option<Note<N>> {
        match self.first_moves.get(number) {
            Some(note) => Some(*note),
            None => memory.note_words(number - NOTED).map(|words| Note::from_words(*words)),
        }
    }

    /// Keeps the note on a move, if there is room.
    pub(super) fn keep(
        &mut self,
        Candidate { number, note, .. }: &Candidate<G>,
        memory: &mut Memory<'_>,
    ) {
        debug_assert!(note.sequel != Sequel::Unknown);
        if let Some(kept) = self.first_moves.get_mut(*number) {
            *kept = *note;
        } else if let Some(words) = memory.note_words(number - NOTED) {
            *words = note.to_words();
        }
    }
}
