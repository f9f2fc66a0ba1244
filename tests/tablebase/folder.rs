//! A folder of table files: resuming, mending and loading.

use std::{collections::BTreeSet, fs, ops::ControlFlow, path::Path};

use wintable::generate::{Error, Stage, TablebaseMaker};
use wintable::{Oracle, Tablebase};

use crate::maze::{Fault, Maze};

/// Makes every table, and says which were learned anew, and which guided anew.
fn make(maze: &Maze, folder: &Path, with_guides: bool) -> [Vec<u32>; 2] {
    let mut steps = [BTreeSet::new(), BTreeSet::new()];
    let maker =
        TablebaseMaker::new(maze).effort(0.0).guides(with_guides).folder(folder).progress(|now| {
            match now.stage {
                Stage::Learning => steps[0].extend(now.table),
                Stage::Guiding => steps[1].extend(now.table),
                _ => {}
            }
        });
    let packed = maker.make(0..3).unwrap();
    TablebaseMaker::new(maze).check(packed.table()).unwrap();
    let loaded = TablebaseMaker::new(maze).guides(with_guides).load(folder, 0..3).unwrap();
    assert_eq!(loaded.table().as_bytes(), packed.table().as_bytes());
    assert_eq!(loaded.summary(), packed.summary());
    steps.map(Vec::from_iter)
}

fn names(folder: &Path) -> Vec<String> {
    let names =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    Vec::from_iter(BTreeSet::from_iter(names))
}

#[test]
fn an_interrupted_run_loses_only_the_table_in_hand() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = &scratch.path().join("not/yet/there");
    let maze = Maze::new(1, 40, Some(13));
    let maker = TablebaseMaker::new(&maze).effort(0.0).folder(folder).progress_or_cancel(|now| {
        if (now.table, now.stage) == (Some(2), Stage::Packing) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    assert!(matches!(maker.make(0..3), Err(Error::Cancelled)));
    assert_eq!(names(folder), ["floor-0.wintable", "floor-1.wintable"]);

    assert_eq!(make(&maze, folder, true), [[2], [2]]);
    assert_eq!(make(&maze, folder, true), [[]; 2]);
    assert_eq!(names(folder).len(), 3);
    let resumed = TablebaseMaker::new(&maze).load(folder, 0..3).unwrap();
    assert_eq!(resumed.table().as_bytes(), maze.make(0.0).table().as_bytes());
}

#[test]
fn a_damaged_or_wrong_file_is_made_again_and_never_loaded() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let maze = Maze::new(1, 40, None);
    let refusal =
        |maze: &Maze| TablebaseMaker::new(maze).load(folder, 0..3).unwrap_err().to_string();
    assert!(refusal(&maze).contains("floor-0.wintable"));
    make(&maze, folder, true);

    let path = folder.join("floor-1.wintable");
    let sound = fs::read(&path).unwrap();
    fs::write(&path, &sound[..sound.len() - 1]).unwrap();
    assert!(refusal(&maze).contains("floor-1.wintable: the file is truncated"));
    assert_eq!(make(&maze, folder, true), [[1], [1]]);
    assert_eq!(fs::read(&path).unwrap(), sound);

    assert!(refusal(&Maze { fault: Fault::OtherFacts, ..maze.clone() }).contains("other facts"));
    let mut changed = maze.clone();
    let won = maze.truth().iter().rposition(|&value| value == (wintable::Outcome::Win, 1)).unwrap();
    changed.rooms[won].next = vec![won];
    assert!(refusal(&changed).contains("floor-2.wintable: it was made under other rules"));
    assert_eq!(make(&changed, folder, true)[0], [2]);
}

#[test]
fn a_file_is_out_of_date_when_the_rules_change_in_a_table_below_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut maze = Maze::new(1, 40, None);
    make(&maze, folder.path(), true);
    let won = maze.truth().iter().position(|&value| value == (wintable::Outcome::Win, 3)).unwrap();
    maze.rooms[won].next = vec![won];
    TablebaseMaker::new(&maze).effort(0.0).folder(&folder).make([0]).map(drop).unwrap();
    let error = TablebaseMaker::new(&maze).load(&folder, 0..3).unwrap_err().to_string();
    assert!(error.contains("floor-1.wintable: it was made under other rules"), "{error}");
}

#[test]
fn guides_can_be_added_later_or_left_out_and_none_is_lost() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let maze = Maze::new(1, 40, None);
    assert_eq!(make(&maze, folder, false), [vec![0, 1, 2], vec![]]);
    assert!(
        TablebaseMaker::new(&maze)
            .load(folder, [0])
            .unwrap_err()
            .to_string()
            .contains("`guides(false)`")
    );
    assert_eq!(make(&maze, folder, true), [vec![], vec![0, 1, 2]]);
    assert_eq!(make(&maze, folder, false), [[]; 2]);

    let load =
        |with_guides| TablebaseMaker::new(&maze).guides(with_guides).load(folder, 0..3).unwrap();
    let guides: usize =
        load(true).summary().tables.iter().map(|table| table.guide.unwrap().size).sum();
    assert!(guides > 0 && load(false).table().size() + guides < load(true).table().size());
}

#[test]
fn the_files_play_as_they_are_and_a_win_never_circles_for_lack_of_one() {
    let scratch = tempfile::tempdir().unwrap();
    let maze = Maze::new(1, 40, None);
    let whole = TablebaseMaker::new(&maze).effort(0.0).folder(scratch.path()).make(0..3).unwrap();
    let names = ["floor-0", "floor-1", "floor-2"];
    let files =
        names.map(|name| fs::read(scratch.path().join(format!("{name}.wintable"))).unwrap());
    let bases: [_; 3] =
        std::array::from_fn(|at| Tablebase::from_file(&files[at], names[at]).unwrap());

    let expected = Oracle::new(&maze, whole.table());
    let mut declined = 0;
    for at in maze.positions() {
        assert_eq!(Oracle::new(&maze, &bases[..]).best_move(at), expected.best_move(at));
        if expected.outcome(at) == Some(wintable::Outcome::Win) && at.0 >= 2 * maze.table_len() {
            match Oracle::new(&maze, bases[2]).best_move(at) {
                Some(next) if maze.stays(at.0, next) && maze.ending(next).is_none() => {
                    assert_eq!(Some(next), expected.best_move(at));
                }
                Some(next) => {
                    assert_eq!(expected.outcome((next, false)), Some(wintable::Outcome::Loss))
                }
                None => declined += usize::from(maze.ending(at.0).is_none()),
            }
        }
    }
    assert!(declined > 0);
}

#[test]
fn a_folder_that_cannot_be_written_is_refused_before_any_work() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut reports = 0;
    let maker = TablebaseMaker::new(Maze::new(1, 2, None)).folder(file.path().join("tables"));
    let error = maker.progress(|_| reports += 1).make([0]).unwrap_err();
    assert!(reports == 0 && matches!(error, Error::Write { .. }), "{error}");
}
