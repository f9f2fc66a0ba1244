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
    let five_if = |is_wanted: bool| Ending::of_rook_and_pawn().filter(move |_| is_wanted);
    let has_five = cfg!(feature = "five-men");
    embed("chess", Ending::up_to(men).chain(five_if(has_five)))?;
    // The command has them even where the library doesn't.
    embed("command", five_if(cfg!(feature = "program") && men == 4 && !has_five))
}

fn embed(name: &str, endings: impl Iterator<Item = Ending>) -> Result<(), Error> {
    let maker = TablebaseMaker::new(Chess).guides(cfg!(feature = "guides"));
    let packed = maker.load("tables", endings.map(Ending::table)).inspect_err(|_| {
        eprintln!("To make tables, run this in {}:\ncargo run --release --no-default-features --features program make\nand for five men, the same with KRPvKR at its end", env!("CARGO_MANIFEST_DIR"));
    })?;
    packed.emit(name)
}
