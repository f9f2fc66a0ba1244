//! `wintable heap RULES --file`

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Write},
};

use crate::{run, spawn};

const ANSWERS: &str = "second\nfirst\nsecond\n";

#[test]
fn every_form_of_a_file_gives_the_same_answers() {
    for (flags, input) in [
        ("", "3\n1 2 3\n7\n500 500\n"),
        ("", "\u{feff}Heaps\r\n3,,\r\n1,2,3\r\n7,,\r\n\r\n500,500,"),
        ("", "```\n3\n\"1\";\"2\";\"3\"\n7.0\n5e2;500\n```\n"),
        ("--no-count", "1 2 3\n7\n500\t500"),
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

/// By a search of the whole position, in which having no move wins.
fn wins(takes: &[u64], heaps: Vec<u64>, known: &mut HashMap<Vec<u64>, bool>) -> bool {
    if let Some(&won) = known.get(&heaps) {
        return won;
    }
    let after = |at: usize, take: &u64| {
        Some([&heaps[..at], &[heaps[at].checked_sub(*take)?], &heaps[at + 1..]].concat())
    };
    let next: Vec<_> = (0..heaps.len())
        .flat_map(|at| takes.iter().filter_map(move |take| after(at, take)))
        .collect();
    let won = next.is_empty() || next.into_iter().any(|next| !wins(takes, next, known));
    *known.entry(heaps).or_insert(won)
}

#[test]
fn misere_answers_and_moves_agree_with_a_search() {
    let mut random = fastrand::Rng::with_seed(1);
    let lists =
        (0..12).map(|_| (0..random.usize(1..5)).map(|_| random.u64(1..12)).collect::<Vec<_>>());
    let list =
        |numbers: &[u64], gap| numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(gap);
    let single: Vec<_> = (0..150).map(|heap| vec![heap]).collect();
    let games = lists.map(|takes| (format!("take:{}", list(&takes, ",")), takes, single.clone()));
    let nim = (
        "nim".into(),
        vec![1, 2, 3, 4],
        (0..125).map(|n| vec![n % 5, n / 5 % 5, n / 25]).collect(),
    );
    for (rules, takes, positions) in games.chain([nim]) {
        let mut known = HashMap::new();
        let input: String = positions.iter().map(|heaps| list(heaps, " ") + "\n").collect();
        let answers = run(&format!("heap {rules} --misere --no-count --file -"), input).succeeds();
        let expected = positions
            .iter()
            .map(|heaps| if wins(&takes, heaps.clone(), &mut known) { "first" } else { "second" });
        assert!(answers.lines().eq(expected), "{rules}");
        for mut heaps in positions.into_iter().step_by(7) {
            let advice =
                run(&format!("heap {rules} --misere {}", list(&heaps, " ")), "").succeeds();
            let words: Vec<_> = advice.split([' ', ',', '\n']).collect();
            if let ["first", "turn", "heap", index, .., rest, ""] = words[..] {
                heaps[index.parse::<usize>().unwrap() - 1] = rest.parse().unwrap_or(0);
                assert!(!wins(&takes, heaps, &mut known), "{rules}: {advice}");
            }
        }
    }
}
