//! Mojo/Jojo, in words.

use std::fmt;

use wintable::games::mojo_jojo::{self, Move, Player};

use super::{BuiltIn, Position, Step};
use crate::query::{Query, Side, counted};

pub const GAME: BuiltIn = BuiltIn {
    rules: "Take one stack, two stacks, or the larger half of every stack.\n\
            Whoever takes the last coin wins.",
    table: Some(&mojo_jojo::TABLE),
    play_limit: (0, 100),
    shown: &[1..=30, 1..=255],
    last_alike: |coins| (1 << bit_length(coins as u64)) - 1,
    answer: &answer,
    start: |[n, x]| Box::new(MojoJojo(mojo_jojo::Position::start(n as u64, x as u64))),
};

#[inline(always)]
fn answer([stacks, coins]: Query) -> Side {
    Side::first_if(mojo_jojo::winner(stacks as u64, coins as u64) == Player::Mojo)
}

struct MojoJojo(mojo_jojo::Position);

impl Position for MojoJojo {
    ask_the_library!(mojo_jojo);

    fn parse_step(&self, text: &str) -> Result<Step, Option<String>> {
        match text {
            "1" | "one" => self.step(Move::TakeOne).ok_or(None),
            "2" | "two" => self.step(Move::TakeTwo).ok_or(None),
            "half" | "halve" => self.step(Move::Halve).ok_or(None),
            _ => Err(None),
        }
    }

    fn choices(&self) -> String {
        let stacks =
            if self.0.stacks > 1 { "1 or 2 to take stacks" } else { "1 to take the stack" };
        format!("{stacks}, or half")
    }

    fn reason(&self) -> String {
        match (self.0.stacks, self.0.coins) {
            (0, _) | (_, 0) => "A player who can't move loses, and Mojo moves first.".into(),
            (1 | 2, _) => "Mojo can take every stack at once.".into(),
            (_, 1) => "The larger half of 1 is 1, so Mojo can take every coin at once.".into(),
            (stacks, coins) => {
                let bits = bit_length(coins);
                format!(
                    "The mover loses just when the stacks mod 3 equal the coins' bit length \
                     mod 2,\nand here {stacks} mod 3 = {}, while {coins} has {bits} bits and \
                     {bits} mod 2 = {}.",
                    stacks % 3,
                    bits % 2,
                )
            }
        }
    }

    fn ending(&self) -> String {
        format!("{} has no coin left to take", self.0.to_move)
    }

    fn outlook(&self) -> String {
        format!("{} keeps handing over lost positions and takes the last coin", self.winner())
    }
}

impl MojoJojo {
    fn step(&self, a_move: Move) -> Option<Step> {
        let (typed, action) = match a_move {
            Move::TakeOne => ("1", "takes 1 stack"),
            Move::TakeTwo => ("2", "takes 2 stacks"),
            Move::Halve => ("half", "takes half of every stack"),
        };
        Some(Step::new(self, typed, action, Box::new(Self(mojo_jojo::play(self.0, a_move)?))))
    }
}

fn bit_length(coins: u64) -> u32 {
    u64::BITS - coins.leading_zeros()
}

impl fmt::Display for MojoJojo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.stacks, self.0.coins) {
            (0, _) | (_, 0) => f.write_str("no coins"),
            (stacks, coins) => write!(f, "{} of {coins}", counted(stacks, "stack")),
        }
    }
}
