//! The players finish what they call won, against every defence.

use std::collections::HashMap;

use wintable::Outcome::{Draw, Loss, Win};
use wintable::generate::TablebaseMaker;
use wintable::{Engine, Oracle};

use crate::maze::{Fault, Maze, Position, Room};

/// The plies that a decided game stays in its slice, if the winner plays by `choose` and the loser
/// stalls. It fails if the winner lets the win go, or takes more than the plies that are `left`.
fn longest_line(
    maze: &Maze,
    is_won: &dyn Fn(usize) -> bool,
    choose: &mut dyn FnMut(Position) -> usize,
    known: &mut HashMap<usize, u32>,
    (room, left): (usize, u32),
) -> u32 {
    if let Some(&plies) = known.get(&room) {
        assert!(plies <= left, "too slow by way of {room} in {maze:?}");
        return plies;
    }
    let mut moves = maze.successors(room).to_vec();
    if is_won(room) && !moves.is_empty() {
        moves = vec![choose((room, false)), choose((room, true))];
    }
    let mut plies = 0;
    for next in moves {
        assert!(left > 0 && is_won(next) != is_won(room), "from {room} to {next} in {maze:?}");
        let stays = maze.stays(room, next);
        plies = plies.max(
            1 + if stays { longest_line(maze, is_won, choose, known, (next, left - 1)) } else { 0 },
        );
    }
    known.insert(room, plies);
    plies
}

/// The longest line from each won or lost room.
fn lines(maze: &Maze, choose: &mut dyn FnMut(Position) -> usize) -> HashMap<usize, u32> {
    let truth = maze.truth();
    let is_won = |room: usize| {
        assert_ne!(truth[room].0, Draw, "a decided game reached {room} in {maze:?}");
        truth[room].0 == Win
    };
    let mut known = HashMap::new();
    for room in (0..truth.len()).filter(|&room| truth[room].0 != Draw) {
        let table = &truth[room - room % maze.table_len()..][..maze.table_len()];
        let longest_stay = table.iter().map(|value| value.1).max().unwrap();
        let bound = maze.limit.unwrap_or(100.max(2 * longest_stay));
        longest_line(maze, &is_won, choose, &mut known, (room, bound));
    }
    known
}

#[test]
fn the_oracle_finishes_every_win_and_the_summary_says_how_fast() {
    let mut guided = 0;
    let larger = [None, Some(30), Some(61)].map(|limit| Maze::new(7, 600, limit));
    for maze in Maze::seeded(112).chain(larger) {
        let packed = maze.make(if maze.slice_len > 100 { 0.002 } else { 0.0 });
        let oracle = Oracle::new(&maze, packed.table());
        let lines = lines(&maze, &mut |at| oracle.best_move(at).unwrap());
        let truth = maze.truth();
        for table in &packed.summary().tables {
            let rooms =
                || (0..maze.table_len()).map(|at| table.table as usize * maze.table_len() + at);
            let guide = table.guide.unwrap();
            assert_eq!(
                Some(&guide.longest_line),
                rooms().filter_map(|room| lines.get(&room)).max()
            );
            let wins = || rooms().filter(|&room| truth[room].0 == Win);
            let played: u32 = wins().map(|room| lines[&room]).sum();
            let shortest: u32 = wins().map(|room| truth[room].1).sum();
            assert!(
                (guide.stretch * f64::from(shortest) - f64::from(played)).abs()
                    <= f64::from(shortest) / 999.0
            );
            guided += usize::from(guide.size > 0);
        }
    }
    assert!(guided > 50, "{guided}");
}

