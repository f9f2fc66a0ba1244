//! The full solver: it finds every position, checks the key, and rates them all.

pub(crate) mod budget;
mod cycles;
pub(crate) mod depth_first;
pub(crate) mod explore;
pub(crate) mod graph;
pub(crate) mod index;
pub(crate) mod job;
mod key_check;
pub(crate) mod ledger;
mod listing;
pub(crate) mod rate;
pub(crate) mod rating;
mod register;
mod segments;
pub(crate) mod solved;
pub(crate) mod source;
pub(crate) mod subset;
pub(crate) mod team;
mod twin_check;
pub(crate) mod twins;
