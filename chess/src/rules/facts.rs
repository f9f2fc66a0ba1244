//! All that the tables' models read of a position: where the men stand, alone and to each other, and some
//! [`Tactics`]. Each model picks the facts that pay for themselves.
//!
//! The position is the least of its images. So with pawns, the last of them is on files a to d. Without, the
//! second king is in the triangle a1, d1, d4. That man is the *anchor*, and since play looks much the same
//! elsewhere on the board, the others are placed relative to it.

use super::ending::Kind;
use super::position::{FIRST_KING, Man, Position, SECOND_KING};
use super::{squares::shade, tactics::Tactics};

const CENTRE: u64 = 0x0000_0018_1800_0000;
const DARK_CORNERS: u64 = 0xc0c0_0000_0000_0303;
const LIGHT_CORNERS: u64 = 0x0303_0000_0000_c0c0;

#[inline(always)]
pub(super) fn each(position: Position, mut visit: impl FnMut(u8)) {
    let last = position.man(position.slots().end - 1);
    let pawn = (last.kind == Kind::Pawn).then_some(last);
    let tactics = Tactics::of(position);
    let turn = u8::from(position.is_first_to_move);
    visit(if position.en_passant != 0 { 4 } else { 2 * turn + u8::from(tactics.is_check()) });
    let [near, within_two] = tactics.second_kings_room();
    visit(near);
    visit(within_two.min(within_two / 2 + 3));

    // The shade of a bishop says which corner is safe, and that of a knight whether it can check.
    let mut bishops_shade = None;
    let mut shades = 0;
    for slot in position.extra_slots() {
        let man = position.extra(slot);
        let is_to_move = u8::from(man.is_first == position.is_first_to_move);
        visit(3 * is_to_move + tactics.danger(man));
        let [first, second, third] = match man.kind {
            Kind::Pawn => [tactics.race(man), tactics.nearer_king(man), tactics.prospects(man)],
            _ => {
                let [threat, freedom, contact] = tactics.of_piece(slot, pawn);
                [4 * is_to_move + threat, freedom, 8 * is_to_move + contact]
            }
        };
        visit(first);
        visit(second);
        visit(third);
        if man.kind == Kind::Bishop {
            bishops_shade = bishops_shade.or(Some(shade(man.square)));
        }
        if matches!(man.kind, Kind::Bishop | Kind::Knight) {
            shades = 2 * shades + (shade(man.square) ^ shade(position.king(!man.is_first)));
        }
    }
    visit(shades);

    let bishops_shade = bishops_shade.unwrap_or(0);
    match pawn {
        _ if position.ending().men() == 5 => places_of_five(position, pawn, bishops_shade, visit),
        Some(pawn) => places_with_pawns(position, pawn, bishops_shade, visit),
        None => places_without_pawns(position, &tactics, bishops_shade, visit),
    }
}

#[inline(always)]
fn places_with_pawns(
    position: Position,
    anchor: Man,
    bishops_shade: u8,
    mut visit: impl FnMut(u8),
) {
    visit(pawns_place(anchor, bishops_shade));
    let others = 0..position.slots().end - 1;
    for slot in others.clone() {
        let square = position.square(slot);
        visit(beside(anchor, square));
        visit(seen_by(anchor, square));
        for later in slot + 1..others.end {
            match position.man(later) {
                pawn @ Man { kind: Kind::Pawn, .. } => visit(seen_by(pawn, square)),
                // In a race of pawns the opposition counts along the files.
                king if later == FIRST_KING => visit(seen_by(king, square)),
                piece => visit(apart(piece.square, square)),
            }
        }
    }
}

#[inline(always)]
fn places_without_pawns(
    position: Position,
    tactics: &Tactics,
    bishops_shade: u8,
    mut visit: impl FnMut(u8),
) {
    let anchor = position.square(SECOND_KING);
    visit(10 * bishops_shade + ring(anchor));
    for slot in FIRST_KING..position.slots().end {
        let square = position.square(slot);
        visit(8 * ((square / 8).wrapping_sub(anchor / 8) % 8) + square.wrapping_sub(anchor) % 8);
        visit(ring(square));
        for earlier in 0..slot {
            visit(apart(position.square(earlier), square));
        }
    }

    // A bare king is mated by shrinking its cage.
    if position.extra_slots().all(|slot| position.extra(slot).is_first) {
        let cage = tactics.second_kings_cage();
        let size = cage.count_ones() as u8;
        visit(size.min(size / 2 + 4).min(size / 4 + 9));
        let [safe, mating] = if bishops_shade == 0 {
            [LIGHT_CORNERS, DARK_CORNERS]
        } else {
            [DARK_CORNERS, LIGHT_CORNERS]
        };
        visit(
            [CENTRE, safe, mating]
                .into_iter()
                .fold(0, |reached, part| 2 * reached + u8::from(cage & part != 0)),
        );
    }
}