#[test]
fn the_engine_does_too_at_any_budget_and_its_hints_put_that_move_first() {
    let mut random = fastrand::Rng::with_seed(1);
    for maze in Maze::seeded(56) {
        let packed = maze.make(0.0);
        let oracle = Oracle::new(&maze, packed.table());
        let mut memory = vec![0; random.usize(..300)];
        let budget = [0, 3, 1000][random.usize(..3)];
        // The lowest table is given apart from the others, which lead to it.
        let folder = tempfile::tempdir().unwrap();
        TablebaseMaker::new(&maze).effort(0.0).folder(&folder).make(0..3).map(drop).unwrap();
        let load = |tables| TablebaseMaker::new(&maze).load(&folder, tables).unwrap();
        let [lowest, others] = [0..1, 1..3].map(load);
        let mut engine = Engine::new(&maze, &mut memory)
            .table(others.table())
            .table(lowest.table())
            .budget(budget)
            .variety(random.u32(..3));
        lines(&maze, &mut |at| {
            let chosen = engine.choose(at, random.u32(..)).unwrap();
            assert!(engine.is_proved());
            let mut hints = Vec::new();
            engine.hints(at, |hint| hints.push(hint));
            let own = hints.iter().find(|hint| Some(hint.a_move) == oracle.best_move(at)).unwrap();
            assert_eq!(own.outcome(), Some(Win));
            assert!(hints.iter().all(|other| other == own
                || other.score() < own.score()
                || other.distance() == Some(1)));
            chosen
        });
    }
}

#[test]
fn a_win_on_the_spot_is_taken_a_draw_is_kept_and_a_loss_is_put_off() {
    let mut only_by_the_rule = 0;
    for maze in Maze::seeded(112) {
        let packed = maze.make(0.0);
        let truth = maze.truth();
        let oracle = Oracle::new(&maze, packed.table());
        let mut engine = Engine::new(&maze, &mut []).table(packed.table());
        let can_win_at_once =
            |room| maze.successors(room).iter().any(|&next| maze.ending(next) == Some(Loss));
        for at in maze.positions() {
            let moves = maze.successors(at.0);
            let Some(chosen) = engine.choose(at, at.0 as u32) else {
                assert!(moves.is_empty() && oracle.best_move(at).is_none());
                continue;
            };
            assert_eq!(Some(chosen), oracle.choose(at, at.0 as u32));
            assert_eq!(maze.ending(chosen) == Some(Loss), can_win_at_once(at.0));
            let best = moves.iter().map(|&next| truth[next].0.flip()).max().unwrap();
            assert_eq!((truth[chosen].0.flip(), engine.is_proved()), (best, best >= truth[at.0].0));
            let lasts = |&next: &usize| maze.ending(next).is_none() && !can_win_at_once(next);
            assert!(truth[at.0].0 != Loss || lasts(&chosen) || !moves.iter().any(lasts));
            assert!(
                best >= truth[at.0].0 || maze.stays(at.0, chosen),
                "the count is the only hope"
            );
            only_by_the_rule += usize::from(best != truth[at.0].0);

            // A move within the slice uses up a ply.
            let result = |next: usize| match truth[next] {
                (_, plies) if maze.stays(at.0, next) && Some(plies) == maze.limit => Draw,
                (theirs, _) => theirs.flip(),
            };
            let check = |next, claim: Option<_>| {
                assert!(
                    claim.is_none_or(|claim| claim == result(next)),
                    "{at:?} to {next} in {maze:?}"
                );
                assert!(claim.is_some() || maze.limit.is_some_and(|limit| limit < 1000));
            };
            engine.hints(at, |hint| check(hint.a_move, hint.outcome()));
            oracle.moves(at, check);
        }
    }
    assert!(only_by_the_rule > 100, "{only_by_the_rule}");
}

/// Every room has ended in a draw, but for these.
fn spelled(rooms: &[(usize, &[usize], i32)]) -> Maze {
    let mut maze = Maze::new(1, 10, None);
    maze.rooms.fill(Room { ended: Some(Draw), next: vec![], estimate: 0 });
    for &(room, next, estimate) in rooms {
        maze.rooms[room] = Room { ended: None, next: next.to_vec(), estimate };
    }
    maze
}

