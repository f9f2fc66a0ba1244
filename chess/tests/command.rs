//! The command, as a process.

use std::{
    fs,
    io::{Seek, Write},
    path::Path,
    process::{Command, Output},
};

fn run(arguments: &[&str], input: &[u8], tables: &Path) -> Result<String, String> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).and_then(|()| file.rewind()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_wintable-chess"));
    let Output { status, stdout, stderr } =
        command.args(arguments).env("ENDINGS_TABLES", tables).stdin(file).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if status.success() { Ok(text(stdout)) } else { Err(text(stderr)) }
}

fn says(arguments: &[&str], input: &[u8]) -> Result<String, String> {
    run(arguments, input, Path::new("unused"))
}

#[test]
fn probe_reads_fens_as_people_paste_them() {
    let fen = "4k3/8/4K3/8/4P3/8/8/8 b";
    let forms = [
        "% - - 0 1",
        "% - -",
        "%",
        "  %\t-  -  12 60 \r",
        "% - e3 0 1",
        "% – – 0 1",
        "\"% - - 0 1\"",
        "[FEN \"% - - 0 1\"]",
        "position fen % - - 0 1",
        "Fen: % - - 0 1",
        "`%_-_-_0_1`",
        "  '% - - 0 1',",
        "% - - 0 1 ;D1 2",
        "% - - bm Kd8; id \"a study\";",
        "% - - c0 \"1/2/3/4/5/6/7/8\"; c1 \"8/8/8/8/8/8/8/8\"; c2 \"no moves # hmvc 99\"; bm Kd8#;",
        "% - - c0 \"https://example.org/analysis/8/8/8/4k3/8/8/8/R3K3_w\";",
        "% - - 0 1,1-0,99",
        "7,\"% - - 0 1\",\"a study\"",
        "% - -\t99\tloss",
        "%\t99",
        "% - - 0 1 | -1200 | 1.0",
        "% - - 0 1 [1.0]",
        "% - - [0.5]",
        "% - - 1/2-1/2",
        "% - - 0 1 = loss # as 8/8/8/4k3/8/8/8/R3K3 b is",
        "https://example.org/analysis/standard/%_-_-_0_1?color=black#3",
        "https://example.org/editor/%_-_-",
        "position fen % - - 0 1 moves",
    ];
    let text =
        format!("\u{feff}# A comment\n{}\n\n  # {fen}\n,,\n", forms.join("\n").replace('%', fen));
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for input in [text.as_bytes(), text.replace('\n', "\r").as_bytes(), &utf16] {
        assert_eq!(says(&["probe"], input), Ok("loss\n".repeat(forms.len())));
    }
    assert_eq!(says(&["probe", fen], b""), Ok("loss\n".into()));
}

fn answer(line: &str) -> String {
    says(&["probe"], line.replace("ROOK", "8/8/8/4k3/8/8/8/R3K3").as_bytes()).unwrap().trim().into()
}

#[test]
fn probe_heeds_the_count_in_every_form() {
    for line in [
        "ROOK w - - 99 120",
        "ROOK w - - 150",
        "ROOK w - - hmvc 99;",
        "ROOK w - - bm Ra4; c0 \"a; b\"; hmvc 99; fmvn 120;",
        "ROOK,w,-,-,99,120",
        "ROOK\tw\t-\t-\t99\t120\t1-0",
        "ROOK w - - 99 120\t0",
        "\"ROOK\",\"w\",\"-\",\"-\",99,120",
        "\"ROOK\" \"w\" \"-\" \"-\" 99 120",
        "| ROOK | w | -  | -  |  99 | 120 |",
        "ROOK w - - bm #16; hmvc 99;",
        "Puzzle #12: ROOK w - - 99 120",
        "7,#+3,#-2,ROOK w - - 99 120",
        "https://example.org/?fen=8%2F8%2F8%2F4k3%2F8%2F8%2F8%2FR3K3+w+-+-+99+120&flip=false",
        "position fen ROOK w - - 97 120 moves a1a2 e5e6",
    ] {
        assert_eq!(answer(line), "draw", "{line}");
    }
    assert_eq!(answer("ROOK b - - 80 120"), "loss or draw");
}

