//! What users implement.

pub(crate) mod any;
pub(crate) mod game;
pub(crate) mod heap;
pub(crate) mod indexed;
pub(crate) mod outcome;
pub(crate) mod scored;
