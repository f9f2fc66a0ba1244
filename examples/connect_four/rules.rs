//! Connect Four on a board of any size that fits 64 bits. A column is `HEIGHT + 1` bits, from the
//! bottom up; the spare bit keeps lines from wrapping into the next column.

use wintable::{Game, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The discs of the side to move.
    pub mine: u64,
    pub filled: u64,
}

pub const START: Board = Board { mine: 0, filled: 0 };

#[derive(Clone, Copy, Debug)]
pub struct ConnectFour<const WIDTH: u32, const HEIGHT: u32> {
    /// Whether a board shares its key with its mirror image.
    pub symmetry: bool,
}

impl<const WIDTH: u32, const HEIGHT: u32> ConnectFour<WIDTH, HEIGHT> {
    const STRIDE: u32 = HEIGHT + 1;
    const COLUMN: u64 = (1 << Self::STRIDE) - 1;
    const BOTTOM: u64 = ((1 << (Self::STRIDE * WIDTH)) - 1) / Self::COLUMN;
    const FULL: u64 = Self::BOTTOM * (Self::COLUMN >> 1);
    const CENTRES: [u64; 3] =
        [Self::without_edges(1), Self::without_edges(2), Self::without_edges(3)];

    /// The board less this many columns at each side.
    const fn without_edges(columns: u32) -> u64 {
        (Self::FULL << (columns * Self::STRIDE)) & (Self::FULL >> (columns * Self::STRIDE))
    }

    /// The cells that would make four in a line with `discs`.
    fn completions(discs: u64) -> u64 {
        let along = |step: u32| {
            let (after, before) = (discs << step, discs >> step);
            let (two_after, two_before) = (after & (after << step), before & (before >> step));
            (two_after & (before | (discs << (3 * step))))
                | (two_before & (after | (discs >> (3 * step))))
        };
        along(1) | along(HEIGHT) | along(HEIGHT + 1) | along(HEIGHT + 2)
    }
}

impl<const WIDTH: u32, const HEIGHT: u32> Game for ConnectFour<WIDTH, HEIGHT> {
    type Position = Board;
    /// The column to drop a disc in.
    type Move = u32;

    fn moves(&self, Board { mine, filled }: Board, mut visit: impl FnMut(u32, Board)) {
        let landings = (filled + Self::BOTTOM) & Self::FULL;
        for column in 0..WIDTH {
            let disc = landings & (Self::COLUMN << (column * Self::STRIDE));
            if disc != 0 {
                visit(column, Board { mine: mine ^ filled, filled: filled | disc });
            }
        }
    }

    fn key(&self, Board { mine, filled }: Board) -> u64 {
        // A column of n discs sums to between 2ⁿ − 1 and 2ⁿ⁺¹ − 2, so no two boards collide.
        let key = mine + filled;
        if !self.symmetry {
            return key;
        }
        let column = |n| (key >> (n * Self::STRIDE)) & Self::COLUMN;
        key.min((0..WIDTH).fold(0, |mirrored, n| (mirrored << Self::STRIDE) | column(n)))
    }

    fn ended(&self, Board { mine, filled }: Board) -> Option<Outcome> {
        let theirs = mine ^ filled;
        let has_four = |step: u32| {
            let pairs = theirs & (theirs >> step);
            pairs & (pairs >> (2 * step)) != 0
        };
        if has_four(1) || has_four(HEIGHT) || has_four(HEIGHT + 1) || has_four(HEIGHT + 2) {
            Some(Outcome::Loss)
        } else {
            (filled == Self::FULL).then_some(Outcome::Draw)
        }
    }

    /// What the last mover has: threats that can't be met at once, and then the centre.
    fn estimate(&self, Board { mine, filled }: Board) -> i32 {
        let (theirs, out_of_reach) =
            (mine ^ filled, Self::FULL & !(filled | (filled + Self::BOTTOM)));
        let threats = (Self::completions(theirs) & out_of_reach).count_ones();
        let centre: u32 = Self::CENTRES.iter().map(|columns| (theirs & columns).count_ones()).sum();
        -((4 * threats + centre) as i32)
    }
}
