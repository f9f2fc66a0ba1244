//! Solves tic-tac-toe on the host, and packs it in three ways.

#[path = "src/rules.rs"]
pub mod rules;

use std::{env, error::Error, fs, path::Path};

use wintable::{file::TableFile, generate};

fn main() -> Result<(), Box<dyn Error>> {
    let solution = generate::solve(rules::TicTacToe { symmetry: true }, [rules::START])?;
    solution.pack()?.emit("exact")?;
    // Only an `Oracle` reads this one, and it asks the rules where the game is over.
    let solution = solution.with_finished(false);
    solution.pack_keyless()?.emit("keyless")?;

    // Stands in for a table that reaches the device later.
    let update = solution.with_distances(true).pack()?;
    let path = Path::new(&env::var("OUT_DIR")?).join("update.wintable");
    fs::write(path, TableFile::new("tic-tac-toe", update.table())?.to_vec())?;

    println!("cargo::rustc-link-search={}", env::var("CARGO_MANIFEST_DIR")?);
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory.x");
    Ok(())
}