#[test]
fn probe_drops_no_move_and_no_second_position() {
    for line in [
        "moves a1a4 e5d5 a4d4 d5d4;",
        "moves a1a4 e5d5; a4d4 d5d4 1/2-1/2",
        "; moves a1a4 e5d5 a4d4 d5d4",
        "Moves: a1a4, e5d5, a4d4, d5d4",
    ] {
        assert_eq!(answer(&format!("position fen ROOK w - - 0 1 {line}")), "draw", "{line}");
    }
    assert_eq!(answer("position fen 7k/8/8/8/8/8/r7/RR2K3 w - - 0 1 moves a1a2"), "loss");
    for (line, cause) in [
        ("ROOK w - - 0 1 moves a1a4 e5e4;", "move 2, e5e4, is illegal"),
        ("ROOK w - - 0 1 moves Ra4", "move 1 is \"Ra4\""),
        ("ROOK w - - 0 1 a1a4;", "put `moves` before"),
        ("4k3/pp6/8/8/8/8/PP6/4K3 w - - 0 1 moves a2a4", "the moves can't be played"),
        ("ROOK w - - 0 1; ROOK b - - 0 1", "two positions"),
        ("ROOK w ROOK b", "no FEN"),
        ("\"ROOK w\",\"ROOK b\"", "two positions"),
        ("\"ROOK w\" \"ROOK b\"", "two positions"),
        ("[FEN \"ROOK w\"] [FEN \"ROOK b\"]", "two positions"),
        ("ROOK w - - 0 1 hmvc 99;", "`hmvc` says 99"),
        ("ROOK w - - hmvc;", "`hmvc` must be followed"),
        ("ROOK w - - -99 1", "only the two counts"),
        ("ROOK w - - +150", "only the two counts"),
        ("ROOK,w,,,99,120", "an empty column"),
        ("ROOK\tw\t\t\t99\t120", "an empty column"),
        ("ROOK w - - 99.0 1", "only the two counts"),
        ("8/ROOK w - - 0 1", "eight ranks"),
    ] {
        assert!(
            answer(line).starts_with("unknown: ") && answer(line).contains(cause),
            "{line}: {}",
            answer(line)
        );
    }
}

#[test]
fn probe_goes_on_after_a_line_that_has_no_answer() {
    let answers =
        says(&["probe"], b"\xff nonsense\n4k3/8/8/8/8/8/8/4K2R w K -\n4k3/8/8/8/8/8/8/4K2R w - -")
            .unwrap();
    let [first, second, "win"] = Vec::from_iter(answers.lines())[..] else { panic!("{answers}") };
    assert!(
        first.starts_with("unknown: this is no FEN")
            && second.starts_with("unknown: ")
            && second.contains("castle")
    );
    assert!(says(&["probe"], &[b'8'; 100_000]).unwrap_err().contains("line 1 has over"));
}

#[test]
fn best_gives_a_move_or_says_why_not() {
    let input = b"8/5P1k/5K2/8/8/8/8/8 w\n7k/6Q1/5K2/8/8/8/8/8 b\n4k3/8/8/8/8/8/8/4K2R w K -";
    assert_eq!(
        says(&["best"], input).unwrap(),
        "f7f8r\nnone\nunknown: the tables have no position with a right to castle\n"
    );
}

#[test]
fn it_has_rook_and_pawn_against_rook_and_says_how_to_make_other_five_men() {
    let lucena = "1K1k4/1P6/8/8/8/8/r7/2R5 w";
    assert_eq!(says(&["probe", lucena], b""), Ok("win\n".into()));
    assert!(says(&["play", lucena], b"").unwrap().ends_with("White wins by checkmate\n"));

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KRBvKQ.wintable"), "not a table").unwrap();
    let input = format!("3rk3/3b4/8/8/8/8/8/Q3K3 w\n{lucena}");
    for command in ["probe", "best"] {
        let answers = run(&[command], input.as_bytes(), folder.path()).unwrap();
        let [first, second] = Vec::from_iter(answers.lines())[..] else { panic!("{answers}") };
        assert!(
            first.starts_with("unknown: ") && first.contains("`wintable-chess make KRBvKQ`"),
            "{first}"
        );
        assert!(!second.starts_with("unknown"), "{second}");
    }
}

