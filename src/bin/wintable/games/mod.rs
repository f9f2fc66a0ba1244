//! The built-in games, in the words that the commands use for them.

mod jgames;
mod kitty_katty;
mod mojo_jojo;

use std::{fmt::Display, ops::RangeInclusive};

use wintable::{Table, registry::Entry};

pub use self::{jgames::Jgames, kitty_katty::KittyKatty, mojo_jojo::MojoJojo};
use crate::query::{Query, Side};

/// A position of a built-in game. It displays as a noun phrase: "4 stacks of 5".
pub trait BuiltIn: Clone + Display {
    type Move: Copy;

    const RULES: &str;
    const TABLE: Option<&Table<'_>> = None;
    /// The argument that sets a game's length, and the most that is playable by hand.
    const PLAY_LIMIT: (usize, i128);
    /// What `show` draws by default, for each argument.
    const SHOWN: &[RangeInclusive<i128>];

    fn answer(query: Query) -> Side;

    /// The last value of the second argument that plays just like `value`.
    fn last_alike(value: i128) -> i128 {
        value
    }

    fn start(query: Query) -> Self;
    fn to_move(&self) -> Side;
    fn winner(&self) -> Side;
    fn play(&self, a_move: Self::Move) -> Option<Self>;
    fn best_move(&self) -> Option<Self::Move>;

    /// The legal moves that are worth listing, and the number of others, which fare the same.
    fn sample_moves(&self) -> (Vec<Self::Move>, u128);

    /// Why the winner wins from this start, as a sentence.
    fn reason(&self) -> String;
    /// What decided the game, which is over, as a clause.
    fn ending(&self) -> String;
    /// How a long game goes on, as a clause.
    fn outlook(&self) -> String;
    /// As in "takes 2 stacks".
    fn describe(&self, a_move: Self::Move) -> String;

    /// What can be typed as a move.
    fn choices(&self) -> String;
    /// How `a_move` is typed.
    fn spell(&self, a_move: Self::Move) -> String;
    /// The move that lower-case `text` spells, which may still be illegal. The error says what is
    /// wrong, if there is more to say than that it is no move.
    fn parse_move(&self, text: &str) -> Result<Self::Move, Option<String>>;

    /// A best move and where it leads, unless the game is over.
    fn best_step(&self) -> Option<(Self::Move, Self)> {
        let best = self.best_move()?;
        Some((best, self.play(best)?))
    }

    /// As in "Mojo takes 2 stacks: 2 stacks of 5".
    fn tell(&self, game: &Entry, a_move: Self::Move, next: &Self) -> String {
        format!("{} {}: {next}", self.to_move().name(game), self.describe(a_move))
    }
}
