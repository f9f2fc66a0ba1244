//! Checks that positions which share a key play alike.
//!
//! One move deep is not enough: a merged position can match its original and still lead to
//! positions that don't. So every distinct position is visited, and compared with its original.

use core::hash::{Hash, Hasher};
use std::{format, string::String, vec::Vec};

use crate::{
    game::Game,
    generate::{error::Error, explore::Graph, index::Index},
    outcome::Outcome,
    table::hash::remix,
};

/// The distinct positions whose key already belonged to another, their *original*.
pub(super) struct Twins<P> {
    by_hash: Index,
    /// Each twin, with the number of its original.
    found: Vec<(P, u32)>,
    checked: usize,
}

impl<P: Copy + Eq + Hash> Twins<P> {
    pub(super) fn new() -> Self {
        Self { by_hash: Index::new(), found: Vec::new(), checked: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.found.len()
    }

    pub(super) fn add(&mut self, twin: P, original: usize) {
        // Seeded by the original, so that even a poor `Hash` tells different keys apart.
        let mut hasher = MixHasher(original as u64);
        twin.hash(&mut hasher);
        let found = self.found.as_slice();
        if self.by_hash.find_or_add(hasher.finish(), |n, _| found[n].0 == twin).is_none() {
            self.found.push((twin, original as u32));
        }
    }

    pub(super) fn next_unchecked(&mut self) -> Option<(P, usize)> {
        let &(twin, original) = self.found.get(self.checked)?;
        self.checked += 1;
        Some((twin, original as usize))
    }
}

/// Much quicker than the standard hasher when unoptimised, and there is no attacker here.
struct MixHasher(u64);

impl Hasher for MixHasher {
    fn write(&mut self, bytes: &[u8]) {
        let mut at = 0;
        while at < bytes.len() {
            self.0 = self.0.rotate_left(8) ^ bytes[at] as u64;
            at += 1;
            if at % 4 == 0 || at == bytes.len() {
                self.0 = remix(self.0, 1);
            }
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Default)]
pub(super) struct KeyCheck {
    /// For each position, the last round in which it was among the marked successors.
    marks: Vec<u32>,
    round: u32,
}

impl KeyCheck {
    /// Compares `twin`, which leads to the positions `twin_moves`, with its original.
    pub(super) fn compare<G: Game>(
        &mut self,
        game: &G,
        graph: &Graph<G::Position>,
        original: usize,
        twin: G::Position,
        twin_moves: &[u32],
    ) -> Result<(), Error> {
        let (first, first_moves) = (graph.positions[original], graph.moves.get(original));
        let only_from = |position, target: usize| {
            let (key, mut example) = (graph.index.keys()[target], graph.positions[target]);
            game.moves(position, |_, next| {
                if game.key(next) == key {
                    example = next;
                }
            });
            format!("only {position:?} has a move to the key {key}, that of {example:?}")
        };
        self.marks.resize(graph.positions.len(), 0);
        let endings = [game.ended(first), game.ended(twin)];
        let difference = if endings[0] != endings[1] {
            let [first, second] = endings.map(describe_ending);
            format!("the first {first} and the second {second}")
        } else if let Some(target) = self.missing_from(first_moves, twin_moves) {
            only_from(twin, target)
        } else if let Some(target) = self.missing_from(twin_moves, first_moves) {
            only_from(first, target)
        } else {
            return Ok(());
        };
        Err(Error::WrongKey {
            key: graph.index.keys()[original],
            positions: [format!("{first:?}"), format!("{twin:?}")],
            difference,
        })
    }

    /// One of `wanted` that `present` lacks.
    fn missing_from(&mut self, present: &[u32], wanted: &[u32]) -> Option<usize> {
        self.round += 1;
        let marks = self.marks.as_mut_slice();
        let mut at = 0;
        while at < present.len() {
            marks[present[at] as usize] = self.round;
            at += 1;
        }
        at = 0;
        while at < wanted.len() && marks[wanted[at] as usize] == self.round {
            at += 1;
        }
        if at < wanted.len() { Some(wanted[at] as usize) } else { None }
    }
}

fn describe_ending(ended: Option<Outcome>) -> String {
    ended.map_or_else(|| "has not ended".into(), |outcome| format!("has ended in a {outcome}"))
}
