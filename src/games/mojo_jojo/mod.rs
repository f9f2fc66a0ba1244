//! Mojo, Jojo and Game.
//!
//! There are N stacks of X coins each, and Mojo moves first. A move takes one stack, or two
//! stacks, or half the coins of every stack (the larger half, if X is odd). Whoever takes the last
//! coin wins.
//!
//! [`winner`] reads a 4 KB table that was solved from these rules while the crate built.
//! [`winner_by_formula`] gives the same answers and links no table, for parts with no room for one.
//! On a desktop processor both take a few nanoseconds. On a microcontroller the table takes
//! fewer instructions, and the formula far less flash.
//!
//! ```
//! use wintable::games::mojo_jojo::{self, Player, Position};
//!
//! let mut position = Position::start(4, 5);
//! while let Some(best) = mojo_jojo::best_move(position) {
//!     position = mojo_jojo::play(position, best).unwrap();
//! }
//! assert_eq!(position.to_move, Player::Mojo); // Jojo took the last coin.
//! ```

mod cell;

use self::cell::{HEIGHT_PERIOD, MAX_HEIGHT, MAX_STACKS, REPEATS_FROM, STACKS_PERIOD};
use crate::Table;

players!(Mojo, Jojo);

/// The table that [`winner`] reads: one bit for each [`key`], the outcome for the side to move.
pub static TABLE: Table<'static> = crate::include_table!("mojo");

/// Reading the cells directly spares [`winner`] the choice of layout, at any optimisation level.
const WIN_BITS: &[u8] = TABLE.win_bits().expect("the table is dense, with one bit a cell");

/// Who wins with `stacks` stacks of `coins` coins. With no stacks or no coins, Jojo does.
///
/// ```
/// use wintable::games::mojo_jojo::{Player, winner};
///
/// const WINNER: Player = winner(4, 5);
/// assert_eq!(WINNER, Player::Jojo);
/// assert_eq!(winner(u64::MAX, 1), Player::Mojo);
/// ```
#[inline]
#[must_use]
pub const fn winner(stacks: u64, coins: u64) -> Player {
    let (row, column) = fold(stacks, coins);
    let at = (cell::key(row, 0) / 8) as usize;
    let wins =
        u32::from_le_bytes([WIN_BITS[at], WIN_BITS[at + 1], WIN_BITS[at + 2], WIN_BITS[at + 3]]);
    // The highest bit of `column` outweighs the rest. This finds it without counting leading zeros,
    // which is slow on some processors and missing on others.
    if column & wins > column & !wins { Player::Mojo } else { Player::Jojo }
}

/// The same as [`winner`], without the table.
///
/// With at least one coin, Jojo wins exactly when N > 1, X > 1, and N mod 3 equals X's bit length
/// mod 2.
///
/// ```
/// use wintable::games::mojo_jojo::{winner, winner_by_formula};
///
/// assert_eq!(winner_by_formula(3, 3), winner(3, 3));
/// ```
#[inline]
#[must_use]
pub const fn winner_by_formula(stacks: u64, coins: u64) -> Player {
    let is_empty = (stacks == 0) | (coins == 0);
    let is_balanced = (stacks > 1) & (coins > 1) & (modulo_3(stacks) == height_modulo_2(coins));
    if is_empty | is_balanced { Player::Jojo } else { Player::Mojo }
}

/// The key in [`TABLE`] that answers for `stacks` stacks of `coins` coins.
///
/// It is `32 * stacks + height`, where the height is the bit length of `coins`. Past 1,000 stacks
/// or a height of 31 the outcomes repeat, and this gives the key of a smaller position.
///
/// ```
/// assert_eq!(wintable::games::mojo_jojo::key(4, 0b101), 4 * 32 + 3);
/// ```
#[inline]
#[must_use]
pub const fn key(stacks: u64, coins: u64) -> u64 {
    let (row, column) = fold(stacks, coins);
    cell::key(row, column.ilog2()) as u64
}

/// The cell that answers for a position: its row, and a number whose highest bit is its column.
#[inline(always)]
const fn fold(stacks: u64, coins: u64) -> (u32, u32) {
    const { assert!(STACKS_PERIOD == 3 && STACKS_PERIOD >= REPEATS_FROM) };
    const { assert!(HEIGHT_PERIOD == 2 && HEIGHT_PERIOD >= REPEATS_FROM) };

    let (mut row, mut column) = (stacks as u32, ((coins as u32) << 1) | 1);
    if stacks > MAX_STACKS as u64 {
        unlikely();
        row = STACKS_PERIOD + modulo_3(stacks);
    }
    if coins >> MAX_HEIGHT != 0 {
        unlikely();
        column = 1 << (HEIGHT_PERIOD + height_modulo_2(coins));
    }
    (row, column)
}

