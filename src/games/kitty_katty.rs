//! Kitty and Katty, from HackerRank.
//!
//! Blocks are labelled 1 to N, and Kitty moves first. A move removes two blocks A and B, in the
//! order that the mover picks, and adds a block A − B. The last block's label mod 3 decides: 1 for
//! Kitty, 2 for Katty, and 0 for whoever moved last. The last mover can always pick an order that
//! wins.
//!
//! A position is a slice of labels and the side to move, so the storage is the caller's.
//!
//! ```
//! use wintable::games::kitty_katty::{self, Player};
//!
//! let mut labels = &mut [1, 2, 3][..];
//! let mut to_move = Player::Kitty;
//! while let Some(best) = kitty_katty::best_move(labels, to_move) {
//!     labels = kitty_katty::play(labels, best).unwrap();
//!     to_move = to_move.opponent();
//! }
//! assert_eq!(kitty_katty::winner_from(labels, to_move), Some(Player::Katty));
//! ```
//!
//! # Overflow
//!
//! A move whose label would overflow an `i64` is illegal. No move raises the sum of the labels'
//! magnitudes, so that never happens in a game that starts with at most four billion blocks. With
//! larger labels it can bar the winning move, and [`winner_from`] still names the winner of the
//! game on unbounded integers.

players!(Kitty, Katty);

/// Who wins with the blocks 1 to `blocks`. `None` for 0, which is not a game.
///
/// ```
/// use wintable::games::kitty_katty::{Player, winner};
///
/// const WINNER: Option<Player> = winner(3);
/// assert_eq!(WINNER, Some(Player::Katty));
/// assert_eq!(winner(0), None);
/// ```
#[inline]
#[must_use]
pub const fn winner(blocks: u64) -> Option<Player> {
    if blocks == 0 {
        return None;
    }
    Some(if (blocks == 1) | (blocks % 2 == 0) { Player::Kitty } else { Player::Katty })
}

/// One turn: two blocks, by their indices in the slice of labels, give way to their difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The index of A, in A − B.
    pub minuend: usize,
    /// The index of B, in A − B.
    pub subtrahend: usize,
}

/// Who wins from a position with perfect play, or has won. `None` if there are no blocks.
///
/// ```
/// use wintable::games::kitty_katty::{Player, winner_from};
///
/// assert_eq!(winner_from(&[7, -2], Player::Katty), Some(Player::Katty));
/// assert_eq!(winner_from(&[-1], Player::Katty), Some(Player::Katty)); // −1 counts as 2.
/// ```
#[must_use]
pub const fn winner_from(labels: &[i64], to_move: Player) -> Option<Player> {
    let last_mover = if labels.len() % 2 == 0 { to_move } else { to_move.opponent() };
    match *labels {
        [] => None,
        [label] => Some(match label.rem_euclid(3) {
            1 => Player::Kitty,
            2 => Player::Katty,
            _ => last_mover,
        }),
        _ => Some(last_mover),
    }
}

/// The legal moves.
///
/// ```
/// assert_eq!(wintable::games::kitty_katty::moves(&[1, 2, 3]).count(), 6);
/// ```
pub fn moves(labels: &[i64]) -> impl Iterator<Item = Move> + Clone {
    let count = labels.len();
    (0..count)
        .flat_map(move |minuend| (0..count).map(move |subtrahend| Move { minuend, subtrahend }))
        .filter(|&a_move| difference(labels, a_move).is_some())
}

/// Makes `a_move` in place, and returns the labels that are left: the untouched ones in their
/// order, and then the new one. If the move is illegal, returns `None` and changes nothing.
///
/// ```
/// use wintable::games::kitty_katty::{Move, play};
///
/// let mut labels = [1, 2, 3];
/// assert_eq!(play(&mut labels, Move { minuend: 0, subtrahend: 0 }), None);
/// assert_eq!(play(&mut labels, Move { minuend: 0, subtrahend: 2 }).unwrap(), [2, -2]);
/// ```
#[must_use]
pub fn play(labels: &mut [i64], a_move: Move) -> Option<&mut [i64]> {
    let new_label = difference(labels, a_move)?;
    let mut kept = 0;
    for at in 0..labels.len() {
        if at != a_move.minuend && at != a_move.subtrahend {
            labels[kept] = labels[at];
            kept += 1;
        }
    }
    labels[kept] = new_label;
    Some(&mut labels[..=kept])
}

/// A move that keeps the winner, in time linear in the number of blocks. `None` if there is no
/// legal move.
///
/// Only the last move decides the game. Before it, this shrinks the labels as far as one move can,
/// against [overflow](self#overflow). With up to four blocks it finds any win that overflow leaves.
///
/// ```
/// use wintable::games::kitty_katty::{Move, Player, best_move};
///
/// assert_eq!(best_move(&[1, 2], Player::Kitty), Some(Move { minuend: 1, subtrahend: 0 }));
/// assert_eq!(best_move(&[1, 2], Player::Katty), Some(Move { minuend: 0, subtrahend: 1 }));
/// ```
#[must_use]
pub fn best_move(labels: &[i64], to_move: Player) -> Option<Move> {
    let mut candidates = shrinking_move(labels).into_iter().chain(moves(labels));
    if labels.len() > SEARCHED_BLOCKS {
        return candidates.next();
    }
    let winning = candidates.clone().find(|&a_move| forces_win(labels, a_move, to_move, to_move));
    winning.or_else(|| candidates.next())
}

/// The most blocks for which [`best_move`] tries every line of play.
const SEARCHED_BLOCKS: usize = 4;

/// Whether `hero` can force a win by legal moves, after `mover` has made `a_move`.
fn forces_win(labels: &[i64], a_move: Move, mover: Player, hero: Player) -> bool {
    let mut copy = [0; SEARCHED_BLOCKS];
    copy[..labels.len()].copy_from_slice(labels);
    let Some(labels) = play(&mut copy[..labels.len()], a_move) else { return false };
    let next = mover.opponent();
    let mut replies = moves(labels).map(|reply| forces_win(labels, reply, next, hero)).peekable();
    match replies.peek() {
        None => labels.len() == 1 && winner_from(labels, next) == Some(hero),
        Some(_) if next == hero => replies.any(|wins| wins),
        Some(_) => replies.all(|wins| wins),
    }
}

fn difference(labels: &[i64], Move { minuend, subtrahend }: Move) -> Option<i64> {
    let label = labels.get(minuend)?.checked_sub(*labels.get(subtrahend)?)?;
    (minuend != subtrahend).then_some(label)
}

/// Two labels of one sign never overflow, and among three or more there are always two.
fn shrinking_move(labels: &[i64]) -> Option<Move> {
    let magnitude = |&at: &usize| labels[at].unsigned_abs();
    let two_largest = |is_negative: bool| {
        let same_sign = (0..labels.len()).filter(|&at| (labels[at] < 0) == is_negative);
        let largest = same_sign.clone().max_by_key(magnitude)?;
        Some([largest, same_sign.filter(|&at| at != largest).max_by_key(magnitude)?])
    };
    let pairs = [true, false].into_iter().filter_map(two_largest);
    let [a, b] = pairs.max_by_key(|[_, smaller]| magnitude(smaller))?;

    // Give the new label the sign of the largest other one, so that those two can meet in turn.
    let other = (0..labels.len()).filter(|&at| at != a && at != b).max_by_key(magnitude)?;
    Some(if (labels[a] < labels[b]) == (labels[other] < 0) {
        Move { minuend: a, subtrahend: b }
    } else {
        Move { minuend: b, subtrahend: a }
    })
}
