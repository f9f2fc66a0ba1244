//! Judge files, as people save them and as they get them wrong.

use crate::{referee::winner, run, run_with};

#[test]
fn answers_a_large_file_of_each_game() {
    let mut random = fastrand::Rng::with_seed(1);
    let folder = tempfile::tempdir().unwrap();
    for (game, ranges) in [
        ("mojo", &[1..=1000, 1..=1_000_000_000][..]),
        ("kitty", &[1..=9]),
        ("jgames", &[-9..=9, 0..=9]),
    ] {
        let (mut input, mut expected) = (String::from("100000\n"), String::new());
        for _ in 0..100_000 {
            let query: Vec<i128> = ranges.iter().map(|range| random.i128(range.clone())).collect();
            input += &(query.iter().map(i128::to_string).collect::<Vec<_>>().join(" ") + "\n");
            expected += &format!("{}\n", winner(game, &query));
        }
        let path = folder.path().join(game);
        std::fs::write(&path, &input).unwrap();
        assert!(run_with(&[game, "--file", path.to_str().unwrap()], "").succeeds() == expected);
        assert!(run(game, input.replace('\n', " ")).succeeds() == expected);

        let one_too_many = run(game, input + "1 1\n");
        assert!(one_too_many.fails(1, &["line 100002", "after 100000 queries"]) == expected);
    }
}

#[test]
fn reads_every_form() {
    let clean = "2\n10 6\n2 9\n";
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect()
    };
    let forms = [
        clean,
        "2\r\n10 6\r\n2 9\r\n\x1a",
        "2\r10 6\r2 9\x1a\r\n",
        "\u{feff}\n\n 2\n\n\t10   6 \n2\u{3000}9",
        "2\u{2028}10\u{a0}6\u{85}\u{200e}2\u{200b} \u{2060}9\u{feff}\n",
        "2 10 6 2 9",
        "2\n10 6 2 9\n",
        "2\n10\n\n6\n2\n9",
        "2,\n10,6\n2; 9;;\n",
        "+2\n010 +06\n2,900\n",
        &format!("2\n{:064} 6\n2 9\n", 10),
        "2\n10\u{a0}6\n2\u{202f}900\n",
    ];
    let forms = forms
        .map(Vec::from)
        .into_iter()
        .chain([utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)]);
    for form in forms {
        assert_eq!(run("mojo", &*form).succeeds(), "Jojo\nMojo\n", "{}", form.escape_ascii());
    }
    assert_eq!(run("kitty", "2 2 3").succeeds(), "Kitty\nKatty\n");
    assert_eq!(run("jgames", "1\n\u{2212}3 4").succeeds(), "Jay\n");
    assert_eq!(run("mojo", "0\n").succeeds(), "");
    assert_eq!(run("mojo --no-count", "10 6\n2 9\n").succeeds(), "Jojo\nMojo\n");
    assert_eq!(run("mojo --no-count", "").succeeds(), "");
}

#[test]
fn what_a_spreadsheet_or_a_script_adds_changes_nothing_unless_it_is_strict() {
    for form in [
        "\"2\",\"\"\n\"10\",\"6\"\n\"2 9\"\n\"\",\"\"",
        ";;\n2;\n10;6\n,\n2;9\n,\t,",
        "2 10 6 2 9,,\n",
        "\u{ff12}\n\u{ff11}\u{ff10} 6\n2 9\n",
        "2.0\n1e1 6.00\n2E+00 90e-1\n",
        "2\n1.0E+01 6.\n2 1e9\n",
        "sep=;\r\nMojo's \"game\r\n\r\nN;X\r\n2;\r\n10;6\r\n2;9\r\n",
        "```text\n2\n10 6\n2 9\n```\n\n",
        &format!("{}\n2\n10 6\n2 9\n", "=".repeat(80)),
    ] {
        assert_eq!(run("mojo", form).succeeds(), "Jojo\nMojo\n", "{form:?}");
        run("mojo --strict", form).fails(1, &["line "]);
    }
    assert_eq!(run("mojo --strict", "2,\n10,6,\n2 9\n").succeeds(), "Jojo\nMojo\n");
    assert_eq!(run("kitty", "2,\n2,,\n3,").succeeds(), "Kitty\nKatty\n");
    assert_eq!(run("jgames --no-count", "X,Y\n\"-3.0\",4e0\n").succeeds(), "Jay\n");
}

