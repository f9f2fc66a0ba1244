//! The kinds of heap game that the command knows.

use super::range::Range;

pub enum Kind {
    Range(Range),
    Take(Vec<u64>),
    /// The digits, the one before the point included.
    Octal(Vec<u8>),
    GrundysGame,
    Squares,
    Primes,
}
