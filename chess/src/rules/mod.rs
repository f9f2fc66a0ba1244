//! Chess for up to five men, without castling. The build script compiles it too, so it uses no table.

pub(crate) mod board;
pub(crate) mod ending;
pub(crate) mod error;
mod estimate;
mod facts;
mod index;
pub(crate) mod moves;
mod notation;
pub(crate) mod position;
mod squares;
mod tactics;

use core::fmt;

use wintable::{Game, Indexed, Outcome};

use self::{ending::Ending, moves::Move, position::Position};

/// The plies without a capture or a pawn's move after which the fifty-move rule draws the game.
pub(crate) const FIFTY_MOVES: u32 = 100;

/// One game for all the endings. Each [`Ending`] is a table, with a slice for each placing of the pawns.
#[derive(Clone, Copy, Debug)]
pub struct Chess;

impl Game for Chess {
    type Position = Position;
    type Move = Move;

    #[inline(always)]
    fn moves(&self, from: Position, visit: impl FnMut(Move, Position)) {
        from.each_move(visit);
    }

    #[inline]
    fn key(&self, position: Position) -> u64 {
        u64::from(position.ending.table()) << 32 | u64::from(position.index())
    }

    #[inline(always)]
    fn ended(&self, position: Position) -> Option<Outcome> {
        if position.ending == Ending::BARE_KINGS {
            Some(Outcome::Draw)
        } else if position.can_move() {
            None
        } else if position.is_in_check(position.is_first_to_move) {
            Some(Outcome::Loss)
        } else {
            Some(Outcome::Draw)
        }
    }

    #[inline]
    fn estimate(&self, position: Position) -> i32 {
        estimate::of(position)
    }
}

impl Indexed for Chess {
    #[inline(always)]
    fn locate(&self, position: Position) -> (u32, u64) {
        (position.ending.table(), position.index().into())
    }

    #[inline]
    fn size(&self, table: u32) -> u64 {
        Ending::of_table(table).map_or(0, |ending| index::size(ending).into())
    }

    #[inline(always)]
    fn position(&self, table: u32, index: u64) -> Option<Position> {
        Position::at(Ending::of_table(table)?, index.try_into().ok()?)
    }

    fn name(&self, table: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Ending::of_table(table).map_or("unknown", Ending::name))
    }

    #[inline]
    fn slice_size(&self, table: u32) -> u64 {
        Ending::of_table(table).map_or(0, |ending| index::slice_size(ending).into())
    }

    #[inline]
    fn draw_after(&self) -> Option<u32> {
        Some(FIFTY_MOVES)
    }

    #[inline(always)]
    fn facts(&self, position: Position, visit: impl FnMut(u8)) {
        facts::each(position, visit);
    }

    /// With fewer than five men, the lookups would cost more time than they save bytes.
    #[inline(always)]
    fn captures(&self, position: Position, visit: impl FnMut(Position)) {
        if position.ending.men() == 5 {
            position.each_plain_capture(visit);
        }
    }

    #[inline(always)]
    fn unmoves(&self, position: Position, visit: impl FnMut(Position)) -> bool {
        position.each_unmove(visit);
        true
    }
}
