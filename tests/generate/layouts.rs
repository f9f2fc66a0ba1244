//! Which layout is picked, what it costs, and what it says of keys that it doesn't hold.

use std::{collections::HashMap, convert::identity};

use wintable::{Layout, Outcome, generate::solve};

use crate::{
    graph::{numbers, take_up_to_three},
    rules::{connect_four, tic_tac_toe},
};

#[test]
fn the_smaller_exact_layout_is_picked() {
    let cost = |key: fn(u64) -> u64| {
        let summary =
            solve(numbers(take_up_to_three, key), [7999]).unwrap().pack().unwrap().summary();
        (summary.layout, summary.size)
    };
    const OVERHEAD: usize = 27;
    assert_eq!(cost(identity), (Layout::Dense, OVERHEAD + 1000));
    assert_eq!(cost(|heap| u64::MAX - heap), (Layout::Dense, OVERHEAD + 1000));
    assert_eq!(cost(|heap| heap * 2), (Layout::Dense, OVERHEAD + 4000));
    assert_eq!(cost(|heap| heap * 100).0, Layout::Sparse);
}

#[test]
fn keys_of_every_width_are_held_and_their_neighbours_are_not() {
    for (shift, heaps) in (0..=54).flat_map(|shift| [(shift, 1), (shift, 1023)]) {
        let key = |heap: u64| heap << shift;
        let solution = solve(numbers(take_up_to_three, key), [heaps]).unwrap();
        let (exact, keyless) = (solution.pack().unwrap(), solution.pack_keyless().unwrap());
        let outcome = |heap| if heap % 4 == 0 { Outcome::Loss } else { Outcome::Win };
        let held: HashMap<_, _> = (0..=heaps).map(|heap| (key(heap), outcome(heap))).collect();
        for (&key, &outcome) in &held {
            for near in [key, key ^ 1, key ^ (1 << 63), key.wrapping_sub(1), !key] {
                assert_eq!(exact.table().outcome(near), held.get(&near).copied(), "{near}");
            }
            assert!(key == 0 || keyless.table().outcome(key) == outcome);
        }
    }
}

#[test]
fn keys_whose_hashes_are_one_salt_apart_still_pack() {
    let key = |heap: u64| [7, 0, 12_903_985_648_641_794_228, 8][heap as usize];
    let solution = solve(numbers(|heap: u64| heap.checked_sub(1), key), [3]).unwrap();
    let packed = solution.with_distances(true).pack_keyless().unwrap();
    assert_eq!([1, 2, 3].map(|heap| packed.table().distance(key(heap))), [1, 2, 3].map(Some));
}

#[test]
fn the_same_rules_give_the_same_bytes() {
    let keys: [fn(u64) -> u64; 2] = [identity, |heap| heap.pow(3)];
    for (key, layout) in keys.into_iter().zip([Layout::Dense, Layout::Sparse]) {
        let bytes = || {
            let game = numbers(take_up_to_three, key);
            let solution = solve(game, [20_000]).unwrap().with_distances(true);
            let (exact, keyless) = (solution.pack().unwrap(), solution.pack_keyless().unwrap());
            assert_eq!(exact.table().layout(), layout);
            [exact.table().as_bytes().to_vec(), keyless.table().as_bytes().to_vec()]
        };
        assert!(bytes() == bytes(), "two runs differ, with {layout} keys");
    }
}

/// The figures in `docs/benchmarks.md`.
#[test]
fn documented_sizes_hold() {
    let solve_4x4 =
        |symmetry| solve(connect_four::ConnectFour::<4, 4> { symmetry }, [connect_four::START]);
    let plain = solve_4x4(false).unwrap();
    let exact = plain.pack().unwrap();
    let table = exact.table();
    assert_eq!((0..1 << 21).filter_map(|key| table.outcome(key)).count(), plain.len());

    let tic_tac_toe = solve(tic_tac_toe::TicTacToe { symmetry: true }, [tic_tac_toe::START]);
    let sizes = [
        table.size(),
        plain.pack_keyless().unwrap().table().size(),
        solve_4x4(true).unwrap().pack_keyless().unwrap().table().size(),
        tic_tac_toe.unwrap().pack_keyless().unwrap().table().size(),
    ];
    assert_eq!(sizes, [146_389, 29_679, 14_842, 166]);
}
