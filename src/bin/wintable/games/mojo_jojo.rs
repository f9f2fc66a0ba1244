//! Mojo/Jojo, in words.

use std::{fmt, ops::RangeInclusive};

use wintable::{
    Table,
    games::mojo_jojo::{self, Move, Player, Position},
};

use crate::{
    games::BuiltIn,
    query::{Query, Side, counted},
};

#[derive(Clone)]
pub struct MojoJojo(Position);

impl BuiltIn for MojoJojo {
    type Move = Move;

    const RULES: &str = "Take one stack, two stacks, or the larger half of every stack.\n\
                         Whoever takes the last coin wins.";
    const TABLE: Option<&Table<'_>> = Some(&mojo_jojo::TABLE);
    const PLAY_LIMIT: (usize, i128) = (0, 100);
    const SHOWN: &[RangeInclusive<i128>] = &[1..=30, 1..=255];

    #[inline(always)]
    fn answer([stacks, coins]: Query) -> Side {
        Side::first_if(mojo_jojo::winner(stacks as u64, coins as u64) == Player::Mojo)
    }

    fn last_alike(coins: i128) -> i128 {
        (1 << bit_length(coins as u64)) - 1
    }

    fn start([stacks, coins]: Query) -> Self {
        Self(Position::start(stacks as u64, coins as u64))
    }

    fn to_move(&self) -> Side {
        Side::first_if(self.0.to_move == Player::Mojo)
    }

    fn winner(&self) -> Side {
        Side::first_if(mojo_jojo::winner_from(self.0) == Player::Mojo)
    }

    fn play(&self, a_move: Move) -> Option<Self> {
        mojo_jojo::play(self.0, a_move).map(Self)
    }

    fn best_move(&self) -> Option<Move> {
        mojo_jojo::best_move(self.0)
    }

    fn sample_moves(&self) -> (Vec<Move>, u128) {
        (mojo_jojo::moves(self.0).collect(), 0)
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
        let winner = mojo_jojo::winner_from(self.0);
        format!("{winner} keeps handing over lost positions and takes the last coin")
    }

    fn describe(&self, a_move: Move) -> String {
        match a_move {
            Move::TakeOne => "takes 1 stack",
            Move::TakeTwo => "takes 2 stacks",
            Move::Halve => "takes half of every stack",
        }
        .into()
    }

    fn choices(&self) -> String {
        let stacks =
            if self.0.stacks > 1 { "1 or 2 to take stacks" } else { "1 to take the stack" };
        format!("{stacks}, or half")
    }

    fn spell(&self, a_move: Move) -> String {
        match a_move {
            Move::TakeOne => "1",
            Move::TakeTwo => "2",
            Move::Halve => "half",
        }
        .into()
    }

    fn parse_move(&self, text: &str) -> Result<Move, Option<String>> {
        match text {
            "1" | "one" => Ok(Move::TakeOne),
            "2" | "two" => Ok(Move::TakeTwo),
            "half" | "halve" => Ok(Move::Halve),
            _ => Err(None),
        }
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
