//! Solve a game in a build script, and emit its table. Needs the `generate` feature, `std`, and a
//! host with 64-bit atomics.
//!
//! [`solve`] rates every reachable position, [`Solution::pack`] packs the result and checks it
//! against the rules, and [`Packed::emit`] leaves it where
//! [`include_table!`](crate::include_table) finds it. The same rules give the same bytes on any
//! such host, with any threads and memory. The exception is learning on i586, whose floats are
//! wider.
//!
//! [`solve_scored`] and [`solve_heaps`] do the same for other kinds of game, and [`plan`] makes only
//! an opponent, of a far larger one. [`TablebaseMaker`] makes endgame tables. [`check`] tests a table against today's rules.
//!
//! The examples here solve the game that [`Game`](crate::Game)'s example defines: take one to
//! three matches.
//!
//! ```no_run
//! # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
//! # use rules::Matches;
//! // build.rs
//! fn main() -> Result<(), wintable::generate::Error> {
//!     wintable::generate::solve(&Matches, [21])?.pack()?.emit("matches")
//! }
//! ```

// Build scripts run unoptimised, where an iterator chain or a `HashMap` costs many times a plain
// loop over a slice. So the loops that run for each move are plain, and the hottest use `while`.

mod check;
mod emit;
mod error;
mod heaps;
mod learn;
mod memory;
mod out_dir;
mod pack;
mod packed;
mod plan;
mod progress;
mod score_solution;
mod solution;
mod solve;
mod solver;
mod tablebase;
mod threads;
mod verify;

pub use check::{check, check_scored};
#[cfg(all(feature = "file", feature = "generate"))]
pub(crate) use emit::emit;
pub use error::Error;
pub use heaps::solution::{HeapSolution, HeapSummary, PackedHeaps, check_heaps};
pub use learn::learner::Learner;
pub use packed::{Packed, PackedKeyless, PackedLearned, Summary};
pub use plan::{
    planner::{Planner, plan},
    settings::Side,
    summary::{Plan, PlanSummary},
};
pub use progress::{Progress, Stage};
pub use score_solution::{PackedScores, ScoreSolution, ScoreSummary};
pub use solution::Solution;
pub use solver::{Solver, solve, solve_heaps, solve_scored};
pub use tablebase::{
    maker::TablebaseMaker,
    packed::PackedTablebase,
    solution::TablebaseSolution,
    summary::{GuideSummary, TableSummary, TablebaseSummary},
};
