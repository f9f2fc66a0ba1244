//! Asks the rules for moves, in batches. So the code that takes the batches is compiled once for each
//! type of position, and not for each game.

use std::{eprintln, panic::resume_unwind, vec::Vec};

use super::budget::{abandon, catch_abandoned};
use super::leaves::{Leaves, leaf};
use super::moves::Edge;
use super::set::{BATCH, Wanted};
use crate::generate::Error;
use crate::rules::any::{Rules, legal_steps};
use crate::{Step, play::key_hash, play::tables::Tables};

pub(super) type Visit<'a, P> = &'a mut dyn FnMut(&mut Batch<P>) -> Result<(), Error>;

/// Visits the moves of at most a batch of positions, in order, until there is an error.
pub(super) type Lister<'a, P> =
    &'a (dyn Fn(&[P], &mut Batch<P>, Visit<'_, P>) -> Result<(), Error> + Sync);

/// Which moves are listed.
#[derive(Clone, Copy)]
pub(crate) enum Listing {
    Moves,
    /// A finished game counts as a leaf, which saves looking it up.
    MovesWithEndsAsLeaves,
    /// Each position has one move, which leads to itself.
    Starts,
}

pub(super) struct Batch<P> {
    /// At most [`BATCH`] moves. Unless it is a leaf, a target lacks its number until that has been looked up.
    pub(super) edges: Vec<Edge>,
    /// The position that each move leads to, but for leaves.
    pub(super) wanted: Vec<Wanted<P>>,
    listing: Listing,
    /// The moves that the rules may go on for after an error, before they are abandoned.
    patience: usize,
}

impl<P> Batch<P> {
    pub(super) fn new(listing: Listing, patience: usize) -> Self {
        Self { edges: Vec::new(), wanted: Vec::new(), listing, patience }
    }

    /// Hands the moves to `visit`, unless that has failed before.
    #[inline(never)]
    fn flush(&mut self, visit: Visit<'_, P>, result: &mut Result<(), Error>) {
        debug_assert!(self.wanted.len() <= self.edges.len() && self.edges.len() <= BATCH);
        if result.is_ok() {
            *result = visit(self);
        } else if self.patience < self.edges.len() {
            *result = core::mem::replace(result, Ok(())).map_err(abandon);
        } else {
            self.patience -= self.edges.len();
        }
        self.edges.clear();
        self.wanted.clear();
    }
}

/// A [`Lister`] for this game.
pub(super) fn list<G: Rules, T: Tables<G>>(
    game: &G,
    leaves: &Leaves<T>,
    from: &[G::Position],
    batch: &mut Batch<G::Position>,
    visit: Visit<'_, G::Position>,
) -> Result<(), Error> {
    let listing = batch.listing;
    let mut index = 0;
    let mut result = Ok(());
    let listed = catch_abandoned(|| {
        while index < from.len() && matches!(result, Ok(())) {
            if let Listing::Starts = listing {
                let stay = Step { next: from[index], points: 0, again: false };
                add(game, leaves, index, stay, batch);
            } else {
                legal_steps(
                    game,
                    from[index],
                    #[inline(always)]
                    |_, step| {
                        add(game, leaves, index, step, batch);
                        if batch.edges.len() == BATCH {
                            batch.flush(visit, &mut result);
                        }
                    },
                );
            }
            index += 1;
        }
        batch.flush(visit, &mut result);
        result
    });
    listed.unwrap_or_else(|panic| {
        if let Some(at) = from.get(index) {
            eprintln!("note: the solver was at {at:?}, or at one of its successors");
        }
        resume_unwind(panic)
    })
}

/// Adds a move of the position with the index `from` to the batch.
#[inline(always)]
fn add<G: Rules, T: Tables<G>>(
    game: &G,
    leaves: &Leaves<T>,
    from: usize,
    step: Step<G::Position>,
    batch: &mut Batch<G::Position>,
) {
    let ends_are_leaves = matches!(batch.listing, Listing::MovesWithEndsAsLeaves);
    let ending = if ends_are_leaves { game.ending_of(step.next) } else { None };
    let to_leaf = match ending {
        Some(ending) => Some(step.with_next(leaf(ending))),
        None if T::ARE_NONE => None,
        None => leaves.end(game, &step),
    };
    let Some(to_leaf) = to_leaf else {
        batch.wanted.push(Wanted::new(step.next, key_hash(game, step.next), batch.edges.len()));
        return batch.edges.push(Edge::new(from, &step.with_next(0)));
    };
    batch.edges.push(Edge::new(from, &to_leaf));
}
