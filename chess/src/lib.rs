//! The outcome of every chess position with up to four men and no right to castle, and a move that finishes
//! every win. It needs no `std`, no allocator and no files. A feature adds rook and pawn against rook.
//!
//! ```
//! use wintable_chess::{Board, Verdict};
//!
//! // Réti's study: the king seems too far from both pawns, but White draws.
//! let board: Board = "7K/8/k1P5/7p/8/8/8/8 w - - 0 1".parse()?;
//! assert_eq!(wintable_chess::probe(&board)?, Verdict::Draw);
//! assert_eq!(wintable_chess::best_move(&board)?, Some("h8g7".parse()?));
//! # Ok::<(), wintable_chess::Error>(())
//! ```
//!
//! With more men than the tables have, wintable's engine can search its way into them:
//!
//! ```
//! use wintable_chess::{Chess, Position, TABLEBASE, wintable::Engine};
//!
//! let position = Position::try_from(&"7k/8/8/8/8/8/r7/RR2K3 w - -".parse()?)?;
//! let mut memory = [0; 4096];
//! let mut engine = Engine::new(Chess, &mut memory).table(TABLEBASE).budget(1000);
//! assert_eq!(engine.choose(position, 0).unwrap().to_string(), "a1a2");
//! # Ok::<(), wintable_chess::Error>(())
//! ```
//!
//! # Features
//!
//! A library or firmware should set `default-features = false`, and name the tables that it wants.
//!
//! | feature | adds |
//! |---|---|
//! | `three-men` | the outcomes of the five endings of three men |
//! | `four-men` | those, and the thirty of four men |
//! | `five-men` | those, and KRPvKR with the four endings that it can promote to |
//! | `guides` | the guides of those endings, by which [`best_move`] finishes every win |
//! | `file` | `Tablebase::from_file`, for the [`Tables`] that are not built in |
//! | `program` | the `wintable-chess` command, which needs `std` |

#![no_std]

mod rules;
mod tables;
mod verdict;

pub use wintable::{self, Outcome, Tablebase};

pub use crate::rules::{
    Chess,
    board::{Board, Colour},
    ending::{Ending, Kind},
    error::Error,
    moves::Move,
    position::Position,
};
pub use crate::tables::{TABLEBASE, Tables, best_move, moves, probe};
pub use crate::verdict::Verdict;

/// Compiles and runs the README's examples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
