//! Perfect play from a look-ahead and a table of its mistakes.

use super::fixed_depth::FixedDepth;
use super::ranking::{Merit, Ranked, Ranking, context};
use crate::rules::any::{self, Rules};
use crate::{AnyGame, Step, StrategyTable};

/// The candidates that are ranked in one pass over the moves.
const WINDOW: usize = 8;

/// A perfect opponent: a game's rules, a short look-ahead, and a table of its mistakes.
///
/// From a start that was planned, and while it has made all of its side's moves, it keeps the
/// outcome of every position that it faces, or the margin in a game of points. So it punishes every
/// mistake, and finishes won games. Anywhere else it still makes a legal move. It never allocates,
/// and adds no panic to those of the rules.
///
/// ```
/// # #[cfg(feature = "generate")] {
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// let plan = wintable::generate::plan(&Matches, [21])?;
/// let player = wintable::Strategy::new(Matches, plan.table());
///
/// assert_eq!(player.best_move(21), Some(1));
/// assert_eq!(player.play(21, 1), Some(20));
/// assert_eq!(player.best_move(0), None);
/// # } Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Strategy<'a, G> {
    game: G,
    table: StrategyTable<'a>,
}

impl<'a, G: AnyGame> Strategy<'a, G> {
    /// Pairs a game with its table, which must have been planned from the same rules, `key` and
    /// `estimate`. Nothing here checks that.
    pub const fn new(game: G, table: StrategyTable<'a>) -> Self {
        Self { game, table }
    }

    /// The strategy's move, or `None` where the game is over.
    pub fn best_move(&self, position: G::Position) -> Option<G::Move> {
        Some(choose(&self.game, &self.table, position)?.0)
    }

    /// The position after `a_move`, or its [`Step`](crate::Step) in a game of points. `None` if the
    /// move is illegal.
    pub fn play(&self, position: G::Position, a_move: G::Move) -> Option<G::Played> {
        any::play(&self.game, position, a_move)
    }

    /// The rules.
    pub const fn game(&self) -> &G {
        &self.game
    }
}

/// The first candidate that the table doesn't pass over.
pub(crate) fn choose<G: Rules>(
    game: &G,
    table: &StrategyTable<'_>,
    position: G::Position,
) -> Option<(G::Move, Step<G::Position>)> {
    if game.ending_of(position).is_some() {
        return None;
    }
    let ranking = Ranking::new(FixedDepth { game, position, plies: table.plies() });
    let key = game.key_of(position);
    // The number of candidates that the table has passed over, and the merit of the last of them.
    let mut rank = 0u32;
    let mut passed = None;
    loop {
        let mut window = [Ranked::default(); WINDOW];
        let mut rest = best_below(&ranking, passed, &mut window);
        let is_whole = rest.len() < WINDOW;
        if rank == 0 {
            let best = rest.first()?;
            let first = ranking.find(best)?;
            if rest.len() == 1 || ranking.is_settled(&best.merit, first.1) {
                return Some(first);
            }
        }
        while let [this, next, ..] = rest {
            if !table.passes_over(key, rank, context(rank, &this.merit, &next.merit)) {
                return ranking.find(this);
            }
            rank = rank.wrapping_add(1);
            passed = Some(this.merit);
            rest = rest.get(1..)?;
        }
        if is_whole {
            return ranking.find(rest.first()?);
        }
    }
}

/// The best candidates after `passed`, in order, as far as they fit `window`.
fn best_below<'w, G: Rules>(
    ranking: &Ranking<'_, G>,
    passed: Option<Merit>,
    window: &'w mut [Ranked<G::Move>; WINDOW],
) -> &'w [Ranked<G::Move>] {
    let mut len = 0;
    ranking.candidates(|mut candidate, _| {
        if passed.is_some_and(|passed| candidate.merit >= passed) {
            return;
        }
        for kept in window.iter_mut().take(len) {
            match candidate.merit.cmp(&kept.merit) {
                core::cmp::Ordering::Greater => core::mem::swap(&mut candidate, kept),
                core::cmp::Ordering::Equal => return,
                core::cmp::Ordering::Less => {}
            }
        }
        if let Some(free) = window.get_mut(len) {
            *free = candidate;
            len += 1;
        }
    });
    window.get(..len).unwrap_or_default()
}
