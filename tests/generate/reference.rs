//! The examples' games, and two more, against `data/reference-values.txt`.

use std::{collections::HashSet, convert::identity};

use wintable::{
    Game, Oracle,
    Outcome::{Draw, Loss, Win},
    Scored, ScoredGame,
    generate::{Solution, Solver, plan, solve, solve_scored},
};

use crate::{
    graph::numbers,
    rules::{
        connect_four::{self, ConnectFour},
        dots_and_boxes::DotsAndBoxes,
        kalah::Kalah,
        king_and_pawn::{KingAndPawn, Position, legal_boards},
        king_and_rook::{self, KingAndRook},
        morris::{self, Morris},
        tic_tac_toe::{self, TicTacToe},
    },
};

pub fn reference(fact: &str) -> Vec<usize> {
    signed_reference(fact).into_iter().map(|value| value.try_into().unwrap()).collect()
}

fn signed_reference(fact: &str) -> Vec<i64> {
    let mut lines = include_str!("../../data/reference-values.txt").lines();
    let values = lines.find_map(|line| line.strip_prefix(fact)?.strip_prefix(" = ")).expect(fact);
    values.split(' ').map(|value| value.parse().unwrap()).collect()
}

fn solve_and_count<G: Game<Position: Send + Sync> + Sync>(
    name: &str,
    game: G,
    start: G::Position,
) -> Solution<G> {
    let solution = solve(game, [start]).unwrap();
    let counts =
        [Win, Draw, Loss].map(|wanted| solution.iter().filter(|each| each.1 == wanted).count());
    assert_eq!(reference(&format!("{name} positions")), [solution.len()]);
    assert_eq!(reference(&format!("{name} wins draws losses")), counts);
    solution
}

#[test]
fn tic_tac_toe() {
    for (name, symmetry) in [("tic-tac-toe", false), ("symmetric-tic-tac-toe", true)] {
        let solution = solve_and_count(name, TicTacToe { symmetry }, tic_tac_toe::START);
        assert_eq!(solution.outcome(tic_tac_toe::START), Some(Draw));
        let summary = solution.pack().unwrap().summary();
        let counts = [summary.wins, summary.draws, summary.losses];
        assert_eq!(reference(&format!("{name} wins draws losses")), counts);
    }
}

#[test]
fn without_distances_a_win_on_the_spot_still_comes_first() {
    let game = TicTacToe { symmetry: true };
    let packed = solve(game, [tic_tac_toe::START]).unwrap().pack_keyless().unwrap();
    // Square 1 also wins, two moves later.
    let board = tic_tac_toe::Board { mine: 0o021, theirs: 0o110 };
    assert_eq!(Oracle::new(game, packed.table()).best_move(board), Some(8));
}

#[test]
fn connect_four_4x4() {
    let game = ConnectFour::<4, 4> { symmetry: false };
    let solution = solve_and_count("connect-four-4x4", game, connect_four::START);
    assert_eq!(solution.outcome(connect_four::START), Some(Draw));
    let unfinished =
        solution.with_finished(false).pack_keyless().unwrap().table().key_count() as usize;
    assert_eq!(reference("connect-four-4x4 unfinished"), [unfinished]);
}

#[test]
fn connect_four_4x5() {
    let solution = solve(ConnectFour::<4, 5> { symmetry: false }, [connect_four::START]).unwrap();
    assert_eq!(reference("connect-four-4x5 positions"), [solution.len()]);
    assert_eq!(solution.outcome(connect_four::START), Some(Draw));
}

#[test]
fn connect_four_5x4() {
    let game = ConnectFour::<5, 4> { symmetry: false };
    let solution = solve_and_count("connect-four-5x4", game, connect_four::START);
    assert_eq!(solution.outcome(connect_four::START), Some(Draw));
}

#[test]
fn three_mens_morris() {
    let packed = solve_and_count("morris", Morris, morris::START).pack().unwrap();
    let oracle = Oracle::new(Morris, packed.table());
    let step = |&board: &_| oracle.play(board, oracle.best_move(board)?);
    assert_eq!(oracle.outcome(morris::START), Some(Win));
    assert_eq!(
        reference("morris plies"),
        [std::iter::successors(step(&morris::START), step).count()]
    );
}

