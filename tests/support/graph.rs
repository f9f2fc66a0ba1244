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

/// A game on numbers. All are of one type, so that the solver is compiled once for them.
pub struct Numbers<'a> {
    next: Box<Successors<'a>>,
    key: Box<dyn Fn(u64) -> u64 + Sync + 'a>,
}

type Successors<'a> = dyn Fn(u64, &mut dyn FnMut(u64)) + Sync + 'a;

pub fn numbers<'a, I: IntoIterator<Item = u64>>(
    next: impl Fn(u64) -> I + Sync + 'a,
    key: impl Fn(u64) -> u64 + Sync + 'a,
) -> Numbers<'a> {
    Numbers {
        next: Box::new(move |from, visit| next(from).into_iter().for_each(visit)),
        key: Box::new(key),
    }
}

impl Game for Numbers<'_> {
    type Position = u64;
    type Move = u64;

    fn moves(&self, from: u64, mut visit: impl FnMut(u64, u64)) {
        (self.next)(from, &mut |next| visit(next, next));
    }

    fn key(&self, position: u64) -> u64 {
        (self.key)(position)
    }
}

pub fn take_up_to_three(heap: u64) -> std::ops::Range<u64> {
    heap.saturating_sub(3)..heap
}
