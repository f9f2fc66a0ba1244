//! Games of points, on the full solver's graph.

pub(super) mod margins;
mod order;
pub(super) mod solution;
