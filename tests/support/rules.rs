//! The examples' games, and two chess endings with rules of their own.

#![allow(dead_code, reason = "each test or benchmark uses some of the games")]

#[path = "../../examples/connect_four/rules.rs"]
pub mod connect_four;
#[path = "../../examples/dobutsu/rules.rs"]
pub mod dobutsu;
#[path = "../../examples/dots_and_boxes/rules.rs"]
pub mod dots_and_boxes;
#[path = "../../examples/kalah/rules.rs"]
pub mod kalah;
#[path = "king_and_pawn.rs"]
pub mod king_and_pawn;
#[path = "king_and_rook.rs"]
pub mod king_and_rook;
#[path = "../../examples/morris/rules.rs"]
pub mod morris;
#[path = "../../examples/tic_tac_toe/rules.rs"]
pub mod tic_tac_toe;
