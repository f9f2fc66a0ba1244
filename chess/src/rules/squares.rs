//! Sets of squares, as a bit for each. Square `8 * rank + file` counts from a1.

use super::ending::Kind;

pub(crate) const FILE_A: u64 = 0x0101_0101_0101_0101;

/// For each square, the others whose offset in files and ranks passes the test.
macro_rules! for_each_square {
    (|$files:ident, $ranks:ident| $test:expr) => {{
        let mut sets = [0; 64];
        let mut pair = 0i32;
        while pair < 64 * 64 {
            let (from, to) = (pair / 64, pair % 64);
            let ($files, $ranks) = (to % 8 - from % 8, to / 8 - from / 8);
            sets[from as usize] |= ((from != to && $test) as u64) << to;
            pair += 1;
        }
        sets
    }};
}

static KING: [u64; 64] = for_each_square!(|files, ranks| files.abs() < 2 && ranks.abs() < 2);
static KNIGHT: [u64; 64] = for_each_square!(|files, ranks| (files * ranks).abs() == 2);
static RISING: [u64; 64] = for_each_square!(|files, ranks| files == ranks);
static FALLING: [u64; 64] = for_each_square!(|files, ranks| files == -ranks);

#[inline]
pub(crate) fn bit(square: u8) -> u64 {
    1 << (square % 64)
}

#[inline(always)]
pub(crate) fn each(mut set: u64) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let square = set.trailing_zeros() as u8;
        set &= set.checked_sub(1)?;
        Some(square)
    })
}

/// In a king's steps.
#[inline]
pub(crate) fn distance(a: u8, b: u8) -> u8 {
    (a % 8).abs_diff(b % 8).max((a / 8).abs_diff(b / 8))
}

/// Each square of the `set`, one rank up or down.
#[inline]
pub(crate) fn ahead(set: u64, goes_up: bool) -> u64 {
    if goes_up { set << 8 } else { set >> 8 }
}

/// The `set`, and every square that is a king's step from it.
#[inline(always)]
pub(crate) fn spread(set: u64) -> u64 {
    let row = set | (set & !FILE_A) >> 1 | (set << 1) & !FILE_A;
    row | row << 8 | row >> 8
}

/// The squares strictly between two that share a line, and otherwise none.
#[inline]
pub(crate) fn between(a: u8, b: u8) -> u64 {
    let kind = if a % 8 == b % 8 || a / 8 == b / 8 { Kind::Rook } else { Kind::Bishop };
    let from_a = attacks(kind, true, a, bit(b));
    if from_a & bit(b) == 0 { 0 } else { from_a & attacks(kind, true, b, bit(a)) }
}

/// 0 for a dark square, and 1 for a light one.
#[inline(always)]
pub(crate) fn shade(square: u8) -> u8 {
    (square ^ square >> 3) & 1
}

/// The squares that a man attacks, up to and including the first of the `blockers` on each line.
// Inlining makes solving faster, but would take much of a firmware's flash.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn attacks(kind: Kind, goes_up: bool, from: u8, blockers: u64) -> u64 {
    match kind {
        Kind::King => KING[usize::from(from % 64)],
        Kind::Queen => straight(from, blockers) | diagonal(from, blockers),
        Kind::Rook => straight(from, blockers),
        Kind::Bishop => diagonal(from, blockers),
        Kind::Knight => KNIGHT[usize::from(from % 64)],
        Kind::Pawn => ahead((bit(from) & !FILE_A) >> 1 | (bit(from) << 1) & !FILE_A, goes_up),
    }
}

#[inline(always)]
fn straight(from: u8, blockers: u64) -> u64 {
    slide(from, (FILE_A << (from % 8)) ^ bit(from), blockers)
        | slide(from, (0xff << (from & 56)) ^ bit(from), blockers)
}

#[inline(always)]
fn diagonal(from: u8, blockers: u64) -> u64 {
    slide(from, RISING[usize::from(from % 64)], blockers)
        | slide(from, FALLING[usize::from(from % 64)], blockers)
}

/// By obstruction difference. The `line` leaves out the square `from`.
#[inline(always)]
fn slide(from: u8, line: u64, blockers: u64) -> u64 {
    let below = line & blockers & (bit(from) - 1);
    let nearest_below = 1 << (below | 1).ilog2();
    let above = line & blockers & !below;
    // The borrow runs from the nearest blocker below to the nearest above.
    (above ^ above.wrapping_sub(nearest_below)) & line
}
