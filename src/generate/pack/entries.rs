//! What the packers of keyed stores take and give.

use std::vec::Vec;

use crate::store::layout::Layout;

/// At least one key, and a code for each.
pub(crate) struct Entries<'a> {
    pub(crate) keys: &'a [u64],
    /// The code of the key with this number.
    pub(crate) code: &'a dyn Fn(usize) -> u64,
    pub(crate) max_code: u64,
    pub(crate) min_key: u64,
    pub(crate) max_key: u64,
}

impl<'a> Entries<'a> {
    pub(crate) fn new(keys: &'a [u64], code: &'a dyn Fn(usize) -> u64, max_code: u64) -> Self {
        let (mut min_key, mut max_key) = (u64::MAX, 0);
        for &key in keys {
            min_key = if key < min_key { key } else { min_key };
            max_key = if key > max_key { key } else { max_key };
        }
        Self { keys, code, max_code, min_key, max_key }
    }
}

/// A packed store, and what a table's header must say of it.
pub(crate) struct Store {
    pub(crate) layout: Layout,
    pub(crate) width: u8,
    pub(crate) body: Vec<u8>,
}
