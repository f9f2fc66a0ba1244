//! The games that a strategy can play, as a graph that the full solver can rate.

use core::fmt::Debug;
use std::{format, string::String, vec, vec::Vec};

use crate::Step;
use crate::generate::Error;
use crate::generate::solve::positions::{Numbered, VisitEdges};
use crate::generate::solve::{listing::Listing, moves::Edge};

pub(super) struct Games<P> {
    /// For each node its position and ending, and where its moves start.
    nodes: Vec<(P, Option<i64>)>,
    starts: Vec<u32>,
    pub(super) moves: Vec<Step<u32>>,
}

impl<P> Games<P> {
    pub(super) fn new() -> Self {
        Self { nodes: Vec::new(), starts: vec![0], moves: Vec::new() }
    }

    /// Adds the node whose moves were added last.
    pub(super) fn close(&mut self, position: P, ending: Option<i64>) {
        self.nodes.push((position, ending));
        self.starts.push(self.moves.len() as u32);
    }
}

impl<P: Debug + Sync> Numbered for Games<P> {
    fn len(&self) -> usize {
        self.nodes.len()
    }

    fn each_move(&self, from: &[u32], _: Listing, visit: VisitEdges<'_>) -> Result<(), Error> {
        let start = |node: u32| self.starts[node as usize] as usize;
        let edges = from.iter().enumerate().flat_map(|(index, &node)| {
            self.moves[start(node)..start(node + 1)].iter().map(move |step| Edge::new(index, step))
        });
        visit(&Vec::from_iter(edges))
    }

    fn ending(&self, number: u32) -> Option<i64> {
        self.nodes[number as usize].1
    }

    fn name(&self, number: u32) -> String {
        format!("{:?}", self.nodes[number as usize].0)
    }

    fn read_keys(&self, first: usize, keys: &mut [u64]) {
        keys.iter_mut().zip(first as u64..).for_each(|(key, number)| *key = number);
    }
}
