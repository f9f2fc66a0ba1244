//! The player for any position.

mod allowance;
pub(crate) mod hint;
mod memory;
mod root;
mod search;
pub(crate) mod tables;
mod thought;
mod value;

use core::fmt;

use self::{
    allowance::Allowance,
    hint::Hint,
    memory::Memory,
    root::{NOTED, Note, Notes, Pass, Root},
    search::{Mode, Search},
    tables::TableFor,
    thought::Thought,
};
use crate::rules::any::{self, AnyGame};

const DEFAULT_BUDGET: u64 = 1_000_000;
const DEFAULT_PLIES: u8 = 128;

/// A player for any position of any game. It searches, proves what it can, and guesses the rest by
/// the game's [estimate](crate::Game::estimate). It needs no `std`, and never allocates.
///
/// **What it calls proved is true,** with any memory and any budget, and it never prefers a move that
/// it has proved worse. With a table of the whole game it is perfect. Without one, it can't prove a
/// draw that rests on endless play.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// use wintable::{Engine, Outcome};
///
/// // The game that `Game`'s example defines: take one to three matches.
/// let mut memory = [0; 512];
/// let mut engine = Engine::new(Matches, &mut memory);
/// assert_eq!(engine.choose(21, 0), Some(1));
///
/// let mut winning = Vec::new();
/// engine.hints(6, |hint| winning.push(hint.outcome() == Some(Outcome::Win)));
/// assert_eq!(winning, [false, true, false]);
/// ```
#[must_use]
pub struct Engine<'a, G: AnyGame, T = ()> {
    game: G,
    table: T,
    state: State<'a, G>,
}

struct State<'a, G: AnyGame> {
    budget: u64,
    plies: u8,
    memory: Memory<'a>,
    /// What was last asked: about which position, and whether for hints.
    question: Option<(G::Position, bool)>,
    thought: Thought,
    notes: Notes<G>,
}

impl<'a, G: AnyGame> Engine<'a, G> {
    /// An engine for a [`Game`](crate::Game), or for a [`Scored`](crate::Scored) one.
    ///
    /// It clears `memory`, and remembers a position in every two words of it from call to call. Any
    /// length will do, even 0, but more makes it stronger and lets it prove far more.
    pub fn new(game: G, memory: &'a mut [u64]) -> Self {
        let state = State {
            budget: DEFAULT_BUDGET,
            plies: DEFAULT_PLIES,
            memory: Memory::new(memory),
            question: None,
            thought: Thought::NEW,
            notes: Notes { first_moves: [Note::BLANK; NOTED], choice: None },
        };
        Self { game, table: (), state }
    }
}

