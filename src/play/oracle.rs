//! Perfect play from a game's rules and its table.

use self::sealed::{Answers, Private};
use crate::{Game, Outcome, rules::any};

pub(crate) mod sealed {
    use crate::{Game, Outcome};

    /// Other crates can't make one, so they can't call the methods that take it.
    #[derive(Debug)]
    pub struct Private;

    /// What stands behind the methods of an [`Oracle`](super::Oracle) for the game `G`.
    #[diagnostic::on_unimplemented(
        message = "an `Oracle` of `{G}` can't play from `{Self}`",
        note = "it takes a `Table`, a `KeylessTable` or a `LearnedTable`, or a `Tablebase` if the game is `Indexed`"
    )]
    pub trait Answers<G: Game> {
        fn outcome(&self, game: &G, position: G::Position, _: Private) -> Option<Outcome>;

        fn distance(&self, game: &G, position: G::Position, _: Private) -> Option<u32>;

        /// Without `random`, the first of the best moves.
        fn choose(
            &self,
            game: &G,
            position: G::Position,
            random: Option<u32>,
            _: Private,
        ) -> Option<G::Move>;

        fn moves(
            &self,
            game: &G,
            position: G::Position,
            visit: impl FnMut(G::Move, Option<Outcome>),
            _: Private,
        );

        fn is_consistent(&self, game: &G, position: G::Position, _: Private) -> bool;
    }
}

/// A perfect player: a game's rules, and the table that was solved from them. It never allocates.
///
/// It takes any [`Lookup`](crate::Lookup), or a [`Tablebase`](crate::Tablebase) or a slice of them. A
/// tablebase gives `None` just where it lacks the position's table and the game has not ended.
///
/// With a [`Table`](crate::Table), a position whose *key* the table doesn't hold gives `None`. A position that was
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

impl<G: Game, T: Answers<G>> Oracle<G, T> {
    /// Pairs a game with its table. Nothing here checks that the table was solved from this game:
    /// see [`is_consistent`](Self::is_consistent), and `generate::check`.
    pub const fn new(game: G, table: T) -> Self {
        Self { game, table }
    }

    /// The outcome for the side to move.
    pub fn outcome(&self, position: G::Position) -> Option<Outcome> {
        self.table.outcome(&self.game, position, Private)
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
        self.table.distance(&self.game, position, Private)
    }

    /// A move that keeps the outcome, or `None` where the game is over or the table doesn't hold
    /// the position or the one that such a move leads to.
    ///
    /// If the table has distances, it wins fastest and loses slowest. Of equal moves it takes the
    /// first. In a game with cycles, a table whose distances were dropped never spoils a win but
    /// may circle without finishing it.
    ///
    /// With a tablebase it follows the guide. From any won position it then leaves the slice or ends the
    /// game within [`draw_after`](crate::Indexed::draw_after) plies, whatever the defence. That takes the
    /// tables which the position's moves lead to.
    pub fn best_move(&self, position: G::Position) -> Option<G::Move> {
        self.table.choose(&self.game, position, None, Private)
    }

    /// Any move that is as good as [`best_move`](Self::best_move)'s, picked by `random`.
    ///
    /// Use this to vary perfect play. Picking among the moves that [`moves`](Self::moves) calls
    /// wins is not the same: in a game with cycles, that may never finish. For that reason a win from a
    /// tablebase doesn't vary.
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
        self.table.choose(&self.game, position, Some(random), Private)
    }

    /// Visits each legal move, with its outcome for the side that makes it, or `None` if the table can't tell.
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
    pub fn moves(&self, position: G::Position, visit: impl FnMut(G::Move, Option<Outcome>)) {
        self.table.moves(&self.game, position, visit, Private);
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
        self.table.is_consistent(&self.game, position, Private)
    }
}
