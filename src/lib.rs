//! Solve a small two-player game while your crate builds, and answer "who wins, and how" from a
//! static table: in constant time, in a `const fn`, without `std` and without an allocator.
//!
//! ```
//! use wintable::games::mojo_jojo::{self, Player};
//!
//! const WINNER: Player = mojo_jojo::winner(4, 5);
//! assert_eq!(WINNER, Player::Jojo);
//! ```
//!
//! # Your own game
//!
//! 1. Write its rules as a [`Game`].
//! 2. In `build.rs`, solve and emit them with the `generate` module.
//! 3. Bring the [`Table`] in with [`include_table!`], and hand it to an [`Oracle`].
//!
//! A [`KeylessTable`] is several times smaller, and promises less. `docs/your-own-game.md`, in the
//! package, is a guide from the rules to a playing opponent.
//!
//! # Features
//!
//! Libraries and firmware should set `default-features = false`. Features only add, and none
//! changes a table's bytes.
//!
//! | feature | adds | costs |
//! |---|---|---|
//! | none | [`games`], tables and [`Oracle`] | no dependency |
//! | `registry` | the module `registry`: the built-in games by name | no dependency |
//! | `file` | the module `file`: table files, read in place | `serde`, `bincode` |
//! | `generate` | the module `generate`: the solver, for build scripts | `std` |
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
    exact::Table, heap::HeapTable, keyless::KeylessTable, score::ScoreTable,
    strategy::StrategyTable,
};

/// Compiles and runs the manual's examples.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;

    #[cfg(feature = "generate")]
    #[doc = include_str!("../docs/your-own-game.md")]
    struct YourOwnGame;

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
