//! Checks that positions which share a key play alike.
//!
//! One move deep is not enough: a merged position can match its original and still lead to
//! positions that don't. So every distinct position is visited, and compared with its original.

use std::{format, string::String, vec::Vec};

use crate::{
    game::Game,
    generate::{error::Error, explore::Graph, twins::Twin},
    outcome::Outcome,
};

#[derive(Default)]
pub(super) struct KeyCheck {
    /// For each position, the last round in which it was among the marked successors.
    marks: Vec<u32>,
    round: u32,
}

impl KeyCheck {
    /// Compares a twin, which leads to the positions `twin_moves`, with its original.
    pub(super) fn compare<G: Game>(
        &mut self,
        game: &G,
        graph: &Graph<G::Position>,
        Twin { position: twin, original }: Twin<G::Position>,
        twin_moves: &[u32],
    ) -> Result<(), Error> {
        let original = original as usize;
        let (first, first_moves) = (graph.positions[original], graph.moves.get(original));
        let only_from = |position, target: usize| {
            let (key, mut example) = (game.key(graph.positions[target]), graph.positions[target]);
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
            key: game.key(first),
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
