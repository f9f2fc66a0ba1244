//! Heap games: their Grundy values, and the proof that those repeat.

mod period;
mod reached;
pub(super) mod solution;
mod splitting;
mod taking;
pub(super) mod values;
