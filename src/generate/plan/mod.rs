//! The planner: it finds a strategy's moves, packs its corrections, and replays the result.

mod book;
mod choice;
mod cover;
mod finite_moves;
mod games;
mod memo;
mod merge;
mod nodes;
pub(super) mod planner;
mod replay;
mod search;
pub(super) mod settings;
mod strategy;
pub(super) mod summary;
mod watch;
mod workers;
