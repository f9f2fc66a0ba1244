//! Perfect play from a game's rules and its table.

use self::sealed::Private;
use super::pick;
use crate::rules::any::{self, legal_steps};
use crate::{Game, KeylessTable, LearnedTable, Outcome, Step, Table, table::value::Value};

/// The merit of a win on the spot.
const WON: i64 = 1 << 32;

/// A table that an [`Oracle`] can play from: [`Table`], [`KeylessTable`] or [`LearnedTable`].
///
/// It is sealed. Being generic over it lets firmware link only the reader that it uses.
pub trait Lookup: Copy + sealed::Read {}

pub(crate) mod sealed {
    /// Other crates can't make one, so they can't call the methods that take it.
    #[derive(Debug)]
    pub struct Private;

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

/// A perfect player: a game's rules, and the table that was solved from them. It never allocates.
///
/// With a [`Table`], a position whose *key* the table doesn't hold gives `None`. A position that was
/// never solved, but has the key of one that was, gets that one's answer. With the other tables
/// the answers are right only for positions that were solved: those that are reachable from the starts,
/// and belong to no earlier stage.
///
/// The examples here play the game that [`Game`]'s example defines: take one to three matches.
///
/// ```
/// # #[cfg(feature = "generate")] {
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// use wintable::{Oracle, Outcome};
///
/// let packed = wintable::generate::solve(&Matches, [21])?.pack()?;
/// let oracle = Oracle::new(Matches, packed.table());
///
/// assert_eq!(oracle.outcome(21), Some(Outcome::Win));
/// assert_eq!(oracle.best_move(21), Some(1));
/// assert_eq!(oracle.play(21, 1), Some(20));
/// assert_eq!(oracle.play(21, 4), None);
/// assert_eq!(oracle.outcome(22), None);
/// # } Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Oracle<G, T> {
    game: G,
    table: T,
}

impl<G: Game, T: Lookup> Oracle<G, T> {
    /// Pairs a game with its table. Nothing here checks that the table was solved from this game:
    /// see [`is_consistent`](Self::is_consistent), and `generate::check`.
    pub const fn new(game: G, table: T) -> Self {
        Self { game, table }
    }

    /// The outcome for the side to move.
    pub fn outcome(&self, position: G::Position) -> Option<Outcome> {
        Some(self.value(position, true)?.0)
    }

    /// The plies (single moves) to the end, when the winner hurries and the loser stalls.
    ///
    /// `None` for a draw, or if the table has no distances.
    ///
    /// ```
    /// # #[cfg(feature = "generate")] {
    /// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
    /// # use rules::Matches;
    /// let packed = wintable::generate::solve(&Matches, [21])?.with_distances(true).pack()?;
    /// assert_eq!(wintable::Oracle::new(Matches, packed.table()).distance(21), Some(11));
    /// # } Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distance(&self, position: G::Position) -> Option<u32> {
        self.value(position, true)?.1.filter(|_| self.has_distances())
    }

    /// A move that keeps the outcome, or `None` where the game is over or the table doesn't hold
    /// the position or the one that such a move leads to.
    ///
    /// If the table has distances, it wins fastest and loses slowest. Of equal moves it takes the
    /// first. In a game with cycles, a table whose distances were dropped never spoils a win but
    /// may circle without finishing it.
    pub fn best_move(&self, position: G::Position) -> Option<G::Move> {
        Some(self.best(position)?.0)
    }

    /// Any move that is as good as [`best_move`](Self::best_move)'s, picked by `random`.
    ///
    /// Use this to vary perfect play. Picking among the moves that [`moves`](Self::moves) calls
    /// wins is not the same: in a game with cycles, that may never finish.
    ///
    /// ```
    /// # #[cfg(feature = "generate")] {
    /// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
    /// # use rules::Matches;
    /// let packed = wintable::generate::solve(&Matches, [21])?.pack()?;
    /// let oracle = wintable::Oracle::new(Matches, packed.table());
    /// assert_eq!([7, 8, 9].map(|random| oracle.choose(21, random)), [1, 1, 1].map(Some));
    /// assert_eq!([7, 8, 9].map(|random| oracle.choose(20, random)), [2, 3, 1].map(Some));
    /// # } Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choose(&self, position: G::Position, random: u32) -> Option<G::Move> {
        let (_, best) = self.best(position)?;
        pick(&self.game, position, random, |step| {
            self.merit_of_reaching(step.next, best == WON) == best
        })
    }

    /// Visits each legal move, with its outcome for the side that makes it.
    ///
    /// ```
    /// # #[cfg(feature = "generate")] {
    /// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
    /// # use rules::Matches;
    /// use wintable::Outcome::{Loss, Win};
    ///
    /// let packed = wintable::generate::solve(&Matches, [21])?.pack()?;
    /// let mut rated = Vec::new();
    /// wintable::Oracle::new(Matches, packed.table())
    ///     .moves(6, |take, outcome| rated.push((take, outcome)));
    /// assert_eq!(rated, [(1, Some(Loss)), (2, Some(Win)), (3, Some(Loss))]);
    /// # } Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(&self, position: G::Position, mut visit: impl FnMut(G::Move, Option<Outcome>)) {
        let may_be_stuck = self.may_win_at_once(position);
        legal_steps(&self.game, position, |a_move, Step { next, .. }| {
            visit(a_move, self.value(next, may_be_stuck).map(|(outcome, _)| outcome.flip()));
        });
    }

    /// The position after `a_move`, or `None` if the move is illegal.
    pub fn play(&self, position: G::Position, a_move: G::Move) -> Option<G::Position> {
        any::play(&self.game, position, a_move)
    }

    /// The rules.
    pub const fn game(&self) -> &G {
        &self.game
    }

    /// Whether the table's answer at `position` follows, by these rules, from its answers one move
    /// on. It needs no `std`, so firmware can try a table that it has loaded at a few positions.
    ///
    /// `false` shows that the table is not this game's, or doesn't hold the position. `true` speaks
    /// for this position alone.
    ///
    /// ```
    /// # #[cfg(feature = "generate")] {
    /// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
    /// # use rules::Matches;
    /// use wintable::{Oracle, games::mojo_jojo};
    ///
    /// let packed = wintable::generate::solve(&Matches, [21])?.pack()?;
    /// assert!(Oracle::new(Matches, packed.table()).is_consistent(21));
    /// assert!(!Oracle::new(Matches, mojo_jojo::TABLE).is_consistent(21));
    /// # } Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_consistent(&self, position: G::Position) -> bool {
        let Some((outcome, distance)) = self.value(position, true) else { return false };
        let mut best = None;
        let mut lacks_one = false;
        legal_steps(&self.game, position, |_, step| match self.value(step.next, true) {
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
        legal_steps(&self.game, position, |a_move, step| {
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
        let is_stuck = || may_be_stuck && any::is_stuck(&self.game, position);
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
