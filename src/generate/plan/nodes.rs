//! The places that a strategy's games pass through.

use std::{boxed::Box, panic::resume_unwind, vec::Vec};

use super::settings::Side;
use crate::generate::{memory::push_scratch, solve::set::Set, solve::set::hash_of};
use crate::rules::any::{Rules, legal_steps};
use crate::{Step, play::fixed_depth::FixedDepth};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node<P> {
    pub(super) position: P,
    /// Whether the strategy, and not its opponent, is to move.
    pub(super) is_mine: bool,
}

/// What nodes that play alike have in common: the position's key, and whose move it is.
pub(super) type NodeKey = (u64, bool);

impl<P: Copy> Node<P> {
    pub(super) fn roots(starts: &[P], side: Option<Side>) -> impl Iterator<Item = Self> {
        let turns: &[bool] = match side {
            Some(Side::First) => &[true],
            Some(Side::Second) => &[false],
            None => &[true, false],
        };
        turns
            .iter()
            .flat_map(|&is_mine| starts.iter().map(move |&position| Self { position, is_mine }))
    }

    pub(super) fn after(self, step: &Step<P>) -> Self {
        Self { position: step.next, is_mine: self.is_mine == step.again }
    }

    pub(super) fn key(self, game: &impl Rules<Position = P>) -> NodeKey {
        (game.key_of(self.position), self.is_mine)
    }
}

/// The opponent's moves, but for those after which the look-ahead wins by itself.
pub(super) fn open_replies<G: Rules>(
    game: &G,
    from: G::Position,
    plies: u8,
) -> Vec<Step<G::Position>> {
    let mut replies = Vec::new();
    legal_steps(game, from, |_, step| {
        if !(FixedDepth { game, position: step.next, plies }).sees_win() {
            replies.push(step);
        }
    });
    replies
}

/// The next of the `items`, until they and their moves number about `room`. At least one.
pub(super) fn batch<G: Rules, T>(
    game: &G,
    mut room: usize,
    mut items: impl Iterator<Item = T>,
    position: impl Fn(&T) -> G::Position,
) -> Vec<T> {
    let mut batch = Vec::new();
    while room > 0 {
        let Some(item) = items.next() else { break };
        room -= 1;
        legal_steps(game, position(&item), |_, _| room = room.saturating_sub(1));
        batch.push(item);
    }
    batch
}

/// Entries by node key, numbered in the order of their arrival.
pub(super) struct NodeMap<T> {
    pub(super) keys: Set<NodeKey>,
    pub(super) values: Vec<T>,
}

impl<T> NodeMap<T> {
    pub(super) fn new() -> Self {
        Self { keys: Set::new(), values: Vec::new() }
    }

    pub(super) fn find(&self, key: NodeKey) -> Option<usize> {
        self.keys.find(hash_of(&key), |&known| known == key)
    }

    pub(super) fn get(&self, key: NodeKey) -> Option<&T> {
        Some(&self.values[self.find(key)?])
    }

    /// The number of `key`, which gets `value` if it is new. If the system has no more memory, the
    /// planner is abandoned with that error.
    pub(super) fn find_or_add(&mut self, key: NodeKey, value: T) -> usize {
        let added = self.keys.insert(key).and_then(|number| match number == self.values.len() {
            true => push_scratch(&mut self.values, value).map(|()| number),
            false => Ok(number),
        });
        added.unwrap_or_else(|error| resume_unwind(Box::new(error)))
    }
}
