//! What the packers of keyed stores take and give.

use std::vec::Vec;

use super::keys::Keys;
use crate::Layout;
use crate::generate::Error;

/// At least one key, and a code for each.
pub(crate) struct Entries<'a> {
    pub(crate) keys: &'a Keys<'a>,
    /// The code of the key with this number.
    pub(crate) code: &'a dyn Fn(usize) -> u64,
    pub(crate) max_code: u64,
    pub(crate) min_key: u64,
    pub(crate) max_key: u64,
}

impl<'a> Entries<'a> {
    pub(crate) fn new(
        keys: &'a Keys<'a>,
        code: &'a dyn Fn(usize) -> u64,
        max_code: u64,
    ) -> Result<Self, Error> {
        let mut min_key = u64::MAX;
        let mut max_key = 0;
        keys.each_chunk(&mut |_, keys| {
            for &key in keys {
                min_key = if key < min_key { key } else { min_key };
                max_key = if key > max_key { key } else { max_key };
            }
            Ok(())
        })?;
        Ok(Self { keys, code, max_code, min_key, max_key })
    }
}

/// A packed store, and what a table's header must say of it.
pub(crate) struct Store {
    pub(crate) layout: Layout,
    pub(crate) width: u8,
    pub(crate) body: Vec<u8>,
}

/// Puts a `header` before a `body`.
pub(crate) fn joined(keys: &Keys<'_>, header: &[u8], mut body: Vec<u8>) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    keys.memory.grow(&mut bytes, header.len() + body.len())?;
    bytes.extend_from_slice(header);
    bytes.extend_from_slice(&body);
    keys.memory.free(&mut body);
    Ok(bytes)
}
