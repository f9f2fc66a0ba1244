//! The full solver: it finds every position, checks the key, and rates them all.

mod acyclic;
mod backwards;
pub(crate) mod budget;
pub(crate) mod explore;
mod found;
mod graph;
pub(crate) mod key_check;
mod leaves;
mod listing;
mod moves;
pub(crate) mod positions;
pub(crate) mod set;
mod shard;
pub(crate) mod solved;
mod sources;
mod sweeps;
pub(crate) mod values;
