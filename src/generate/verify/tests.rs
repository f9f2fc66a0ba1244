//! The verifier catches a wrong solver and a wrong packer.

use std::vec::Vec;

use super::stored;
use crate::generate::{Error, Solution, pack::keys::Keys, solve, solve_scored};
use crate::{Game, Layout, Outcome, ScoredGame, Step, Table};

/// A line of positions that leads down to 0, and a loop at 38 and 39 that never leaves.
struct LineAndLoop {
    key: fn(u64) -> u64,
}

impl Game for LineAndLoop {
    type Position = u8;
    type Move = ();

    fn moves(&self, from: u8, mut visit: impl FnMut((), u8)) {
        if from > 0 {
            visit((), if from == 38 { 39 } else { from - 1 });
        }
    }

    fn key(&self, position: u8) -> u64 {
        (self.key)(position.into())
    }
}

fn solved(key: fn(u64) -> u64) -> Solution<LineAndLoop> {
    solve(LineAndLoop { key }, 0..40).unwrap()
}

/// A win in d plies is d + 1, and a loss the negative of that.
fn set(solution: &Solution<LineAndLoop>, position: u8, value: i128) {
    assert!(
        solution.solved.values.set(solution.solved.positions.find(position).unwrap() as u32, value)
    );
}

#[track_caller]
fn assert_is_refused(solution: &Solution<LineAndLoop>) {
    assert!(matches!(solution.pack(), Err(Error::Disagreement { .. })));
    assert!(matches!(solution.pack_keyless(), Err(Error::Disagreement { .. })));
}

#[test]
fn every_bit_that_changes_an_answer_is_caught_even_in_a_gap() {
    let solutions = [solved(|n| 500 + n + n / 8), solved(|n| 25 * n)];
    for (solution, layout) in solutions.into_iter().zip([Layout::Dense, Layout::Sparse]) {
        let keys: Vec<_> = solution
            .iter()
            .map(|(position, _)| solution.solved.positions.game.key(position))
            .collect();
        let values =
            Vec::from_iter(solution.iter().map(|(at, outcome)| (outcome, solution.distance(at))));
        let packed = solution.pack().unwrap();
        assert_eq!(packed.table().layout(), layout);
        let mut only_gaps_filled = 0;
        for bit in 0..packed.table().size() * 8 {
            let mut bytes = packed.table().as_bytes().to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            let Ok(table) = Table::from_bytes(&bytes) else { continue };
            let is_changed = |&key: &u64| table.value(key) != packed.table().value(key);
            if (0..1000).any(|key| is_changed(&key)) {
                let value = |at: usize| values[at];
                assert!(
                    stored::exact(table, &Keys::of(&keys, |&key| key, 2), value, true).is_err(),
                    "bit {bit}"
                );
                only_gaps_filled += usize::from(!keys.iter().any(is_changed));
            }
        }
        assert!(layout == Layout::Sparse || only_gaps_filled >= 4 * 6, "{only_gaps_filled}");
    }
}

#[test]
fn distances_that_are_wrong_in_step_are_caught() {
    // What a solver gives that counts three plies for each move.
    let solution = solved(|n| n);
    for position in 1..38 {
        set(
            &solution,
            position,
            (3 * i128::from(position) + 1) * if position % 2 == 1 { 1 } else { -1 },
        );
    }
    assert_eq!((solution.outcome(3), solution.distance(3)), (Some(Outcome::Win), Some(9)));
    assert_is_refused(&solution);
}

#[test]
fn a_wrong_margin_is_caught() {
    struct Tally;
    impl ScoredGame for Tally {
        type Position = u8;
        type Move = ();

        fn moves(&self, from: u8, mut visit: impl FnMut((), Step<u8>)) {
            if let Some(next) = from.checked_sub(1) {
                visit((), Step { next, points: 1, again: next % 2 == 0 });
            }
        }

        fn key(&self, position: u8) -> u64 {
            position.into()
        }
    }
    for wrong in 0..5 {
        let solution = solve_scored(Tally, [4]).unwrap();
        assert!(solution.pack().is_ok());
        let values = &solution.solved.values;
        assert!(values.set(wrong, i128::from(values.get(wrong as usize)) + 1));
        assert!(matches!(solution.pack(), Err(Error::Disagreement { .. })));
    }
}

#[test]
fn a_win_that_only_a_cycle_supports_is_caught() {
    let solution = solved(|n| n).with_distances(false);
    set(&solution, 39, -3);
    set(&solution, 38, 4);
    assert_is_refused(&solution);
}
