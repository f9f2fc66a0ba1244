//! The move of a drawn or lost game. Nothing stored rests on it, so it is free to change.

use core::cmp::Reverse;

use super::{Members, Packed, estimate, is_beaten, winning::Prospect};
use crate::play::tables::Tables;
use crate::rules::any::legal_steps;
use crate::rules::indexed::Place;
use crate::{Indexed, Outcome, store::hash, table::member::WON_SCORE};

/// How good a move is. The least is the best, and the fields decide in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    /// For the side that makes the move.
    outcome: Reverse<Outcome>,
    /// Whether only `draw_after` saves the game, and the move ends it or leaves the slice.
    stops_the_count: bool,
    /// 2 if the move loses on the spot, 1 if the reply can win on the spot, and otherwise 0.
    haste: u8,
    /// By how much the opponent's next move can lower the estimate, as by taking a man.
    gift: u32,
    course: Course,
    /// The guide's score negated if it resists, and otherwise the opponent's estimate.
    score: i32,
    /// What `random` makes of the move.
    lot: u64,
}

/// What decides between moves that are alike so far. The first is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Course {
    /// It leaves the table and raises the estimate, as by taking a man.
    Gains,
    /// It loses, and stays in the table. Then the guide can compare it with others.
    Resists,
    Other,
}

/// The move at a position that has this `own` outcome, and the outcome that the table gives the move.
/// That is worse than its own where only `draw_after` saves the game.
pub(super) fn choose<G: Indexed, M: Members, T: Tables<G>>(
    packed: &Packed<'_, G, M, T>,
    position: G::Position,
    from: Place,
    own: Outcome,
    random: Option<u32>,
) -> Option<(G::Move, Outcome)> {
    let game = packed.game;
    let before = estimate(game, position, from);
    let is_guided = packed.is_guided(from.table);
    let slice = from.slice(game);
    let mut best: Option<(G::Move, Standing)> = None;
    let mut knows_all = true;
    let mut number = 0u64;
    game.moves(position, |a_move, next| {
        number = number.wrapping_add(1);
        let outcome = match own {
            Outcome::Loss => own,
            _ => match packed.outcome(next) {
                Some(theirs) => theirs.flip(),
                None => return knows_all = false,
            },
        };
        if best.is_some_and(|(_, best)| Reverse(outcome) > best.outcome) {
            return;
        }
        let place = Place::of(game, next);
        let theirs = estimate(game, next, place);
        let course = match place.table == from.table {
            false if theirs.saturating_neg() > before => Course::Gains,
            true if is_guided && outcome == Outcome::Loss => Course::Resists,
            _ => Course::Other,
        };
        let stays = || {
            place.table == from.table && slice.contains(&place.index) && game.ended(next).is_none()
        };
        let mut standing = Standing {
            outcome: Reverse(outcome),
            stops_the_count: outcome < own && !stays(),
            haste: 0,
            gift: Prospect::of(game, next, place).gift(before),
            course,
            score: match course {
                Course::Resists => {
                    packed.score_as(WON_SCORE, next, place).map_or(theirs, i32::saturating_neg)
                }
                _ => theirs,
            },
            lot: random.map_or(0, |random| hash::remix(random.into(), number)),
        };
        let is_best = |standing| best.is_none_or(|(_, best)| standing < best);
        // Finding the haste takes the most time, and can only make a move worse.
        if outcome == Outcome::Loss && is_best(standing) {
            standing.haste = haste(game, next);
        }
        if is_best(standing) {
            best = Some((a_move, standing));
        }
    });
    let (a_move, Standing { outcome: Reverse(outcome), .. }) = best?;
    (knows_all || outcome >= own).then_some((a_move, outcome))
}

fn haste<G: Indexed>(game: &G, reached: G::Position) -> u8 {
    let mut can_win_at_once = false;
    legal_steps(game, reached, |_, reply| {
        can_win_at_once = can_win_at_once || is_beaten(game, reply.next);
    });
    if game.ended(reached).is_some() { 2 } else { can_win_at_once.into() }
}
