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
    TableFile::open(include_bytes!("../../examples/endings/tables/KPvK.wintable"))?.emit()?;
    TableFile::open(include_bytes!("../../examples/connect_four/6x5.wintable"))?.emit()?;
    Ok(TableFile::open(include_bytes!("../../examples/connect_four/7x6.wintable"))?.emit()?)
}

/// As Rust, since parsing a FEN could panic as far as the linker can tell.
fn known_positions() -> String {
    let lines = include_str!("../../examples/endings/tests/syzygy.txt").lines();
    let known = lines.filter_map(|line| line.split_once(" = ")).map(|(fen, value)| {
        let endings::Board { squares, turn, en_passant, .. } = fen.parse().unwrap();
        let men = Vec::from_iter(
            (0..64).filter_map(|at| squares[at].map(|(colour, kind)| (at, colour, kind))),
        );
        format!(
            "(&{men:?}, {turn:?}, {en_passant:?}, Outcome::{}{}),",
            value[..1].to_uppercase(),
            &value[1..]
        )
    });
    format!("[{}]", String::from_iter(known))
}