#[test]
fn king_and_pawn() {
    let solution = solve(KingAndPawn, legal_boards().map(Position::Playing)).unwrap();
    let count = |white_to_move, outcome| {
        let boards = legal_boards().filter(|board| board.white_to_move == white_to_move);
        let outcomes: Vec<_> =
            boards.map(|board| solution.outcome(Position::Playing(board))).collect();
        [outcomes.iter().filter(|&&each| each == Some(outcome)).count(), outcomes.len()]
    };
    assert_eq!(reference("king-and-pawn white-to-move wins legal"), count(true, Win));
    assert_eq!(reference("king-and-pawn black-to-move losses legal"), count(false, Loss));
}

#[test]
fn king_and_rook_is_won_within_the_longest_mate_however_the_oracle_varies() {
    let solution =
        Solver::new(KingAndRook).trust_key().solve(king_and_rook::legal_starts()).unwrap();
    let longest =
        king_and_rook::legal_starts().max_by_key(|&board| solution.distance(board)).unwrap();
    let plies = 2 * reference("king-and-rook longest mate")[0] - 1;
    assert_eq!(solution.distance(longest), Some(plies as u32));

    let (packed, mut random) = (solution.pack().unwrap(), fastrand::Rng::with_seed(1));
    let oracle = Oracle::new(KingAndRook, packed.table());
    let mut step = |&board: &_| oracle.play(board, oracle.choose(board, random.u32(..))?);
    let games: HashSet<Vec<_>> = (0..200)
        .map(|_| std::iter::successors(Some(longest), &mut step).take(99).collect())
        .collect();
    assert!(games.len() > 100 && games.iter().all(|game| game.len() == plies + 1));
}

/// The larger boards are left to the examples, which CI runs optimised.
#[test]
fn kalah_and_dots_and_boxes() {
    fn check<G: ScoredGame<Position: Send + Sync> + Sync>(name: &str, game: G, start: G::Position) {
        let margin = solve_scored(game, [start]).unwrap().margin(start).unwrap();
        assert_eq!(signed_reference(&format!("{name} margin")), [margin]);
    }
    check("kalah(3,3)", Kalah::<3>, Kalah.start(3));
    check("kalah(4,2)", Kalah::<4>, Kalah.start(2));
    check("dots-and-boxes(2,2)", DotsAndBoxes::<2, 2>, 0);
    check("dots-and-boxes(2,3)", DotsAndBoxes::<2, 3>, 0);

    let summary = plan(Scored(Kalah::<4>), [Kalah.start(3)]).unwrap().summary();
    assert_eq!(signed_reference("kalah(4,3) margin"), [summary.margins.unwrap().0]);
    assert!(
        summary.size <= 400 && summary.to_string().starts_with("the start is a win by 6;"),
        "{summary}"
    );
}

#[test]
fn subtract_a_square() {
    let game = numbers(|n: u64| (1..).map_while(move |root| n.checked_sub(root * root)), identity);
    let solution = solve(game, [60]).unwrap();
    let losses = (0..=60).filter(|&n| solution.outcome(n as u64) == Some(Loss));
    assert_eq!(reference("subtract-a-square losses"), losses.collect::<Vec<_>>());
}

#[test]
fn wythoff() {
    // The heaps are two digits in base 100, and swapping them changes nothing.
    let next = |n: u64| {
        let steps = [(n / 100, 100), (n % 100, 1), ((n / 100).min(n % 100), 101)];
        steps.into_iter().flat_map(move |(most, step)| (1..=most).map(move |take| n - take * step))
    };
    let solution = solve(numbers(next, |n: u64| n.min(n % 100 * 100 + n / 100)), [1818]).unwrap();
    let pairs = (1..=18).flat_map(|a| (a..=18).map(move |b| [a, b]));
    let losses = pairs.filter(|[a, b]| solution.outcome((a * 100 + b) as u64) == Some(Loss));
    assert_eq!(reference("wythoff losses"), losses.flatten().collect::<Vec<_>>());
}
