//! Rules whose positions are numbered, as a tablebase needs them.

use core::{fmt, ops::Range};

use super::game::Game;
use crate::Outcome;

/// The most facts that a position may have.
pub(crate) const MAX_FACTS: usize = 32;

/// The facts of a position, and then zeros.
pub(crate) type FactValues = [u8; MAX_FACTS];

/// A [`Game`] whose positions are sorted into numbered *tables*, and numbered within each.
///
/// A [`Tablebase`](crate::Tablebase) is made from this. Play must never return to a table that it has
/// left, so a table is usually one set of men. `docs/tablebases.md`, in the package, has every step.
///
/// The maker trusts none of these methods, and its errors name the one at fault.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// // Take one to three matches. Each hundred heaps are a table.
/// impl wintable::Indexed for Matches {
///     fn locate(&self, heap: u32) -> (u32, u64) {
///         (heap / 100, (heap % 100).into())
///     }
///
///     fn size(&self, _table: u32) -> u64 {
///         100
///     }
///
///     fn position(&self, table: u32, index: u64) -> Option<u32> {
///         Some(100 * table + index as u32)
///     }
/// }
/// ```
pub trait Indexed: Game {
    /// The table that holds a position, and its index there. Positions that share both must play alike.
    ///
    /// Where a move to another table [ends](Game::ended) the game, the index is not used, and that table
    /// need not exist.
    fn locate(&self, position: Self::Position) -> (u32, u64);

    /// The number of indices in a table, gaps included. It may be up to four billion.
    fn size(&self, table: u32) -> u64;

    /// The position that an index below the table's size stands for, or `None` for a gap.
    ///
    /// An index is a gap too if [`locate`](Self::locate) puts its position elsewhere. So symmetry
    /// lives in `locate` alone.
    fn position(&self, table: u32, index: u64) -> Option<Self::Position>;

    /// Writes the name of a table and of its file: 1 to 60 ASCII letters, digits, `_`, `-` or `.`. By
    /// default it is the table's number.
    ///
    /// # Errors
    ///
    /// Those of the formatter.
    fn name(&self, table: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{table}")
    }

    /// Cuts a table into *slices* of this many indices. Play must never return to a slice that it has
    /// left, as with a pawn on one square. By default a table is one slice.
    fn slice_size(&self, table: u32) -> u64 {
        self.size(table)
    }

    /// The plies (single moves) in one slice after which the game is a draw, unless the last of them ends
    /// it or leaves the slice. It must not be 0. A table's values are those at a count of 0.
    fn draw_after(&self) -> Option<u32> {
        None
    }

    /// Visits up to 32 small numbers that describe the position, such as squares, offsets between men,
    /// and threats. Within a table they must be as many each time, and in one order.
    ///
    /// They are all that a table's model reads, so they decide its size, but they can't make an answer
    /// wrong. They are asked only of the [`position`](Self::position) that an index stands for. By
    /// default they are the sixteen hexadecimal digits of the [key](Game::key).
    fn facts(&self, position: Self::Position, mut visit: impl FnMut(u8)) {
        let key = self.key(position);
        (0..16).for_each(|digit| visit((key >> (4 * digit)) as u8 % 16));
    }

    /// Visits where the captures lead, or any other few moves to other tables. By default it visits none. Like
    /// `moves`, it is never called where the game has ended.
    ///
    /// A lookup then looks those up first. If one wins, that settles the position, and otherwise the best of their
    /// outcomes is the model's 32nd fact. So the table is smaller, but needs those tables at hand, and may have
    /// only 31 [`facts`](Self::facts) of its own.
    fn captures(&self, _position: Self::Position, _visit: impl FnMut(Self::Position)) {}

    /// Visits at least every position of the same slice that has a move to this one, and returns `true`.
    /// It may visit others too.
    ///
    /// By default it returns `false`, for "not known". The solver then sweeps the slice once for each
    /// distance, which is right but slower.
    fn unmoves(&self, _position: Self::Position, _visit: impl FnMut(Self::Position)) -> bool {
        false
    }
}