/// Keeps a branch a branch, so that queries within the published limits don't pay for its work.
#[cold]
#[inline]
const fn unlikely() {}

/// The parity of the bit length.
#[inline]
const fn height_modulo_2(coins: u64) -> u32 {
    const ODD_HEIGHTS: u64 = 0x5555_5555_5555_5555;
    (coins & ODD_HEIGHTS > coins & !ODD_HEIGHTS) as u32
}

/// `n % 3`, without the 64-bit division routine that it would link on a microcontroller.
#[inline]
const fn modulo_3(n: u64) -> u32 {
    // 2³² leaves a remainder of 1, so the halves can be added, and so can their carry.
    let (sum, carry) = (n as u32).overflowing_add((n >> 32) as u32);
    (sum + carry as u32) % 3
}

/// A position at any point of a game. With no stacks or no coins, the side to move has lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The number of stacks.
    pub stacks: u64,
    /// The coins in each stack.
    pub coins: u64,
    /// Whose turn it is.
    pub to_move: Player,
}

impl Position {
    /// The start of a game, with Mojo to move.
    #[must_use]
    pub const fn start(stacks: u64, coins: u64) -> Self {
        Self { stacks, coins, to_move: Player::Mojo }
    }
}

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Take one stack.
    TakeOne,
    /// Take two stacks.
    TakeTwo,
    /// Take half the coins of every stack, the larger half if they are odd.
    Halve,
}

/// Who wins from `position` with perfect play, or has won.
///
/// ```
/// use wintable::games::mojo_jojo::{Player, Position, winner_from};
///
/// let position = Position { stacks: 4, coins: 5, to_move: Player::Jojo };
/// assert_eq!(winner_from(position), Player::Mojo);
/// ```
#[must_use]
pub const fn winner_from(position: Position) -> Player {
    match winner(position.stacks, position.coins) {
        Player::Mojo => position.to_move,
        Player::Jojo => position.to_move.opponent(),
    }
}

/// The legal moves.
///
/// ```
/// use wintable::games::mojo_jojo::{Move, Position, moves};
///
/// assert!(moves(Position::start(1, 5)).eq([Move::TakeOne, Move::Halve]));
/// ```
pub fn moves(position: Position) -> impl Iterator<Item = Move> + Clone {
    [Move::TakeOne, Move::TakeTwo, Move::Halve]
        .into_iter()
        .filter(move |&a_move| play(position, a_move).is_some())
}

/// The position after `a_move`, or `None` if the move is illegal.
///
/// ```
/// use wintable::games::mojo_jojo::{Move, Position, play};
///
/// assert_eq!(play(Position::start(4, 5), Move::Halve).unwrap().coins, 2);
/// assert_eq!(play(Position::start(1, 5), Move::TakeTwo), None);
/// ```
#[must_use]
pub const fn play(position: Position, a_move: Move) -> Option<Position> {
    let (stacks, coins) = match (a_move, position.stacks, position.coins) {
        (Move::TakeOne, stacks @ 1.., coins @ 1..) => (stacks - 1, coins),
        (Move::TakeTwo, stacks @ 2.., coins @ 1..) => (stacks - 2, coins),
        (Move::Halve, stacks @ 1.., coins @ 1..) => (stacks, coins / 2),
        _ => return None,
    };
    Some(Position { stacks, coins, to_move: position.to_move.opponent() })
}

/// A winning move if there is one, and otherwise taking one stack. `None` where the game is over.
///
/// ```
/// use wintable::games::mojo_jojo::{Move, Position, best_move};
///
/// assert_eq!(best_move(Position::start(2, 5)), Some(Move::TakeTwo));
/// ```
#[must_use]
pub const fn best_move(position: Position) -> Option<Move> {
    // Take the last coin if that is possible. Of the other wins, halving ends a game soonest.
    Some(match (position.stacks, position.coins) {
        (0, _) | (_, 0) => return None,
        (1, _) => Move::TakeOne,
        (2, _) => Move::TakeTwo,
        (stacks, coins) if matches!(winner(stacks, coins / 2), Player::Jojo) => Move::Halve,
        (stacks, coins) if matches!(winner(stacks - 2, coins), Player::Jojo) => Move::TakeTwo,
        _ => Move::TakeOne,
    })
}
