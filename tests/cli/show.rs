//! `wintable show`

use crate::{
    referee::{players, winner},
    run, run_with,
};

/// Each row's label and marks.
fn rows(picture: &str) -> Vec<(&str, String)> {
    let rows = picture.lines().skip(4).take_while(|line| !line.is_empty());
    let rows = rows.map(|line| line.split_at(line.find(['#', '.']).unwrap()));
    rows.map(|(label, marks)| (label.trim(), marks.replace(' ', ""))).collect()
}

fn marks(game: &str, queries: impl Iterator<Item = Vec<i128>>) -> String {
    queries.map(|query| if winner(game, &query) == players(game)[0] { '#' } else { '.' }).collect()
}

#[test]
fn every_mark_is_the_winner_at_its_labels() {
    let mojo = |coins| marks("mojo", (0..=12).map(|stacks| vec![stacks, coins]));
    let expected =
        [("0", mojo(0)), ("1", mojo(1)), ("2-3", mojo(3)), ("4-7", mojo(4)), ("8-9", mojo(9))];
    let picture = run("show mojo 0..12 0..=9", "").succeeds();
    assert_eq!(rows(&picture), expected);
    assert!(picture.contains("\nX (coins)  0         5         10\n"), "{picture}");

    let jgames = |moves| marks("jgames", (-3..=2).map(|start| vec![start, moves]));
    assert_eq!(
        rows(&run("show jgames -3..2 4..5", "").succeeds()),
        [("4", jgames(4)), ("5", jgames(5))]
    );
    assert_eq!(rows(&run("show jgames -3..2 4", "").succeeds()), [("4", jgames(4))]);
    let kitty = marks("kitty", (1..=35).map(|blocks| vec![blocks]));
    assert_eq!(rows(&run("show kitty", "").succeeds()), [("", kitty)]);

    let top = format!("{}..{}", u64::MAX - 1, u64::MAX);
    assert_eq!(rows(&run(&format!("show mojo {top} {top}"), "").succeeds())[0].1, "#.");
}

#[test]
fn the_default_fits_80_columns_and_has_a_legend() {
    for game in ["mojo", "kitty", "jgames"] {
        let (picture, [first, second]) =
            (run(&format!("show {game}"), "").succeeds(), players(game));
        assert!(picture.lines().all(|line| line.len() <= 80) && !picture.contains('\x1b'));
        assert!(picture.ends_with(&format!("# {first} wins   . {second} wins\n")), "{picture}");
    }
}

#[test]
fn a_bad_range_is_refused() {
    run("show mojo 9..1", "").fails(1, &["rising range", "`9..1`"]);
    run("show mojo 1-9", "").fails(1, &["found `1-9`"]);
    run("show kitty 0..5", "").fails(1, &["found `0`"]);
    run("show jgames 0..5 0..18446744073709551615", "").fails(1, &["Y (moves) is 500"]);
    run("show kitty 1..2 1..2", "").fails(2, &["takes 1 range"]);
}

#[test]
fn the_svg_is_the_same_picture_and_the_manual_has_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mojo.svg");
    assert_eq!(run_with(&["show", "mojo", "--svg", path.to_str().unwrap()], "").succeeds(), "");
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(svg == include_str!("../../docs/mojo.svg"), "draw docs/mojo.svg again");

    let fills: Vec<_> = svg
        .lines()
        .filter(|line| line.starts_with("<rect x"))
        .map(|line| line.split_once("fill=").unwrap().1)
        .collect();
    let [cells @ .., first_in_legend, _] = &fills[..] else { panic!("{svg}") };
    let drawn: String =
        cells.iter().map(|fill| if fill == first_in_legend { '#' } else { '.' }).collect();
    assert_eq!(
        drawn,
        rows(&run("show mojo", "").succeeds()).into_iter().map(|row| row.1).collect::<String>()
    );
}
