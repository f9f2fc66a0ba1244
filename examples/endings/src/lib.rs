//! The outcome of every chess position with up to four men, from 35 learned tables. It needs no `std`, no
//! allocator and no search.
//!
//! ```
//! use wintable::Outcome;
//!
//! // Réti's study: the king seems too far from both pawns, but White draws.
//! let board = "7K/8/k1P5/7p/8/8/8/8 w - -".parse()?;
//! assert_eq!(endings::probe(&board)?, Outcome::Draw);
//! # Ok::<(), endings::Error>(())
//! ```
//!
//! To play, give [`table`] to an engine:
//!
//! ```
//! use endings::{Chess, Position};
//!
//! let position = Position::try_from(&"7K/8/k1P5/7p/8/8/8/8 w - -".parse()?)?;
//! let mut memory = [0; 4096];
//! let mut engine = wintable::Engine::new(Chess, &mut memory).table_for(endings::table);
//! assert_eq!(engine.choose(position, 0).unwrap().to_string(), "h8g7");
//! # Ok::<(), endings::Error>(())
//! ```

#![no_std]

mod board;
mod ending;
mod error;
mod facts;
mod key;
mod position;
mod rules;
mod squares;
mod symmetry;

use wintable::{LearnedTable, Outcome};

pub use crate::{
    board::{Board, Colour},
    ending::{Ending, Kind},
    error::Error,
    position::Position,
    rules::{Chess, Move},
};

/// The packed bytes of each ending.
static TABLES: [&[u8]; Ending::COUNT] = include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// The outcome for the side to move, with best play.
///
/// The count towards the fifty-move rule is taken as 0. From there the rule changes no outcome of up to four men.
///
/// # Errors
///
/// If the board is illegal, or has a right to castle or a fifth man.
pub fn probe(board: &Board) -> Result<Outcome, Error> {
    let position = Position::try_from(board)?;
    match table(position) {
        Some(table) => Ok(table.outcome(key::key(position))),
        None if position.ending == Ending::BARE_KINGS => Ok(Outcome::Draw),
        None => Err(Error::NoTable(position.ending)),
    }
}

/// The table that holds `position`, for `Engine::table_for`. Two bare kings have none.
pub fn table(position: Position) -> Option<LearnedTable<'static>> {
    LearnedTable::from_bytes(TABLES[position.ending.index()]).ok()
}
