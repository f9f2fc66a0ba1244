//! `wintable play`

use crate::{
    referee::{Referee, command, players, winner},
    run,
};

/// Extends `script` by every legal move until the game ends, and returns the number of games.
fn lose_every_line(game: &'static str, query: &[i128], script: &str) -> usize {
    let text = run(&command("play", game, query), script).succeeds();
    let mut referee = Referee::new(game, query);
    let is_move = |line: &&str| {
        line.contains(": ") && players(game).iter().any(|name| line.starts_with(name))
    };
    text.lines().filter(is_move).for_each(|line| referee.replay(line));
    assert!(!text.contains("not a move"), "{text}");

    if let Some(result) = referee.result() {
        assert_eq!(result, winner(game, query), "{text}");
        assert!(text.ends_with(&format!("so {result} wins. You lose.\n")), "{text}");
        return 1;
    }
    assert!(text.ends_with("You left the game.\n"), "{text}");
    let extend = |choice| lose_every_line(game, query, &format!("{script}{choice}\n"));
    referee.choices().into_iter().map(extend).sum()
}

#[test]
fn no_script_wins_from_a_lost_position() {
    let starts: [(_, &[i128]); 7] = [
        ("mojo", &[7, 21]),
        ("mojo", &[9, 3]),
        ("mojo", &[8, 9]),
        ("kitty", &[4]),
        ("kitty", &[5]),
        ("jgames", &[-3, 4]),
        ("jgames", &[1, 5]),
    ];
    for (game, query) in starts {
        let loser = players(game).into_iter().find(|&name| name != winner(game, query)).unwrap();
        assert!(lose_every_line(game, query, &format!("{loser}\n")) >= 4);
    }
}

#[test]
fn following_the_hints_wins_a_won_position() {
    for args in ["play mojo 11 40 --as 1", "play kitty 7 --as KATTY", "play jgames 2 4 --as first"]
    {
        let mut script = String::new();
        let text = loop {
            let text = run(args, format!("{script}hint\n")).succeeds();
            let Some((_, hint)) = text.split_once("Hint: `") else { break text };
            script += &format!("{}\n", hint.split_once("` wins.").unwrap().0);
        };
        assert!(text.ends_with("You win!\n"), "{text}");
    }
}

#[test]
fn a_mistake_asks_again_and_a_move_can_be_taken_back() {
    let long = "1".repeat(5000);
    let script = format!("bob\nmojo\nundo\n3\n\n{long}\nhint\nHalf \nundo\nquit\n1\n");
    let text = run("play mojo 7 21", [script.as_bytes(), b"\xff"].concat()).succeeds();
    for (part, count) in [
        ("Try again: expected Mojo (1) or Jojo (2), found `bob`", 1),
        ("You have no move to take back", 1),
        ("is not a move here", 2),
        ("taken back", 1),
        ("Hint: every move loses", 1),
        ("Your move, Mojo: 7 stacks of 21\nType 1 or 2", 2),
        ("Mojo takes", 1),
        ("You left the game", 1),
    ] {
        assert_eq!(text.matches(part).count(), count, "{part} in {text}");
    }
    let text = run("play kitty 3 --as 1", "2 2\n4 1\n1\n3-1\n").succeeds();
    assert_eq!(text.matches("is not a move here").count(), 3, "{text}");
    assert!(text.contains("no second block 2") && text.contains("no block 4"), "{text}");
    assert!(text.contains("Kitty makes 3 - 1 = 2"), "{text}");
}

#[test]
fn a_position_too_large_is_refused_with_the_limit() {
    run("play mojo 101 5", "").fails(1, &["too large", "N (stacks) is 100"]);
    run("play kitty 18446744073709551615", "").fails(1, &["N (blocks) is 20"]);
    run("play jgames 0 101", "").fails(1, &["Y (moves) is 100"]);
}
