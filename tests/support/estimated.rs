//! A game with another estimate.

use wintable::{Game, Outcome};

pub struct Estimated<G, E>(pub G, pub E);

impl<G: Game, E: Fn(G::Position) -> i32> Game for Estimated<G, E> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, from: G::Position, visit: impl FnMut(G::Move, G::Position)) {
        self.0.moves(from, visit);
    }

    fn key(&self, position: G::Position) -> u64 {
        self.0.key(position)
    }

    fn ended(&self, position: G::Position) -> Option<Outcome> {
        self.0.ended(position)
    }

    fn estimate(&self, position: G::Position) -> i32 {
        (self.1)(position)
    }
}