#[test]
fn nothing_is_given_away_unless_the_win_needs_it() {
    // Room 2 is won on the spot, but with little left. Room 5 is worth more.
    let lower: [(usize, &[usize], i32); 4] =
        [(1, &[], 0), (2, &[1], 1), (4, &[2], -1), (5, &[2], -8)];
    let best_at_30 = |rooms: &[(usize, &[usize], i32)]| {
        let maze = spelled(&[&lower, rooms].concat());
        Oracle::new(&maze, maze.make(0.0).table()).best_move((30, false)).unwrap()
    };
    assert_eq!(best_at_30(&[(30, &[4, 5], 5)]), 5);
    // By way of 31 the win is quicker, but the loser takes something.
    let slow: [(usize, &[usize], i32); 4] =
        [(31, &[2], 0), (32, &[33], 0), (33, &[34], 5), (34, &[], 0)];
    assert_eq!(best_at_30(&[&slow[..], &[(30, &[31, 32], 5)]].concat()), 32);
    // Here the other move only marks time.
    assert_eq!(best_at_30(&[(30, &[31, 32], 5), (31, &[2], 0), (32, &[30], 0)]), 31);
    // A draw, in which 31 lets the opponent reach room 7, which has ended with nothing left.
    assert_eq!(best_at_30(&[(30, &[31, 32], 5), (31, &[7], -9), (32, &[30], 0)]), 32);
}

#[test]
fn the_loser_leaves_its_table_only_to_take_something() {
    let best_at_30 = |estimate| {
        let lower: [(usize, &[usize], i32); 4] =
            [(1, &[], 0), (2, &[1], 0), (3, &[2], 0), (4, &[3], estimate)];
        let maze =
            spelled(&[&lower[..], &[(30, &[4, 31], 0), (31, &[32], 0), (32, &[4], 0)]].concat());
        Oracle::new(&maze, maze.make(0.0).table()).best_move((30, false)).unwrap()
    };
    assert_eq!([0, -3].map(best_at_30), [31, 4]);
}

#[test]
fn a_table_with_no_cycle_needs_no_guide() {
    let mut maze = Maze::new(3, 90, None);
    (0..).zip(&mut maze.rooms).for_each(|(number, room)| room.next.retain(|&next| next < number));
    let packed = TablebaseMaker::new(&maze).effort(0.0).make(0..3).unwrap();
    assert!(packed.summary().tables.iter().all(|table| table.guide.unwrap().size == 0));
    let oracle = Oracle::new(&maze, packed.table());
    assert!(
        lines(&maze, &mut |at| oracle.best_move(at).unwrap()).values().any(|&plies| plies > 10)
    );
}

#[test]
fn check_refuses_a_guide_that_no_longer_finishes() {
    let mut maze =
        spelled(&[(1, &[], 0), (2, &[1], 1), (30, &[31, 32], 0), (31, &[2], 0), (32, &[30], 0)]);
    let sound = maze.make(0.0);
    // The outcomes stay the same, but the player now shuns the move that the win needs.
    maze.rooms[30].estimate = 5;
    let error = TablebaseMaker::new(&maze).check(sound.table()).unwrap_err().to_string();
    assert!(error.contains("the guide of the table floor-1 can go round in circles"), "{error}");
}

#[test]
fn a_missing_unmove_that_only_the_guide_needs_is_named_too() {
    // From 41 the longest defence is 44. But 42 wins only by way of 48, which must give something away.
    let mut maze = spelled(&[
        (1, &[], 0),
        (2, &[1], 1),
        (31, &[2], 0),
        (40, &[1], 0),
        (41, &[42, 44], 0),
        (42, &[43], 0),
        (43, &[48], 0),
        (44, &[46], 0),
        (45, &[48], 0),
        (46, &[47], 0),
        (47, &[49], 0),
        (48, &[31, 45], 5),
        (49, &[40], 0),
    ]);
    maze.fault = Fault::OneUnmove(42, 41);
    TablebaseMaker::new(&maze).solve([1]).unwrap();
    let error = TablebaseMaker::new(&maze).effort(0.0).make([1]).unwrap_err().to_string();
    assert!(error.contains("`unmoves`") && error.contains("of the table floor-1"), "{error}");
}
