//! Embeds the tables that the features ask for. One that is missing, damaged or out of date fails the build.

#[path = "src/rules/mod.rs"]
#[allow(dead_code, reason = "the library uses the rest")]
mod rules;

use rules::{Chess, ending::Ending};
use wintable::generate::{Error, TablebaseMaker};

fn main() -> Result<(), Error> {
    let men = match (cfg!(feature = "four-men"), cfg!(feature = "three-men")) {
        (true, _) => 4,
        (false, true) => 3,
        (false, false) => 2,
    };
    let maker = TablebaseMaker::new(Chess).guides(cfg!(feature = "guides"));
    let packed = maker.load("tables", Ending::up_to(men).map(Ending::table)).inspect_err(|_| {
        eprintln!("To make tables, run this in {}:\ncargo run --release --no-default-features --features program make", env!("CARGO_MANIFEST_DIR"));
    })?;
    packed.emit("chess")
}
