//! From a key to a small number, its *code*, read in place from packed bytes. Nothing here knows
//! of games: [tables](crate::table) give the codes their meaning.

pub(crate) mod bits;
pub(crate) mod corrections;
pub(crate) mod dense;
pub(crate) mod hash;
pub(crate) mod keyed;
pub(crate) mod layers;
pub(crate) mod layout;
pub(crate) mod model;
pub(crate) mod ribbon;
pub(crate) mod sparse;
mod wide;