impl<G: Indexed + ?Sized> Indexed for &G {
    #[inline(always)]
    fn locate(&self, position: G::Position) -> (u32, u64) {
        G::locate(self, position)
    }

    #[inline(always)]
    fn size(&self, table: u32) -> u64 {
        G::size(self, table)
    }

    #[inline(always)]
    fn position(&self, table: u32, index: u64) -> Option<G::Position> {
        G::position(self, table, index)
    }

    fn name(&self, table: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        G::name(self, table, f)
    }

    #[inline(always)]
    fn slice_size(&self, table: u32) -> u64 {
        G::slice_size(self, table)
    }

    #[inline(always)]
    fn draw_after(&self) -> Option<u32> {
        G::draw_after(self)
    }

    #[inline(always)]
    fn facts(&self, position: G::Position, visit: impl FnMut(u8)) {
        G::facts(self, position, visit);
    }

    #[inline(always)]
    fn captures(&self, position: G::Position, visit: impl FnMut(G::Position)) {
        G::captures(self, position, visit);
    }

    #[inline(always)]
    fn unmoves(&self, position: G::Position, visit: impl FnMut(G::Position)) -> bool {
        G::unmoves(self, position, visit)
    }
}

/// A table and an index in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub(crate) table: u32,
    pub(crate) index: u64,
}

impl Place {
    #[inline(always)]
    pub(crate) fn of<G: Indexed>(game: &G, position: G::Position) -> Self {
        let (table, index) = game.locate(position);
        Self { table, index }
    }

    /// The position that this place stands for. `None` for a gap, or past the table's end.
    #[inline(always)]
    pub(crate) fn position<G: Indexed>(self, game: &G) -> Option<G::Position> {
        if self.index >= game.size(self.table) {
            return None;
        }
        let found = game.position(self.table, self.index)?;
        (Self::of(game, found) == self).then_some(found)
    }

    /// The indices of its slice.
    #[inline]
    pub(crate) fn slice<G: Indexed>(self, game: &G) -> Range<u64> {
        let size = game.slice_size(self.table);
        let start = self.index - self.index.checked_rem(size).unwrap_or(0);
        start..start.saturating_add(size)
    }
}

/// What [`Indexed::facts`] visits.
pub(crate) struct Facts {
    pub(crate) values: FactValues,
    /// It is above [`MAX_FACTS`] only by a mistake, which the maker refuses.
    pub(crate) count: usize,
}

impl Facts {
    #[inline(always)]
    pub(crate) fn of<G: Indexed>(game: &G, position: G::Position) -> Self {
        let mut values = [0; MAX_FACTS];
        let mut count = 0usize;
        game.facts(
            position,
            #[inline(always)]
            |fact| {
                values[count % MAX_FACTS] = fact;
                count = count.wrapping_add(1);
            },
        );
        Self { values, count }
    }

    /// What a model of outcomes reads.
    #[inline(always)]
    pub(crate) fn with(mut self, best_capture: Option<Outcome>) -> FactValues {
        if let Some(outcome) = best_capture {
            self.values[MAX_FACTS - 1] = 1 + outcome as u8;
        }
        self.values
    }
}

/// The best outcome for the mover among the [captures](Indexed::captures) at a position of this `table`, or `None`
/// if it has none. The error is the first position that a capture leads to and `stored` has no answer for.
#[inline(always)]
pub(crate) fn best_capture<G: Indexed>(
    game: &G,
    position: G::Position,
    table: u32,
    stored: impl Fn(G::Position, Place) -> Option<Outcome>,
) -> Result<Option<Outcome>, G::Position> {
    let mut best = Ok(None);
    game.captures(position, |next| {
        let Ok(so_far @ (None | Some(Outcome::Loss | Outcome::Draw))) = best else { return };
        let place = Place::of(game, next);
        // Within one table, a lookup might never end.
        let theirs = || game.ended(next).or_else(|| stored(next, place));
        best = match (place.table != table).then(theirs).flatten() {
            Some(theirs) => Ok(so_far.max(Some(theirs.flip()))),
            None => Err(next),
        };
    });
    best
}
