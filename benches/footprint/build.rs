#[path = "../../examples/tic_tac_toe/rules.rs"]
pub mod rules;

use std::{env, fs, path::Path};

use wintable::file::TableFile;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    fs::write(Path::new(&env::var("OUT_DIR")?).join("known.rs"), known_positions())?;
    let game = rules::TicTacToe { symmetry: true };
    wintable::generate::solve(game, [rules::START])?
        .with_finished(false)
        .pack_keyless()?
        .emit("tic-tac-toe")?;
    TableFile::open(include_bytes!("../../data/format-1/learned.wintable"))?.emit()?;
    TableFile::open(include_bytes!("../../examples/connect_four/6x5.wintable"))?.emit()?;
    Ok(TableFile::open(include_bytes!("../../examples/connect_four/7x6.wintable"))?.emit()?)
}

/// As Rust, since parsing a FEN could panic as far as the linker can tell.
fn known_positions() -> String {
    let lines = include_str!("../../chess/tests/syzygy.txt").lines();
    let known = lines.filter_map(|line| line.split_once(" = ")).map(|(fen, value)| {
        let board: wintable_chess::Board = fen.parse().unwrap();
        let men = Vec::from_iter((0..64).filter_map(|square| Some((square, board.man(square)?))));
        let verdict = value[..1].to_uppercase() + &value[1..];
        format!("((&{men:?}, {:?}, {:?}), {verdict}),", board.turn, board.en_passant)
    });
    format!("[{}]", String::from_iter(known))
}
