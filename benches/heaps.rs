//! Heap games, beside the plain loop that a contestant would write.

mod support;

use std::hint::black_box;

use support::compare;
use wintable::{
    HeapRules::{self, Octal, UnequalSplit},
    generate::Solver,
};

/// The sum of the values of Grundy's game, by trying every split.
fn by_plain_loop(last: usize) -> u64 {
    let (mut values, mut seen) = (vec![0u8; last + 1], [0; 256]);
    for heap in 3..=last {
        for part in 1..heap.div_ceil(2) {
            seen[usize::from(values[part] ^ values[heap - part])] = heap;
        }
        values[heap] = seen.iter().position(|&by| by != heap).unwrap() as u8;
    }
    values.iter().map(|&value| u64::from(value)).sum()
}

fn by_solver(rules: HeapRules<'_>, last: usize) -> u64 {
    let solution = Solver::new(black_box(rules)).limit(last).solve_heaps().unwrap();
    (0..=last as u64).map(|heap| u64::from(solution.grundy(heap).unwrap())).sum()
}

fn main() {
    let (tenth, whole) = (by_plain_loop(100_000), 64_459_714);
    assert_eq!(by_solver(UnequalSplit, 100_000), tenth);
    // The jobs differ in size, so each checks its own sum.
    compare(
        "Grundy's game. To a million heaps, the quadratic loop would take 100 times as long",
        3,
        1,
        &mut [
            ("solve_heaps, to 1,000,000", &mut || {
                (by_solver(UnequalSplit, 1_000_000) == whole).then_some(1).unwrap()
            }),
            ("solve_heaps, to 100,000", &mut || (by_solver(UnequalSplit, 100_000) == tenth).into()),
            ("the plain loop, to 100,000", &mut || {
                (by_plain_loop(black_box(100_000)) == tenth).into()
            }),
        ],
    );
    for (name, code) in [("0.127, proved", &[0, 1, 2, 7][..]), ("0.6, given up on", &[0, 6])] {
        compare(name, 3, 1, &mut [("solve_heaps", &mut || by_solver(Octal(code), 100_000))]);
    }
}
