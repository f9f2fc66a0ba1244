//! Solves Mojo/Jojo with the generator that users get, and compiles the game catalogue.

#![allow(dead_code, reason = "the library uses the rest of what is mounted here")]

// What the table needs of the library's own modules, under the names that they have there.
#[path = "src/generate"]
mod generate {
    pub mod emit;
    pub mod error;
    pub mod lists;
    pub mod pack {
        pub mod dense;
        pub mod entries;
        pub mod keys;
        pub mod outcomes;
        pub mod stream;
    }
    pub mod progress;
    pub mod solve;
    pub mod threads;
    pub mod verify {
        pub mod evidence;
        pub mod stored;
        pub mod values;
    }
}
#[path = "src/name.rs"]
mod name;
#[path = "src/rules"]
mod rules {
    pub mod any;
    pub mod game;
    pub mod outcome;
}
#[path = "src/store"]
mod store {
    pub mod bits;
    pub mod dense;
    pub mod hash;
    pub mod keyed;
    pub mod layout;
    pub mod sparse;
}
#[path = "src/table"]
mod table {
    pub mod exact;
    pub mod header;
    pub mod value;
}

#[cfg(feature = "registry")]
#[path = "build/catalogue.rs"]
mod catalogue;
#[path = "src/games/mojo_jojo/cell.rs"]
mod cell;
#[path = "build/mojo_jojo.rs"]
mod mojo_jojo;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Nothing else tells a library how it is being optimised, and training warns if it is not.
    println!("cargo::rustc-env=WINTABLE_OPT_LEVEL={}", std::env::var("OPT_LEVEL")?);
    mojo_jojo::emit_table()?;
    #[cfg(feature = "registry")]
    catalogue::emit_registry()?;
    Ok(())
}
