//! A stage on a wrong table is an error, and never a wrong table.

use wintable::{
    Game,
    Outcome::{self, Loss, Win},
    ScoredGame, Step,
    generate::{Error, Solver, check, solve, solve_scored},
};

use crate::{
    graph::{numbers, take_up_to_three},
    mistakes::assert_says,
};

fn take_two_or_five(heap: u64) -> impl Iterator<Item = u64> {
    [2, 5].into_iter().filter_map(move |take| heap.checked_sub(take))
}

#[test]
fn a_keyless_table_that_is_named_for_heaps_that_it_never_held_gives_no_wrong_value() {
    let game = numbers(take_two_or_five, |heap| heap);
    let mut refused = 0;
    for top in 20..220 {
        let small = solve(&game, [top]).unwrap().pack_keyless().unwrap();
        let solver = Solver::new(&game).table_for(|heap| (heap <= top).then(|| small.table()));
        for solver in [solver, solver.trust_key()] {
            match solver.solve([top + 50]) {
                Ok(large) => {
                    for (heap, outcome) in large.iter() {
                        let truth = if [0, 1, 4].contains(&(heap % 7)) { Loss } else { Win };
                        assert_eq!(outcome, truth, "at {heap}, on a table from {top}");
                    }
                }
                Err(error) => {
                    assert_says(error, &["earlier stage", "`table_for`"]);
                    refused += 1;
                }
            }
        }
    }
    assert!(refused >= 200, "{refused}");
}

/// Take one to three. Whoever takes the last loses.
struct Misere;

impl Game for Misere {
    type Position = u64;
    type Move = u64;

    fn moves(&self, heap: u64, mut visit: impl FnMut(u64, u64)) {
        take_up_to_three(heap).for_each(|next| visit(next, next));
    }

    fn key(&self, heap: u64) -> u64 {
        heap
    }

    fn ended(&self, heap: u64) -> Option<Outcome> {
        (heap == 0).then_some(Win)
    }
}

#[test]
fn a_table_of_other_endings_is_refused_however_far_the_end_is() {
    for top in [1, 99, 20_000] {
        let normal = solve(numbers(take_up_to_three, |heap| heap), [top]).unwrap();
        let exact = normal.pack().unwrap();
        let error = Solver::new(Misere).table(exact.table()).solve([top + 22]).unwrap_err();
        assert_says(error, &["earlier stage"]);
        let keyless = normal.with_finished(false).pack_keyless().unwrap();
        let solver = Solver::new(Misere).table_for(|heap| (heap <= top).then(|| keyless.table()));
        assert_says(solver.trust_key().solve([top + 22]).unwrap_err(), &["earlier stage"]);
    }
}

#[test]
fn one_wrong_leaf_among_many_is_named_with_any_threads() {
    // Each start leads to a leaf of its own, and that to 0. In the new rules one leaf leads to 1.
    let rules = |changed: u64| {
        let next = move |n: u64| match n {
            0 => None,
            _ if n == changed => Some(1),
            1..=40_000 => Some(0),
            _ => Some(n - 40_000),
        };
        numbers(next, |n| n)
    };
    let small = solve(rules(0), 1..=40_000).unwrap().pack().unwrap();
    for threads in [1, 3] {
        let solver = Solver::new(rules(31_234)).threads(threads).table(small.table());
        assert_says(solver.solve(40_001..=80_000).unwrap_err(), &["at 31234", "Win", "Loss"]);
    }
}

#[test]
fn a_wrong_distance_is_refused() {
    let rules = |shortcut: bool| {
        let next =
            move |n: u64| n.checked_sub(1).into_iter().chain((shortcut && n == 9).then_some(0));
        numbers(next, |n| n)
    };
    let small = solve(rules(false), [9]).unwrap().with_distances(true).pack().unwrap();
    let error = Solver::new(rules(true)).table(small.table()).solve([12]).unwrap_err();
    assert_says(error, &["at 9", "Win in 9", "Win in 1"]);
}

#[test]
fn a_key_that_collides_only_across_stages_is_caught() {
    // The moves of 110, a win, all stay in the second stage. It has the key of 8, a loss.
    let game = numbers(take_up_to_three, |heap| if heap == 110 { 8 } else { heap });
    let small = solve(&game, [99]).unwrap().pack().unwrap();
    let error = Solver::new(&game).table(small.table()).solve([121]).unwrap_err();
    assert_says(error, &["at 110", "`key`"]);
}

#[test]
fn the_leaves_of_a_twin_are_checked() {
    // 10 and 11 share a key, and so do 1 and 3, where they lead. But 1 is won and 3 is lost.
    let next = |n: u64| match n {
        10 | 3 => Some(1),
        11 => Some(3),
        1 => Some(0),
        _ => None,
    };
    let key = |n: u64| match n {
        11 => 10,
        3 => 1,
        _ => n,
    };
    let game = numbers(next, key);
    let small = solve(&game, [1]).unwrap().pack().unwrap();
    assert_says(Solver::new(&game).table(small.table()).solve([10, 11]).unwrap_err(), &["at 3"]);
}

#[test]
fn a_stage_needs_only_the_tables_that_its_moves_reach() {
    let game = numbers(take_up_to_three, |heap| heap);
    let first = solve(&game, [50]).unwrap().with_distances(true).pack().unwrap();
    let second = Solver::new(&game).table(first.table()).solve([53]).unwrap().pack().unwrap();
    let third = Solver::new(&game).table(second.table()).solve([61]).unwrap();
    assert_eq!((third.len(), third.distance(61)), (8, Some(31)));
}

/// Take one or two, for so many points each.
struct Sweets(i64);

impl ScoredGame for Sweets {
    type Position = u8;
    type Move = u8;

    fn moves(&self, heap: u8, mut visit: impl FnMut(u8, Step<u8>)) {
        for take in 1..=heap.min(2) {
            visit(take, Step { next: heap - take, points: self.0 * i64::from(take), again: false });
        }
    }

    fn key(&self, heap: u8) -> u64 {
        heap.into()
    }
}

#[test]
fn a_table_of_other_points_is_refused() {
    let small = solve_scored(Sweets(1), [10]).unwrap().pack().unwrap();
    let solved = Solver::new(Sweets(3)).table(small.table()).solve_scored([20]);
    assert_says(solved.unwrap_err(), &["earlier stage", "the margin"]);
}

#[test]
fn check_says_what_to_call_for_a_stage() -> Result<(), Error> {
    let game = numbers(take_up_to_three, |heap| heap);
    let small = solve(&game, [99])?.pack()?;
    let large = Solver::new(&game).table(small.table()).solve([121])?;
    let advice = ["`Solver::new(game).table(earlier).solve(starts)?.check(table)`"];
    assert_says(check(&game, [121], large.pack()?.table()).unwrap_err(), &advice);
    assert_says(check(&game, [121], large.pack_keyless()?.table()).unwrap_err(), &advice);
    large.check(large.pack()?.table())?;
    large.check(large.pack_keyless()?.table())
}
