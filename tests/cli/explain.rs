//! `wintable explain`

use crate::{
    referee::{Referee, command, winner},
    run,
};

/// Checks an explanation line by line, and returns whether its best line reaches the end.
fn is_sound_and_whole(game: &'static str, query: &[i128]) -> bool {
    let text = run(&command("explain", game, query), "").succeeds();
    let (start, winner) = (Referee::new(game, query), winner(game, query));
    assert!(text.starts_with(&format!("{winner} wins, starting with ")), "{text}");
    assert!(text.ends_with(&format!("so {winner} wins.\n")), "{text}");

    let (mut line, mut rated, mut has_a_win) = (start.clone(), 0, false);
    for row in text.lines().filter_map(|row| row.strip_prefix("  ")).map(str::trim_start) {
        match row.split_once(' ') {
            Some((verdict @ ("wins" | "loses"), told)) => {
                let mut next = start.clone();
                next.replay(told.trim_start());
                let wins = match game {
                    "mojo" => crate::referee::winner(game, &next.numbers) == "Jojo",
                    _ => next.result().unwrap_or(winner) == start.mover(),
                };
                assert_eq!(verdict == "wins", wins, "{row}");
                (rated, has_a_win) = (rated + 1, has_a_win || wins);
            }
            Some((number, told)) if number.ends_with('.') => line.replay(told),
            _ => {}
        }
    }
    assert_eq!(rated > 0, start.result().is_none(), "{text}");
    assert_eq!(has_a_win, rated > 0 && winner == start.mover(), "{text}");
    assert_eq!(line.result(), (!text.contains("...")).then_some(winner), "{text}");
    assert!(text.lines().count() < 60);
    line.result().is_some()
}

#[test]
fn small_games_are_played_out_legally_to_the_named_winner() {
    for (a, b) in (0..=9).flat_map(|a| [0, 1, 2, 3, 5, 8, 21].map(|b| (a, b))) {
        assert!(is_sound_and_whole("mojo", &[a, b]));
        assert!(is_sound_and_whole("jgames", &[a - 5, b]));
    }
    for blocks in 1..=41 {
        assert!(is_sound_and_whole("kitty", &[blocks]));
    }
    assert!(is_sound_and_whole("jgames", &[i64::MAX.into(), 3]));
}

#[test]
fn long_games_are_shortened_to_a_legal_start() {
    for large in [65, 66, 1000, i128::from(u64::MAX) - 1, u64::MAX.into()] {
        assert!(!is_sound_and_whole("mojo", &[large, u64::MAX.into()]));
        assert!(!is_sound_and_whole("kitty", &[large]));
        assert!(!is_sound_and_whole("jgames", &[i64::MIN.into(), large]));
    }
}
