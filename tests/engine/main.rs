//! The engine and books, through the public API.

mod any_calls;
mod draughts;
#[path = "../support/estimated.rs"]
mod estimated;
#[path = "../support/graph.rs"]
mod graph;
mod play;
mod proofs;
#[path = "../support/rules.rs"]
mod rules;
#[path = "../support/seeded.rs"]
mod seeded;
mod slices;
mod tables;
#[path = "../support/truth.rs"]
mod truth;
mod wide;

use std::cell::Cell;

use truth::Value;
use wintable::{Engine, Game, Hint, Outcome, TableFor};

fn hints<G: Game, T: TableFor<G>>(
    engine: &mut Engine<'_, G, T>,
    at: G::Position,
) -> Vec<Hint<G::Move>> {
    let mut hints = Vec::new();
    engine.hints(at, |hint| hints.push(hint));
    hints
}

/// What the move to a position with this value is worth.
fn earlier((outcome, distance): Value) -> Value {
    (outcome.flip(), distance.map(|plies| plies + 1))
}

/// Counts the calls of `moves`.
struct Counted<G>(G, Cell<u64>);

impl<G: Game> Game for Counted<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, from: G::Position, visit: impl FnMut(G::Move, G::Position)) {
        self.1.set(self.1.get() + 1);
        self.0.moves(from, visit);
    }

    fn key(&self, position: G::Position) -> u64 {
        self.0.key(position)
    }

    fn ended(&self, position: G::Position) -> Option<Outcome> {
        self.0.ended(position)
    }

    fn estimate(&self, position: G::Position) -> i32 {
        self.0.estimate(position)
    }
}

fn assert_is_true(hint: &Hint<usize>, truth: &[Value]) {
    let (outcome, distance) = earlier(truth[hint.a_move]);
    assert!(hint.outcome().is_none_or(|proved| proved == outcome), "{hint:?} {outcome}");
    assert!(hint.distance().is_none() || hint.distance() == distance, "{hint:?} {distance:?}");
    assert_eq!(hint.margin(), None);
}
