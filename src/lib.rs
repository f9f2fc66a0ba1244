//! Solve small two-player games at build time.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(any(test, feature = "generate"))]
extern crate std;

#[cfg(feature = "file")]
pub mod file;
mod game;
pub mod games;
#[cfg(any(test, feature = "generate"))]
pub mod generate;
mod include;
#[cfg(any(test, feature = "file", feature = "generate"))]
mod name;
mod oracle;
mod outcome;
#[cfg(feature = "registry")]
pub mod registry;
mod table;

pub use game::Game;
pub use oracle::{Lookup, Oracle};
pub use outcome::Outcome;
pub use table::{KeylessTable, Layout, Table, TableError};
