//! The planner: it finds a strategy's moves, packs its corrections, and replays the result.

mod choice;
mod cover;
mod crew;
mod guarded;
mod memo;
mod merge;
mod nodes;
pub(super) mod planner;
mod replay;
mod search;
pub(super) mod settings;
mod strategy;
pub(super) mod summary;
