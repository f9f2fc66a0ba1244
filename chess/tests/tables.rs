//! The committed tables against Syzygy's values, and against themselves one move on.

use std::fs;

use wintable::Game;
use wintable::generate::{TableSummary, TablebaseMaker, TablebaseSummary};
use wintable_chess::{Board, Chess, Colour, Ending, Error, Verdict, probe};

use crate::{images, moves, named, sample};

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
    for position in sample(4, 2000) {
        let best =
            moves(position).into_iter().map(|(_, next)| probe(&next.board()).unwrap().flip()).max();
        assert_eq!(
            probe(&position.board()).ok(),
            best.or(Chess.ended(position).map(Verdict::from)),
            "{position:?}"
        );
    }
}

/// Compares the files of these tables with the manual, beside the bytes of Syzygy's two. Gives the bytes of all
/// their outcomes, and of their guides.
pub fn check_sizes(summary: &TablebaseSummary, syzygy: impl Fn(&str) -> [usize; 2]) -> [usize; 2] {
    let manual = fs::read_to_string("../docs/benchmarks.md").unwrap().replace(',', "");
    let mut totals = [0; 4];
    for table in &summary.tables {
        let TableSummary { name, guide: Some(guide), .. } = table else { panic!("{table}") };
        assert!(guide.longest_line <= 100, "{table}");
        assert!(guide.stretch <= 1.5 || named(name).men() == 5, "{table}");
        let file = fs::metadata(format!("tables/{name}.wintable")).unwrap().len() as usize;
        let [outcomes, distances] = syzygy(name);
        let row = [file - guide.size, outcomes, guide.size, distances];
        let cells = row.map(|bytes| bytes.to_string()).join(" | ");
        let row_text = format!("| {name} | {cells} | {:.2} |", guide.stretch);
        assert!(manual.contains(&row_text), "{row_text}");
        totals.iter_mut().zip(row).for_each(|(total, bytes)| *total += bytes);
    }
    assert!(manual.contains(&totals.map(|bytes| format!("**{bytes}**")).join(" | ")), "{totals:?}");
    [totals[0], totals[2]]
}

#[test]
fn the_sizes_are_those_of_the_manual_and_within_their_budgets() {
    let loaded =
        TablebaseMaker::new(Chess).load("tables", Ending::up_to(4).map(Ending::table)).unwrap();
    let [outcomes, guides] = check_sizes(loaded.summary(), |name| {
        let line = SYZYGY.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        [0, 1].map(|at| line.unwrap().split(' ').nth(at).unwrap().parse().unwrap())
    });
    assert!(outcomes <= 190_000 && outcomes + guides <= 300_000, "{outcomes} and {guides}");
}

#[test]
fn a_board_with_no_answer_gets_its_cause() {
    let answer = |fen: &str| probe(&fen.parse::<Board>()?);
    for (fen, cause) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", Error::TooManyMen(32)),
        ("4k3/pp6/8/8/8/8/PP6/4K3 w - -", Error::TooManyMen(6)),
        ("4k3/pp6/8/8/8/8/P7/4K3 w - -", Error::NoTable(named("KPPvKP"))),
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
    assert_eq!(answer("4k3/8/8/8/8/8/8/4K3 b - -"), Ok(Verdict::Draw));
}

#[test]
fn bitboards_that_disagree_are_refused_and_no_board_panics() {
    let sound: Board = "8/8/8/4k3/8/8/8/R3K3 w".parse().unwrap();
    for board in [
        Board { black: sound.black | 1, ..sound },
        Board { queens: 1, ..sound },
        Board { rooks: 3, ..sound },
        Board { white: sound.white | 2, ..sound },
        Board { en_passant: Some(64), ..sound },
    ] {
        assert_eq!(probe(&board), Err(Error::BadBitboards), "{board:?}");
    }

    let mut random = fastrand::Rng::with_seed(5);
    let mut answered = 0;
    for position in sample(5, 300) {
        let mut board = Board {
            en_passant: Some(random.u8(..70)),
            halfmove_clock: random.u32(..),
            ..position.board()
        };
        let man = board.man(random.u8(..));
        board.put(random.u8(..70), man);
        assert_eq!(probe(&board).is_ok(), wintable_chess::best_move(&board).is_ok(), "{board}");
        answered += usize::from(probe(&board).is_ok());
    }
    assert!(answered > 5000, "{answered}");
}