#[test]
fn play_shows_the_boards_and_the_moves() {
    let game = says(&["play", "k7/8/1K6/8/8/8/8/7R w - -"], b"").unwrap();
    let rows = "7  . . . . . . . .\n6  . K . . . . . .\n5  ";
    assert!(game.starts_with(&format!("8  k . . . . . . .\n{rows}")), "{game}");
    assert!(game.contains("h\n\nWhite to move: win\n\n1. Rh8#\n\n8  k . . . . . . R\n"), "{game}");
    for (fen, moves) in [
        ("8/8/8/4k3/8/8/8/Q3K3 b", "\n1... K"),
        ("1r5k/P7/6K1/8/8/8/8/8 w", "1. axb8=Q#"),
        ("8/8/8/8/Pp6/8/7K/k7 b - a3", "1... bxa3"),
    ] {
        assert!(says(&["play", fen], b"").unwrap().contains(moves), "{fen}");
    }
}

#[test]
fn play_ends_as_the_laws_do() {
    for (fen, end) in [
        ("8/8/8/4k3/8/8/8/Q3K3 b", "1-0, White wins by checkmate"),
        ("8/8/8/4k3/8/8/8/B3K3 b", "a draw by insufficient material"),
        ("8/8/8/4k3/8/8/8/N3K3 w", "a draw by insufficient material"),
        ("7b/8/8/3k4/8/8/8/2B1K3 w", "a draw by insufficient material"),
        ("k7/2Q5/8/8/8/8/8/4K3 b", "a draw by stalemate"),
        ("8/8/8/4k3/8/8/8/R3K3 w - - 95 90", "a draw by the fifty-move rule"),
        ("8/8/8/4k3/8/8/8/NN2K3 w", "a draw by threefold repetition"),
    ] {
        let game = says(&["play", fen], b"").unwrap();
        assert!(game.ends_with(&format!("{end}\n")), "{game}");
    }
}

#[test]
fn make_gives_the_committed_bytes_and_then_only_replaces_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["KQvK", "KRvK", "KBvK", "KNvK", "KPvK"];
    let file = |name: &str| folder.path().join(format!("{name}.wintable"));
    let make = || {
        let report = run(&["make", "KPvK"], b"", folder.path()).unwrap();
        assert!(
            report.starts_with("5 tables") && report.contains("KPvK: 165676 positions"),
            "{report}"
        );
        for name in names {
            assert_eq!(
                fs::read(file(name)).unwrap(),
                fs::read(format!("tables/{name}.wintable")).unwrap(),
                "{name}"
            );
        }
        names.map(|name| fs::metadata(file(name)).unwrap().modified().unwrap())
    };
    let first = make();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);

    // One file is cut short, and one is whole but holds another ending's answers.
    fs::write(file("KNvK"), &fs::read(file("KNvK")).unwrap()[..50]).unwrap();
    let other = fs::read(file("KQvK")).unwrap();
    let other = wintable::Tablebase::from_file(&other, "KQvK").unwrap();
    fs::write(file("KRvK"), wintable::file::TableFile::new("KRvK", other).unwrap().to_vec())
        .unwrap();
    let second = make();
    assert_eq!([0, 2, 4].map(|kept| second[kept]), [0, 2, 4].map(|kept| first[kept]));
    assert!(says(&["make", "--effort", "much"], b"").unwrap_err().contains("takes a number"));
    assert!(says(&["make", "KNvKR"], b"").unwrap_err().contains("KRvKN"));
}

#[test]
fn mates_finds_the_published_ones() {
    let mates = says(&["mates", "KPvK"], b"").unwrap();
    assert_eq!(
        Vec::from_iter(mates.lines().map(|line| &line[..7])),
        ["KQvK 10", "KRvK 16", "KPvK 28"]
    );
}
