//! Computes the table of Mojo/Jojo, and compiles the game catalogue.

#[cfg(feature = "registry")]
#[path = "build/catalogue.rs"]
mod catalogue;
#[path = "src/games/mojo_jojo/cell.rs"]
mod cell;
#[path = "build/mojo_jojo.rs"]
mod mojo_jojo;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Without this, an edit to any file of the package would rerun the script.
    println!("cargo::rerun-if-changed=build.rs");
    // Nothing else tells a library how it is being optimised, and training warns if it is not.
    println!("cargo::rustc-env=WINTABLE_OPT_LEVEL={}", std::env::var("OPT_LEVEL")?);
    mojo_jojo::emit_table()?;
    #[cfg(feature = "registry")]
    catalogue::emit_registry()?;
    Ok(())
}
