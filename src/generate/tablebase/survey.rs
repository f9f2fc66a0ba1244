//! Checks the user's index on a sample of a table, and finds the tables that the sample leads to.
//!
//! The solver knows only the position that an index stands for. So wherever a move of the sample leads to
//! another with that index, the two must play alike: end alike, or have moves to the same places.

use core::ops::Range;
use std::{collections::BTreeSet, vec::Vec};

use super::extent::{Extent, Shuffle, misplaced};
use super::job::Job;
use crate::generate::{Error, Stage};
use crate::rules::any::legal_steps;
use crate::rules::indexed::Place;
use crate::{Indexed, Outcome};

/// The indices of a first look, which plans the work.
const GLANCE: usize = 1 << 12;
/// A table of up to this many indices is checked whole. Of a larger one, this many and a share of the rest.
const WHOLE: usize = 1 << 16;
const SHARE: usize = 256;
/// With many symmetries nearly every move leads to a twin, and comparing one takes two more listings of moves.
const TWINS_PER_POSITION: u32 = 4;

/// The tables that a few positions lead to.
pub(super) fn glance<G: Indexed>(game: &G, extent: &Extent) -> Result<BTreeSet<u32>, Error> {
    survey(game, extent, 0..Shuffle(0..extent.size).turn_count().min(GLANCE))
}

/// The tables that many positions lead to. The solver may still find more.
pub(super) fn check<G: Indexed + Sync>(
    game: &G,
    job: &mut Job<'_>,
) -> Result<BTreeSet<u32>, Error> {
    let extent = job.extent;
    let all = Shuffle(0..extent.size).turn_count();
    let turns = all.min(WHOLE + all / SHARE);
    let reached =
        job.each_piece(Stage::Checking, 0..turns, |turns| survey(game, &extent, turns))?;
    Ok(reached.into_iter().flatten().collect())
}

fn survey<G: Indexed>(
    game: &G,
    extent: &Extent,
    turns: Range<usize>,
) -> Result<BTreeSet<u32>, Error> {
    let mut reached = BTreeSet::new();
    let mut successors = Vec::new();
    let mut targets = [Vec::new(), Vec::new()];
    for index in Shuffle(0..extent.size).at(turns) {
        let Some(from) = extent.place(index).position(game) else { continue };
        successors.clear();
        legal_steps(game, from, |_, step| successors.push(step.next));
        check_captures(game, extent.table, from, &successors)?;
        // So that it is not always the first moves whose twins are compared.
        let first = index.checked_rem(successors.len()).unwrap_or(0);
        successors.rotate_left(first);
        let mut compared = 0;
        for &next in &successors {
            let Target::Place(place) = Target::of(game, extent.table, next) else { continue };
            if place.table != extent.table {
                reached.insert(place.table);
            }
            let twin = place.position(game).ok_or_else(|| misplaced(game, from, next, place))?;
            if twin != next && compared < TWINS_PER_POSITION {
                compared += 1;
                compare(game, [twin, next], place, &mut targets)?;
            }
        }
    }
    Ok(reached)
}

fn check_captures<G: Indexed>(
    game: &G,
    table: u32,
    from: G::Position,
    successors: &[G::Position],
) -> Result<(), Error> {
    let mut fault = None;
    if game.ended(from).is_none() {
        game.captures(from, |next| {
            if !successors.contains(&next) {
                fault = Some((next, "no move leads to"));
            } else if game.locate(next).0 == table {
                fault = Some((next, "is in the same table"));
            }
        });
    }
    let Some((next, how)) = fault else { return Ok(()) };
    Err(Error::wrong_index("captures", format_args!("at {from:?} it visits {next:?}, which {how}")))
}

/// Where a move leads, as far as a table can tell.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    /// Out of the table, to the end of the game.
    End(Outcome),
    Place(Place),
}

impl Target {
    fn of<G: Indexed>(game: &G, from_table: u32, next: G::Position) -> Self {
        let place = Place::of(game, next);
        let ending = if place.table == from_table { None } else { game.ended(next) };
        ending.map_or(Self::Place(place), Self::End)
    }
}

/// The `twins` share a `place`. `targets` is scratch.
fn compare<G: Indexed>(
    game: &G,
    twins: [G::Position; 2],
    place: Place,
    targets: &mut [Vec<Target>; 2],
) -> Result<(), Error> {
    for (targets, twin) in targets.iter_mut().zip(twins) {
        targets.clear();
        legal_steps(game, twin, |_, step| targets.push(Target::of(game, place.table, step.next)));
        targets.sort_unstable();
        targets.dedup();
    }
    let [first, second] = twins;
    let difference = if game.ended(first) != game.ended(second) {
        "`ended` differs"
    } else if targets[0] != targets[1] {
        "their moves lead to different indices"
    } else {
        return Ok(());
    };
    Err(Error::wrong_index(
        "locate",
        format_args!(
            "the positions {first:?} and {second:?} collide at the index {} but don't play alike: \
             {difference}. Does it leave out the side to move, or assume a false symmetry?",
            place.index
        ),
    ))
}
