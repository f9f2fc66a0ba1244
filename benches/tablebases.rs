//! Tablebases beside the general solver and its tables.
//!
//! With no argument: a probe and a move of the chess endings, and solving bishop and knight. `five` times those of
//! five men. `morris` makes the tables of nine men's morris, checks every value, and learns the distances too.

#[path = "../tests/support/folded_morris.rs"]
mod folded;
#[path = "../examples/nine_mens_morris/index.rs"]
mod index;
#[path = "../examples/nine_mens_morris/rules.rs"]
mod rules;
mod support;

use std::{env, hint::black_box, time::Instant};

use rules::Morris;
use support::{compare, compare_jobs, median, sum_over};
use wintable::generate::{Solver, TablebaseMaker, solve};
use wintable::{Game, Indexed, Oracle, Outcome};
use wintable_chess::{Board, Chess, Ending, Position, TABLEBASE, Tables, best_move, probe};

fn main() {
    match Vec::from_iter(env::args().skip(1).filter(|word| word != "--bench")).join(" ").as_str() {
        "" => {
            ["KPvK", "KRvKR", "KRvKN", "KPvKP"].map(named).into_iter().for_each(probes);
            moves();
            let program = env::current_exe().unwrap();
            let jobs = [
                ("solve, and pack with its verifier", &*program, &["solve"][..]),
                ("TablebaseMaker::solve", &program, &["maker"]),
            ];
            compare_jobs("Solving and verifying KBNvK", 3, &jobs);
        }
        "solve" => {
            let solver = Solver::new(Chess).trust_key().limit(usize::MAX);
            let solution = solver.solve(named("KBNvK").positions()).unwrap().with_distances(false);
            println!("{}", solution.pack().unwrap().summary().wins);
        }
        "maker" => {
            let solution = TablebaseMaker::new(Chess).solve([named("KBNvK").table()]).unwrap();
            println!("{}", solution.summary().tables.iter().map(|table| table.wins).sum::<u64>());
        }
        "five" => five_men(),
        "morris" => morris(),
        other => panic!("{other} is no job"),
    }
}

fn named(name: &str) -> Ending {
    Ending::all().find(|ending| ending.name() == name).unwrap()
}

fn random_boards(positions: &[Position], count: usize) -> Vec<Board> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| positions[random.usize(..positions.len())].board()).collect()
}

/// The tables' answers, as a game with no moves.
struct Answers;

impl Game for Answers {
    type Position = Position;
    type Move = ();

    fn moves(&self, _: Position, _: impl FnMut((), Position)) {}

    fn key(&self, position: Position) -> u64 {
        Chess.key(position)
    }

    fn ended(&self, position: Position) -> Option<Outcome> {
        Oracle::new(Chess, TABLEBASE).outcome(position)
    }
}

fn probes(ending: Ending) {
    let positions = Vec::from_iter(ending.positions());
    let keyless = solve(Answers, positions.iter().copied()).unwrap().pack_keyless().unwrap();
    let keyless = keyless.table();
    let boards = random_boards(&positions, 1 << 14);
    let boards = Vec::from_iter(&boards);
    let look_up = |board: &Board| keyless.outcome(Chess.key(board.try_into().unwrap())) as u64;
    compare(
        &format!("{}, from a board. The keyless table has {} bytes", ending.name(), keyless.size()),
        31,
        boards.len(),
        &mut [
            ("KeylessTable", &mut || sum_over(&boards, look_up)),
            ("probe", &mut || {
                sum_over(&boards, |board| probe(board).unwrap().outcome().unwrap() as u64)
            }),
        ],
    );
}

