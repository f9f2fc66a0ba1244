//! The built-in games, against searches of their literal rules that share no code with them.

mod jgames;
mod kitty_katty;
mod mojo_jojo;
#[cfg(feature = "registry")]
mod registry;
#[path = "../support/seeded.rs"]
mod seeded;
