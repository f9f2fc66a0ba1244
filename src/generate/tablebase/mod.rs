//! Makes a tablebase, one table at a time.
//!
//! | module | job |
//! |---|---|
//! | `maker`, `making` | the settings, and what is done with each solved table |
//! | `order` | which tables are solved, and in what order |
//! | `survey` | checks the user's index on a sample, and finds where a table leads |
//! | `retrograde` | solves a table into `cell`s of two bytes an index |
//! | `verify` | derives every cell again, and leaves the outcomes in two bits an index |
//! | `puzzles` | the positions whose outcomes must be stored, and samples of them |
//! | `outcomes` | learns and packs those, and reads them back |
//! | `guide` | makes and proves the guide |
//! | `packed`, `folder`, `lineage` | the bytes, their files, and the hashes that tell when one is out of date |

mod cell;
mod extent;
#[cfg(all(feature = "file", feature = "generate"))]
mod folder;
mod guide;
mod job;
mod lineage;
pub(super) mod maker;
mod making;
mod order;
mod outcomes;
pub(super) mod packed;
mod puzzles;
mod retrograde;
pub(super) mod solution;
pub(super) mod summary;
mod survey;
#[cfg(test)]
mod tests;
mod unpacked;
mod verify;
