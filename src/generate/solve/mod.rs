//! The full solver: it finds every position, checks the key, and rates them all.
//!
//! | step | method | modules |
//! |---|---|---|
//! | explore | breadth-first search, with a transposition table | [`explorer`], [`rounds`], [`claims`], [`set`], [`slots`] |
//! | check the key | the same search, as a test of bisimulation | [`key_check`] |
//! | rate, without cycles | backward induction, by depth-first search | [`acyclic`] |
//! | rate, with cycles | retrograde analysis | [`sweeps`], [`backwards`], [`sources`] |
//! | check earlier stages | the minimax rule, one move deep | [`leaf_check`] |
//!
//! [`solved`] takes those steps in turn.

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
