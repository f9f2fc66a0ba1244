//! Corrects a policy until no line is longer than the bound, and its wins are not much longer than they
//! need be.
//!
//! It is policy iteration: a node changes to a move whose line is shorter, which can make no cycle and
//! lengthen no line. But each change costs bytes. So a unit of *flow* runs from every start that is too slow
//! down its longest line, and only a batch of the nodes where flow times gain is greatest is changed.

use core::cmp::Reverse;
use std::{vec, vec::Vec};

use super::goals::Goals;
use super::graph::{Edges, Graph, Lost, Node, Won};
use super::lines::{IsWanted, Lines};
use super::policy::Policy;
use crate::generate::{Error, threads};

/// What a policy and its repair take.
pub(super) const BYTES_PER_WON_NODE: usize = 21;
pub(super) const BYTES_PER_LOST_NODE: usize = 8;

/// The mean win may take this many times the plies of the shortest.
const STRETCH: f64 = 1.49;
/// Where the shortest wins give men away, that may be out of reach. The mean may always take this many times
/// the plies of the shortest that give nothing away.
const TIDY_STRETCH: f64 = 1.1;
/// In a large graph, the last steps to that mean would take most of the table's bytes, and hours. So there a change for the sake
/// of the mean must save this many plies in all.
const LEAST_WORTH_IF_LARGE: f64 = 150.0;
/// The changes in a batch, while there are few corrections: a few, and one for each so many won nodes.
const LEAST_BATCH: usize = 32;
const NODES_PER_CHANGE: usize = 1 << 14;
/// The nodes that are examined for each change of a batch.
const EXAMINED: usize = 16;
/// A batch takes no change that is worth less than its best one by more than this factor. The best may well
/// make it needless. But measuring a large graph is slow, so there the best are one in so many of the batch.
const SPREAD: f64 = 16.0;
const LEADERS_IF_LARGE: usize = 16;
/// Once a large graph has one line that is too long for so many of the batch, each is cut short by itself.
const STRAGGLERS: usize = 32;
/// Changes on one line overlap, so together they may save this many times less than they promise.
const OVERLAP: u64 = 8;
/// Passing over one more move costs about this share of a correction.
const COST_OF_PASSING: f64 = 0.15;

/// A move that would shorten the lines through a won node.
struct Change {
    node: Won,
    target: Lost,
    /// The plies that each of those lines would save.
    gain: u32,
    /// Flow times gain, for each byte.
    worth: f64,
}

pub(super) fn repair<'a>(
    policy: Policy<'a>,
    goals: &'a Goals,
    threads: usize,
    is_wanted: IsWanted<'_>,
) -> Result<Policy<'a>, Error> {
    let graph = policy.graph;
    let allowed = allowed_plies(graph, goals);
    let least_worth = if graph.is_large() { LEAST_WORTH_IF_LARGE } else { 0.0 };
    let mut lines = Lines::new(policy, goals, threads);
    lines.measure(is_wanted)?;
    let mut may_save_plies = true;
    loop {
        is_wanted()?;
        let total: u64 = graph.won_nodes().map(|node| u64::from(lines.length(node))).sum();
        let too_long = too_long(&lines);
        let batch =
            LEAST_BATCH + graph.won.len() / NODES_PER_CHANGE + lines.policy.corrected.len() / 4;
        let excess = OVERLAP * total.saturating_sub(allowed);
        if excess > 0 && may_save_plies {
            let made = improve(&mut lines, graph.won_nodes(), batch, excess, least_worth);
            // A few more changes are not worth measuring a large graph again and again.
            may_save_plies = made > leaders(graph, batch);
            lines.measure_again();
        } else if too_long.is_empty() {
            drop_needless(&mut lines);
            return Ok(lines.policy);
        } else if graph.is_large() && too_long.len() <= batch / STRAGGLERS {
            lines.cut_short(&too_long);
            lines.measure(is_wanted)?;
        } else if improve(&mut lines, too_long.iter().copied(), batch, u64::MAX, 0.0) > 0 {
            lines.measure_again();
        } else if graph.is_large() {
            lines.cut_short(&too_long);
            lines.measure(is_wanted)?;
        } else {
            // Only changes off these lines could shorten them. A line whose every move lowers the
            // distance is short enough, so each has a node to settle.
            let line = |&start: &Won| Vec::from_iter(lines.line(start));
            for mut line in Vec::from_iter(too_long.iter().take(batch).map(line)) {
                lines.settle(&mut line, &mut Edges::default());
            }
            lines.measure(is_wanted)?;
            may_save_plies = true;
        }
    }
}

/// How many of a `batch` of changes may be worth far more than the rest.
fn leaders(graph: &Graph<'_>, batch: usize) -> usize {
    if graph.is_large() { batch / LEADERS_IF_LARGE } else { 0 }
}

/// A lost position takes a ply more than its longest reply. So a won node must stay below the bound, unless its
/// distance is the bound, and then it is no reply.
fn too_long(lines: &Lines<'_>) -> Vec<Won> {
    let graph = lines.policy.graph;
    let order = &lines.from_the_end;
    let long = &order[order.partition_point(|&node| lines.length(node) < graph.bound)..];
    long.iter()
        .copied()
        .filter(|&node| lines.length(node) > graph.distance(Node::Won(node)))
        .collect()
}