impl<'a, G: AnyGame, T: TableFor<G>> Engine<'a, G, T> {
    /// Gives it a table or a book that was made from these rules. It takes that on trust.
    ///
    /// A keyless or a learned table answers every key, so it is right only for positions that can be
    /// reached from its starts. If the table has no distances, the engine searches for them.
    pub fn table<U: TableFor<G>>(self, table: U) -> Engine<'a, G, U> {
        Engine { game: self.game, table, state: State { question: None, ..self.state } }
    }

    /// Sets how often one call may ask the rules for a position's moves: a million times by default.
    ///
    /// A budget of 0 counts as 1, since it takes that to find a legal move. Asked again about the
    /// same position, the engine goes on from where it was.
    pub fn budget(mut self, positions: u64) -> Self {
        self.state.budget = positions;
        self
    }

    /// Sets a level: the plies (single moves) that it looks ahead, from 1 to 255. A table still makes
    /// it perfect.
    ///
    /// The default is 128. Below that, it looks equally far along every line, and so misses no win
    /// within reach if the budget allows. Each ply takes eight positions and about 500 bytes more of
    /// the stack.
    pub fn plies(mut self, depth: u32) -> Self {
        (self.state.plies, self.state.question) = (depth.clamp(1, 255) as u8, None);
        self
    }

    /// The best move that it can find, or `None` where the game is over.
    ///
    /// It wins as soon as it can, and loses as late as it can. Among moves of equal value it ends a
    /// game of points that it gains by ending, then follows the estimate, and then lets `random` pick.
    pub fn choose(&mut self, position: G::Position, random: u32) -> Option<G::Move> {
        self.choose_until(position, random, || false)
    }

    /// Like [`choose`](Self::choose), but it also ends once `stop` is true. It asks that after every
    /// 64 positions.
    ///
    /// ```
    /// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
    /// # use rules::Matches;
    /// use std::time::{Duration, Instant};
    ///
    /// let mut memory = vec![0; 1 << 16];
    /// let mut engine = wintable::Engine::new(Matches, &mut memory).budget(u64::MAX);
    /// let deadline = Instant::now() + Duration::from_millis(50);
    /// assert!(engine.choose_until(1000, 0, || Instant::now() > deadline).is_some());
    /// ```
    pub fn choose_until(
        &mut self,
        position: G::Position,
        random: u32,
        mut stop: impl FnMut() -> bool,
    ) -> Option<G::Move> {
        let (mut root, thought, notes) = self.root(&position, Some(random), &mut stop)?;
        thought.go_on(&mut root, notes);
        Some(notes.choice.as_ref()?.a_move)
    }

    /// Visits each legal move once, in the rules' order, with what it has found out.
    pub fn hints(&mut self, position: G::Position, visit: impl FnMut(Hint<G::Move>)) {
        self.hints_until(position, || false, visit);
    }

    /// Like [`hints`](Self::hints), but it also ends once `stop` is true.
    pub fn hints_until(
        &mut self,
        position: G::Position,
        mut stop: impl FnMut() -> bool,
        mut visit: impl FnMut(Hint<G::Move>),
    ) {
        let Some((mut root, thought, notes)) = self.root(&position, None, &mut stop) else {
            return;
        };
        let can_think = root.search.allowance.spend().is_some();
        let last = if can_think { thought.go_on(&mut root, notes) } else { Pass::Look };
        // A move that has no note is searched again, which the memory makes quick.
        root.search.allowance.allow(u32::MAX);
        let visit = |a_move, value| visit(Hint::new(a_move, value));
        thought.is_proved = root.pass(notes, [Pass::Look, last], visit).is_proved;
    }

    /// Whether the last call's answer was proved: that no move has a better outcome or margin than
    /// the one chosen, or that of every hint. If not, asking again may help.
    #[must_use]
    pub fn is_proved(&self) -> bool {
        self.state.thought.is_proved
    }

    /// The position after `a_move`, or its [`Step`](crate::Step) in a game of points. `None` if the
    /// move is illegal.
    pub fn play(&self, position: G::Position, a_move: G::Move) -> Option<G::Played> {
        any::play(&self.game, position, a_move)
    }

    /// The rules.
    pub const fn game(&self) -> &G {
        &self.game
    }

    /// Sets up a call, and pays for the listing of moves that every call needs. `None` where the game
    /// has ended.
    fn root<'b>(
        &'b mut self,
        position: &'b G::Position,
        random: Option<u32>,
        stop: &'b mut dyn FnMut() -> bool,
    ) -> Option<(Root<'b, 'a, G, T>, &'b mut Thought, &'b mut Notes<G>)> {
        let Self { game, table, state } = self;
        let State { budget, plies, memory, question, thought, notes } = state;
        let is_known = question.is_some_and(|(earlier, _)| earlier == *position);
        if !is_known {
            notes.first_moves.fill(Note::BLANK);
            memory.grow_older();
        }
        if !is_known || question.is_some_and(|(_, is_for_hints)| is_for_hints == random.is_some()) {
            (*thought, notes.choice) = (Thought::NEW, None);
        }
        *question = Some((*position, random.is_none()));
        if game.ending_of(*position).is_some() {
            thought.is_proved = true;
            return None;
        }
        let allowance = Allowance::new(budget.saturating_sub(1), stop);
        let mode = if *plies < DEFAULT_PLIES { Mode::Thorough } else { Mode::Selective };
        let search =
            Search { game, table, memory, allowance, mode, is_unprovable: thought.is_unprovable };
        Some((Root { search, position, random, plies: *plies, guessing: mode }, thought, notes))
    }
}

impl<G: AnyGame + fmt::Debug, T: fmt::Debug> fmt::Debug for Engine<'_, G, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("game", &self.game)
            .field("table", &self.table)
            .field("budget", &self.state.budget)
            .field("plies", &self.state.plies)
            .finish_non_exhaustive()
    }
}
