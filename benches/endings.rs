//! The time of a probe of a chess board, beside a lookup in a keyless table under the short key.

mod support;

use endings::{Board, Chess, Ending, Position, probe};
use support::{compare, sum_over};
use wintable::{Game, Outcome, generate::solve};

/// The tables' answers, as a game with no moves.
struct Answers;

impl Game for Answers {
    type Position = Position;
    type Move = ();

    fn moves(&self, _: Position, _: impl FnMut((), Position)) {}

    fn key(&self, position: Position) -> u64 {
        position.number().into()
    }

    fn ended(&self, position: Position) -> Option<Outcome> {
        Some(endings::table(position)?.outcome(Chess.key(position)))
    }
}

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    for ending in Ending::all().filter(|ending| ["KPvK", "KRvKR", "KPvKP"].contains(&ending.name()))
    {
        let positions = Vec::from_iter(ending.positions());
        let keyless = solve(Answers, positions.iter().copied()).unwrap().pack_keyless().unwrap();
        let keyless = keyless.table();
        let boards = Vec::from_iter(
            (0..1 << 14).map(|_| positions[random.usize(..positions.len())].board()),
        );
        let boards = Vec::from_iter(&boards);
        let look_up =
            |board: &Board| keyless.outcome(Answers.key(board.try_into().unwrap())) as u64;
        compare(
            &format!(
                "{}, from a board. The keyless table has {} bytes",
                ending.name(),
                keyless.size()
            ),
            31,
            boards.len(),
            &mut [
                ("KeylessTable", &mut || sum_over(&boards, look_up)),
                ("probe", &mut || sum_over(&boards, |board| probe(board).unwrap() as u64)),
            ],
        );
    }
}
