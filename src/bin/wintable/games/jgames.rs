//! JGAMES, in words.

use std::fmt;

use wintable::games::jgames::{self, Move, Player};

use super::{BuiltIn, Position, Step};
use crate::query::{Query, Side, counted};

pub const GAME: BuiltIn = BuiltIn {
    rules: "Add 1 to the number, or subtract 1.\n\
            When no moves are left, Janmansh wins if it is even, and Jay if it is odd.",
    table: None,
    play_limit: (1, 100),
    shown: &[-15..=15, 0..=7],
    last_alike: |moves| moves,
    answer: &answer,
    start: |[start, moves]| Box::new(Jgames(jgames::Position::start(start as i64, moves as u64))),
};

#[inline(always)]
fn answer([start, moves]: Query) -> Side {
    Side::first_if(jgames::winner(start as i64, moves as u64) == Player::Janmansh)
}

struct Jgames(jgames::Position);

impl Position for Jgames {
    ask_the_library!(jgames);

    fn parse_step(&self, text: &str) -> Result<Step, Option<String>> {
        match text {
            "+" | "+1" | "add" => self.step(Move::Add).ok_or(None),
            "-" | "-1" | "subtract" => self.step(Move::Subtract).ok_or(None),
            _ => Err(None),
        }
    }

    fn choices(&self) -> String {
        self.sample_steps().0.into_iter().map(|step| step.typed).collect::<Vec<_>>().join(" or ")
    }

    fn reason(&self) -> String {
        let start = parity(self.0.number);
        let moves = counted(self.0.moves_left, "move");
        let end = self.final_parity();
        format!("Every move flips the parity, so an {start} number is {end} after {moves}.")
    }

    fn ending(&self) -> String {
        format!("{} is {}", self.0.number, parity(self.0.number))
    }

    fn outlook(&self) -> String {
        format!("Whatever the other moves are, the number ends {}", self.final_parity())
    }
}

impl Jgames {
    fn step(&self, a_move: Move) -> Option<Step> {
        let (typed, action) =
            if a_move == Move::Add { ("+", "adds 1") } else { ("-", "subtracts 1") };
        Some(Step::new(self, typed, action, Box::new(Self(jgames::play(self.0, a_move)?))))
    }

    fn final_parity(&self) -> &'static str {
        if jgames::winner_from(self.0) == Player::Janmansh { "even" } else { "odd" }
    }
}

fn parity(number: i64) -> &'static str {
    if number % 2 == 0 { "even" } else { "odd" }
}

impl fmt::Display for Jgames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "number {} with {} left", self.0.number, counted(self.0.moves_left, "move"))
    }
}
