#[path = "../support/rules.rs"]
mod rules;

use rules::king_and_rook::{KingAndRook, legal_starts};

fn main() -> Result<(), wintable::generate::Error> {
    let packed =
        wintable::generate::solve(KingAndRook, legal_starts())?.learner().effort(0.02).pack()?;
    assert!(packed.table().model_size() > 1000, "nothing was learned");
    println!("{:?}", packed.table().as_bytes());
    Ok(())
}
