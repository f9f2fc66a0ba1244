//! The player for any position: iterative deepening over an alpha-beta search with a transposition
//! table, which can be paused and resumed.
//!
//! The [`schedule`] picks passes over the moves at the [`root`], which [`search`] each move. What they
//! find is a [`value`]. It is kept in [`notes`] for the root's moves, and in [`memory`] below them.

mod advised;
mod allowance;
mod bookmark;
pub(crate) mod hint;
mod line;
mod memory;
mod notes;
mod root;
mod schedule;
mod search;
mod value;

use core::fmt;

use self::root::{Pass, Root};
use self::search::{AlphaBeta, Mode};
use self::{
    allowance::Allowance, hint::Hint, line::Line, memory::Memory, notes::Notes, schedule::Schedule,
};
use super::tables::{Advice, ExactTable, TableFor, ValueTable};
use super::{key_hash, oracle::sealed::Private};
use crate::AnyGame;
use crate::rules::any::{self, Number};

const DEFAULT_PLIES: u8 = 128;
const DEFAULT_BUDGET: u64 = 1_000_000;
/// The default once the choice is proved and a table gives its exact value. All that is left to find
/// then is a move as good, or a quicker one that the table lacks.
const TABLE_BUDGET: u32 = 10_000;

/// A player for any position of any game. It searches, proves what it can, and guesses the rest by
/// the game's [estimate](crate::Game::estimate). It needs no `std`, and never allocates.
///
/// **What it calls proved is true,** with any memory, budget and order of calls. With a table of the
/// whole game it is perfect. Without one, it can't prove a draw that rests on endless play. It never
/// prefers a move that it has proved worse, given eight words of memory for each legal move past the
/// sixteenth.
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
    tables: T,
    state: State<'a, G>,
}

/// All of an engine that stays the same type when a table is added.
struct State<'a, G: AnyGame> {
    /// `None` for the default.
    budget: Option<u64>,
    /// At least 1.
    plies: u8,
    variety: u32,
    memory: Memory<'a>,
    /// If not, the memory holds no entry, and need not be cleared.
    has_searched: bool,
    /// What `schedule` and `notes` are about. `None` if they are out of date, and the next call
    /// must start afresh.
    question: Option<Question<G::Position>>,
    schedule: Schedule,
    notes: Notes<G>,
}

/// What a call asks.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Question<P> {
    position: P,
    is_for_hints: bool,
}

impl<G: AnyGame> State<'_, G> {
    /// Turns to the `question`. Notes hold for any question about their position, and the schedule
    /// only for the very same one.
    #[inline(always)]
    fn turn_to(&mut self, game: &G, question: Question<G::Position>) {
        let earlier = self.question.filter(|earlier| earlier.position == question.position);
        if earlier.is_none() {
            // The last choice has presumably been played.
            if let Some(choice) = self.notes.choice.as_ref().filter(|last| last.note.value.is_won())
            {
                self.memory.note_tried(key_hash(game, choice.step.next));
            }
            self.notes.clear();
            self.memory.begin_turn();
        }
        if earlier.is_none_or(|earlier| earlier.is_for_hints != question.is_for_hints) {
            self.schedule = Schedule::NEW;
            self.notes.choice = None;
            self.notes.paused_at = None;
        }
        self.question = Some(question);
        self.has_searched = true;
    }
}

impl<'a, G: AnyGame> Engine<'a, G> {
    /// An engine for a [`Game`](crate::Game), or for a [`Scored`](crate::Scored) one.
    ///
    /// It clears `memory`, and remembers a position in every two words of it from call to call. Any
    /// length will do, even 0, but more makes it stronger and lets it prove far more.
    pub fn new(game: G, memory: &'a mut [u64]) -> Self {
        let state = State {
            budget: None,
            plies: DEFAULT_PLIES,
            variety: 0,
            memory: Memory::new(memory),
            has_searched: false,
            question: None,
            schedule: Schedule::NEW,
            notes: Notes::new(),
        };
        Self { game, tables: (), state }
    }
}

