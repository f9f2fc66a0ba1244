//! JGAMES, from CodeChef.
//!
//! A number starts at X, Janmansh moves first, and Y moves are made in all. Each adds or subtracts
//! one. Janmansh wins if the result is even, and Jay if it is odd. Every move flips the parity, so
//! no choice matters.
//!
//! ```
//! use wintable::games::jgames::{self, Position};
//!
//! let mut position = Position::start(-3, 4);
//! while let Some(best) = jgames::best_move(position) {
//!     position = jgames::play(position, best).unwrap();
//! }
//! assert_eq!(position.number.rem_euclid(2), 1); // Jay has won.
//! ```

players!(Janmansh, Jay);

/// Who wins when `moves` moves are made from the number `start`.
///
/// ```
/// use wintable::games::jgames::{Player, winner};
///
/// const WINNER: Player = winner(4, 3);
/// assert_eq!(WINNER, Player::Jay);
/// assert_eq!(winner(i64::MAX, u64::MAX), Player::Janmansh);
/// ```
#[inline]
#[must_use]
pub const fn winner(start: i64, moves: u64) -> Player {
    if (start as u64 ^ moves) & 1 == 0 { Player::Janmansh } else { Player::Jay }
}

/// A position at any point of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The number as it stands.
    pub number: i64,
    /// The moves still to be made, by both players together.
    pub moves_left: u64,
    /// Whose turn it is.
    pub to_move: Player,
}

impl Position {
    /// The start of a game, with Janmansh to move.
    #[must_use]
    pub const fn start(number: i64, moves: u64) -> Self {
        Self { number, moves_left: moves, to_move: Player::Janmansh }
    }
}

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Add 1.
    Add,
    /// Subtract 1.
    Subtract,
}

/// Who wins from `position`, or has won.
///
/// ```
/// use wintable::games::jgames::{Player, Position, winner_from};
///
/// let position = Position { number: 7, moves_left: 1, to_move: Player::Jay };
/// assert_eq!(winner_from(position), Player::Janmansh);
/// ```
#[must_use]
pub const fn winner_from(position: Position) -> Player {
    winner(position.number, position.moves_left)
}

/// The legal moves. One that would overflow the number is not among them.
///
/// ```
/// use wintable::games::jgames::{Move, Position, moves};
///
/// assert!(moves(Position::start(i64::MAX, 1)).eq([Move::Subtract]));
/// ```
pub fn moves(position: Position) -> impl Iterator<Item = Move> + Clone {
    [Move::Add, Move::Subtract].into_iter().filter(move |&a_move| play(position, a_move).is_some())
}

/// The position after `a_move`, or `None` if no moves are left or the number would overflow.
///
/// ```
/// use wintable::games::jgames::{Move, Position, play};
///
/// assert_eq!(play(Position::start(4, 3), Move::Add).unwrap().number, 5);
/// assert_eq!(play(Position::start(4, 0), Move::Add), None);
/// ```
#[must_use]
pub const fn play(position: Position, a_move: Move) -> Option<Position> {
    let step = match a_move {
        Move::Add => 1,
        Move::Subtract => -1,
    };
    match (position.number.checked_add(step), position.moves_left.checked_sub(1)) {
        (Some(number), Some(moves_left)) => {
            Some(Position { number, moves_left, to_move: position.to_move.opponent() })
        }
        _ => None,
    }
}

/// A move towards zero, which is as good as any and never overflows. `None` where the game is over.
///
/// ```
/// use wintable::games::jgames::{Move, Position, best_move};
///
/// assert_eq!(best_move(Position::start(i64::MIN, 1)), Some(Move::Add));
/// ```
#[must_use]
pub const fn best_move(position: Position) -> Option<Move> {
    match position {
        Position { moves_left: 0, .. } => None,
        Position { number: 1.., .. } => Some(Move::Subtract),
        _ => Some(Move::Add),
    }
}