/// The median over the boards of each ending. A board's own time is the least of three.
fn moves() {
    let mut all = Vec::new();
    let mut slowest = (0.0, Ending::BARE_KINGS);
    for ending in Ending::up_to(4) {
        let boards = random_boards(&Vec::from_iter(ending.positions().step_by(7)), 1000);
        let time = |board: &Board| {
            let start = Instant::now();
            black_box(best_move(black_box(board)).unwrap());
            start.elapsed().as_secs_f64() * 1e6
        };
        let times = Vec::from_iter(
            boards.iter().map(|board| time(board).min(time(board)).min(time(board))),
        );
        all.extend(&times);
        if median(times.clone()) > slowest.0 {
            slowest = (median(times), ending);
        }
    }
    println!(
        "best_move: {:.1} µs at the median, and {:.1} µs in {:?}",
        median(all),
        slowest.0,
        slowest.1
    );
}

/// The median over random boards. Each is timed once, so what it reads of the table is seldom in the nearest cache.
fn five_men() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../chess/tables");
    let five =
        TablebaseMaker::new(Chess).load(folder, Ending::of_rook_and_pawn().map(Ending::table));
    let five = five.unwrap();
    let tablebases = [TABLEBASE, five.table()];
    let tables = Tables::new(&tablebases);
    let mut random = fastrand::Rng::with_seed(1);
    let mut of_four_men = None;
    for ending in [named("KRvKP")].into_iter().chain(Ending::of_rook_and_pawn()) {
        let table = ending.table();
        let positions =
            std::iter::repeat_with(|| Chess.position(table, random.u64(..Chess.size(table))));
        let boards = Vec::from_iter(positions.flatten().map(Position::board).take(20_000));
        let time = |call: &dyn Fn(&Board)| {
            let of_board = |board| {
                let start = Instant::now();
                call(black_box(board));
                start.elapsed().as_secs_f64() * 1e6
            };
            let mut times = Vec::from_iter(boards.iter().map(of_board));
            times.sort_by(f64::total_cmp);
            [times[times.len() / 2], times[times.len() * 99 / 100]]
        };
        let [probe, slow_probe] = time(&|board| _ = black_box(tables.probe(board).unwrap()));
        let [best, slow_best] = time(&|board| _ = black_box(tables.best_move(board).unwrap()));
        let [peer_probe, peer_best] = *of_four_men.get_or_insert([probe, best]);
        println!(
            "{ending:?}: a probe {probe:.2} µs ({:.1} of KRvKP's), a move {best:.1} µs ({:.1}); \
             99 in 100 within {slow_probe:.2} and {slow_best:.0} µs",
            probe / peer_probe,
            best / peer_best
        );
    }
}

fn morris() {
    let start = Instant::now();
    let packed = TablebaseMaker::new(Morris).effort(0.1).make([index::FOUR_AGAINST_FOUR]).unwrap();
    println!("{}\nmade in {:.0} s", packed.summary(), start.elapsed().as_secs_f64());
    // Gasser's counts. He has a table for each side to move in four against three.
    let positions = Vec::from_iter(packed.summary().tables.iter().map(|table| table.positions));
    assert_eq!(positions, [56_922, 2 * 760_398, 3_225_597]);

    let tables = [index::THREE_AGAINST_THREE, index::FOUR_AGAINST_THREE, index::FOUR_AGAINST_FOUR];
    let solution = Solver::new(folded::Folded)
        .trust_key()
        .solve(tables.into_iter().flat_map(folded::boards))
        .unwrap();
    let oracle = Oracle::new(Morris, packed.table());
    assert!(solution.iter().all(|(board, outcome)| oracle.outcome(board) == Some(outcome)));
    println!("all {} values agree with `solve`", solution.len());

    let distances = solution.pack().unwrap();
    let defender = Oracle::new(folded::Folded, distances.table());
    let mut played = 0;
    let mut shortest = 0;
    for (board, _) in solution.iter().filter(|&(_, outcome)| outcome == Outcome::Win).step_by(20) {
        played += folded::plies_to_win(&oracle, &defender, board);
        shortest += solution.distance(board).unwrap();
    }
    println!(
        "against the longest defence, wins take {:.2} times the shortest",
        f64::from(played) / f64::from(shortest)
    );
    println!(
        "learned with distances: {}",
        solution.learner().effort(0.1).pack().unwrap().summary()
    );
}
