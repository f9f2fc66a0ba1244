//! Picks the layout of an exact table.

use super::entries::{Entries, Store};
use super::{dense, sparse};
use crate::generate::Error;

/// The smaller of the dense and the sparse store.
pub(super) fn smallest_keyed(entries: &Entries<'_>) -> Result<Store, Error> {
    let sparse = sparse::Packer::new(entries);
    match dense::Packer::new(entries) {
        Some(dense) if dense.size() <= sparse.size() => dense.pack(entries),
        _ => sparse.pack(entries),
    }
}
