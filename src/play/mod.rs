//! Players: a game's rules, and what it takes to choose a move.

pub(crate) mod bounds;
pub(crate) mod engine;
pub(crate) mod fixed_depth;
pub(crate) mod heap_oracle;
pub(crate) mod lookahead;
pub(crate) mod lookup;
pub(crate) mod oracle;
pub(crate) mod ranking;
pub(crate) mod score_oracle;
pub(crate) mod strategy;
pub(crate) mod tablebase;
pub(crate) mod tables;

use crate::rules::any::{Rules, legal_steps};
use crate::{Step, store::hash::mix};

/// The hash by which the engine and the solver find a position. It is one to one with the key.
pub(crate) fn key_hash<G: Rules>(game: &G, position: G::Position) -> u64 {
    mix(game.key_of(position))
}

/// The legal move that `random` picks among those that are `good`.
fn pick<G: Rules>(
    game: &G,
    from: G::Position,
    random: u32,
    good: impl Fn(Step<G::Position>) -> bool,
) -> Option<G::Move> {
    let mut count = 0u32;
    legal_steps(game, from, |_, step| count = count.saturating_add(good(step).into()));
    let mut to_skip = random.checked_rem(count)?;
    let mut picked = None;
    legal_steps(game, from, |a_move, step| {
        if picked.is_none() && good(step) {
            picked = (to_skip == 0).then_some(a_move);
            to_skip = to_skip.saturating_sub(1);
        }
    });
    picked
}
