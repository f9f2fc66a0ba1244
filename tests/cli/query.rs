//! One query, the list, and the command line itself.

use crate::run;

#[test]
fn answers_one_query() {
    for (args, winner) in [
        ("mojo 4 5", "Jojo"),
        ("mojo 4 1", "Mojo"),
        ("mojo 1 4", "Mojo"),
        ("Mojo-Jojo 3 3", "Jojo"),
        ("JOJO 3 1", "Mojo"),
        ("mojo 0 7", "Jojo"),
        ("mojo 18446744073709551615 18446744073709551615", "Jojo"),
        ("mojo --strict 1000 1000000000", "Mojo"),
        ("mojo 4.0 5E+00", "Jojo"),
        ("mojo 1e3 1e9", "Mojo"),
        ("jgames \u{2212}\u{ff13} \"4\"", "Jay"),
        ("kitty 1", "Kitty"),
        ("p21973 3", "Katty"),
        ("jgames -3 4", "Jay"),
        ("jgames -- -4 0", "Janmansh"),
        ("jay -9223372036854775808 18446744073709551615", "Jay"),
    ] {
        assert_eq!(run(args, "").succeeds(), format!("{winner}\n"), "{args}");
    }
}

#[test]
fn a_bad_number_exits_with_1() {
    for (args, cause) in [
        ("kitty 0", "found `0`, which is too small"),
        ("mojo -4 5", "found `-4`, which is negative"),
        ("mojo 4 five", "X (coins), 0 to 18446744073709551615, found `five`"),
        ("mojo 4 1.000", "thousands separators"),
        ("mojo 4 1.5e3", "may have lost digits"),
        ("mojo 4.0 5 --strict", "not a whole number"),
        ("mojo 4 1,000", "thousands separators"),
        ("mojo 4 18446744073709551616", "too large"),
        ("jgames -9223372036854775809 1", "too small"),
        ("mojo 1001 5 --strict", "1 to 1000, found `1001`, which is outside the published limits"),
        ("mojo 4 \x1b[2J", "`\\u{1b}[2J`"),
    ] {
        assert_eq!(run(args, "").fails(1, &[cause]), "");
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for (args, cause) in [
        ("", "expected a game"),
        ("chess 1", "unknown game `chess`; the games are mojo, kitty, jgames"),
        ("explain chess 1", "mojo, kitty, jgames"),
        ("mojo 4", "takes 2 numbers (N X), found 1"),
        ("kitty 4 5", "takes 1 number (N), found 2"),
        ("mojo Cargo.toml", "mojo --file Cargo.toml"),
        ("kitty Cargo.toml", "kitty --file Cargo.toml"),
        ("mojo --fast", "--fast"),
        ("mojo --file", "--file"),
        ("mojo --file a --file b", "twice"),
        ("mojo 4 5 --file a", "--file doesn't go"),
        ("list --svg a", "--svg doesn't go"),
        ("play", "play GAME NUMBER"),
        ("play mojo 4 5 --as kitty", "Mojo (1) or Jojo (2)"),
        ("export kitty a", "no table"),
    ] {
        assert_eq!(run(args, "").fails(2, &[cause, "--help"]), "");
    }
}

#[test]
fn help_version_and_list_describe_every_game() {
    let (help, list) = (run("mojo --help", "").succeeds(), run("list", "").succeeds());
    for game in wintable::registry::entries() {
        assert!(help.contains(&format!("\n  {} ", game.name)));
        assert!(list.contains(&game.aliases.join(", ")));
    }
    assert!(list.contains("N 1 to 1000, X 1 to 1000000000, at most 1000 queries"));
    assert_eq!(run("-V", "").succeeds(), format!("wintable {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_examples_in_the_help_run() {
    let help = run("--help", "").succeeds();
    let examples = help.split_once("Examples:").unwrap().1.lines();
    let examples: Vec<_> = examples.filter_map(|line| line.strip_prefix("  wintable ")).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        assert_ne!(run(&example.replace("queries.txt", "-"), "1 2").succeeds(), "");
    }
}
