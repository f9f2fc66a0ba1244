//! The committed tables against Syzygy's values, and against themselves one move on.

use std::fs;

use endings::{Board, Chess, Colour, Ending, Error, probe};
use wintable::{Game, Outcome};

use crate::{images, moves, sample};

const SYZYGY: &str = include_str!("syzygy.txt");

#[test]
fn syzygy_agrees_for_either_colour_and_in_every_mirror() {
    let known = Vec::from_iter(SYZYGY.lines().filter_map(|line| line.split_once(" = ")));
    assert_eq!(known.len(), 655);
    for (fen, value) in known {
        for board in images(fen.parse().unwrap()) {
            assert_eq!(probe(&board).unwrap().to_string(), value, "{board}");
        }
    }
}

#[test]
fn each_outcome_is_the_best_that_a_move_gives() {
    for position in sample(2000) {
        let best =
            moves(position).into_iter().map(|(_, next)| probe(&next.board()).unwrap().flip()).max();
        assert_eq!(probe(&position.board()).ok(), best.or(Chess.ended(position)), "{position:?}");
    }
}

#[test]
fn the_sizes_are_those_of_the_manual() {
    let manual = fs::read_to_string("../../docs/benchmarks.md").unwrap().replace(',', "");
    let (mut total, mut syzygy_total) = (0, 0);
    for name in Ending::all().skip(1).map(Ending::name) {
        let size = fs::metadata(format!("tables/{name}.wintable")).unwrap().len();
        let syzygy =
            SYZYGY.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')).unwrap();
        assert!(
            manual.contains(&format!("| {name} | {size} | {syzygy} |")),
            "{name} has {size} bytes"
        );
        (total, syzygy_total) = (total + size, syzygy_total + syzygy.parse::<u64>().unwrap());
    }
    assert!(
        total < 360_000 && manual.contains(&format!("| **{total}** | **{syzygy_total}** |")),
        "{total}"
    );
}

#[test]
fn a_board_with_no_answer_gets_its_cause() {
    let answer = |fen: &str| probe(&fen.parse::<Board>()?);
    for (fen, cause) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", Error::TooManyMen(32)),
        ("4k3/pp6/8/8/8/8/P7/4K3 w - -", Error::TooManyMen(5)),
        ("4k3/8/8/8/8/8/8/4K2R w K -", Error::CanCastle),
        ("8/8/8/8/8/8/8/8 w - -", Error::NotOneKing(Colour::White)),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", Error::NotOneKing(Colour::White)),
        ("8/8/8/8/8/8/8/4K2R w - -", Error::NotOneKing(Colour::Black)),
        ("8/8/8/8/8/8/4k3/4K3 w - -", Error::KingsTouch),
        ("P3k3/8/8/8/8/8/8/4K3 b - -", Error::PawnOnEdge),
        ("p3k3/8/8/8/8/8/8/4K2Q b - -", Error::PawnOnEdge),
        ("4k3/8/8/8/8/8/4R3/4K3 w - -", Error::CanTakeKing),
        ("4k3/8/8/8/8/8/3p4/4K2Q b - -", Error::CanTakeKing),
        ("8/3k4/8/2Pp4/8/8/8/4K3 w - d6", Error::NoDoubleStep),
    ] {
        assert_eq!(answer(fen), Err(cause), "{fen}");
    }
    for fen in [
        "",
        "4k3/8/8/8/8/8/4K3 w - -",
        "4k3/8/8/8/8/8/8/4K4 w - -",
        "4k3/8/8/8/8/8/8/4K2 w - -",
        "4k3/8/8/8/8/8/8/4K2X w - -",
        "4k3/8/8/8/8/8/8/4K3",
        "4k3/8/8/8/8/8/8/4K3 w 0 1",
        "4k3/8/8/8/8/8/8/4K3 w - e4",
        "4k3/8/8/8/8/8/8/4K3 w - - 0 1 moves e1e2",
    ] {
        assert!(matches!(answer(fen), Err(Error::BadFen(_))), "{fen}");
    }
    assert_eq!(answer("4k3/8/8/8/8/8/8/4K3 b - -"), Ok(Outcome::Draw));
}
