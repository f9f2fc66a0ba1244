#[path = "../../examples/tic_tac_toe/rules.rs"]
pub mod rules;

use wintable::file::TableFile;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    let game = rules::TicTacToe { symmetry: true };
    wintable::generate::solve(game, [rules::START])?
        .with_finished(false)
        .pack_keyless()?
        .emit("tic-tac-toe")?;
    TableFile::open(include_bytes!("../../examples/king_and_pawn/outcomes.wintable"))?.emit()?;
    TableFile::open(include_bytes!("../../examples/connect_four/6x5.wintable"))?.emit()?;
    Ok(TableFile::open(include_bytes!("../../examples/connect_four/7x6.wintable"))?.emit()?)
}