/// These tables can pay for larger models, so they get each square, and each offset with its direction.
#[inline(always)]
fn places_of_five(
    position: Position,
    pawn: Option<Man>,
    bishops_shade: u8,
    mut visit: impl FnMut(u8),
) {
    let [anchor, first_other] = if pawn.is_some() { [4, 0] } else { [SECOND_KING, FIRST_KING] };
    let anchor = position.square(anchor);
    visit(pawn.map_or(10 * bishops_shade + ring(anchor), |pawn| pawns_place(pawn, bishops_shade)));
    for slot in first_other..first_other + 4 {
        let square = position.square(slot);
        visit(square);
        visit(pawn.map_or_else(|| offset(anchor, square), |pawn| beside(pawn, square)));
        for earlier in first_other..slot {
            visit(offset(position.square(earlier), square));
        }
    }
}

#[inline(always)]
fn pawns_place(anchor: Man, bishops_shade: u8) -> u8 {
    24 * bishops_shade + (anchor.square / 8 * 4 + anchor.square % 4).wrapping_sub(4)
}

/// A square's rank, and its file as counted from that of the pawn that is the `anchor`.
#[inline(always)]
fn beside(anchor: Man, square: u8) -> u8 {
    8 * (square % 8 + 3 - anchor.square % 4) + square / 8
}

/// The way from one square to another. One of over four steps counts as a nearby one of four, which is along a
/// line only if it is.
#[inline(always)]
fn offset(from: u8, to: u8) -> u8 {
    static OFFSETS: [u8; 256] = {
        const fn cut(steps: i8, across: i8) -> u8 {
            let most = if steps.abs() < across.abs() { 3 } else { 4 };
            (4 + if steps.abs() > most { most * steps.signum() } else { steps }) as u8
        }
        let mut offsets = [0; 256];
        let mut at = 0;
        while at < offsets.len() {
            let [files, ranks] = [(at % 16) as i8 - 7, (at / 16) as i8 - 7];
            offsets[at] = 9 * cut(ranks, files) + cut(files, ranks);
            at += 1;
        }
        offsets
    };
    // With four bits for a file, the difference borrows nothing from the ranks.
    let spaced = |square: u8| square + square / 8 * 8;
    OFFSETS[usize::from(0x77 + spaced(to % 64) - spaced(from % 64))]
}

/// Which of ten squares this is, up to turns and reflections.
#[inline(always)]
fn ring(square: u8) -> u8 {
    static RINGS: [u8; 64] = {
        let mut rings = [0; 64];
        let mut square = 0u8;
        while square < 64 {
            let [file, rank] =
                [(2 * (square % 8)).abs_diff(7) / 2, (2 * (square / 8)).abs_diff(7) / 2];
            rings[square as usize] = triangular(file, rank);
            square += 1;
        }
        rings
    };
    RINGS[usize::from(square % 64)]
}

/// How two squares lie to each other, up to turns and reflections. Beyond four steps it tells only the
/// steps, and whether they share a line.
#[inline(always)]
fn apart(a: u8, b: u8) -> u8 {
    static CLASSES: [u8; 64] = {
        let mut classes = [0; 64];
        let mut offset = 1u8;
        while offset < 64 {
            let [files, ranks] = [offset % 8, offset / 8];
            let steps = if files > ranks { files } else { ranks };
            let line = (files == ranks) as u8 + 2 * (files * ranks == 0) as u8;
            classes[offset as usize] =
                if steps <= 4 { triangular(files, ranks) - 1 } else { 3 * steps - 1 + line };
            offset += 1;
        }
        classes
    };
    CLASSES[usize::from(8 * (a / 8).abs_diff(b / 8) + (a % 8).abs_diff(b % 8)) % 64]
}

/// Where a square lies for a man that goes forwards: up to four files aside, three ranks behind and four ahead.
#[inline(always)]
fn seen_by(man: Man, square: u8) -> u8 {
    let ranks = (square / 8) as i8 - (man.square / 8) as i8;
    let ahead = if man.is_first { ranks } else { -ranks };
    8 * (square % 8).abs_diff(man.square % 8).min(4) + (ahead.clamp(-3, 4) + 3) as u8
}

/// Numbers the unordered pairs of small numbers.
const fn triangular(a: u8, b: u8) -> u8 {
    if a > b { a * (a + 1) / 2 + b } else { b * (b + 1) / 2 + a }
}
