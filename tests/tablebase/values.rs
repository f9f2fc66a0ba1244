//! The outcomes of seeded games, against a plain recurrence on the plies that are left.

use wintable::Outcome::{Draw, Loss, Win};
use wintable::generate::{Error, Solver, TablebaseMaker};
use wintable::{Engine, Game, Indexed, Oracle, Tablebase};

use crate::maze::{Fault, Maze, TABLES};

#[test]
fn every_outcome_and_count_is_the_true_one() {
    let mut drawn_by_rule = 0;
    for maze in Maze::seeded(112) {
        let truth = maze.truth();
        let packed =
            TablebaseMaker::new(&maze).effort(0.0).guides(false).make(0..TABLES as u32).unwrap();
        let solution = TablebaseMaker::new(&maze).solve(0..TABLES as u32).unwrap();
        let oracle = Oracle::new(&maze, packed.table());
        for at in maze.positions() {
            assert_eq!(
                [oracle.outcome(at), solution.outcome(at)],
                [Some(truth[at.0].0); 2],
                "{at:?} of {maze:?}"
            );
            assert!(oracle.is_consistent(at));
        }
        for (table, values) in packed.summary().tables.iter().zip(truth.chunks(maze.table_len())) {
            let count = |outcome| values.iter().filter(|value| value.0 == outcome).count() as u64;
            assert_eq!([table.wins, table.draws, table.losses], [Win, Draw, Loss].map(count));
            let longest = values.iter().map(|value| value.1).max();
            assert_eq!(
                [Some(table.longest_stay), packed.table().longest_stay(table.table)],
                [longest; 2]
            );
            drawn_by_rule += table.drawn_by_rule;
        }
    }
    assert!(drawn_by_rule > 1000, "{drawn_by_rule}");
}

#[test]
fn with_captures_the_outcomes_are_the_same_and_need_the_tables_that_those_lead_to() {
    let mut needing = 0;
    for plain in Maze::seeded(56) {
        let maze = Maze { has_captures: true, ..plain.clone() };
        let truth = maze.truth();
        let folder = tempfile::tempdir().unwrap();
        let packed = TablebaseMaker::new(&maze).effort(0.0).folder(&folder).make(0..3).unwrap();
        let oracle = Oracle::new(&maze, packed.table());
        assert!(maze.positions().all(|at| oracle.outcome(at) == Some(truth[at.0].0)), "{maze:?}");

        let highest = TablebaseMaker::new(&maze).load(&folder, [2]).unwrap();
        let oracle = Oracle::new(&maze, highest.table());
        let mut answers =
            maze.positions().skip(4 * maze.table_len()).map(|at| (at, oracle.outcome(at)));
        assert!(answers.by_ref().all(|(at, answer)| {
            needing += usize::from(answer.is_none());
            answer.is_none_or(|answer| answer == truth[at.0].0)
        }));
        let mut any_capture = false;
        for at in maze.positions().filter(|at| maze.rooms[at.0].ended.is_none()) {
            maze.captures(at, |_| any_capture = true);
        }
        assert_eq!(packed.table().is_for(&plain), !any_capture);
    }
    assert!(needing > 50, "{needing}");
}

#[test]
fn the_summary_counts_the_results_that_the_rule_takes() {
    let mut maze = Maze::new(5, 90, Some(5));
    // Only the lowest slice has moves, so no other feels the rule.
    maze.rooms[90..].iter_mut().for_each(|room| room.next.clear());
    let draws = |maze: &Maze| maze.truth().iter().filter(|value| value.0 == Draw).count() as u64;
    let taken = draws(&maze) - draws(&Maze { limit: None, ..maze.clone() });
    let summary = TablebaseMaker::new(&maze).solve([0]).unwrap().summary();
    assert!(taken > 0 && summary.tables[0].drawn_by_rule == taken, "{taken}, {summary}");
    assert!(summary.to_string().contains(&format!("longest stay 5, {taken} drawn by the rule")));
}

#[test]
fn a_model_pays_and_no_thread_or_unmove_changes_a_byte() {
    let maze = Maze::new(7, 1500, None);
    let make = |maze: &Maze, threads| {
        TablebaseMaker::new(maze).effort(0.002).threads(threads).make([0]).unwrap()
    };
    let alone = make(&maze, 1);
    assert!(alone.summary().tables[0].model_size > 3, "{}", alone.summary());
    assert_eq!(make(&maze, 3).table().as_bytes(), alone.table().as_bytes());
    assert_eq!(
        make(&Maze { knows_unmoves: false, ..maze.clone() }, 2).table().as_bytes(),
        alone.table().as_bytes()
    );

    let oracle = Oracle::new(&maze, alone.table());
    for (room, (outcome, _)) in maze.truth().into_iter().enumerate().take(maze.table_len()) {
        assert_eq!(oracle.outcome((room, true)), Some(outcome));
    }
}

