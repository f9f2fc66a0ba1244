//! Tables, asked with the count towards the fifty-move rule.
//!
//! A table holds the outcomes at a count of 0, and its *longest stay*: the most plies that any of its wins
//! needs to mate, capture or move a pawn. A result is sure while the count and that add up to at most 100.

use wintable::{Game, Oracle, Outcome, Tablebase};

use crate::rules::FIFTY_MOVES;
use crate::{Board, Chess, Ending, Error, Move, Position, Verdict};

/// The tables that the features ask for. Give it to an `Oracle` or an `Engine` of [`Chess`]. Those take a
/// [`Position`], which is always at a count of 0.
pub static TABLEBASE: Tablebase<'static> = wintable::include_tablebase!("chess");

static BUILT_IN: Tables<'static> = Tables::new(core::slice::from_ref(&TABLEBASE));

/// The result for the side to move, with best play from the board's count towards the fifty-move rule.
///
/// A draw stays one at any count, and from a count of 100 on everything but a mate is one.
///
/// # Errors
///
/// If the board is illegal, has a right to castle, or has no table.
pub fn probe(board: &Board) -> Result<Verdict, Error> {
    BUILT_IN.probe(board)
}

/// The move to play, or `None` where there is none or only the kings are left.
///
/// It keeps the outcome. From any position that is won at a count of 0, these moves mate, capture or move a
/// pawn within fifty moves, whatever the defence. That takes the feature `guides`: without it they keep a win,
/// but may never finish it.
///
/// They are not the quickest, so in a game that was played otherwise since the count was 0, a win may run out
/// of time. Once the count is high, the winner resets it as soon as that keeps the win, and the loser lets it run.
///
/// # Errors
///
/// As [`probe`].
pub fn best_move(board: &Board) -> Result<Option<Move>, Error> {
    BUILT_IN.best_move(board)
}

/// Visits each legal move, with its result for the side that makes it.
///
/// ```
/// use wintable_chess::Verdict;
///
/// let mut winning = Vec::new();
/// wintable_chess::moves(&"8/8/8/8/8/n1K5/7k/5R2 w".parse()?, |a_move, verdict| {
///     winning.extend((verdict == Verdict::Win).then(|| a_move.to_string()));
/// })?;
/// assert!(winning.contains(&"f1f2".into()));
/// # Ok::<(), wintable_chess::Error>(())
/// ```
///
/// # Errors
///
/// As [`probe`].
pub fn moves(board: &Board, visit: impl FnMut(Move, Verdict)) -> Result<(), Error> {
    BUILT_IN.moves(board, visit)
}

/// The same three calls, on tables of your choice, such as those that `wintable-chess make` has made.
/// Opening a file needs the feature `file`.
///
/// ```
/// use wintable_chess::{Chess, TABLEBASE, Tablebase, Tables, Verdict};
///
/// let file = std::fs::read("tables/KRPvKR.wintable")?;
/// let loaded = Tablebase::from_file(&file, "KRPvKR")?;
/// assert!(loaded.is_for(&Chess));
///
/// // Lucena's position.
/// let board = "1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1".parse()?;
/// assert_eq!(Tables::new(&[TABLEBASE, loaded]).probe(&board)?, Verdict::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tables<'a>(&'a [Tablebase<'a>]);

