//! Perfect play on a sum of heaps.

use crate::{HeapGame, HeapRules, HeapTable, Outcome};

/// A move on a sum of heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HeapMove {
    /// The place of the heap that changes.
    pub index: usize,
    /// The heaps that take its place, where 0 is no heap.
    pub leaves: [u64; 2],
}

/// A perfect player of any number of heaps: a game's rules, and its table. It never allocates.
///
/// ```
/// # #[cfg(feature = "generate")] {
/// use wintable::{HeapMove, HeapOracle, HeapRules, Outcome};
///
/// let rules = HeapRules::Take(&[1, 3, 4]);
/// let packed = wintable::generate::solve_heaps(rules)?.pack()?;
/// let oracle = HeapOracle::new(rules, packed.table());
///
/// assert_eq!(oracle.outcome(&[7_000_000_000, 2]), Some(Outcome::Loss));
/// assert_eq!(oracle.winning_move(&[7, 4]), Some(HeapMove { index: 1, leaves: [0, 0] }));
/// # } Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct HeapOracle<'a, G> {
    game: G,
    table: HeapTable<'a>,
}

impl<'a, G: HeapGame> HeapOracle<'a, G> {
    /// Pairs a game with its table. Nothing checks that the table was solved from this game.
    pub const fn new(game: G, table: HeapTable<'a>) -> Self {
        Self { game, table }
    }

    /// The outcome for the side to move, or `None` if the table has no value for a heap.
    pub fn outcome(&self, heaps: &[u64]) -> Option<Outcome> {
        let sum = nim_sum(heaps, |heap| self.table.grundy(heap))?;
        Some(if sum == 0 { Outcome::Loss } else { Outcome::Win })
    }

    /// A move that wins, unless the [outcome](Self::outcome) is a loss or unknown. If one ends the
    /// game, it is such a move.
    pub fn winning_move(&self, heaps: &[u64]) -> Option<HeapMove> {
        winning_move(&self.game, heaps, self.table.key_count(), |heap| self.table.grundy(heap))
    }

    /// The rules.
    pub const fn game(&self) -> &G {
        &self.game
    }
}

fn nim_sum(heaps: &[u64], grundy: impl Fn(u64) -> Option<u32>) -> Option<u32> {
    heaps.iter().try_fold(0, |sum, &heap| Some(sum ^ grundy(heap)?))
}

/// Tries only the splits whose smaller part is at most `stored`, the number of stored values. Past
/// that the values repeat, so other splits reach no new value.
pub(crate) fn winning_move(
    game: &impl HeapGame,
    heaps: &[u64],
    stored: u32,
    grundy: impl Fn(u64) -> Option<u32>,
) -> Option<HeapMove> {
    let sum = nim_sum(heaps, &grundy)?;
    // Every lower value can be reached, by the definition of a Grundy value.
    let (index, heap, wanted) = heaps.iter().enumerate().find_map(|(index, &heap)| {
        let value = grundy(heap)?;
        (value ^ sum < value).then_some((index, heap, value ^ sum))
    })?;
    let is_over = |heap| heap == 0 || (grundy(heap) == Some(0) && !has_a_move(game, heap));
    // Whether a move that ends the game may yet be found.
    let mut may_end =
        heaps.iter().enumerate().all(|(other, &heap)| other == index || is_over(heap));
    let mut found = None;
    let try_move = |a, b| {
        if (found.is_none() || may_end) && nim_sum(&[a, b], &grundy) == Some(wanted) {
            let ends = may_end && is_over(a) && is_over(b);
            if ends || found.is_none() {
                found = Some(HeapMove { index, leaves: [a, b] });
                may_end &= !ends;
            }
        }
    };
    match game.family() {
        Some(rules) => rules.moves_within(heap, stored.into(), try_move),
        None => game.moves(heap, try_move),
    }
    found
}

fn has_a_move(game: &impl HeapGame, heap: u64) -> bool {
    let mut has_one = false;
    match game.family() {
        Some(HeapRules::Take(takes)) => return takes.iter().any(|&take| take <= heap),
        Some(rules) => rules.moves_within(heap, 1, |_, _| has_one = true),
        None => game.moves(heap, |_, _| has_one = true),
    }
    has_one
}