#[test]
fn it_adds_the_tables_that_are_led_to_even_by_one_move_in_a_million() {
    /// In table 1 each position can only pass, but for one.
    struct Needle;

    impl Game for Needle {
        type Position = (u32, u64);
        type Move = ();

        fn moves(&self, from: (u32, u64), mut visit: impl FnMut((), (u32, u64))) {
            match from {
                (1, 765_432) => visit((), (0, 0)),
                (1, _) => visit((), from),
                _ => {}
            }
        }

        fn key(&self, (table, index): (u32, u64)) -> u64 {
            2 * index + u64::from(table)
        }
    }

    impl Indexed for Needle {
        fn locate(&self, position: (u32, u64)) -> (u32, u64) {
            position
        }

        fn size(&self, table: u32) -> u64 {
            1 + 999_999 * u64::from(table)
        }

        fn position(&self, table: u32, index: u64) -> Option<(u32, u64)> {
            Some((table, index))
        }
    }

    let solution = TablebaseMaker::new(Needle).solve([1]).unwrap();
    assert_eq!(Vec::from_iter(solution.summary().tables.iter().map(|table| table.wins)), [0, 1]);
    assert_eq!(
        [765_431, 765_432].map(|index| solution.outcome((1, index))),
        [Some(Draw), Some(Win)]
    );
}

#[test]
fn a_missing_table_gives_no_answer_and_several_tablebases_act_as_one() {
    let maze = Maze::new(1, 40, None);
    let truth = maze.truth();
    let lowest = TablebaseMaker::new(&maze).effort(0.0).make([0]).unwrap();
    let all = maze.make(0.0);
    let both: &[Tablebase<'_>] = &[lowest.table(), all.table()];
    for at in maze.positions() {
        let is_known = at.0 < maze.table_len() || maze.rooms[at.0].ended.is_some();
        assert_eq!(
            Oracle::new(&maze, lowest.table()).outcome(at),
            is_known.then_some(truth[at.0].0)
        );
        assert_eq!(Oracle::new(&maze, both).outcome(at), Some(truth[at.0].0));
        assert_eq!(
            Oracle::new(&maze, both).best_move(at),
            Oracle::new(&maze, all.table()).best_move(at)
        );
    }
}

#[test]
fn an_engine_searches_its_way_into_a_tablebase_and_a_solver_builds_on_one() {
    let maze = Maze::new(2, 10, None);
    let truth = maze.truth();
    let lower = TablebaseMaker::new(&maze).effort(0.0).make([0, 1]).unwrap();
    let starts = (2 * maze.table_len()..maze.rooms.len()).map(|room| (room, false));
    let solution = Solver::new(&maze).table(lower.table()).solve(starts.clone()).unwrap();
    let mut memory = vec![0; 4096];
    let mut engine = Engine::new(&maze, &mut memory).table(lower.table()).budget(5000);
    let mut proved = 0;
    for at in starts.filter(|at| maze.ending(at.0).is_none()) {
        assert_eq!(solution.outcome(at), Some(truth[at.0].0));
        let chosen = engine.choose(at, 0).unwrap();
        if engine.is_proved() {
            assert_eq!(truth[chosen].0.flip(), truth[at.0].0);
            proved += 1;
        }
    }
    assert!(proved > 10, "{proved}");
}

#[test]
fn check_and_is_for_notice_other_rules() {
    let maze = Maze::new(4, 40, Some(13));
    let packed = maze.make(0.0);
    TablebaseMaker::new(&maze).check(packed.table()).unwrap();
    assert!(packed.table().is_for(&maze));

    let mut changed = maze.clone();
    let won = maze.truth().iter().position(|&value| value == (Win, 3)).unwrap();
    changed.rooms[won].next = vec![won];
    for other in [changed, Maze { limit: Some(2), ..maze.clone() }] {
        assert!(!packed.table().is_for(&other));
        let error = TablebaseMaker::new(&other).check(packed.table()).unwrap_err();
        assert!(matches!(error, Error::WrongTable { .. }), "{error}");
    }
    assert!(!packed.table().is_for(&Maze { fault: Fault::OtherFacts, ..maze }));
}

#[test]
fn an_index_that_is_nearly_all_gaps_needs_little_memory_and_shows_a_change_of_facts() {
    const SPACING: u64 = 20_000;

    /// A countdown, with this offset to its one fact.
    struct Sparse(u8);

    impl Game for Sparse {
        type Position = u8;
        type Move = ();

        fn moves(&self, left: u8, mut visit: impl FnMut((), u8)) {
            left.checked_sub(1).into_iter().for_each(|next| visit((), next));
        }

        fn key(&self, left: u8) -> u64 {
            left.into()
        }
    }

    impl Indexed for Sparse {
        fn locate(&self, left: u8) -> (u32, u64) {
            (0, SPACING * u64::from(left))
        }

        fn size(&self, _: u32) -> u64 {
            SPACING * 20
        }

        fn position(&self, _: u32, index: u64) -> Option<u8> {
            (index % SPACING == 0).then_some((index / SPACING) as u8)
        }

        fn facts(&self, left: u8, mut visit: impl FnMut(u8)) {
            visit(left + self.0);
        }
    }

    let maker = TablebaseMaker::new(Sparse(0)).effort(0.0).guides(false).memory(12 << 20);
    let packed = maker.make([0]).unwrap();
    assert!(packed.table().is_for(&Sparse(0)) && !packed.table().is_for(&Sparse(1)));
}
