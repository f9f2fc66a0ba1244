//! Corrects a policy until no line is longer than the bound, and its wins are not much longer than they
//! need be.
//!
//! It is policy iteration: a node changes to a move whose line is shorter, which can make no cycle and
//! lengthen no line. But each change costs bytes. So a unit of *flow* runs from every start that is too slow
//! down its longest line, and only a batch of the nodes where flow times gain is greatest is changed.

use std::{vec, vec::Vec};

use super::graph::{END, Graph};
use super::policy::{Duty, Policy};
use crate::generate::Error;

/// The mean win may take this many times the plies of the shortest.
const STRETCH: f64 = 1.49;
/// Where the shortest wins give men away, that may be out of reach. The mean may always take this many times
/// the plies of the shortest that give nothing away.
const TIDY_STRETCH: f64 = 1.1;
/// The changes in a batch, while there are few corrections.
const LEAST_BATCH: usize = 32;
/// A batch takes no change that is worth less than its best one by more than this factor. The best may well
/// make it needless.
const SPREAD: f64 = 16.0;
/// Changes on one line overlap, so together they may save this many times less than they promise.
const OVERLAP: u64 = 8;
/// Passing over one more move costs about this share of a correction.
const COST_OF_PASSING: f64 = 0.15;

/// A move that would shorten the lines through a won node.
struct Change {
    node: u32,
    edge: usize,
    /// The plies that each of those lines would save.
    gain: u32,
    /// Flow times gain, for each byte.
    worth: f64,
}

/// `is_wanted` is called between the batches, and may cancel the work.
pub(super) fn repair(
    policy: &mut Policy<'_>,
    is_wanted: &mut dyn FnMut() -> Result<(), Error>,
) -> Result<(), Error> {
    let graph = policy.graph;
    let allowed = allowed_plies(graph);
    policy.measure();
    loop {
        is_wanted()?;
        let mut total = 0;
        let mut corrections = 0;
        for node in graph.won_nodes() {
            total += u64::from(policy.lengths[node as usize]);
            corrections += usize::from(policy.is_corrected(node));
        }
        let order = &policy.from_the_end;
        let too_long = order
            [order.partition_point(|&node| policy.lengths[node as usize] <= graph.bound)..]
            .to_vec();
        let batch = LEAST_BATCH + corrections / 4;
        let excess = OVERLAP * total.saturating_sub(allowed);
        if excess > 0 && improve(policy, graph.won_nodes(), batch, excess) {
            policy.measure_again();
        } else if too_long.is_empty() {
            drop_needless(policy);
            return Ok(());
        } else if improve(policy, too_long.iter().copied(), batch, u64::MAX) {
            policy.measure_again();
        } else {
            // Only changes off these lines could shorten them. A line whose every move lowers the
            // distance is within the bound, so each has a node to settle.
            let line = |&start: &u32| Vec::from_iter(policy.line(start));
            for line in Vec::from_iter(too_long.iter().take(batch).map(line)) {
                policy.settle(&line);
            }
            policy.measure();
        }
    }
}

/// The most plies that the lines of all won nodes may add up to.
fn allowed_plies(graph: &Graph) -> u64 {
    let sum = |plies: &dyn Fn(u32) -> u32| {
        (graph.last_steps + graph.won_nodes().map(|node| u64::from(plies(node))).sum::<u64>())
            as f64
    };
    let shortest = sum(&|node| graph.nodes[node as usize].distance.into());
    let tidy = sum(&|node| graph.tidy_distance(node));
    (STRETCH * shortest).max(TIDY_STRETCH * tidy) as u64 - graph.last_steps
}

/// Makes up to a `batch` of changes on the lines from the `starts`, or as many as save the `excess` of plies.
/// Says whether it found any.
fn improve(
    policy: &mut Policy<'_>,
    starts: impl Iterator<Item = u32>,
    batch: usize,
    mut excess: u64,
) -> bool {
    let mut flows = vec![0u32; policy.graph.len()];
    starts.for_each(|start| flows[start as usize] = 1);
    for &node in policy.from_the_end.iter().rev().filter(|&&node| node != END) {
        flows[policy.next(node) as usize] += flows[node as usize];
    }

    let mut changes = best_changes(policy, &flows, 8 * batch);
    let floor = changes.first().map_or(0.0, |best| best.worth / SPREAD);
    changes.retain(|change| change.worth >= floor);
    let first_flows = Vec::from_iter(changes.iter().map(|change| flows[change.node as usize]));
    let mut made = 0;
    for (change, first_flow) in changes.iter().zip(first_flows) {
        let flow = flows[change.node as usize];
        // An earlier change has led most of its flow elsewhere.
        if flow <= first_flow / 2 {
            continue;
        }
        for node in policy.line(change.node) {
            flows[node as usize] = flows[node as usize].saturating_sub(flow);
        }
        policy.take(change.node, change.edge);
        made += 1;
        excess = excess.saturating_sub(u64::from(flow) * u64::from(change.gain));
        if made == batch || excess == 0 {
            break;
        }
    }
    made > 0
}

/// Up to so many changes, from the greatest worth down.
fn best_changes(policy: &Policy<'_>, flows: &[u32], count: usize) -> Vec<Change> {
    let graph = policy.graph;
    let mut changes: Vec<Change> = Vec::new();
    // `count` of the changes are worth this much at least.
    let mut floor = 0.0;
    let keep_best = |changes: &mut Vec<Change>| {
        changes.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        changes.truncate(count);
    };
    for node in graph.won_nodes().filter(|&node| policy.duties[node as usize] == Duty::Free) {
        let flow = f64::from(flows[node as usize]);
        let length = policy.lengths[node as usize];
        // No change gains more than this, and most nodes need no closer look.
        let most_gain = length - u32::from(graph.nodes[node as usize].distance);
        if flow * f64::from(most_gain) <= floor {
            continue;
        }
        changes.extend(best_change(policy, node, flow, floor));
        if changes.len() == 2 * count {
            keep_best(&mut changes);
            floor = changes[count - 1].worth;
        }
    }
    keep_best(&mut changes);
    changes
}

/// The best change at `node` that gives no more away than its present move, if that is worth over `floor`.
fn best_change(policy: &Policy<'_>, node: u32, flow: f64, floor: f64) -> Option<Change> {
    let graph = policy.graph;
    let tier = graph.tiers[policy.taken(node)];
    let mut best: Option<Change> = None;
    for edge in graph.edges(node).filter(|&edge| graph.tiers[edge] <= tier) {
        let length = 1 + policy.lengths[graph.targets[edge] as usize];
        let gain = policy.lengths[node as usize].saturating_sub(length);
        let to_beat = best.as_ref().map_or(floor, |best| best.worth);
        if flow * f64::from(gain) > to_beat {
            let cost = 1.0 + COST_OF_PASSING * policy.passed_over(node, edge) as f64;
            let worth = flow * f64::from(gain) / cost;
            if worth > to_beat {
                best = Some(Change { node, edge, gain, worth });
            }
        }
    }
    best
}

/// Takes back each correction whose node's preferred move has become as quick. That lengthens no line.
fn drop_needless(policy: &mut Policy<'_>) {
    for node in policy.graph.won_nodes() {
        if !policy.is_corrected(node) {
            continue;
        }
        let preferred = policy.preferred[node as usize] as usize;
        if policy.lengths[policy.graph.targets[preferred] as usize] < policy.lengths[node as usize]
        {
            policy.take(node, preferred);
        }
    }
}
