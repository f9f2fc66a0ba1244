//! Solve a two-player game while your crate builds, and answer "who wins, and how" from a static
//! table, without `std` and without an allocator.
//!
//! This crate's own `build.rs` computes the table of [Mojo/Jojo](games::mojo_jojo), one of three
//! built-in [`games`], and a library, firmware or the `wintable` command looks it up. For a game of
//! your own:
//!
//! 1. Write the rules, as a [`Game`] or a [`ScoredGame`]. An [`Engine`] plays them at once.
//! 2. Solve the game, and give the engine the [`Table`]. Now it is perfect everywhere.
//! 3. If the table is too large, make it a [`LearnedTable`]. If the game is too large to solve, give
//!    the engine a book of the opening, or plan a [`Strategy`].
//! 4. For endgame tables, number the positions as an [`Indexed`] game, and make a [`Tablebase`].
//!
//! ```
//! use wintable::{Engine, Game};
//!
//! /// Take one to three matches. Whoever takes the last wins.
//! struct Matches;
//!
//! impl Game for Matches {
//!     type Position = u32;
//!     type Move = u32;
//!
//!     fn moves(&self, heap: u32, mut visit: impl FnMut(u32, u32)) {
//!         (1..=heap.min(3)).for_each(|take| visit(take, heap - take));
//!     }
//!
//!     fn key(&self, heap: u32) -> u64 {
//!         heap.into()
//!     }
//! }
//!
//! let mut memory = [0; 512];
//! assert_eq!(Engine::new(Matches, &mut memory).choose(21, 0), Some(1));
//!
//! # #[cfg(feature = "generate")] {
//! let packed = wintable::generate::solve(Matches, [10_002]).unwrap().pack().unwrap();
//! let mut engine = Engine::new(Matches, &mut memory).table(packed.table());
//! assert_eq!(engine.choose(10_002, 0), Some(2));
//! # }
//! ```
//!
//! The other examples play this game too. In `build.rs`, end with `packed.emit("matches")`, and the
//! program gets the table from [`include_table!`]. `docs/your-own-game.md`, in the package, has
//! every step. Sums of heaps, such as Nim, have [rules](HeapGame) and [a player](HeapOracle) of their own.
//!
//! # Features
//!
//! Libraries and firmware should set `default-features = false`. Features only add, and none
//! changes a table's bytes.
//!
//! | feature | adds | costs |
//! |---|---|---|
//! | none | [`games`], tables and players | no dependency |
//! | `registry` | the module `registry`: the built-in games by name | `phf`, and `phf_codegen` to build |
//! | `file` | the module `file`: table files, read in place | `serde`, `bincode` |
//! | `generate` | the module `generate`: the solvers, the learner, the planner and the maker of tablebases | `std` |
//! | `cli` (default) | the `wintable` command, and all of the above | the command's dependencies |

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(not(feature = "generate"), allow(dead_code, reason = "the generator uses it"))]

#[cfg(any(test, feature = "generate"))]
extern crate std;

#[cfg(feature = "file")]
pub mod file;
pub mod games;
#[cfg(any(test, feature = "generate"))]
pub mod generate;
mod include;
#[cfg(any(test, feature = "file", feature = "generate"))]
mod name;
mod play;
#[cfg(feature = "registry")]
pub mod registry;
mod rules;
mod store;
mod table;

#[doc(hidden)]
pub use include::__find_emitted;
pub use play::{
    engine::{Engine, hint::Hint},
    heap_oracle::{HeapMove, HeapOracle},
    lookahead::Lookahead,
    lookup::Lookup,
    oracle::Oracle,
    score_oracle::ScoreOracle,
    strategy::Strategy,
    tables::TableFor,
};
pub use rules::{
    any::{AnyGame, Step},
    game::Game,
    heap::{HeapGame, HeapRules},
    indexed::Indexed,
    outcome::Outcome,
    scored::{Scored, ScoredGame},
};
pub use store::layout::{Layout, TableError};
pub use table::{
    exact::Table, heap::HeapTable, keyless::KeylessTable, learned::LearnedTable, score::ScoreTable,
    strategy::StrategyTable, tablebase::Tablebase,
};

/// Compiles and runs the manual's examples.
#[cfg(doctest)]
mod manual {
    #[cfg(feature = "generate")]
    #[doc = include_str!("../README.md")]
    struct Readme;

    #[cfg(feature = "generate")]
    #[doc = include_str!("../docs/your-own-game.md")]
    struct YourOwnGame;

    #[cfg(feature = "generate")]
    #[doc = include_str!("../docs/tables.md")]
    struct Tables;

    #[cfg(all(feature = "file", feature = "generate"))]
    #[doc = include_str!("../docs/tablebases.md")]
    struct Tablebases;

    #[cfg(feature = "generate")]
    #[doc = include_str!("../docs/scores.md")]
    struct Scores;

    #[cfg(feature = "generate")]
    #[doc = include_str!("../docs/heaps.md")]
    struct Heaps;

    #[cfg(all(feature = "file", feature = "generate"))]
    #[doc = include_str!("../docs/embedded.md")]
    struct Embedded;

    #[cfg(all(feature = "file", feature = "generate"))]
    #[doc = include_str!("../docs/opponents.md")]
    struct Opponents;
}
