//! Writing the bit streams that `crate::table::bits` reads.

use std::vec::Vec;

use crate::table::bits;

/// Appends a padded stream of `len` zero bits to `bytes`, and lends it.
pub(super) fn append(bytes: &mut Vec<u8>, len: u64) -> &mut [u8] {
    let start = bytes.len();
    bytes.resize(start + bits::stream_size(len) as usize, 0);
    &mut bytes[start..]
}

/// Writes a field at bit `at`, where the stream is still zero.
#[inline(always)]
pub(super) fn put(stream: &mut [u8], at: u64, field: u64) {
    let (mut byte, mut rest) = ((at / 8) as usize, field << (at % 8));
    while rest != 0 {
        stream[byte] |= rest as u8;
        (byte, rest) = (byte + 1, rest >> 8);
    }
}
