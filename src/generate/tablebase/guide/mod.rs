//! Makes and proves a table's *guide*: a model that scores lost positions, and corrections to it.
//!
//! The winner goes to the lost position with the lowest score. A player needs only some way to the end, so
//! the corrections are only where that would circle or take too long.
//!
//! | module | job |
//! |---|---|
//! | `known` | lets the run-time player read the solved tables |
//! | `graph` | the choices that the guide has to make, and the replies to them |
//! | `lesson` | trains the model: a softmax over the winning moves, and a regression on the distance |
//! | `policy` | the move of each won position, and the lengths of its lines |
//! | `repair` | corrects a policy, by policy iteration in batches |
//! | `proof` | plays the run-time player against every defence |

mod graph;
mod known;
mod lesson;
mod policy;
mod proof;
mod repair;

use std::vec::Vec;

pub(super) use self::proof::prove;
use self::{graph::Graph, lesson::Course, policy::Policy};
use super::{extent::Extent, job::Job, order::Solved, outcomes::TRAINING_BYTES};
use crate::Indexed;
use crate::generate::learn::{mistakes, of_facts, trials::Training};
use crate::generate::{Error, Stage};

/// Without `draw_after`, a guide may take twice the longest stay, or this many plies if that is more.
const LEAST_BOUND: u32 = 100;

/// A guide gains far less from long training than outcomes do, so it gets this share of the effort.
const EFFORT: f64 = 0.25;

/// The least that a guide takes. Its graph comes on top, and can't be known before the table is solved.
pub(super) fn memory_needed(extent: &Extent) -> usize {
    extent.size.saturating_mul(20).saturating_add(TRAINING_BYTES)
}

/// The most plies that the guided player may stay in one slice.
fn bound<G: Indexed>(solved: &Solved<'_, G>) -> u32 {
    let longest_stay = u32::from(solved.outcomes.counts.longest_stay);
    let bound = solved.game.draw_after().unwrap_or(LEAST_BOUND.max(2 * longest_stay));
    // The proof counts plies in two bytes, and keeps two values for its own use.
    bound.min(u32::from(u16::MAX) - 2)
}

/// The guide's part, which is empty if no winning move can go round in circles or take too long.
pub(super) fn make<G: Indexed + Sync>(
    solved: &Solved<'_, G>,
    training: Training,
    job: &mut Job<'_>,
) -> Result<Vec<u8>, Error> {
    let before = job.memory.clone();
    let graph = Graph::new(solved, bound(solved), job)?;
    let part = if graph.any_choice_finishes() { Vec::new() } else { learn(&graph, training, job)? };
    job.memory = before;
    Ok(part)
}

fn learn(graph: &Graph, training: Training, job: &mut Job<'_>) -> Result<Vec<u8>, Error> {
    job.memory.take(TRAINING_BYTES + policy::BYTES_PER_NODE * graph.len())?;
    let memory = job.memory.clone();
    let threads = job.threads;
    let mut report = |done: f64| job.report(Stage::Guiding, 0, Some(done));
    let training = Training { effort: EFFORT * training.effort, ..training };
    let course = Course::new(graph, threads);
    let model = of_facts::best_model(&course, training, &mut |done| report(0.9 * done))?;
    let mut policy = Policy::new(graph, &model, threads);
    repair::repair(&mut policy, &mut || report(0.9))?;
    let (widths, store) = mistakes::pack(&policy, &memory, threads, &mut |_| report(1.0))?;
    Ok([&widths[..], &model, &store].concat())
}
