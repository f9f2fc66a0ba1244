//! Kitty and Katty, in words.

use std::fmt;

use wintable::games::kitty_katty::{self, Move, Player};

use super::{BuiltIn, Position, Step};
use crate::query::{Query, Side};

/// The blocks that a position stores. Any move is as good as another until two blocks are left, so
/// a huge game opens among its first blocks, and no line that is shown uses them up.
const STORED_BLOCKS: u64 = 64;

/// The most blocks whose labels are shown, which is as many as fit in 80 columns.
const LISTED_BLOCKS: u64 = 20;

pub const GAME: BuiltIn = BuiltIn {
    rules: "Remove two blocks A and B, and add a block A - B.\n\
            The last label mod 3 decides: 1 for Kitty, 2 for Katty, 0 for the last mover.",
    table: None,
    play_limit: (0, LISTED_BLOCKS as i128),
    shown: &[1..=35],
    last_alike: |value| value,
    answer: &answer,
    start,
};

#[inline(always)]
fn answer([blocks, _]: Query) -> Side {
    Side::first_if(kitty_katty::winner(blocks as u64) == Some(Player::Kitty))
}

fn start([blocks, _]: Query) -> Box<dyn Position> {
    // An even number is left out, so the stored blocks have the same last mover as the whole.
    let blocks = blocks as u64;
    let unstored = blocks.saturating_sub(STORED_BLOCKS) & !1;
    let labels = (1..=(blocks - unstored) as i64).collect();
    Box::new(KittyKatty { labels, unstored, to_move: Player::Kitty })
}

struct KittyKatty {
    labels: Vec<i64>,
    unstored: u64,
    to_move: Player,
}

impl Position for KittyKatty {
    fn to_move(&self) -> &'static str {
        self.to_move.name()
    }

    fn winner(&self) -> &'static str {
        kitty_katty::winner_from(&self.labels, self.to_move).unwrap_or(Player::Katty).name()
    }

    fn best_step(&self) -> Option<Step> {
        self.step(kitty_katty::best_move(&self.labels, self.to_move)?)
    }

    fn sample_steps(&self) -> (Vec<Step>, u128) {
        let among_first_three = kitty_katty::moves(&self.labels[..self.labels.len().min(3)]);
        let steps: Vec<_> = among_first_three.filter_map(|a_move| self.step(a_move)).collect();
        let blocks = u128::from(self.blocks());
        let others = blocks * (blocks - 1) - steps.len() as u128;
        (steps, others)
    }

    fn parse_step(&self, text: &str) -> Result<Step, Option<String>> {
        let (a, b) = two_labels(text).ok_or(None)?;
        let find = |label, taken| {
            let found =
                (0..self.labels.len()).find(|&at| self.labels[at] == label && Some(at) != taken);
            let other = if self.labels.contains(&label) { "second " } else { "" };
            found.ok_or(Some(format!("there is no {other}block {label}")))
        };
        let minuend = find(a, None)?;
        self.step(Move { minuend, subtrahend: find(b, Some(minuend))? }).ok_or(None)
    }

    fn choices(&self) -> String {
        format!("two labels A B, such as `{} {}`", self.labels[0], self.labels[1])
    }

    fn reason(&self) -> String {
        match self.blocks() {
            1 => "With one block nobody moves, and its label decides.".into(),
            blocks => format!(
                "The last mover can always win by choosing between A - B and B - A,\n\
                 and with {blocks} blocks that is {}, on move {}.",
                self.last_mover(),
                blocks - 1,
            ),
        }
    }

    fn ending(&self) -> String {
        let label = self.labels[0];
        match label.rem_euclid(3) {
            0 => format!("{label} mod 3 = 0 and {} moved last", self.last_mover()),
            remainder => format!("{label} mod 3 = {remainder}"),
        }
    }

    fn outlook(&self) -> String {
        format!("{} is left with the last two blocks and picks their order", self.last_mover())
    }
}

/// Reads `3 1`, and also `3-1` and `3 - (-1)`, as the game prints its moves.
fn two_labels(text: &str) -> Option<(i64, i64)> {
    let words = text.split([' ', '\t', ',', '(', ')']).filter(|word| !word.is_empty());
    let (a, b) = match words.collect::<Vec<_>>()[..] {
        [a, b] | [a, "-", b] => (a, b),
        [both] => {
            let (minus, _) = both.match_indices('-').find(|&(at, _)| at > 0)?;
            (&both[..minus], &both[minus + 1..])
        }
        _ => return None,
    };
    a.parse().ok().zip(b.parse().ok())
}

impl KittyKatty {
    fn step(&self, a_move: Move) -> Option<Step> {
        let labels = kitty_katty::play(&mut self.labels.clone(), a_move)?.to_vec();
        let next = Self { labels, unstored: self.unstored, to_move: self.to_move.opponent() };
        let (a, b) = (self.labels[a_move.minuend], self.labels[a_move.subtrahend]);
        let subtrahend = if b < 0 { format!("({b})") } else { b.to_string() };
        let action = format!("makes {a} - {subtrahend} = {}", a - b);
        Some(Step::new(self, &format!("{a} {b}"), &action, Box::new(next)))
    }

    fn blocks(&self) -> u64 {
        self.labels.len() as u64 + self.unstored
    }

    fn last_mover(&self) -> Player {
        if self.blocks() % 2 == 0 { self.to_move } else { self.to_move.opponent() }
    }
}

impl fmt::Display for KittyKatty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.blocks() {
            1 => write!(f, "block {}", self.labels[0]),
            ..=LISTED_BLOCKS => {
                f.write_str("blocks")?;
                self.labels.iter().try_for_each(|label| write!(f, " {label}"))
            }
            blocks => write!(f, "{blocks} blocks"),
        }
    }
}
