//! The full solver: it finds every position, checks the key, and rates them all.

pub(crate) mod budget;
pub(crate) mod explore;
pub(crate) mod graph;
pub(crate) mod index;
mod key_check;
pub(crate) mod rate;
pub(crate) mod rating;
pub(crate) mod twins;
