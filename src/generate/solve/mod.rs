//! The full solver: it finds every position, checks the key, and rates them all.

mod acyclic;
mod backwards;
pub(crate) mod budget;
mod claims;
mod explore;
mod graph;
pub(crate) mod key_check;
mod leaves;
pub(crate) mod listing;
pub(crate) mod moves;
pub(crate) mod positions;
pub(crate) mod set;
mod slots;
pub(crate) mod solved;
mod sources;
mod sweeps;
pub(crate) mod values;