/// The most plies that the lines of all won nodes may add up to.
fn allowed_plies(graph: &Graph<'_>, goals: &Goals) -> u64 {
    let sum = |plies: &dyn Fn(Node) -> u32| {
        let of_nodes: u64 = graph.won_nodes().map(|node| u64::from(plies(Node::Won(node)))).sum();
        (graph.last_steps + of_nodes) as f64
    };
    let shortest = sum(&|node| graph.distance(node));
    let tidy = sum(&|node| goals.tidy_distance(graph, node));
    (STRETCH * shortest).max(TIDY_STRETCH * tidy) as u64 - graph.last_steps
}

/// Makes up to a `batch` of changes on the lines from the `starts`, or as many as save the `excess` of plies.
/// Each is worth the `least_worth` at least. Says how many it made.
fn improve(
    lines: &mut Lines<'_>,
    starts: impl Iterator<Item = Won>,
    batch: usize,
    mut excess: u64,
    least_worth: f64,
) -> usize {
    let graph = lines.policy.graph;
    let mut flows = vec![0u32; graph.won.len()];
    starts.for_each(|start| flows[start as usize] = 1);
    for &node in lines.from_the_end.iter().rev() {
        let flow = flows[node as usize];
        if flow > 0 {
            flows[lines.next(node) as usize] += flow;
        }
    }

    let mut changes = best_changes(lines, &flows, EXAMINED * batch, least_worth);
    let floor =
        changes.get(leaders(graph, batch)).map_or(0.0, |best| best.worth / SPREAD).max(least_worth);
    changes.retain(|change| change.worth >= floor);
    let first_flows = Vec::from_iter(changes.iter().map(|change| flows[change.node as usize]));
    let mut made = 0;
    for (change, first_flow) in changes.iter().zip(first_flows) {
        let flow = flows[change.node as usize];
        // An earlier change has led most of its flow elsewhere.
        if flow <= first_flow / 2 {
            continue;
        }
        for node in lines.line(change.node) {
            flows[node as usize] = flows[node as usize].saturating_sub(flow);
        }
        lines.policy.take(change.node, change.target);
        made += 1;
        excess = excess.saturating_sub(u64::from(flow) * u64::from(change.gain));
        if made == batch || excess == 0 {
            break;
        }
    }
    made
}

/// The changes at the `count` most promising nodes, from the greatest worth down. It looks further if those have
/// too few, so it is empty only if no node has one that could be worth over `least_worth`.
fn best_changes(lines: &Lines<'_>, flows: &[u32], count: usize, least_worth: f64) -> Vec<Change> {
    let mut examined = count;
    loop {
        let nodes = most_promising(lines, flows, examined, least_worth as u64);
        let pieces = threads::map(lines.threads, nodes.chunks(256), |nodes| {
            let mut scratch = [Edges::default(), Edges::default()];
            let change = |&node: &Won| best_change(lines, node, flows[node as usize], &mut scratch);
            Vec::from_iter(nodes.iter().filter_map(change))
        });
        let mut changes = Vec::from_iter(pieces.into_iter().flatten());
        if changes.len() >= count / EXAMINED || nodes.len() < examined {
            changes.sort_by(|a, b| b.worth.total_cmp(&a.worth));
            return changes;
        }
        examined *= 8;
    }
}

/// Up to so many of the nodes where the flow, times the most that a change could gain, is greatest and above the
/// `floor`.
fn most_promising(lines: &Lines<'_>, flows: &[u32], count: usize, mut floor: u64) -> Vec<Won> {
    let graph = lines.policy.graph;
    let mut best: Vec<(Reverse<u64>, Won)> = Vec::new();
    for node in graph.won_nodes() {
        let flow = u64::from(flows[node as usize]);
        let length = lines.length(node);
        // Most nodes need no look at their distance.
        if flow * u64::from(length) <= floor {
            continue;
        }
        let promise = flow * u64::from(length - graph.distance(Node::Won(node)));
        if promise > floor && !lines.duties.contains_key(&node) {
            best.push((Reverse(promise), node));
        }
        if best.len() == 2 * count {
            (Reverse(floor), _) = *best.select_nth_unstable(count - 1).1;
            best.truncate(count);
        }
    }
    best.sort_unstable();
    best.into_iter().take(count).map(|(_, node)| node).collect()
}

/// The best change at `node` that gives no more away than its present move.
fn best_change(
    lines: &Lines<'_>,
    node: Won,
    flow: u32,
    [for_choices, for_replies]: &mut [Edges; 2],
) -> Option<Change> {
    let policy = &lines.policy;
    let choices = policy.graph.choices(node, for_choices);
    let tier = policy.taken(node, choices).tier;
    let length = lines.length(node);
    let mut best: Option<Change> = None;
    for &choice in choices.iter().filter(|choice| choice.tier <= tier) {
        // Spares listing its replies.
        if 1 + policy.graph.distance(Node::Lost(choice.target)) >= length {
            continue;
        }
        let gain = length.saturating_sub(lines.length_by(choice.target, for_replies));
        let passed = choices.iter().filter(|&&other| policy.rank(other) < policy.rank(choice));
        let cost = 1.0 + COST_OF_PASSING * passed.count() as f64;
        let worth = f64::from(flow) * f64::from(gain) / cost;
        if worth > best.as_ref().map_or(0.0, |best| best.worth) {
            best = Some(Change { node, target: choice.target, gain, worth });
        }
    }
    best
}

/// Takes back each correction whose node's preferred move has become as quick. That lengthens no line.
fn drop_needless(lines: &mut Lines<'_>) {
    let mut edges = Edges::default();
    for (node, preferred) in lines.policy.corrected.clone() {
        if lines.length_by(preferred, &mut edges) <= lines.length(node) {
            lines.policy.take(node, preferred);
        }
    }
}
