//! Kalah, the usual mancala. Sow a pit's seeds one to a pit, through your own store but not the
//! opponent's. A last seed in the store earns another move. A last seed in an empty pit of your own
//! captures itself and the opposite pit, if that has seeds. When either side is empty, each player
//! keeps the seeds on their own.

use wintable::{ScoredGame, Step};

/// The pits of the side to move and of the other, each in the order of sowing. The stores are not
/// here, since what is in them has no bearing on what is still to come.
pub type Board<const PITS: usize> = [[u8; PITS]; 2];

/// Keys have room for 64 seeds and pits in all.
#[derive(Clone, Copy, Debug)]
pub struct Kalah<const PITS: usize>;

impl<const PITS: usize> Kalah<PITS> {
    pub const fn start(self, seeds: u8) -> Board<PITS> {
        [[seeds; PITS]; 2]
    }
}

impl<const PITS: usize> ScoredGame for Kalah<PITS> {
    type Position = Board<PITS>;
    /// The pit to sow from.
    type Move = usize;

    fn moves(&self, board: Board<PITS>, mut visit: impl FnMut(usize, Step<Board<PITS>>)) {
        for pit in (0..PITS).filter(|&pit| board[0][pit] > 0) {
            let ([mut mine, mut theirs], mut at, mut points) = (board, pit, 0);
            for _ in 0..core::mem::take(&mut mine[pit]) {
                at = if at == 2 * PITS { 0 } else { at + 1 };
                match at.checked_sub(PITS) {
                    None => mine[at] += 1,
                    Some(0) => points += 1,
                    Some(past_store) => theirs[past_store - 1] += 1,
                }
            }
            if at < PITS && mine[at] == 1 && theirs[PITS - 1 - at] > 0 {
                points += 1 + i64::from(theirs[PITS - 1 - at]);
                (mine[at], theirs[PITS - 1 - at]) = (0, 0);
            }
            let again = at == PITS;
            visit(
                pit,
                Step { next: if again { [mine, theirs] } else { [theirs, mine] }, points, again },
            );
        }
    }

    /// For each pit, a one and then a zero for each of its seeds.
    fn key(&self, board: Board<PITS>) -> u64 {
        board.as_flattened().iter().fold(0, |key, &seeds| ((key << 1) | 1) << seeds)
    }

    fn ended(&self, board: Board<PITS>) -> Option<i64> {
        let seeds = |side: usize| board[side].iter().map(|&seeds| i64::from(seeds)).sum::<i64>();
        board.contains(&[0; PITS]).then(|| seeds(0) - seeds(1))
    }

    /// A point for each pit whose last seed would fall in the store.
    fn estimate(&self, [mine, _]: Board<PITS>) -> i32 {
        (0..PITS).filter(|&pit| usize::from(mine[pit]) == PITS - pit).count() as i32
    }
}
