//! Solves Connect Four on three small boards. Run it with `--release`.

mod rules;

use rules::{ConnectFour, START};
use wintable::generate;

fn main() -> Result<(), generate::Error> {
    report(ConnectFour::<4, 4> { symmetry: false })?;
    report(ConnectFour::<4, 4> { symmetry: true })?;
    report(ConnectFour::<4, 5> { symmetry: false })?;
    report(ConnectFour::<5, 4> { symmetry: false })
}

fn report<const W: u32, const H: u32>(game: ConnectFour<W, H>) -> Result<(), generate::Error> {
    let solution = generate::solve(game, [START])?;
    let outcome = solution.outcome(START).expect("the start is solved");
    println!("{W}×{H}{}: a {outcome}", if game.symmetry { ", mirrored" } else { "" });
    println!("  {}", solution.pack()?.summary());
    let keyless = solution.pack_keyless()?;
    println!(
        "  keyless, {} bytes for {} unfinished",
        keyless.table().size(),
        keyless.table().key_count()
    );
    Ok(())
}
