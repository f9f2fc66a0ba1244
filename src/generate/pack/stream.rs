//! Writing the bit streams that `crate::store::bits` reads.

use std::vec::Vec;

use crate::generate::{Error, memory::Memory};
use crate::store::bits;

/// The `parameters`, and after them a padded stream of `len` zero bits.
pub(crate) fn after(parameters: &[u8], len: u64, memory: &Memory) -> Result<Vec<u8>, Error> {
    let mut bytes = memory.filled(parameters.len() + bits::stream_size(len) as usize, || 0)?;
    bytes[..parameters.len()].copy_from_slice(parameters);
    Ok(bytes)
}

/// Like [`put`], for a field of up to 64 bits.
#[inline(always)]
pub(crate) fn put_wide(stream: &mut [u8], at: u64, field: u64) {
    put(stream, at, field as u32 as u64);
    if field >> 32 != 0 {
        put(stream, at + 32, field >> 32);
    }
}

/// Writes a field at bit `at`, where the stream is still zero.
#[inline(always)]
pub(crate) fn put(stream: &mut [u8], at: u64, field: u64) {
    let word = stream[(at / 8) as usize..].first_chunk_mut().expect("the stream is padded");
    *word = (u64::from_le_bytes(*word) | (field << (at % 8))).to_le_bytes();
}
