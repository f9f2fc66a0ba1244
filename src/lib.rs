//! Solve a two-player game while your crate builds, and answer "who wins, and how" from a static
//! table, without `std` and without an allocator.
//!
//! ```
//! # #[cfg(feature = "generate")] {
//! use wintable::{Game, Oracle, generate};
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
//! let packed = generate::solve(Matches, [21]).unwrap().pack().unwrap();
//! assert_eq!(Oracle::new(Matches, packed.table()).best_move(21), Some(1));
//! # }
//! ```
//!
//! The other examples play this game too. In `build.rs`, end with `packed.emit("matches")`, and the
//! program gets the table from [`include_table!`]. `docs/your-own-game.md`, in the package, has
//! every step. Three solved [`games`] are built in.
//!
//! | you want | rules | in `generate` | table | play |
//! |---|---|---|---|---|
//! | the outcome of every position | [`Game`] | `solve` | [`Table`], [`KeylessTable`], [`LearnedTable`] | [`Oracle`] |
//! | the margin of every position | [`ScoredGame`] | `solve_scored` | [`ScoreTable`] | [`ScoreOracle`] |
//! | only a perfect opponent, of a far larger game | [either](AnyGame) | `plan` | [`StrategyTable`] | [`Strategy`] |
//! | an opponent that can be beaten | [either](AnyGame) | nothing | none | [`Lookahead`] |
//! | the Grundy value of any heap | [`HeapGame`] | `solve_heaps` | [`HeapTable`] | [`HeapOracle`] |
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
//! | `generate` | the module `generate`: the solvers and the planner | `std` |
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
pub use include::{__find_emitted, __is_current};
pub use play::{
    engine::{Engine, hint::Hint, tables::TableFor},
    heap_oracle::{HeapMove, HeapOracle},
    lookahead::Lookahead,
    oracle::{Lookup, Oracle},
    score_oracle::ScoreOracle,
    strategy::Strategy,
};
pub use rules::{
    any::{AnyGame, Step},
    game::Game,
    heap::{HeapGame, HeapRules},
    outcome::Outcome,
    scored::{Scored, ScoredGame},
};
pub use store::layout::{Layout, TableError};
pub use table::{
    exact::Table, heap::HeapTable, keyless::KeylessTable, learned::LearnedTable, score::ScoreTable,
    strategy::StrategyTable,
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
