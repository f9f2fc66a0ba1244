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
    let mut command = Command::new(env!("CARGO_BIN_EXE_endings"));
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
    ];
    let text = format!("\u{feff}{}\n\n", forms.join("\n").replace('%', fen));
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for input in [text.as_bytes(), text.replace('\n', "\r").as_bytes(), &utf16] {
        assert_eq!(says(&["probe"], input), Ok("loss\n".repeat(forms.len())));
    }
    assert_eq!(says(&["probe", fen], b""), Ok("loss\n".into()));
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
fn play_goes_to_the_end() {
    let game = says(&["play", "8/8/8/4k3/8/8/8/Q3K3 b - -"], b"").unwrap();
    assert!(game.starts_with("a loss for Black\ne5") && game.ends_with(" mate\n"), "{game}");
}

#[test]
fn make_gives_the_committed_bytes_and_then_only_replaces_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["KQvK", "KRvK", "KBvK", "KNvK", "KPvK"];
    let file = |name: &str| folder.path().join(format!("{name}.wintable"));
    let learned = || {
        let report = run(&["make", "KPvK"], b"", folder.path()).unwrap();
        for name in names {
            assert_eq!(
                fs::read(file(name)).unwrap(),
                fs::read(format!("tables/{name}.wintable")).unwrap(),
                "{name}"
            );
        }
        names.map(|name| !report.contains(&format!("{name}: is right already")))
    };
    assert_eq!(learned(), [true; 5]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);

    // One file is cut short, and one is whole but holds another ending's answers.
    fs::write(file("KNvK"), &fs::read(file("KNvK")).unwrap()[..50]).unwrap();
    let drawn = fs::read(file("KBvK")).unwrap();
    let drawn = wintable::LearnedTable::from_file(&drawn, "KBvK").unwrap();
    fs::write(file("KRvK"), wintable::file::TableFile::new("KRvK", drawn).unwrap().to_vec())
        .unwrap();
    assert_eq!(learned(), [false, true, false, true, false]);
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
