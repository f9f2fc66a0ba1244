//! The rules of a heap game.

/// A game on heaps, in which a move turns one heap into none, one or two. Both sides have the same
/// moves, and whoever can't move loses.
///
/// [`HeapRules`] has the usual families, whose periods can be proved. Implement this for others.
///
/// ```
/// /// Take at most half of a heap.
/// struct Halves;
///
/// impl wintable::HeapGame for Halves {
///     fn moves(&self, heap: u64, mut visit: impl FnMut(u64, u64)) {
///         (1..=heap / 2).for_each(|take| visit(heap - take, 0));
///     }
/// }
///
/// # #[cfg(feature = "generate")] {
/// let solution = wintable::generate::Solver::new(Halves).limit(100).solve_heaps()?;
/// assert_eq!([63, 100, 101].map(|heap| solution.grundy(heap)), [Some(0), Some(50), None]);
/// # } Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait HeapGame {
    /// Visits the two heaps that each move leaves, where 0 is no heap. Both must be smaller than
    /// `heap`, which is never 0.
    fn moves(&self, heap: u64, visit: impl FnMut(u64, u64));

    /// The usual rules that are exactly this game's, if there are any. The solver is then far
    /// faster, and may prove a period.
    fn family(&self) -> Option<HeapRules<'_>> {
        None
    }
}

impl<G: HeapGame + ?Sized> HeapGame for &G {
    #[inline(always)]
    fn moves(&self, heap: u64, visit: impl FnMut(u64, u64)) {
        G::moves(self, heap, visit);
    }

    fn family(&self) -> Option<HeapRules<'_>> {
        G::family(self)
    }
}

/// The usual families of [heap games](HeapGame).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeapRules<'a> {
    /// Take one of these numbers, none of them 0, from a heap.
    Take(&'a [u64]),
    /// The digits of an octal code, the one before the point included: Kayles, 0.77, is
    /// `&[0, 7, 7]`. Digit `k` is the sum of 1 if taking `k` may leave no heap, 2 if it may leave
    /// one, and 4 if it may leave two. Digit 0 is 0 or 4.
    Octal(&'a [u8]),
    /// Grundy's game: split a heap into two unequal ones.
    UnequalSplit,
}

impl HeapRules<'_> {
    /// Visits what each move leaves that doesn't split `heap`.
    #[inline]
    pub(crate) fn remainders(&self, heap: u64, mut visit: impl FnMut(u64)) {
        match *self {
            Self::Take(takes) => {
                takes.iter().filter_map(|&take| heap.checked_sub(take)).for_each(visit)
            }
            Self::Octal(digits) => {
                for (rest, digit) in (0..=heap).rev().zip(digits) {
                    if digit & (if rest == 0 { 1 } else { 2 }) != 0 {
                        visit(rest);
                    }
                }
            }
            Self::UnequalSplit => {}
        }
    }

    /// Visits each total that `heap` may leave in two heaps, and the most that the smaller may have.
    #[inline]
    pub(crate) fn splits(&self, heap: u64, mut visit: impl FnMut(u64, u64)) {
        match *self {
            Self::Take(_) => {}
            Self::Octal(digits) => {
                for (total, digit) in (0..=heap).rev().zip(digits) {
                    if digit & 4 != 0 {
                        visit(total, total / 2);
                    }
                }
            }
            Self::UnequalSplit => visit(heap, heap.saturating_sub(1) / 2),
        }
    }

    /// The moves whose smaller heap is at most `reach`.
    #[inline]
    pub(crate) fn moves_within(&self, heap: u64, reach: u64, mut visit: impl FnMut(u64, u64)) {
        self.remainders(heap, |rest| visit(rest, 0));
        self.splits(heap, |total, most| {
            for smaller in 1..most.min(reach) + 1 {
                visit(total - smaller, smaller);
            }
        });
    }
}

impl HeapGame for HeapRules<'_> {
    #[inline]
    fn moves(&self, heap: u64, visit: impl FnMut(u64, u64)) {
        self.moves_within(heap, u64::MAX, visit);
    }

    fn family(&self) -> Option<HeapRules<'_>> {
        Some(*self)
    }
}
