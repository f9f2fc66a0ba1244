//! Each mistake in an index is an error that names it, and never a wrong table.

use wintable::generate::{Error, TablebaseMaker};
use wintable::{Oracle, Outcome};

use crate::maze::{Fault, Maze, TABLES};

#[track_caller]
fn fails(maze: &Maze, expected: &str, words: &[&str]) {
    let error = TablebaseMaker::new(maze).effort(0.0).make(0..TABLES as u32).unwrap_err();
    let text = error.to_string();
    assert!(matches!(error, Error::WrongIndex { method, .. } if method == expected), "{text}");
    assert!(words.iter().all(|word| text.contains(word)), "{text}");
}

/// A game, and a room that is won in three plies and that a move leads to.
fn maze_with_a_win() -> (Maze, usize) {
    let maze = Maze::new(4, 40, None);
    let truth = maze.truth();
    let is_reached = |room| {
        (0..maze.rooms.len()).any(|from| from != room && maze.successors(from).contains(&room))
    };
    let room = (0..truth.len()).find(|&room| truth[room] == (Outcome::Win, 3) && is_reached(room));
    (maze.clone(), room.unwrap())
}

#[test]
fn a_faulty_method_is_named_with_its_position() {
    let (maze, room) = maze_with_a_win();
    let named = format!("({room}, ");
    let with = |fault| Maze { fault, ..maze.clone() };
    fails(&with(Fault::Collides(room, room + 1)), "locate", &[&named, "collide"]);
    fails(&with(Fault::OutOfRange(room)), "locate", &[&named, "out of range"]);
    fails(&with(Fault::Forgotten(room)), "position", &[&named, "gap"]);
    fails(&with(Fault::NoUnmove(room)), "unmoves", &[&format!("leaves out {named}")]);
    fails(&with(Fault::Facts(room, 4)), "facts", &[&named, "has 4", "must not vary"]);
    fails(&with(Fault::Facts(room, 40)), "facts", &[&named, "40"]);
    let stranger = (0..).find(|other| !maze.successors(room).contains(other)).unwrap();
    fails(&with(Fault::Capture(room, stranger)), "captures", &[&named, "no move leads to"]);
    let neighbour = maze.successors(room).iter().find(|&&next| maze.stays(room, next)).unwrap();
    fails(&with(Fault::Capture(room, *neighbour)), "captures", &[&named, "the same table"]);
    fails(&with(Fault::OneName), "name", &["0 and 1", "floor-0"]);
}

#[test]
fn slices_or_tables_that_lead_to_each_other_are_both_named() {
    let joined = |a: usize, b: usize| {
        let mut maze = Maze::new(4, 40, None);
        for (from, to) in [(a, b), (b, a)] {
            maze.rooms[from].ended = None;
            maze.rooms[from].next.push(to);
        }
        maze
    };
    fails(&joined(5, 45), "slice_size", &["floor-0", "80..160", "160..240", "lead to each other"]);
    fails(&joined(5, 125), "locate", &["floor-0", "floor-1", "lead to each other"]);
}

#[test]
fn no_missing_unmove_gives_a_wrong_table() {
    let maze = Maze::new(8, 10, Some(5));
    let truth = maze.truth();
    let mut caught = 0;
    for room in 0..maze.rooms.len() {
        let faulty = Maze { fault: Fault::NoUnmove(room), ..maze.clone() };
        match TablebaseMaker::new(&faulty).effort(0.0).make(0..TABLES as u32) {
            Ok(packed) => {
                let oracle = Oracle::new(&faulty, packed.table());
                assert!(maze.positions().all(|at| oracle.outcome(at) == Some(truth[at.0].0)));
            }
            Err(Error::WrongIndex { method: "unmoves", .. }) => caught += 1,
            Err(other) => panic!("{other}"),
        }
    }
    assert!(caught > 10, "{caught}");
}

#[test]
fn a_table_of_no_size_or_of_too_great_a_one_is_refused_at_once() {
    let with_slices_of = |slice_len| Maze { slice_len, ..Maze::new(0, 2, None) };
    fails(&with_slices_of(0), "size", &["floor-0 has 0 indices"]);
    fails(&with_slices_of(700_000_000), "size", &["4200000000 indices"]);
    fails(&Maze::new(0, 2, Some(0)), "draw_after", &["it is 0"]);
    assert!(matches!(TablebaseMaker::new(with_slices_of(2)).make([]), Err(Error::NoStarts)));
}
