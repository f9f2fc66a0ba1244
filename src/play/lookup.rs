//! Play from one table that is read by key.

use super::oracle::sealed::{Answers, Private};
use super::pick;
use crate::rules::any::{self, legal_steps};
use crate::{Game, KeylessTable, LearnedTable, Outcome, Step, Table, table::value::Value};

/// The merit of a win on the spot.
const WON: i64 = 1 << 32;

/// A table of outcomes that is read by key: [`Table`], [`KeylessTable`] or [`LearnedTable`].
///
/// It is sealed. Being generic over it lets firmware link only the reader that it uses.
pub trait Lookup: Copy + sealed::Read {}

pub(crate) mod sealed {
    use super::Private;

    pub trait Read {
        /// Whether the table is sure to hold finished positions, and knows a key that it doesn't hold.
        fn is_exact(_: Private) -> bool;

        fn read(&self, key: u64, _: Private) -> Option<super::Value>;

        fn reads_distances(&self, _: Private) -> bool;
    }
}

macro_rules! lookup {
    ($table:ident, is_exact: $is_exact:literal) => {
        impl Lookup for $table<'_> {}

        impl sealed::Read for $table<'_> {
            #[inline]
            fn is_exact(_: Private) -> bool {
                $is_exact
            }

            #[inline]
            fn read(&self, key: u64, _: Private) -> Option<Value> {
                self.value(key).into()
            }

            #[inline]
            fn reads_distances(&self, _: Private) -> bool {
                self.has_distances()
            }
        }
    };
}

lookup!(Table, is_exact: true);
lookup!(KeylessTable, is_exact: false);
lookup!(LearnedTable, is_exact: false);

impl<G: Game, T: Lookup> Answers<G> for T {
    fn outcome(&self, game: &G, position: G::Position, _: Private) -> Option<Outcome> {
        Some(ByKey { game, table: self }.value(position, true)?.0)
    }

    fn distance(&self, game: &G, position: G::Position, _: Private) -> Option<u32> {
        let player = ByKey { game, table: self };
        player.value(position, true)?.1.filter(|_| player.has_distances())
    }

    #[inline(always)]
    fn choose(
        &self,
        game: &G,
        position: G::Position,
        random: Option<u32>,
        _: Private,
    ) -> Option<G::Move> {
        let player = ByKey { game, table: self };
        let (first, best) = player.best(position)?;
        let Some(random) = random else { return Some(first) };
        pick(game, position, random, |step| {
            player.merit_of_reaching(step.next, best == WON) == best
        })
    }

    fn moves(
        &self,
        game: &G,
        position: G::Position,
        mut visit: impl FnMut(G::Move, Option<Outcome>),
        _: Private,
    ) {
        let player = ByKey { game, table: self };
        let may_be_stuck = player.may_win_at_once(position);
        legal_steps(game, position, |a_move, Step { next, .. }| {
            visit(a_move, player.value(next, may_be_stuck).map(|(outcome, _)| outcome.flip()));
        });
    }

    fn is_consistent(&self, game: &G, position: G::Position, _: Private) -> bool {
        ByKey { game, table: self }.is_consistent(position)
    }
}

/// The rules, with their table.
struct ByKey<'a, G, T> {
    game: &'a G,
    table: &'a T,
}

impl<G: Game, T: Lookup> ByKey<'_, G, T> {
    fn is_consistent(&self, position: G::Position) -> bool {
        let Some((outcome, distance)) = self.value(position, true) else { return false };
        let mut best = None;
        let mut lacks_one = false;
        legal_steps(self.game, position, |_, step| match self.value(step.next, true) {
            Some((outcome, distance)) => {
                best = best.max(Some((merit(outcome, distance.unwrap_or(0)), outcome, distance)));
            }
            None => lacks_one = true,
        });
        let expected = match best {
            Some((_, outcome, distance)) => {
                (outcome.flip(), distance.map(|plies| plies.saturating_add(1)))
            }
            None => finished(self.game.ended(position).unwrap_or(Outcome::Loss)),
        };
        !lacks_one && outcome == expected.0 && (!self.has_distances() || distance == expected.1)
    }

    fn has_distances(&self) -> bool {
        self.table.reads_distances(Private)
    }

    /// The first of the best moves, and its merit.
    fn best(&self, position: G::Position) -> Option<(G::Move, i64)> {
        let own = if T::is_exact(Private) { Some(self.value(position, false)?) } else { None };
        let may_be_stuck = self.may_win_at_once(position);
        let mut best = None;
        let mut lacks_one = false;
        legal_steps(self.game, position, |a_move, step| {
            if !matches!(best, Some((_, WON))) {
                let merit = self.merit_of_reaching(step.next, may_be_stuck);
                lacks_one |= merit == i64::MIN;
                if best.is_none_or(|(_, best_merit)| merit > best_merit) {
                    best = Some((a_move, merit));
                }
            }
        });
        // At the edge of a book or a stage, the right move may be one that the table doesn't hold.
        let Some((outcome, distance)) = own.filter(|_| lacks_one) else { return best };
        let needed = merit(outcome.flip(), distance.map_or(1, |plies| plies.saturating_sub(1)));
        best.filter(|&(_, merit)| merit >= needed)
    }

    /// Whether a move from `position` may leave the opponent with no move. If not, callers can skip
    /// listing each successor's moves.
    fn may_win_at_once(&self, position: G::Position) -> bool {
        let value = self.table.read(self.game.key(position), Private);
        matches!(value, None | Some((Outcome::Win, None | Some(1))))
    }

    /// A keyless table may leave out finished positions, so the rules answer for those.
    fn value(&self, position: G::Position, may_be_stuck: bool) -> Option<Value> {
        if !T::is_exact(Private) {
            if let Some(outcome) = self.final_outcome(position, may_be_stuck) {
                return Some(finished(outcome));
            }
        }
        self.table.read(self.game.key(position), Private)
    }

    fn final_outcome(&self, position: G::Position, may_be_stuck: bool) -> Option<Outcome> {
        let is_stuck = || may_be_stuck && any::is_stuck(self.game, position);
        self.game.ended(position).or_else(|| is_stuck().then_some(Outcome::Loss))
    }

    fn merit_of_reaching(&self, next: G::Position, may_be_stuck: bool) -> i64 {
        let Some((outcome, distance)) = self.value(next, may_be_stuck) else {
            return i64::MIN;
        };
        // Even without distances, a win on the spot comes before any other. With a keyless table,
        // `value` has already given a finished position its distance.
        let may_be_stuck = may_be_stuck && outcome == Outcome::Loss;
        let is_finished =
            || T::is_exact(Private) && self.final_outcome(next, may_be_stuck).is_some();
        merit(outcome, distance.unwrap_or_else(|| (!is_finished()).into()))
    }
}

fn finished(outcome: Outcome) -> Value {
    (outcome, (outcome != Outcome::Draw).then_some(0))
}

/// Greater for a value that is better to hand to the opponent.
fn merit(outcome: Outcome, distance: u32) -> i64 {
    match outcome {
        Outcome::Loss => WON - i64::from(distance),
        Outcome::Draw => 0,
        Outcome::Win => i64::from(distance) - WON,
    }
}
