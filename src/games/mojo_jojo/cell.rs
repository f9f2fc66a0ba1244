//! The grid that the table covers, shared by the build script and the library.

/// The table's last row.
pub(crate) const MAX_STACKS: u32 = 1000;

/// The table's last column. A stack's height is the bit length of its number of coins.
pub(crate) const MAX_HEIGHT: u32 = 31;

/// From this many stacks on, and from this height on, the outcomes repeat.
pub(crate) const REPEATS_FROM: u32 = 2;
pub(crate) const STACKS_PERIOD: u32 = 3;
pub(crate) const HEIGHT_PERIOD: u32 = 2;

/// A cell's key. The keys of the grid have no gaps.
#[inline(always)]
pub(crate) const fn key(stacks: u32, height: u32) -> u32 {
    stacks * (MAX_HEIGHT + 1) + height
}
