//! Solves Mojo/Jojo with the generator that users get, and compiles the game catalogue.

// The library's own modules, under the names that `src/lib.rs` gives them.
#[path = "src/game.rs"]
pub mod game;
#[path = "src/generate/mod.rs"]
pub mod generate;
#[path = "src/name.rs"]
pub mod name;
#[path = "src/oracle.rs"]
pub mod oracle;
#[path = "src/outcome.rs"]
pub mod outcome;
#[path = "src/table/mod.rs"]
pub mod table;

#[cfg(feature = "registry")]
#[path = "build/catalogue.rs"]
mod catalogue;
#[path = "src/games/mojo_jojo/cell.rs"]
mod cell;
#[path = "build/mojo_jojo.rs"]
mod mojo_jojo;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    mojo_jojo::emit_table()?;
    #[cfg(feature = "registry")]
    catalogue::emit_registry()?;
    Ok(())
}
