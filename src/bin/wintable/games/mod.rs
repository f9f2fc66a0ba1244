//! The built-in games, in the words that the commands use for them.

/// The methods of [`Position`] that are alike for every wrapper of a `$game::Position`. The library's
/// games have functions of the same names, but no trait to be generic over.
macro_rules! ask_the_library {
    ($game:ident) => {
        fn to_move(&self) -> &'static str {
            self.0.to_move.name()
        }

        fn winner(&self) -> &'static str {
            $game::winner_from(self.0).name()
        }

        fn best_step(&self) -> Option<Step> {
            self.step($game::best_move(self.0)?)
        }

        fn sample_steps(&self) -> (Vec<Step>, u128) {
            ($game::moves(self.0).filter_map(|a_move| self.step(a_move)).collect(), 0)
        }
    };
}

mod jgames;
mod kitty_katty;
mod mojo_jojo;

use std::{fmt::Display, ops::RangeInclusive};

use wintable::{
    Table,
    registry::{Entry, GameId},
};

use crate::{error::Error, judge::plain::Answer, query::Query};

/// What the commands need of a game, besides its entry in the registry.
pub struct BuiltIn {
    pub rules: &'static str,
    pub table: Option<&'static Table<'static>>,
    /// The argument that sets a game's length, and the most that is playable by hand.
    pub play_limit: (usize, i128),
    /// What `show` draws by default, for each argument.
    pub shown: &'static [RangeInclusive<i128>],
    /// The last value of the second argument that plays just like the given one.
    pub last_alike: fn(i128) -> i128,
    pub answer: &'static dyn Answer,
    pub start: fn(Query) -> Box<dyn Position>,
}

impl BuiltIn {
    pub fn of(game: &Entry) -> Result<Self, Error> {
        match game.id {
            GameId::MojoJojo => Ok(mojo_jojo::GAME),
            GameId::KittyKatty => Ok(kitty_katty::GAME),
            GameId::Jgames => Ok(jgames::GAME),
            _ => Err(Error::Usage(format!("this command can't play {}", game.name))),
        }
    }
}

/// A position of a built-in game. It displays as a noun phrase: "4 stacks of 5".
pub trait Position: Display {
    /// The names of the side to move and of the winner.
    fn to_move(&self) -> &'static str;
    fn winner(&self) -> &'static str;

    /// A best move, unless the game is over.
    fn best_step(&self) -> Option<Step>;
    /// The legal moves that are worth listing, and the number of others, which fare the same.
    fn sample_steps(&self) -> (Vec<Step>, u128);
    /// The legal move that lower-case `text` spells. The error says what is wrong, if there is more
    /// to say than that it is no move.
    fn parse_step(&self, text: &str) -> Result<Step, Option<String>>;
    /// What can be typed as a move.
    fn choices(&self) -> String;

    /// Why the winner wins from this start, as a sentence.
    fn reason(&self) -> String;
    /// What decided the game, which is over, as a clause.
    fn ending(&self) -> String;
    /// How a long game goes on, as a clause.
    fn outlook(&self) -> String;
}

/// A legal move in words, and where it leads.
pub struct Step {
    /// As a player types it.
    pub typed: String,
    /// As in "Mojo takes 2 stacks: 2 stacks of 5".
    pub told: String,
    pub next: Box<dyn Position>,
}

impl Step {
    /// `action` is as in "takes 2 stacks".
    fn new(from: &dyn Position, typed: &str, action: &str, next: Box<dyn Position>) -> Self {
        Self { typed: typed.into(), told: format!("{} {action}: {next}", from.to_move()), next }
    }
}
