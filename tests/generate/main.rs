//! The generator, the layouts and the oracle, through the public API.

mod graph;
mod layouts;
mod mistakes;
mod random_graphs;
mod reference;
#[path = "../support/rules.rs"]
mod rules;
#[path = "../support/seeded.rs"]
mod seeded;