impl<'a, G: AnyGame, T: TableFor<G>> Engine<'a, G, T> {
    /// Adds an exact table or a book that was made from these rules: a [`Table`](crate::Table), or a
    /// [`ScoreTable`](crate::ScoreTable) in a game of points. The first table that answers is used.
    ///
    /// If the table has no distances, it only keeps the engine from spoiling the outcome. The estimate
    /// and the search then find the way to the end.
    ///
    /// It also takes a [`Tablebase`](crate::Tablebase), or a slice of them. Where one with guides holds
    /// the position, the engine plays as an [`Oracle`](crate::Oracle) does, at any budget.
    pub fn table<U: ExactTable<G>>(self, table: U) -> Engine<'a, G, T::With<U>> {
        let state = State { question: None, ..self.state };
        Engine { game: self.game, tables: self.tables.stacked_on(table, Private), state }
    }

    /// Adds tables of any kind, keyless and learned ones too. Those can't tell which positions they
    /// hold, so `pick` must name a table only for a position that was solved with it.
    ///
    /// ```
    /// # #[cfg(feature = "generate")] {
    /// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
    /// # use rules::Matches;
    /// let packed = wintable::generate::solve(Matches, [1000])?.pack_keyless()?;
    /// let mut memory = [0; 512];
    /// let mut engine = wintable::Engine::new(Matches, &mut memory)
    ///     .table_for(|heap| (heap <= 1000).then(|| packed.table()));
    /// assert_eq!((engine.choose(1010, 0), engine.is_proved()), (Some(2), true));
    /// # } Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn table_for<U: ValueTable<G>, F: Fn(G::Position) -> Option<U>>(
        self,
        pick: F,
    ) -> Engine<'a, G, T::With<F>> {
        let state = State { question: None, ..self.state };
        Engine { game: self.game, tables: self.tables.stacked_on(pick, Private), state }
    }

    /// Sets how often one call may ask the rules for a position's moves. The default is a million, or
    /// 10,000 once the choice is proved and a table gives its distance, its margin or a draw.
    ///
    /// Even at 0 it lists the legal moves, and the replies to them. Asked again about the same
    /// position, the engine goes on from where it was. If a budget above 0 is too small to get back
    /// there and a step further, it takes what that needs.
    pub fn budget(mut self, positions: u64) -> Self {
        self.state.budget = Some(positions);
        self
    }

    /// Sets a level: the plies (single moves) that it looks ahead, from 1 to 255. A table still makes
    /// it perfect. A change clears the memory, so that no deeper thought lingers.
    ///
    /// The default is 128. Below that, it looks equally far along every line, and so misses no win
    /// within reach if the budget allows. Each ply takes eight positions and about 600 bytes more of
    /// the stack.
    pub fn plies(mut self, depth: u32) -> Self {
        let state = &mut self.state;
        let plies = depth.clamp(1, 255) as u8;
        if plies != state.plies && core::mem::take(&mut state.has_searched) {
            state.memory.forget();
            state.question = None;
        }
        state.plies = plies;
        self
    }

    /// Lets `random` pick among the moves whose guesses are within `margin` of the best, in the units of
    /// the estimate. The default is 0. It never gives up a proved value, or the progress of a won game.
    pub fn variety(mut self, margin: u32) -> Self {
        if margin != self.state.variety {
            self.state.variety = margin;
            self.state.question = None;
        }
        self
    }

    /// Tells it the positions of the game so far, oldest first. It guesses that a return to one of them
    /// is a draw, and so avoids that when it is ahead. What it proves is not affected.
    ///
    /// It keeps the keys of the latest 128 in its memory, or as many as fit an eighth of that.
    pub fn set_history(&mut self, positions: impl IntoIterator<Item = G::Position>) {
        let hashes = positions.into_iter().map(|position| key_hash(&self.game, position));
        if self.state.memory.set_history(hashes) {
            self.state.question = None;
        }
    }

    /// The best move that it can find, or `None` where the game is over.
    ///
    /// It wins as soon as it can, and loses as late as it can. Among moves of equal value it ends a
    /// game of points that it gains by ending, then follows the estimate, and then lets `random` pick.
    /// A forced move is made at once.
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
        if let Some(advice) = self.advice(position, Some(random)) {
            return Some(advice.a_move);
        }
        // Less the two listings of the legal moves that `root` may deduct.
        let table_budget = self.state.budget.is_none().then_some(TABLE_BUDGET - 2);
        let (mut root, schedule) = self.root(&position, Some(random), &mut stop)?;
        schedule.run(&mut root, table_budget);
        if root.variety > 0 { root.vary(random) } else { Some(root.notes.choice.as_ref()?.a_move) }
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
        if let Some(advice) = self.advice(position, None) {
            return advised::hints(&self.game, &self.tables, position, advice, visit);
        }
        let can_think = self.state.budget != Some(0);
        let Some((mut root, schedule)) = self.root(&position, None, &mut stop) else { return };
        let last = if can_think { schedule.run(&mut root, None) } else { Pass::Look };
        // A move that has no note is searched again, which the memory makes quick.
        root.search.allowance.allow(u32::MAX);
        let status = root
            .pass(Pass::Look, last, &mut |rated| visit(Hint::new(rated.a_move, rated.note.value)));
        schedule.is_proved = status.is_proved;
    }

    /// Whether the last call's answer was proved: that no move has a better outcome or margin than
    /// the one chosen, or that of every hint. If not, asking again may help.
    #[must_use]
    pub fn is_proved(&self) -> bool {
        self.state.question.is_some() && self.state.schedule.is_proved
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

    /// A tablebase's move, which takes the place of a search. `random` is `None` for hints.
    #[inline(always)]
    fn advice(&mut self, position: G::Position, random: Option<u32>) -> Option<Advice<G::Move>> {
        let advice = self.tables.advise(&self.game, &self.tables, position, random, Private)?;
        self.state.turn_to(&self.game, Question { position, is_for_hints: random.is_none() });
        self.state.schedule.is_proved = advice.is_proved;
        Some(advice)
    }

    /// Sets up a call, and pays for the listings of the legal moves that it is sure to need.
    /// `random` is `None` for hints. Gives `None` where the game has ended.
    fn root<'b>(
        &'b mut self,
        position: &'b G::Position,
        random: Option<u32>,
        stop: &'b mut dyn FnMut() -> bool,
    ) -> Option<(Root<'b, 'a, G, T>, &'b mut Schedule)> {
        let Self { game, tables, state } = self;
        let is_for_hints = random.is_none();
        state.turn_to(game, Question { position: *position, is_for_hints });
        let State { budget, plies, variety, memory, schedule, notes, .. } = state;
        if game.ending_of(*position).is_some() {
            schedule.is_proved = true;
            return None;
        }
        let budget = match budget.unwrap_or(DEFAULT_BUDGET) {
            0 => 0,
            budget => budget.max(schedule.least_budget.into()),
        };
        // One for the first pass, and one for a last pass that visits the hints or varies the choice.
        let listings = 1 + u64::from(is_for_hints || *variety > 0);
        let mode = if *plies < DEFAULT_PLIES { Mode::Thorough } else { Mode::Selective };
        let search = AlphaBeta {
            game,
            tables,
            memory,
            allowance: Allowance::new(budget.saturating_sub(listings), stop),
            mode,
            bias: Number::ZERO,
            is_unprovable: schedule.is_unprovable,
            has_advanced: false,
        };
        let root = Root {
            search,
            notes,
            position,
            line: Line::new(key_hash(game, *position)),
            random,
            plies: *plies,
            variety: *variety,
            guessing: mode,
        };
        Some((root, schedule))
    }
}

impl<G: AnyGame + fmt::Debug, T> fmt::Debug for Engine<'_, G, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("game", &self.game)
            .field("budget", &self.state.budget)
            .field("plies", &self.state.plies)
            .finish_non_exhaustive()
    }
}
