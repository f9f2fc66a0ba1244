//! JGAMES, in words.

use std::{fmt, ops::RangeInclusive};

use wintable::games::jgames::{self, Move, Player, Position};

use crate::{
    games::BuiltIn,
    query::{Query, Side, counted},
};

#[derive(Clone)]
pub struct Jgames(Position);

impl BuiltIn for Jgames {
    type Move = Move;

    const RULES: &str = "Add 1 to the number, or subtract 1.\n\
                         When no moves are left, Janmansh wins if it is even, and Jay if it is odd.";
    const PLAY_LIMIT: (usize, i128) = (1, 100);
    const SHOWN: &[RangeInclusive<i128>] = &[-15..=15, 0..=7];

    #[inline(always)]
    fn answer([start, moves]: Query) -> Side {
        Side::first_if(jgames::winner(start as i64, moves as u64) == Player::Janmansh)
    }

    fn start([start, moves]: Query) -> Self {
        Self(Position::start(start as i64, moves as u64))
    }

    fn to_move(&self) -> Side {
        Side::first_if(self.0.to_move == Player::Janmansh)
    }

    fn winner(&self) -> Side {
        Side::first_if(jgames::winner_from(self.0) == Player::Janmansh)
    }

    fn play(&self, a_move: Move) -> Option<Self> {
        jgames::play(self.0, a_move).map(Self)
    }

    fn best_move(&self) -> Option<Move> {
        jgames::best_move(self.0)
    }

    fn sample_moves(&self) -> (Vec<Move>, u128) {
        (jgames::moves(self.0).collect(), 0)
    }

    fn reason(&self) -> String {
        let (start, moves) = (parity(self.0.number), counted(self.0.moves_left, "move"));
        let end = self.final_parity();
        format!("Every move flips the parity, so an {start} number is {end} after {moves}.")
    }

    fn ending(&self) -> String {
        format!("{} is {}", self.0.number, parity(self.0.number))
    }

    fn outlook(&self) -> String {
        format!("Whatever the other moves are, the number ends {}", self.final_parity())
    }

    fn describe(&self, a_move: Move) -> String {
        if a_move == Move::Add { "adds 1" } else { "subtracts 1" }.into()
    }

    fn choices(&self) -> String {
        jgames::moves(self.0).map(|a_move| self.spell(a_move)).collect::<Vec<_>>().join(" or ")
    }

    fn spell(&self, a_move: Move) -> String {
        if a_move == Move::Add { "+" } else { "-" }.into()
    }

    fn parse_move(&self, text: &str) -> Result<Move, Option<String>> {
        match text {
            "+" | "+1" | "add" => Ok(Move::Add),
            "-" | "-1" | "subtract" => Ok(Move::Subtract),
            _ => Err(None),
        }
    }
}

impl Jgames {
    fn final_parity(&self) -> &'static str {
        if self.winner() == Side::First { "even" } else { "odd" }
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
