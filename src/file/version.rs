//! The version of the format, which the frame stores and an error names.

/// The format version that this release writes, and the newest that it reads.
pub(super) const VERSION: u16 = 1;
