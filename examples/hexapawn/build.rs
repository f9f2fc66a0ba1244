#[path = "src/rules.rs"]
pub mod rules;

fn main() -> Result<(), wintable::generate::Error> {
    wintable::generate::solve(&rules::Hexapawn, [rules::START])?.pack()?.emit("hexapawn")
}
