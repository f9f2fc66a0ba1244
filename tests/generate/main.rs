//! The generator, the layouts and the oracle, through the public API.

mod checks;
#[path = "../support/estimated.rs"]
mod estimated;
#[path = "../support/graph.rs"]
mod graph;
mod heaps;
mod layouts;
mod lean;
mod learned;
mod mistakes;
mod planner;
mod players;
mod random_graphs;
mod reference;
#[path = "../support/rules.rs"]
mod rules;
mod scored;
#[path = "../support/seeded.rs"]
mod seeded;
mod stacks;
mod stages;
mod strategies;
#[path = "../support/truth.rs"]
mod truth;
mod watching;
mod wrong_stages;
