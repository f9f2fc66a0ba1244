//! A hash of what the rules say at a few hundred positions of a table. A table keeps it, so that one which
//! was made under another index, or other facts or rules, is noticed. It is part of the file format.

use crate::rules::any::legal_steps;
use crate::rules::indexed::{Facts, Place};
use crate::{Indexed, store::hash};

const SAMPLES: usize = 512;
/// The most indices that are tried. An index may be nearly all gaps.
const DRAWS: u64 = 1 << 22;

/// `leads_to` hears of each move of the sample after which the game goes on in another table.
pub(crate) fn of<G: Indexed>(game: &G, table: u32, leads_to: &mut dyn FnMut(u32)) -> u16 {
    let size = game.size(table);
    let limit = game.draw_after().map_or(u64::MAX, u64::from);
    let mut hash = [size, game.slice_size(table), limit].into_iter().fold(0, absorb);
    let drawn = |draw: u64| {
        let index = match size > SAMPLES as u64 {
            true => hash::reduce(hash::mix(draw), size as u32).into(),
            false => draw,
        };
        Some((index, Place { table, index }.position(game)?))
    };
    for (index, position) in (0..DRAWS.min(size)).filter_map(drawn).take(SAMPLES) {
        hash = absorb(absorb(hash, index), of_position(game, position, table, leads_to));
    }
    hash as u16
}

fn of_position<G: Indexed>(
    game: &G,
    position: G::Position,
    table: u32,
    leads_to: &mut dyn FnMut(u32),
) -> u64 {
    let ending = |position| game.ended(position).map_or(3, |outcome| outcome as u64);
    // A sum, since the order of the moves has no bearing on a table.
    let mut moves = 0u64;
    legal_steps(game, position, |_, step| {
        let Place { table: reached, index } = Place::of(game, step.next);
        let ending = ending(step.next);
        let target = match (reached == table, ending) {
            (false, ..3) => absorb(0, ending),
            _ => absorb(absorb(3, reached.into()), index),
        };
        if reached != table && ending == 3 {
            leads_to(reached);
        }
        moves = moves.wrapping_add(target);
    });
    if game.ended(position).is_none() {
        game.captures(position, |next| {
            moves = moves.wrapping_add(absorb(4, game.locate(next).0.into()));
        });
    }
    let facts = Facts::of(game, position).values.into_iter().map(u64::from);
    let estimate = u64::from(game.estimate(position) as u32);
    [ending(position), estimate, moves].into_iter().chain(facts).fold(0, absorb)
}

pub(crate) fn absorb(hash: u64, value: u64) -> u64 {
    hash::mix(hash.wrapping_add(value).wrapping_add(1))
}