impl<'a> Tables<'a> {
    /// An ending is looked up in the first of the `tablebases` that has it. A probe of five men needs the endings
    /// that captures lead to, and a move or a late count may need those that promotions lead to.
    pub const fn new(tablebases: &'a [Tablebase<'a>]) -> Self {
        Self(tablebases)
    }

    /// As [`probe`].
    ///
    /// # Errors
    ///
    /// As [`probe`].
    #[inline]
    pub fn probe(self, board: &Board) -> Result<Verdict, Error> {
        self.verdict(Position::try_from(board)?, board.halfmove_clock)
    }

    /// As [`best_move`].
    ///
    /// # Errors
    ///
    /// As [`probe`].
    pub fn best_move(self, board: &Board) -> Result<Option<Move>, Error> {
        let position = Position::try_from(board)?;
        let count = board.halfmove_clock;
        let Some(best) = Oracle::new(Chess, self.0).best_move(position) else {
            return Chess.ended(position).map(|_| None).ok_or_else(|| self.lacking(position));
        };
        if self.has_time(position, count) {
            return Ok(Some(best));
        }
        let ends_it =
            || position.after_move(best).is_some_and(|next| ends_the_count(position, next));
        Ok(Some(match self.outcome(position)? {
            Outcome::Win if !ends_it() => self.immediate_win(position)?.unwrap_or(best),
            Outcome::Loss => self.late_defence(position, count, best)?,
            _ => best,
        }))
    }

    /// As [`moves`].
    ///
    /// # Errors
    ///
    /// As [`probe`].
    pub fn moves(self, board: &Board, visit: impl FnMut(Move, Verdict)) -> Result<(), Error> {
        self.rate_moves(Position::try_from(board)?, board.halfmove_clock, visit)
    }

    fn rate_moves(
        self,
        position: Position,
        count: u32,
        mut visit: impl FnMut(Move, Verdict),
    ) -> Result<(), Error> {
        // A loss may be sure at this count although the tables can't tell at the next.
        let at_best = self.verdict(position, count)?;
        let mut result = Ok(());
        position.each_move(|a_move, next| {
            match self.verdict(next, position.count_after(next, count)) {
                _ if count >= FIFTY_MOVES => visit(a_move, Verdict::Draw),
                Ok(theirs) => visit(a_move, theirs.flip().min(at_best)),
                Err(error) => result = Err(error),
            }
        });
        result
    }

    /// The `usual` move of a lost game, unless another leaves more hope of a draw by the count.
    fn late_defence(self, position: Position, count: u32, usual: Move) -> Result<Move, Error> {
        let mut best = (usual, Verdict::Loss);
        self.rate_moves(position, count, |a_move, verdict| {
            if verdict > best.1 || verdict == best.1 && a_move == usual {
                best = (a_move, verdict);
            }
        })?;
        Ok(best.0)
    }

    /// At a count of 0.
    #[inline(never)]
    fn outcome(self, position: Position) -> Result<Outcome, Error> {
        Oracle::new(Chess, self.0).outcome(position).ok_or_else(|| self.lacking(position))
    }

    /// Why a position has no answer: its own table is missing, or else one that it leads to.
    #[cold]
    fn lacking(self, position: Position) -> Error {
        let is_missing =
            |ending| ending != Ending::BARE_KINGS && self.longest_stay(ending).is_none();
        let mut lacking = position.ending();
        position.each_move(|_, next| {
            if !is_missing(lacking) && is_missing(next.ending()) {
                lacking = next.ending();
            }
        });
        Error::NoTable(lacking)
    }

    #[inline]
    fn longest_stay(self, ending: Ending) -> Option<u32> {
        self.0.iter().find_map(|base| base.longest_stay(ending.table()))
    }

    #[inline(always)]
    fn verdict(self, position: Position, count: u32) -> Result<Verdict, Error> {
        match self.outcome(position)? {
            outcome if outcome == Outcome::Draw || self.has_time(position, count) => {
                Ok(outcome.into())
            }
            Outcome::Win => self.late_win(position, FIFTY_MOVES.saturating_sub(count)),
            _ => self.late_loss(position, FIFTY_MOVES.saturating_sub(count)),
        }
    }

    /// Whether every result of the position's table is sure at this `count`.
    #[inline(always)]
    fn has_time(self, position: Position, count: u32) -> bool {
        let longest_stay = || self.longest_stay(position.ending()).unwrap_or(0);
        count == 0 || count.saturating_add(longest_stay()) <= FIFTY_MOVES
    }

    /// A look at the moves settles a win that takes one ply to mate or reset the count.
    #[inline(never)]
    fn late_win(self, position: Position, plies_left: u32) -> Result<Verdict, Error> {
        Ok(match plies_left {
            1.. if self.immediate_win(position)?.is_some() => Verdict::Win,
            0 | 1 => Verdict::Draw,
            _ => Verdict::WinOrDraw,
        })
    }

    /// It settles a loss that takes one ply or two.
    #[inline(never)]
    fn late_loss(self, position: Position, plies_left: u32) -> Result<Verdict, Error> {
        // The plies that the loser can last for, up to 3.
        let mut lasts = Ok(0);
        position.each_move(|_, next| {
            lasts = match lasts {
                Ok(3..) | Err(_) => lasts,
                Ok(so_far) if position.is_reset_by(next) => Ok(so_far.max(1)),
                Ok(_) => self.immediate_win(next).map(|win| if win.is_some() { 2 } else { 3 }),
            };
        });
        Ok(match lasts? {
            lasts if lasts > plies_left => Verdict::Draw,
            3 => Verdict::LossOrDraw,
            _ => Verdict::Loss,
        })
    }

    /// Of the moves that end the count and keep the win, the one that looks best. If none is known to, and a
    /// table is missing, that is an error.
    fn immediate_win(self, position: Position) -> Result<Option<Move>, Error> {
        let mut best: Option<(Move, i32)> = None;
        let mut otherwise = Ok(None);
        position.each_move(|a_move, next| {
            let theirs = ends_the_count(position, next).then(|| Chess.estimate(next));
            let is_better = |&theirs: &i32| best.is_none_or(|(_, least)| theirs < least);
            let Some(theirs) = theirs.filter(is_better) else { return };
            match self.outcome(next) {
                Ok(Outcome::Loss) => best = Some((a_move, theirs)),
                Ok(_) => {}
                Err(error) => otherwise = Err(error),
            }
        });
        best.map_or(otherwise, |(a_move, _)| Ok(Some(a_move)))
    }
}

/// Whether the move from `position` to `next` mates or resets the count.
fn ends_the_count(position: Position, next: Position) -> bool {
    position.is_reset_by(next) || Chess.ended(next) == Some(Outcome::Loss)
}