#[test]
fn refuses_a_bad_line_anywhere_and_keeps_the_answers_before_it() {
    let too_long = format!("2 {:065}", 1);
    let bad_lines: [(&[u8], &str); 33] = [
        (b"10", "a number is missing"),
        (b"10 6 000", "a number is missing"),
        (b"10 2 000 000 000", "a number is missing"),
        ("1\u{a0}000".as_bytes(), "thousands separators"),
        ("10 1\u{202f}500".as_bytes(), "thousands separators"),
        (b"1,000.00", "thousands separators"),
        (b"\"1,500\"", "thousands separators"),
        (b"\"1 500\"", "thousands separators"),
        (b"\"4,5\"", "decimal comma"),
        (b"10,\"4,5\"", "decimal comma"),
        (b"10 1.000", "thousands separators"),
        (b"10 1.000.000", "thousands separators"),
        (b"10 1.23457E+11", "may have lost digits"),
        (b"10 \"6", "closing quote"),
        (b"10 6\"\"", "not a whole number"),
        (b"N X", "found `N`"),
        (b"``` 10 6", "after a closing fence"),
        (b"10 1,000", "thousands separators"),
        (b"10 1,500", "thousands separators"),
        (b"1,000", "thousands separators"),
        (b"10,", "thousands separators"),
        (b"4,5;", "decimal comma"),
        (b";4,5", "decimal comma"),
        (b"-10 6", "negative"),
        (b"10 6.5", "found `6.5`, which is not a whole number"),
        (b"10 1e-1", "not a whole number"),
        (b"10 1e99999999999999999999", "too large"),
        (b"10 99999999999999999999", "too large"),
        (too_long.as_bytes(), "at most 64 characters"),
        ("1\u{200b}0 6".as_bytes(), "U+200B between digits"),
        (b"10\xa06", "expected UTF-8"),
        (b"1\x000 6", "zero byte"),
        (b"\x1a10 6", "after Ctrl-Z"),
    ];
    for ((bad, cause), before) in bad_lines.into_iter().flat_map(|bad| [(bad, 1), (bad, 500)]) {
        let good = |count| "10 6\n".repeat(count).into_bytes();
        let input = [b"600\n", &*good(before), bad, b"\n", &*good(599 - before)].concat();
        let out = run("mojo", input).fails(1, &[&format!("line {}:", before + 2), cause]);
        assert_eq!(out, "Jojo\n".repeat(before), "{}", bad.escape_ascii());
    }
}

#[test]
fn refuses_a_wrong_count_or_a_shifted_file() {
    for (args, input, answered, parts) in [
        ("mojo", "", 0, &["line 1:", "empty"][..]),
        ("mojo", "10 6\n2 9\n", 0, &["line 1:", "--no-count"]),
        ("mojo", "0 6\n", 0, &["line 1:", "--no-count"]),
        ("mojo", "10,6\n", 0, &["line 1:", "--no-count"]),
        ("jgames", "-3 4\n", 0, &["line 1:", "--no-count"]),
        ("mojo", "3\n10 6\n2 9\n", 2, &["line 3:", "expected 3 queries", "after 2"]),
        ("mojo", "18446744073709551615\n10 6\n", 1, &["line 2:", "after 1"]),
        ("mojo", "1\n10 6\n2 9\n", 1, &["line 3:", "after 1 query", "found `2`"]),
        ("mojo", "2\n6\n2 9\n", 0, &["line 2:", "a number is missing"]),
        ("mojo", "3,\n4,\n4,\n9,\n", 0, &["line 2:", "a number is missing"]),
        ("mojo --no-count", "4;\n5;\n", 0, &["line 1:", "a number is missing"]),
        ("mojo", "2\n10\n6\n2 9\n", 1, &["line 4", "a number is missing"]),
        ("mojo", "2\n10\n6\n2\n", 1, &["line 4:", "a number is missing"]),
        ("mojo", "2 10 6 2\n9\n", 0, &["line 1:", "a number is missing"]),
        ("mojo", "3\n10 6 2 9 4 1,000\n", 0, &["line 2:", "thousands"]),
        ("mojo", "3 10 6 2 9 x 1\n", 2, &["line 1:", "found `x`"]),
        ("mojo", "2 10 6 2 9 4 1\n", 2, &["line 1:", "after 2 queries"]),
        ("kitty", "2\n1,500\n", 0, &["line 2:", "thousands"]),
        ("kitty", "2\n\"1 500\"\n", 0, &["line 2:", "thousands"]),
        ("kitty", "2\n3\n0\n", 1, &["line 3:", "found `0`"]),
        ("kitty --strict", "101\n", 0, &["line 1:", "1 to 100", "published"]),
        ("mojo --strict", "0\n", 0, &["line 1:", "1 to 1000", "published"]),
        ("kitty", "2\n3\n4\n5\n", 2, &["line 4:", "--no-count"]),
        ("kitty", "7\n3\n4\n", 2, &["line 3:", "--no-count"]),
        ("kitty", "2\n1\u{a0}500\n", 0, &["line 2:", "thousands"]),
        ("kitty --no-count", &format!("{}1\u{a0}500", "3 ".repeat(2000)), 2000, &["thousands"]),
        ("mojo", "Sample Input 1\n1\n10 6\n", 0, &["line 1:", "found `Sample`"]),
        ("mojo", "Title\nN,X", 0, &["line 2:", "no digit"]),
        ("mojo --no-count", "Title\n", 0, &["line 1:", "no digit"]),
        ("mojo", &format!("{}1\n10 6\n", "Title\n".repeat(21)), 0, &["line 21:", "`Title`"]),
        ("mojo", "2\n10 6\n```\n", 1, &["expected 2 queries"]),
        ("kitty --strict", "2\n3\n100001\n", 1, &["line 3:", "published"]),
        ("kitty --strict --no-count", &"3\n".repeat(101), 100, &["line 101:", "published"]),
    ] {
        assert_eq!(run(args, input).fails(1, parts).lines().count(), answered, "{input:?}");
    }
    run("mojo", b"\xff\xfe1\0\n").fails(1, &["line 1:", "whole UTF-16"]);
    run("mojo", b"1\n4\xa05\n").fails(1, &["line 2:", "expected UTF-8"]);
    assert_eq!(run("mojo", b"Entr\xe9e\n1\n4 5\n").succeeds(), "Jojo\n");
    run("mojo --file no-such-file", "").fails(1, &["can't read no-such-file"]);
}
