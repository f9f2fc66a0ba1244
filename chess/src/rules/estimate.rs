//! How good a position looks.
//!
//! The tables' player goes by it to prefer a queen to a rook, and to keep its men. So the guides are right
//! only with this very estimate.

use super::tactics::{HANGS, Tactics};
use super::{ending::Kind, position::Position, squares::distance};

/// Material, with pawns worth more as they advance. The side that is ahead also gains a little by driving the
/// other king to the edge and following it, which lets a search mate where the tables have no guides.
///
/// A man that the side to move can take for nothing is all but gone. Otherwise the player would check for ever
/// rather than allow a promotion that only loses the pawn.
#[inline]
pub(super) fn of(position: Position) -> i32 {
    let tactics = Tactics::of(position);
    let mut lead = 0i32;
    let mut prize = 0;
    for man in position.extra_slots().map(|slot| position.extra(slot)) {
        let rank = i32::from(if man.is_first { man.square / 8 } else { 7 - man.square / 8 });
        let worth = match man.kind {
            Kind::King => 0,
            Kind::Queen => 900,
            Kind::Rook => 500,
            Kind::Bishop => 320,
            Kind::Knight => 300,
            Kind::Pawn => 80 + 25 * rank,
        };
        lead += if man.is_first { worth } else { -worth };
        if man.is_first != position.is_first_to_move && tactics.danger(man) == HANGS {
            prize = prize.max(worth - worth / 16);
        }
    }
    let to_move = if position.is_first_to_move { 1 } else { -1 };
    lead += to_move * prize;
    let hunter = position.king(lead > 0);
    let prey = position.king(lead <= 0);
    let from_centre = |line: u8| i32::from((2 * line).abs_diff(7));
    let apart =
        distance(hunter, prey) + (hunter % 8).abs_diff(prey % 8) + (hunter / 8).abs_diff(prey / 8);
    let hunt = 42 + 3 * (from_centre(prey % 8) + from_centre(prey / 8)) - 2 * i32::from(apart);
    (lead + lead.signum() * hunt) * to_move
}
