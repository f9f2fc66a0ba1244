//! The full solver: it finds every position, checks the key, and rates them all.

mod acyclic;
mod backwards;
pub(crate) mod border;
pub(crate) mod budget;
mod claims;
mod explorer;
mod graph;
pub(crate) mod key_check;
mod leaf_check;
mod leaves;
pub(crate) mod listing;
pub(crate) mod moves;
pub(crate) mod positions;
mod rounds;
pub(crate) mod set;
mod slots;
pub(crate) mod solved;
mod sources;
mod sweeps;
pub(crate) mod values;
