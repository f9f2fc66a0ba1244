//! `wintable heap RULES --file`

use std::io::{BufRead, BufReader, Write};

use crate::{run, run_with, spawn};

const ANSWERS: &str = "second\nfirst\nsecond\n";

#[test]
fn every_form_of_a_file_gives_the_same_answers() {
    for (flags, input) in [
        ("", "3\n1 2 3\n7\n500 500\n"),
        ("", "\u{feff}Heaps\r\n3,,\r\n1,2,3\r\n7,,\r\n\r\n500,500,"),
        ("", "```\n3\n\"1\";\"2\";\"3\"\n7.0\n5e2;500\n```\n"),
        ("", "3\n1,\"2\",,3, \n7\n500, 500\n"),
        ("", "3\n1; 2;3;\n7;;\n500 500\n"),
        ("--no-count", "1 2 3\n7\n500\t500"),
        ("--no-count", "0\n7\n0\n"),
        ("", "3\n0\n1\n0\n"),
        ("--no-count --unsized", "0\n1\n0\n"),
        ("--sized", "3\n3 1 2 3\n1 7\n2 500 500\n"),
        ("--sized", "3\n3\n1 2 3\n1\n7\n2\n500,500\n"),
        ("--sized", "3 3 1 2 3 1 7 0"),
        ("--sized", "3\n3\n1\n2\n3\n1\n7\n0\n"),
        ("--sized --no-count", "3\n1 2 3\n1 7\n0\n"),
        ("--unsized", "3\n1 1\n1 2\n3 1 2 0\n"),
    ] {
        assert_eq!(
            run(&format!("heap nim --file - {flags}"), input).succeeds(),
            ANSWERS,
            "{input:?}"
        );
    }
    let wide: Vec<_> = "\u{feff}3\n1 2 3\n7\n0".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run("heap nim --file -", wide).succeeds(), ANSWERS);
}

#[test]
fn what_could_be_misread_is_refused_after_the_answers_that_are_sure() {
    let long = "2 5 6\n".repeat(2000);
    for (flags, input, answers, parts) in [
        ("", "2\n3 1 2 3\n1 7\n", "", &["--sized", "--unsized"][..]),
        ("", "2\n3\n1 2 3\n1\n7\n", "", &["line 4", "--sized"]),
        ("--no-count", &long, "", &["--sized"]),
        ("", "3\n1 2 3\n", "second\n", &["3 positions", "--sized", "--no-count"]),
        ("", "1 2 3\n", "", &["alone on its line", "--no-count"]),
        ("", "2\n4\n1,500\n", "first\n", &["line 3", "thousands"]),
        ("", "1\n1\u{a0}500\n", "", &["thousands"]),
        ("", "2\n4\n5 -1\n", "first\n", &["line 3", "a heap", "negative"]),
        ("", "", "", &["empty"]),
        ("--sized", "3\n1 7\n3 1 2\n1 7\n", "first\n", &["line 3", "expected 3 heaps, found 2"]),
        ("--sized", "2\n2\n1 2 3\n3\n1 2 3\n", "", &["line 3", "more heaps than its size"]),
        ("--sized", "2\n2\n1\n2 3\n", "", &["a heap is missing"]),
        ("--sized", "1\n2\n", "", &["the input ends"]),
    ] {
        assert_eq!(
            run(&format!("heap nim --file - {flags}"), input).fails(1, parts),
            answers,
            "{input:?}"
        );
    }
    run("heap nim --file - --no-count", "3\n1 2 3\n1\n7\n").fails(1, &["--sized"]);
    run("heap 0.6 --file - --limit 100", "2\n5 5\n101").fails(1, &["line 3", "past the limit"]);
    run("heap nim --file absent.txt", "").fails(1, &["can't read absent.txt"]);
}

#[test]
fn a_line_that_mixes_separators_is_refused() {
    let lines =
        ["1,5;2,5;7", "1,5 2,5 7", "7\t1,5", "1,5, 2,5", "1,5;;", ";1,5", "1 500;2", "1 5, 2 5"];
    for (line, end) in lines.into_iter().flat_map(|line| [(line, ""), (line, "\r\n")]) {
        let ran = run("heap nim --file -", format!("2\n4\n{line}{end}"));
        assert_eq!(ran.fails(1, &["line 3", "same separator", "decimal"]), "first\n", "{line}");
    }
    let ran = run("heap nim --file - --sized --no-count", "1;4\n1;1,0\n");
    assert_eq!(ran.fails(1, &["line 2", "same separator"]), "first\n");
    for input in ["2\n4;5\n1,5\n", "2\n1,5\n4;5\n"] {
        assert_eq!(run("heap nim --file -", input).fails(1, &["line 3", "decimal"]), "first\n");
    }
}

#[test]
fn a_sized_file_in_any_layout_is_not_taken_for_an_unsized_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("heaps.txt");
    let run = |flags: &[&str], input: &str| {
        std::fs::write(&path, input).unwrap();
        run_with(&[&["heap", "nim", "--file", path.to_str().unwrap()], flags].concat(), "")
    };
    for input in [
        "3\n1\n2\n3\n2\n4\n4\n",
        "3 1 2 3 2 4 4",
        "3 1 2 3\n2 4 4\n",
        "3\n1 2 3\n2\n4 4\n",
        "3 1 2 3\n2\n4 4\n",
    ] {
        assert_eq!(run(&["--no-count", "--sized"], input).succeeds(), "second\nsecond\n");
        assert_eq!(run(&["--no-count"], input).fails(1, &["--sized", "--unsized"]), "", "{input}");
        assert_eq!(run(&[], &format!("2\n{input}")).code, Some(1), "{input}");
        run(&["--no-count"], &format!("{input}\n").repeat(2000)).fails(1, &["--unsized"]);
        run(&["--no-count", "--unsized"], input).succeeds();
    }
    assert_eq!(run(&["--no-count"], &"9\n".repeat(2001)).succeeds(), "first\n".repeat(2001));
    assert_eq!(run(&["--no-count"], "9\n9\n\"9\n").fails(1, &["quote"]), "first\nfirst\n");
}

#[test]
fn a_position_may_have_any_number_of_heaps_and_a_heap_past_the_first_limit() {
    let heaps = "123456789012 ".repeat(200_000);
    assert_eq!(
        run("heap kayles --file - --sized", format!("2\n200000\n{heaps}\n200001 {heaps} 1"))
            .succeeds(),
        "second\nfirst\n"
    );
    let winner = run("heap take:squares 100500", "").succeeds();
    let answers = run("heap take:squares --file -", "2\n2\n100500").succeeds();
    assert_eq!(answers.lines().collect::<Vec<_>>(), ["second", winner.lines().next().unwrap()]);
}

#[test]
fn another_program_gets_each_answer_before_it_writes_more() {
    let mut child = spawn("heap nim --file - --no-count");
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (position, answer) in [("1 1", "second"), ("5 6", "first")] {
        writeln!(input, "{position}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}
