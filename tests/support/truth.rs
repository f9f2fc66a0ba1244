//! Random graphs, and their values by a naive fixed point.

use std::collections::BTreeSet;

use proptest::{collection::vec, option, prelude::*, sample::select};
use wintable::Outcome::{self, Draw, Loss, Win};

use crate::graph::{Graph, Node};

pub type Value = (Outcome, Option<u32>);

/// Round n decides the positions that end in n plies. What no round decides is a draw.
pub fn fixed_point(graph: &Graph) -> Vec<Value> {
    let at_the_end = |node: &Node| node.ended.or(node.next.is_empty().then_some(Loss));
    let mut values: Vec<Value> = (graph.0.iter().map(at_the_end))
        .map(|end| end.filter(|&end| end != Draw).map_or((Draw, None), |end| (end, Some(0))))
        .collect();
    for round in 1..=graph.0.len() as u32 {
        let before = values.clone();
        for (node, value) in graph.0.iter().zip(&mut values) {
            if value.0 == Draw && at_the_end(node).is_none() {
                if node.next.iter().any(|&next| before[next].0 == Loss) {
                    *value = (Win, Some(round));
                } else if node.next.iter().all(|&next| before[next].0 == Win) {
                    *value = (Loss, Some(round));
                }
            }
        }
    }
    values
}

pub fn successors(graph: &Graph, at: usize) -> &[usize] {
    if graph.0[at].ended.is_some() { &[] } else { &graph.0[at].next }
}

pub fn reachable(graph: &Graph, starts: &[usize]) -> BTreeSet<usize> {
    let (mut seen, mut waiting) = (BTreeSet::new(), starts.to_vec());
    while let Some(at) = waiting.pop() {
        if seen.insert(at) {
            waiting.extend(successors(graph, at));
        }
    }
    seen
}

/// Graphs with distinct keys, which are consecutive, spaced, scattered or at the very top.
pub fn graphs(max_len: usize) -> impl Strategy<Value = (Graph, Vec<usize>)> {
    let keys = select(vec![(0, 1), (7, 3), (0, 0x2545_f491_4f6c_dd1d), (u64::MAX, u64::MAX)]);
    let endings = select(vec![vec![Loss], vec![Win], vec![Loss, Draw, Win]]);
    (1..=max_len, keys, endings, any::<bool>()).prop_flat_map(
        |(len, (first, step), endings, cyclic)| {
            let node = (option::weighted(0.12, select(endings)), vec(0..len, 0..=3));
            (vec(node, len), vec(0..len, 1..=len)).prop_map(move |(nodes, starts)| {
                let nodes = nodes.into_iter().enumerate().map(|(at, (ended, mut next))| {
                    next.retain(|&next| cyclic || next < at);
                    Node { key: (at as u64).wrapping_mul(step).wrapping_add(first), ended, next }
                });
                (Graph(nodes.collect()), starts)
            })
        },
    )
}

/// Two copies that share their keys, with some moves crossing from one to the other. The second
/// lists its moves backwards.
pub fn doubled(graph: &Graph, crossings: u64) -> Graph {
    let len = graph.0.len();
    let copies = graph.0.iter().cycle().take(2 * len).enumerate().map(|(at, node)| {
        let cross = |next: &usize| next + len * ((crossings >> ((at + next) % 64)) & 1) as usize;
        let mut next: Vec<_> = node.next.iter().map(cross).collect();
        if at >= len {
            next.reverse();
        }
        Node { next, ..node.clone() }
    });
    Graph(copies.collect())
}
