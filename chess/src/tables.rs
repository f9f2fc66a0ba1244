//! The built-in tables, asked with the count towards the fifty-move rule.
//!
//! A table holds the outcomes at a count of 0, and its *longest stay*: the most plies that any of its wins
//! needs to mate, capture or move a pawn. A result is sure while the count and that add up to at most 100.

use wintable::{Game, Oracle, Outcome, Tablebase};

use crate::rules::FIFTY_MOVES;
use crate::{Board, Chess, Error, Move, Position, Verdict};

/// The tables that the features ask for. Give it to an `Oracle` or an `Engine` of [`Chess`]. Those take a
/// [`Position`], which is always at a count of 0.
pub static TABLEBASE: Tablebase<'static> = wintable::include_tablebase!("chess");

/// The result for the side to move, with best play from the board's count towards the fifty-move rule.
///
/// A draw stays one at any count, and from a count of 100 on everything but a mate is one.
///
/// # Errors
///
/// If the board is illegal, has a right to castle, or has no table.
pub fn probe(board: &Board) -> Result<Verdict, Error> {
    verdict(Position::try_from(board)?, board.halfmove_clock)
}

/// The move to play, or `None` where there is none or only the kings are left.
///
/// It keeps the outcome. From any position that is won at a count of 0, these moves mate, capture or move a
/// pawn within fifty moves, whatever the defence. That takes the feature `guides`: without it they keep a win,
/// but may never finish it.
///
/// They are not the quickest, so in a game that was played otherwise since the count was 0, a win may run out
/// of time. Once the count is high, the winner resets it as soon as that keeps the win, and the loser lets it run.
///
/// # Errors
///
/// As [`probe`].
pub fn best_move(board: &Board) -> Result<Option<Move>, Error> {
    let position = Position::try_from(board)?;
    let Some(best) = Oracle::new(Chess, TABLEBASE).best_move(position) else {
        return Chess.ended(position).map(|_| None).ok_or(Error::NoTable(position.ending()));
    };
    if has_time(position, board.halfmove_clock) {
        return Ok(Some(best));
    }
    let ends_it = || position.after_move(best).is_some_and(|next| ends_the_count(position, next));
    Ok(Some(match outcome(position)? {
        Outcome::Win if !ends_it() => immediate_win(position).unwrap_or(best),
        Outcome::Loss => late_defence(board, best)?,
        _ => best,
    }))
}

/// The `usual` move of a lost game, unless another leaves more hope of a draw by the count.
fn late_defence(board: &Board, usual: Move) -> Result<Move, Error> {
    let mut best = (usual, Verdict::Loss);
    moves(board, |a_move, verdict| {
        if verdict > best.1 || verdict == best.1 && a_move == usual {
            best = (a_move, verdict);
        }
    })?;
    Ok(best.0)
}

/// Visits each legal move, with its result for the side that makes it.
///
/// ```
/// use wintable_chess::Verdict;
///
/// let mut winning = Vec::new();
/// wintable_chess::moves(&"8/8/8/8/8/n1K5/7k/5R2 w".parse()?, |a_move, verdict| {
///     winning.extend((verdict == Verdict::Win).then(|| a_move.to_string()));
/// })?;
/// assert!(winning.contains(&"f1f2".into()));
/// # Ok::<(), wintable_chess::Error>(())
/// ```
///
/// # Errors
///
/// As [`probe`].
pub fn moves(board: &Board, mut visit: impl FnMut(Move, Verdict)) -> Result<(), Error> {
    let position = Position::try_from(board)?;
    let count = board.halfmove_clock;
    // A loss may be sure at this count although the tables can't tell at the next.
    let at_best = verdict(position, count)?;
    let mut result = Ok(());
    position.each_move(|a_move, next| {
        let next_count = if position.is_reset_by(next) { 0 } else { count.saturating_add(1) };
        match verdict(next, next_count) {
            _ if count >= FIFTY_MOVES => visit(a_move, Verdict::Draw),
            Ok(theirs) => visit(a_move, theirs.flip().min(at_best)),
            Err(error) => result = Err(error),
        }
    });
    result
}

/// At a count of 0.
#[inline(never)]
fn outcome(position: Position) -> Result<Outcome, Error> {
    Oracle::new(Chess, TABLEBASE).outcome(position).ok_or(Error::NoTable(position.ending()))
}

#[inline(always)]
fn verdict(position: Position, count: u32) -> Result<Verdict, Error> {
    Ok(match outcome(position)? {
        outcome if outcome == Outcome::Draw || has_time(position, count) => outcome.into(),
        outcome => {
            late_verdict(position, outcome == Outcome::Win, FIFTY_MOVES.saturating_sub(count))
        }
    })
}

/// Whether every result of the position's table is sure at this `count`.
#[inline(always)]
fn has_time(position: Position, count: u32) -> bool {
    let longest_stay = || TABLEBASE.longest_stay(position.ending().table()).unwrap_or(0);
    count == 0 || count.saturating_add(longest_stay()) <= FIFTY_MOVES
}

/// A look at the moves settles a result that takes one ply to mate or reset the count, or a loss that takes two.
#[inline(never)]
fn late_verdict(position: Position, is_won: bool, plies_left: u32) -> Verdict {
    if is_won {
        return match plies_left {
            1.. if immediate_win(position).is_some() => Verdict::Win,
            0 | 1 => Verdict::Draw,
            _ => Verdict::WinOrDraw,
        };
    }
    // The plies that the loser can last for, up to 3.
    let mut lasts = 0;
    position.each_move(|_, next| {
        lasts = match lasts {
            3.. => lasts,
            _ if position.is_reset_by(next) => lasts.max(1),
            _ if immediate_win(next).is_some() => 2,
            _ => 3,
        };
    });
    match lasts {
        _ if lasts > plies_left => Verdict::Draw,
        3 => Verdict::LossOrDraw,
        _ => Verdict::Loss,
    }
}

/// Whether the move from `position` to `next` mates or resets the count.
fn ends_the_count(position: Position, next: Position) -> bool {
    position.is_reset_by(next) || Chess.ended(next) == Some(Outcome::Loss)
}

/// Of the moves that do so and keep the win, the one that looks best.
fn immediate_win(position: Position) -> Option<Move> {
    let mut best: Option<(Move, i32)> = None;
    position.each_move(|a_move, next| {
        let is_better = || best.is_none_or(|(_, theirs)| Chess.estimate(next) < theirs);
        if ends_the_count(position, next) && is_better() && outcome(next) == Ok(Outcome::Loss) {
            best = Some((a_move, Chess.estimate(next)));
        }
    });
    Some(best?.0)
}
