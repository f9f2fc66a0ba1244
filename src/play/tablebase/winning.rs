//! The move of a won game: the winning moves are ranked, and the first that the guide's corrections don't
//! pass over is played. The ranking is part of the file format, since the corrections rest on it.

use super::{estimate, is_beaten};
use crate::rules::any::legal_steps;
use crate::rules::indexed::Place;
use crate::{Indexed, Outcome, store::bits, store::layers::SCORE_SCALE};

/// What the player reads. At run time that is the packed tables. The maker, which asks about each
/// position many times, keeps their answers at hand.
pub(crate) trait Reader<G: Indexed> {
    /// `None` if its table is missing. Here and below, `position` is at `place`.
    fn outcome_at(&self, position: G::Position, place: Place) -> Option<Outcome>;

    /// [`Prospect::of`] a lost position.
    fn prospect(&self, position: G::Position, place: Place) -> Prospect;

    /// The guide's score of a lost position.
    fn score(&self, position: G::Position, place: Place) -> i32;

    /// Whether the corrections at a won position pass over the move of this `rank`.
    fn passes_over(&self, place: Place, rank: u32, context: usize) -> bool;
}

/// What the side to move can do at once.
#[derive(Clone, Copy)]
pub(crate) struct Prospect {
    /// Whether it has lost already.
    pub(crate) is_beaten: bool,
    /// The least estimate that it can leave the opponent by a move to another table, such as a capture.
    /// `i32::MAX` if it has no such move.
    pub(crate) least_left: i32,
}

impl Prospect {
    pub(crate) fn of<G: Indexed>(game: &G, position: G::Position, place: Place) -> Self {
        let mut least_left = i32::MAX;
        legal_steps(game, position, |_, step| {
            let reached = Place::of(game, step.next);
            if reached.table != place.table && game.ended(step.next) != Some(Outcome::Win) {
                least_left = least_left.min(estimate(game, step.next, reached));
            }
        });
        Self { is_beaten: is_beaten(game, position), least_left }
    }

    /// What a move to here gives away, from a position that had this `estimate`.
    pub(super) fn gift(self, estimate: i32) -> u32 {
        estimate.abs_diff(self.least_left.min(estimate))
    }
}

/// How good a winning move is. The least is the best, and the fields decide in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    /// False for a win on the spot.
    pub(crate) goes_on: bool,
    /// By how much the opponent's next move can lower the estimate, as by taking a man.
    pub(crate) gift: u32,
    /// Whether the game goes on in the same slice.
    pub(crate) stays: bool,
    /// The guide's score if it stays, and otherwise the opponent's estimate.
    pub(crate) score: i32,
    pub(crate) place: Place,
}

#[derive(Clone, Copy)]
pub(crate) struct Candidate<M> {
    pub(crate) a_move: M,
    pub(crate) rank: Rank,
}

/// Visits the moves that keep the win, and says whether the outcome of every move is known.
#[inline]
pub(crate) fn each_candidate<G: Indexed>(
    game: &G,
    reader: &impl Reader<G>,
    position: G::Position,
    from: Place,
    mut visit: impl FnMut(Candidate<G::Move>),
) -> bool {
    let slice = from.slice(game);
    let before = estimate(game, position, from);
    let mut knows_all = true;
    game.moves(position, |a_move, next| {
        let place = Place::of(game, next);
        let outcome = reader.outcome_at(next, place);
        knows_all &= outcome.is_some();
        if outcome == Some(Outcome::Loss) {
            let prospect = reader.prospect(next, place);
            let goes_on = !prospect.is_beaten;
            let stays = goes_on && place.table == from.table && slice.contains(&place.index);
            let score = if stays { reader.score(next, place) } else { estimate(game, next, place) };
            let rank = Rank { goes_on, gift: prospect.gift(before), stays, score, place };
            visit(Candidate { a_move, rank });
        }
    });
    knows_all
}

/// The move to play at a won position. Nearly always, the first listing of the moves finds it.
pub(crate) fn choose<G: Indexed>(
    game: &G,
    reader: &impl Reader<G>,
    position: G::Position,
    place: Place,
) -> Option<Candidate<G::Move>> {
    // The last rank that was passed over, and how many have been.
    let mut passed: Option<Rank> = None;
    let mut number = 0u32;
    loop {
        let mut best: Option<Candidate<G::Move>> = None;
        let mut second: Option<Rank> = None;
        let knows_all = each_candidate(game, reader, position, place, |candidate| {
            let rank = candidate.rank;
            match best {
                _ if Some(rank) <= passed => {}
                Some(Candidate { rank: least, .. }) if rank >= least => {
                    if rank > least && second.is_none_or(|second| rank < second) {
                        second = Some(rank);
                    }
                }
                _ => second = best.replace(candidate).map(|earlier| earlier.rank),
            }
        });
        let best = best?;
        if !best.rank.stays {
            return Some(best);
        }
        // The way on may lead through the missing table, and then this move would go round in circles.
        if !knows_all {
            return None;
        }
        let Some(second) = second else { return Some(best) };
        let is_alike = second.stays && second.gift == best.rank.gift;
        let lead = is_alike.then(|| second.score.abs_diff(best.rank.score));
        if !reader.passes_over(place, number, context(number, lead)) {
            return Some(best);
        }
        passed = Some(best.rank);
        number = number.wrapping_add(1);
    }
}

/// Sorts the questions by how likely they are to pass a move over. The move has this `rank`, and this
/// `lead` in score over the next, unless more than the score parts them.
pub(crate) fn context(rank: u32, lead: Option<u32>) -> usize {
    const UNIT: u32 = SCORE_SCALE / 16;
    match (rank, lead) {
        (0, Some(lead)) => bits::width_of((lead / UNIT).into()).min(9) as usize,
        (0, None) => 10,
        (rank, _) => 10 + bits::width_of(rank.into()).min(5) as usize,
    }
}
