//! Games that tests spell out as data or as closures.

use wintable::{Game, Outcome};

#[derive(Clone, Debug)]
pub struct Node {
    pub key: u64,
    pub ended: Option<Outcome>,
    pub next: Vec<usize>,
}

/// A position is an index, and a move is the index that it leads to.
#[derive(Clone, Debug)]
pub struct Graph(pub Vec<Node>);

impl Game for Graph {
    type Position = usize;
    type Move = usize;

    fn moves(&self, from: usize, mut visit: impl FnMut(usize, usize)) {
        assert_eq!(self.0[from].ended, None, "`moves` was called where the game has ended");
        self.0[from].next.iter().for_each(|&next| visit(next, next));
    }

    fn key(&self, position: usize) -> u64 {
        self.0[position].key
    }

    fn ended(&self, position: usize) -> Option<Outcome> {
        self.0[position].ended
    }
}

/// A game on numbers, from its successors and its key.
pub struct Numbers<N, K>(pub N, pub K);

impl<N: Fn(u64) -> I, I: IntoIterator<Item = u64>, K: Fn(u64) -> u64> Game for Numbers<N, K> {
    type Position = u64;
    type Move = u64;

    fn moves(&self, from: u64, mut visit: impl FnMut(u64, u64)) {
        (self.0)(from).into_iter().for_each(|next| visit(next, next));
    }

    fn key(&self, position: u64) -> u64 {
        (self.1)(position)
    }
}

pub fn take_up_to_three(heap: u64) -> std::ops::Range<u64> {
    heap.saturating_sub(3)..heap
}
