//! Progress, cancelling, and the cap on memory.

use std::{collections::HashSet, ops::ControlFlow};

use wintable::generate::{Error, Progress, Stage::*, TablebaseMaker};

use crate::maze::Maze;

fn heard(maze: &Maze) -> Vec<Progress> {
    let mut heard = Vec::new();
    drop(
        TablebaseMaker::new(maze).effort(0.001).progress(|now| heard.push(now)).make([1]).unwrap(),
    );
    heard
}

#[test]
fn every_step_of_every_table_reports_and_no_figure_falls() {
    let heard = heard(&Maze::new(1, 90, None));
    let steps = HashSet::<_>::from_iter(heard.iter().map(|now| (now.table, now.stage)));
    for stage in [Checking, Solving, Verifying, Learning, Packing, Reading, Guiding, Replaying] {
        assert!(
            steps.contains(&(Some(0), stage)) && steps.contains(&(Some(1), stage)),
            "{stage:?}"
        );
    }
    for pair in heard
        .windows(2)
        .filter(|pair| (pair[0].table, pair[0].stage) == (pair[1].table, pair[1].stage))
    {
        assert!(
            pair[0].positions <= pair[1].positions && pair[0].fraction() <= pair[1].fraction(),
            "{pair:?}"
        );
    }
    assert!(heard.iter().any(|now| now.to_string() == "floor-1: verifying: 100%"));
}

#[test]
fn solving_counts_each_index_once_however_many_rounds_it_takes() {
    let maze = Maze::new(1, 40, None);
    let solving = heard(&maze).into_iter().filter(|progress| progress.stage == Solving);
    assert_eq!(solving.map(|progress| progress.positions).max(), Some(2 * maze.table_len()));
}

#[test]
fn every_step_can_be_cancelled() {
    let maze = Maze::new(1, 90, None);
    for stage in HashSet::<_>::from_iter(heard(&maze).iter().map(|now| now.stage)) {
        let mut calls_after = 0;
        let maker = TablebaseMaker::new(&maze).effort(0.001).progress_or_cancel(|now| {
            calls_after += u32::from(now.stage == stage || calls_after > 0);
            if calls_after > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert!(matches!(maker.make([1]), Err(Error::Cancelled)), "{stage:?}");
        assert_eq!(calls_after, 1, "{stage:?}");
    }
}

#[test]
fn a_cap_that_is_too_small_is_refused_before_any_work_and_says_what_is_needed() {
    let maze = Maze::new(1, 90, None);
    let mut reports = 0;
    let maker = TablebaseMaker::new(&maze).memory(1_000_000).progress(|_| reports += 1);
    let error = maker.make([2]).unwrap_err();
    let Error::TableTooLarge { needed: Some(needed), cap: Some(1_000_000), .. } = error else {
        panic!("{error}")
    };
    assert!(reports == 0 && error.to_string().contains("the table floor-0"), "{error}");

    let capped =
        TablebaseMaker::new(&maze).effort(0.0).memory(needed + needed / 4).make([2]).unwrap();
    assert_eq!(capped.table().as_bytes(), maze.make(0.0).table().as_bytes());
}
