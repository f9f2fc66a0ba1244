//! Play from a tablebase. It needs no memory, history or search.
//!
//! [`winning`] picks the move of a won game, and [`holding`] that of a drawn or lost one. Both ask the
//! rules only about the position that an index stands for, so positions that share an index get moves
//! that share one.

mod holding;
pub(crate) mod winning;

use self::winning::{Prospect, Reader};
use super::oracle::sealed::{Answers, Private};
use super::tables::{Advice, Entry, ExactTable, Tables, stacks_as_a_pair};
use crate::rules::any::{is_stuck, legal_steps};
use crate::rules::indexed::{Place, best_capture};
use crate::table::member::{LOST_SCORE, Member};
use crate::{Indexed, Outcome, Tablebase};

/// One tablebase or several.
pub(crate) trait Members: Copy {
    fn find(&self, table: u32) -> Option<Member<'_>>;
}

impl Members for Tablebase<'_> {
    #[inline(always)]
    fn find(&self, table: u32) -> Option<Member<'_>> {
        self.member(table)
    }
}

impl Members for &[Tablebase<'_>] {
    #[inline]
    fn find(&self, table: u32) -> Option<Member<'_>> {
        self.iter().find_map(|base| base.member(table))
    }
}

/// The rules, with the packed tables.
struct Packed<'a, G, M, T = ()> {
    game: &'a G,
    members: &'a M,
    /// An engine's tables, which are asked about any position that the members lack.
    others: &'a T,
}

impl<'a, G, M> Packed<'a, G, M> {
    #[inline(always)]
    fn alone(game: &'a G, members: &'a M) -> Self {
        Self { game, members, others: &() }
    }
}

impl<G: Indexed, M: Members, T: Tables<G>> Packed<'_, G, M, T> {
    /// What a table says. `None` if one is missing.
    #[inline]
    fn stored(&self, position: G::Position, place: Place) -> Option<Outcome> {
        let Some(member) = self.members.find(place.table) else {
            let result = self.others.consult(self.game, position, Private)?.result;
            return Some(match result {
                ..0 => Outcome::Loss,
                0 => Outcome::Draw,
                1.. => Outcome::Win,
            });
        };
        self.read(&member, position, place)
    }

    /// `None` if a capture leads to a table that is not among the members.
    fn read(&self, member: &Member<'_>, position: G::Position, place: Place) -> Option<Outcome> {
        let position = representative(self.game, position, place)?;
        let stored =
            |next, reached: Place| self.read(&self.members.find(reached.table)?, next, reached);
        let best_capture = best_capture(self.game, position, place.table, stored).ok()?;
        member.outcome(self.game, position, place.index, best_capture)
    }

    #[inline]
    fn outcome(&self, position: G::Position) -> Option<Outcome> {
        let stored = || self.stored(position, Place::of(self.game, position));
        self.game.ended(position).or_else(stored)
    }

    /// The guide's score, if it has a model.
    fn score_as(&self, question: u32, position: G::Position, place: Place) -> Option<i32> {
        let guide = self.members.find(place.table)?.guide(place.index)?;
        Some(guide.score(self.game, representative(self.game, position, place)?, question))
    }

    fn is_guided(&self, table: u32) -> bool {
        self.members.find(table).is_some_and(|member| member.lines().is_some())
    }

    /// `None` where the game is over, or a table is missing that the move depends on.
    fn advise(&self, position: G::Position, random: Option<u32>) -> Option<Advice<G::Move>> {
        let outcome = self.outcome(position)?;
        if self.game.ended(position).is_some() {
            return None;
        }
        let place = Place::of(self.game, position);
        let (a_move, reached) = match outcome {
            Outcome::Win => (winning::choose(self.game, self, position, place)?.a_move, outcome),
            _ => holding::choose(self, position, place, outcome, random)?,
        };
        let is_tight = self.is_tight(place.table, outcome);
        Some(Advice { a_move, outcome, is_proved: reached >= outcome, is_tight })
    }

    /// [`Advice::is_tight`], at a position of this `table` and `outcome`. Every move of a lost one loses.
    fn is_tight(&self, table: u32, outcome: Outcome) -> bool {
        let longest_stay =
            self.members.find(table).map_or(0, |member| member.counts().longest_stay);
        let reaches = |limit| u32::from(longest_stay) >= limit;
        outcome != Outcome::Loss && self.game.draw_after().is_some_and(reaches)
    }

    fn moves(&self, position: G::Position, mut visit: impl FnMut(G::Move, Option<Outcome>)) {
        // Under `draw_after` a draw may have a move to a loss that takes too long.
        let at_best = self.outcome(position).unwrap_or(Outcome::Win);
        let is_tight = self.is_tight(Place::of(self.game, position).table, at_best);
        let advice = if is_tight { self.advise(position, None) } else { None };
        let advised = advice.filter(|advice| advice.is_proved).map(|advice| advice.a_move);
        legal_steps(self.game, position, |a_move, step| {
            let is_sure = |&outcome: &Outcome| {
                let ends = self.game.ended(step.next).is_some() || is_stuck(self.game, step.next);
                outcome == Outcome::Draw || ends || advised == Some(a_move)
            };
            let outcome = self.outcome(step.next).map(|outcome| outcome.flip().min(at_best));
            visit(a_move, outcome.filter(|outcome| !is_tight || is_sure(outcome)));
        });
    }

    fn is_consistent(&self, position: G::Position) -> bool {
        let Some(own) = self.outcome(position) else { return false };
        let mut best = self.game.ended(position).unwrap_or(Outcome::Loss);
        let mut lacks_one = false;
        legal_steps(self.game, position, |_, step| match self.outcome(step.next) {
            Some(outcome) => best = best.max(outcome.flip()),
            None => lacks_one = true,
        });
        let has_draws_by_rule = || {
            let member = self.members.find(Place::of(self.game, position).table);
            member.is_some_and(|member| member.counts().drawn_by_rule > 0)
        };
        !lacks_one && (own == best || own == Outcome::Draw && has_draws_by_rule())
    }
}

