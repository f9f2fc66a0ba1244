//! Reads `five-men.txt`, which has what Syzygy says of the endings of the feature `five-men`.

use wintable_chess::{Board, Ending, Outcome, Position};

pub struct Reference {
    /// The bytes of its files of outcomes and of distances.
    pub sizes: [usize; 2],
    /// With the stronger side to move and with the weaker, and then by outcome.
    pub counts: [[u64; 3]; 2],
    pub drawn_by_rule: u64,
    pub values: Vec<(Board, Outcome)>,
}

impl Reference {
    pub fn of(ending: Ending) -> Self {
        let mut paragraphs = include_str!("five-men.txt").split("\n\n");
        let text = paragraphs.find(|text| text.starts_with(ending.name())).unwrap();
        let numbers = |label: &str| {
            let line = text.lines().find_map(|line| line.strip_prefix(label)).unwrap_or("0");
            Vec::from_iter(line.split_whitespace().map(|word| word.parse::<u64>().unwrap()))
        };
        let value = |line: &str| {
            let (fen, value) = line.split_once(" = ")?;
            let mut outcomes = [Outcome::Loss, Outcome::Draw, Outcome::Win].into_iter();
            let outcome = outcomes.find(|outcome| value.starts_with(&outcome.to_string()));
            Some((fen.parse().unwrap(), outcome.unwrap()))
        };
        Self {
            sizes: [0, 1].map(|at| numbers(ending.name())[at] as usize),
            counts: ["stronger", "weaker"].map(|side| [2, 1, 0].map(|at| numbers(side)[at])),
            drawn_by_rule: numbers("rule")[0],
            values: text.lines().filter_map(value).collect(),
        }
    }
}

/// Syzygy tells White's two rooks apart. So it counts a position twice, unless a reflection only exchanges them.
pub fn times_counted(position: Position) -> u64 {
    const DIAGONAL: u64 = 0x8040_2010_0804_0201;
    if position.ending().name() != "KRRvKR" {
        return 1;
    }
    let board = position.board();
    let rooks = board.white & board.rooks;
    let first = rooks.trailing_zeros();
    let are_images = 1 << first | 1 << (first % 8 * 8 + first / 8) == rooks;
    if are_images && (board.kings | board.black) & !DIAGONAL == 0 { 1 } else { 2 }
}
