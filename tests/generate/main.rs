//! The generator, the layouts and the oracle, through the public API.

mod checks;
mod engine;
#[path = "../support/estimated.rs"]
mod estimated;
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
mod strategies;
mod truth;
mod watching;
