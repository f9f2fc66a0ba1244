//! The solver's threads have room for rules with large frames.

use std::{
    env,
    hint::black_box,
    process::Command,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

use wintable::generate::Solver;

use crate::graph::numbers;

#[inline(never)]
fn use_stack<const BYTES: usize>() {
    black_box(&mut [0u8; BYTES]);
}

/// Solves a game whose rules call `use_stack` once, on a thread that the solver has started.
fn solve_with(use_stack: fn()) {
    let caller = thread::current().id();
    let was_used = AtomicBool::new(false);
    let next = |n: u64| {
        if thread::current().id() != caller {
            if !was_used.swap(true, Relaxed) {
                use_stack();
            }
        } else if !was_used.load(Relaxed) {
            // So that the caller can't do all the work.
            thread::yield_now();
        }
        (n < 100_000).then_some(n + 100_000)
    };
    let solution = Solver::new(numbers(next, |n| n)).threads(8).solve(0..100_000).unwrap();
    assert_eq!(solution.len(), 200_000);
    assert!(was_used.load(Relaxed));
}

#[test]
fn rules_have_the_stack_of_a_main_thread() {
    solve_with(use_stack::<{ 7 << 20 }>);
}

#[test]
#[ignore = "the next test runs it, with RUST_MIN_STACK"]
fn rules_with_a_huge_frame() {
    solve_with(use_stack::<{ 20 << 20 }>);
}

#[test]
fn rust_min_stack_gives_more() {
    let output = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "rules_with_a_huge_frame"])
        .env("RUST_MIN_STACK", (24 << 20).to_string())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}