impl<G: Indexed, M: Members, T: Tables<G>> Reader<G> for Packed<'_, G, M, T> {
    fn outcome_at(&self, position: G::Position, place: Place) -> Option<Outcome> {
        self.game.ended(position).or_else(|| self.stored(position, place))
    }

    fn prospect(&self, position: G::Position, place: Place) -> Prospect {
        Prospect::of(self.game, position, place)
    }

    fn score(&self, position: G::Position, place: Place) -> i32 {
        match self.is_guided(place.table) {
            true => self.score_as(LOST_SCORE, position, place).unwrap_or(0),
            false => estimate(self.game, position, place),
        }
    }

    fn passes_over(&self, place: Place, rank: u32, context: usize) -> bool {
        let guide = self.members.find(place.table).and_then(|member| member.guide(place.index));
        guide.is_some_and(|guide| guide.mistakes.has(place.index, rank, context))
    }
}

/// The position that stands for `position`, which is at `place`. `None` if the index is at fault.
#[inline(always)]
fn representative<G: Indexed>(
    game: &G,
    position: G::Position,
    place: Place,
) -> Option<G::Position> {
    if place.index >= game.size(place.table) {
        return None;
    }
    let found = game.position(place.table, place.index)?;
    (found == position || Place::of(game, found) == place).then_some(found)
}

/// The estimate of the position that stands for `position`. A finished one may have no index.
fn estimate<G: Indexed>(game: &G, position: G::Position, place: Place) -> i32 {
    let indexed = || representative(game, position, place);
    game.estimate(game.ended(position).is_none().then(indexed).flatten().unwrap_or(position))
}

/// Whether the side to move has lost already.
fn is_beaten<G: Indexed>(game: &G, position: G::Position) -> bool {
    match game.ended(position) {
        Some(outcome) => outcome == Outcome::Loss,
        None => is_stuck(game, position),
    }
}

/// Lets the oracle, the engine and the solver take this type of [`Members`].
macro_rules! plays_from {
    ($members:ty) => {
        impl<G: Indexed> Answers<G> for $members {
            #[inline]
            fn outcome(&self, game: &G, position: G::Position, _: Private) -> Option<Outcome> {
                Packed::alone(game, self).outcome(position)
            }

            fn distance(&self, _: &G, _: G::Position, _: Private) -> Option<u32> {
                None
            }

            fn choose(
                &self,
                game: &G,
                position: G::Position,
                random: Option<u32>,
                _: Private,
            ) -> Option<G::Move> {
                Some(Packed::alone(game, self).advise(position, random)?.a_move)
            }

            fn moves(
                &self,
                game: &G,
                position: G::Position,
                visit: impl FnMut(G::Move, Option<Outcome>),
                _: Private,
            ) {
                Packed::alone(game, self).moves(position, visit);
            }

            fn is_consistent(&self, game: &G, position: G::Position, _: Private) -> bool {
                Packed::alone(game, self).is_consistent(position)
            }
        }

        impl<G: Indexed> ExactTable<G> for $members {}

        impl<G: Indexed> Tables<G> for $members {
            stacks_as_a_pair!(G);

            const MAY_ADVISE: bool = true;

            fn consult(&self, game: &G, at: G::Position, _: Private) -> Option<Entry> {
                let outcome = Packed::alone(game, self).outcome(at)?;
                let result = outcome as i64 - Outcome::Draw as i64;
                Some(Entry { result, distance: None, has_distances: false, is_exact: true })
            }

            fn advise(
                &self,
                game: &G,
                all: &impl Tables<G>,
                at: G::Position,
                random: Option<u32>,
                _: Private,
            ) -> Option<Advice<G::Move>> {
                let own = Packed::alone(game, self);
                // Without a guide, only a search can find the end of a game that is won or lost.
                let knows_the_way = own.is_guided(Place::of(game, at).table)
                    || own.outcome(at) == Some(Outcome::Draw);
                let packed = Packed { game, members: self, others: all };
                if knows_the_way { packed.advise(at, random) } else { None }
            }
        }
    };
}

plays_from!(Tablebase<'_>);
plays_from!(&[Tablebase<'_>]);
