//! The built-in games, against searches of their literal rules that share no code with them.

mod jgames;
mod kitty_katty;
mod mojo_jojo;
#[path = "../support/seeded.rs"]
mod seeded;
