//! Makes and proves a table's *guide*: a model that scores lost positions, and corrections to it.
//!
//! The winner goes to the lost position with the lowest score. A player needs only some way to the end, so
//! the corrections are only where that would circle or take too long.
//!
//! | module | job |
//! |---|---|
//! | `known` | lets the run-time player read the solved tables |
//! | `graph`, `numbering` | the choices that the guide has to make, and the replies to them |
//! | `need` | whether any choice will do |
//! | `goals` | how far each position is from the end, for a player who gives nothing away |
//! | `course`, `lesson` | train the model: a softmax over the winning moves, and a regression on the distance |
//! | `policy`, `lines` | the move of each won position, and the lengths of its lines |
//! | `repair` | corrects a policy, by policy iteration in batches |
//! | `proof` | plays the run-time player against every defence |
//!
//! No line leaves its slice, so a large table is done a *section* of whole slices at a time.

mod course;
mod goals;
mod graph;
mod known;
mod lesson;
mod lines;
mod need;
mod numbering;
mod policy;
mod proof;
mod repair;

use core::ops::Range;
use std::vec::Vec;

pub(super) use self::proof::prove;
use self::{course::Course, goals::Goals, graph::Graph, known::Known, policy::Policy};
use super::{extent::Extent, job::Job, order::Solved, outcomes::TRAINING_BYTES, packed};
use crate::Indexed;
use crate::generate::learn::{mistakes, of_facts, trials::Training};
use crate::generate::{Error, Stage, threads};

/// Without `draw_after`, a guide may take twice the longest stay, or this many plies if that is more.
const LEAST_BOUND: u32 = 100;

/// The most indices of a section, unless one slice has more. Unit tests have small ones, so that they meet many.
const MAX_SECTION: usize = if cfg!(test) { 1 << 13 } else { 1 << 27 };

/// A guide gains far less from long training than outcomes do, so it gets this share of the effort.
const EFFORT: f64 = 0.25;

/// The least that a guide takes. Its graph comes on top, and can't be known before the table is solved.
pub(super) fn memory_needed(extent: &Extent) -> usize {
    span(extent).saturating_mul(7).saturating_add(TRAINING_BYTES)
}

/// The indices of a section.
fn span(extent: &Extent) -> usize {
    let slices = extent.slice_count();
    let most_slices = (MAX_SECTION / extent.slice_size).max(1);
    extent.size.min(slices.div_ceil(slices.div_ceil(most_slices)) * extent.slice_size)
}

fn sections(job: &Job<'_>) -> impl ExactSizeIterator<Item = Range<usize>> + use<> {
    threads::pieces(0..job.extent.size, span(&job.extent))
}

/// The most plies that the guided player may stay in one slice.
fn bound<G: Indexed>(solved: &Solved<'_, G>) -> u32 {
    let longest_stay = u32::from(solved.outcomes.counts.longest_stay);
    let bound = solved.game.draw_after().unwrap_or(LEAST_BOUND.max(2 * longest_stay));
    // The proof counts plies in two bytes, and keeps two values for its own use.
    bound.min(u32::from(u16::MAX) - 2)
}

/// The guide's parts. There is none if no winning move can go round in circles or take too long.
pub(super) fn make<G: Indexed + Sync>(
    solved: &Solved<'_, G>,
    training: Training,
    job: &mut Job<'_>,
) -> Result<Vec<u8>, Error> {
    let count = sections(job).len() as f64;
    let mut parts = Vec::new();
    for section in sections(job) {
        let before = job.memory.clone();
        let known = Known::new(solved, section.clone(), None, Stage::Guiding, job)?;
        let graph = Graph::new(&known, section, bound(solved), job)?;
        let share = parts.len() as f64 / count..(parts.len() + 1) as f64 / count;
        let needs_none = need::any_choice_finishes(&graph, job)?;
        parts.push(if needs_none { None } else { Some(learn(graph, training, share, job)?) });
        job.memory = before;
    }
    if parts.iter().all(Option::is_none) {
        return Ok(Vec::new());
    }
    let blank = mistakes::blank_part();
    Ok(packed::joined(span(&job.extent), parts.iter().map(|part| part.as_ref().unwrap_or(&blank))))
}

/// The part of one section, which is this `share` of the whole work.
fn learn(
    mut graph: Graph<'_>,
    training: Training,
    share: Range<f64>,
    job: &mut Job<'_>,
) -> Result<Vec<u8>, Error> {
    let threads = job.threads;
    graph.keep_edges(job)?;
    let graph = &graph;
    let goals = Goals::new(graph, job)?;
    let for_repair = TRAINING_BYTES
        + repair::BYTES_PER_WON_NODE * graph.won.len()
        + repair::BYTES_PER_LOST_NODE * graph.lost.len();
    let memory = job.memory.clone();
    memory.take(for_repair)?;

    let course = Course::new(graph, &goals, job)?;
    job.memory.allows(if graph.is_large() { TRAINING_BYTES } else { for_repair })?;
    let mut report = |done: f64| {
        job.report(Stage::Guiding, 0, Some(share.start + done * (share.end - share.start)))
    };
    let training = Training { effort: EFFORT * training.effort, ..training };
    let model = of_facts::best_model(&course, training, &mut |done| report(0.9 * done))?;
    drop(course);

    let policy = Policy::new(graph, &model, threads);
    let policy = repair::repair(policy, &goals, threads, &mut || report(0.9))?;
    let (widths, store) = mistakes::pack(&policy, &memory, threads, &mut |_| report(1.0))?;
    Ok([&widths[..], &model, &store].concat())
}
