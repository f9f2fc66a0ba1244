//! Games of points, on the full solver's graph.

pub(super) mod margins;
pub(super) mod solution;
