//! Copies that must match their originals.

#[path = "../../examples/hexapawn/src/rules.rs"]
mod hexapawn;

use wintable::{Outcome, generate::solve};

const GUIDE: &str = include_str!("../../docs/your-own-game.md");

const MANIFEST: &str = include_str!("../../examples/hexapawn/Cargo.toml");
const BUILD: &str = include_str!("../../examples/hexapawn/build.rs");
const RULES: &str = include_str!("../../examples/hexapawn/src/rules.rs");
const LIBRARY: &str = include_str!("../../examples/hexapawn/src/lib.rs");
const PROGRAM: &str = include_str!("../../examples/hexapawn/examples/play.rs");
const TEST: &str = include_str!("../../examples/hexapawn/tests/table.rs");

/// The code blocks that doctests can't compile.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn the_manuals_own_game_is_the_consumer_crate() {
    assert_eq!(blocks(GUIDE, "rust,ignore"), [RULES, BUILD, LIBRARY, PROGRAM, TEST]);

    let dependencies = &MANIFEST[MANIFEST.find("[dependencies]").unwrap()..];
    let dependencies = dependencies.replace("../..", "../wintable");
    assert_eq!(blocks(GUIDE, "toml")[0], dependencies);
}

#[test]
fn the_manuals_morris_is_the_example() {
    let shown = blocks(include_str!("../../docs/tablebases.md"), "rust,ignore")[0];
    assert!(include_str!("../../examples/nine_mens_morris/main.rs").ends_with(shown));
}

/// The figures are a separate program's.
#[test]
fn the_consumer_crate_plays_hexapawn() {
    let solution = solve(hexapawn::Hexapawn, [hexapawn::START]).unwrap();
    let summary = solution.pack().unwrap().summary();
    assert_eq!([summary.positions, summary.wins, summary.draws, summary.losses], [135, 55, 0, 80]);
    assert_eq!(solution.outcome(hexapawn::START), Some(Outcome::Loss));
    assert_eq!(solution.distance(hexapawn::START), Some(6));
    assert!(GUIDE.contains(&format!("hexapawn: {summary}\n")), "{summary}");
}

/// Only rustdoc hides such lines. Every other renderer shows them.
#[test]
fn the_manuals_code_has_no_hidden_lines() {
    let pages = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    for path in pages.filter(|path| path.extension().unwrap() == "md").chain(["README.md".into()]) {
        let page = std::fs::read_to_string(&path).unwrap();
        let code = page.split("```").skip(1).step_by(2).filter(|block| block.starts_with("rust"));
        assert_eq!(code.flat_map(str::lines).find(|line| line.starts_with("# ")), None, "{path:?}");
    }
}
