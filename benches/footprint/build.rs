#[path = "../../examples/tic_tac_toe/rules.rs"]
pub mod rules;

fn main() -> Result<(), wintable::generate::Error> {
    println!("cargo::rustc-link-search={}/../../examples/firmware", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    let game = rules::TicTacToe { symmetry: true };
    wintable::generate::solve(game, [rules::START])?.pack_keyless()?.emit("tic-tac-toe")
}
