//! What users implement.

pub(crate) mod game;
pub(crate) mod outcome;
