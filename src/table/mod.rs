//! What the codes in a store mean. `docs/file-format.md` specifies the bytes.

pub(crate) mod exact;
pub(crate) mod fingerprint;
pub(crate) mod header;
pub(crate) mod heap;
pub(crate) mod keyless;
pub(crate) mod learned;
pub(crate) mod member;
pub(crate) mod part;
pub(crate) mod score;
pub(crate) mod strategy;
pub(crate) mod tablebase;
pub(crate) mod value;
