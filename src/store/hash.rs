//! The hashes that place keys. They are part of the file format, so they never change.

use super::bits::mask;

/// The fractional parts of the golden ratio and of √3, both odd.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
const ROOT_THREE: u64 = 0xbb67_ae85_84ca_a73b;

/// Scrambles all 64 bits, one to one.
#[inline(always)]
pub(crate) const fn mix(mut x: u64) -> u64 {
    x = (x ^ (x >> 32)).wrapping_mul(GOLDEN);
    x = (x ^ (x >> 29)).wrapping_mul(ROOT_THREE);
    x ^ (x >> 32)
}

/// Another hash of the same key for each `salt`. Were the salt added, two hashes that collide
/// under neighbouring salts would collide under all such pairs.
#[inline(always)]
pub(crate) const fn remix(hash: u64, salt: u64) -> u64 {
    mix(hash ^ salt.wrapping_mul(GOLDEN))
}

/// Scrambles the numbers of `bits` bits (1 to 64) among themselves, one to one.
#[inline(always)]
pub(crate) const fn permute(key: u64, bits: u32) -> u64 {
    let all = (mask(bits - 1) << 1) | 1;
    let x = key.wrapping_mul(GOLDEN) & all;
    (x ^ x.wrapping_shr((bits + 1) >> 1)).wrapping_mul(ROOT_THREE) & all
}

/// Maps a hash to `0..range` without a division, which small processors lack.
#[inline(always)]
pub(crate) const fn reduce(hash: u64, range: u32) -> u32 {
    (((hash.wrapping_mul(ROOT_THREE) >> 32) * range as u64) >> 32) as u32
}
