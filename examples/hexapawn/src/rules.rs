use wintable::{Game, Outcome};

/// Three pawns a side on a 3×3 board. Reach the far rank, or leave the opponent no move.
pub struct Hexapawn;

/// Bit `3 * rank + file` is a square. White is side 0, and moves up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub pawns: [u16; 2],
    pub to_move: usize,
}

pub const START: Board = Board { pawns: [0o007, 0o700], to_move: 0 };

impl Game for Hexapawn {
    type Position = Board;
    type Move = (u8, u8);

    fn moves(&self, Board { pawns, to_move }: Board, mut visit: impl FnMut((u8, u8), Board)) {
        let (mine, theirs) = (pawns[to_move], pawns[1 - to_move]);
        for from in (0..9u8).filter(|from| mine & (1 << from) != 0) {
            let rank = if to_move == 0 { from / 3 + 1 } else { from / 3 - 1 };
            for to in 3 * rank..3 * rank + 3 {
                let open = match (to % 3).abs_diff(from % 3) {
                    0 => !(mine | theirs),
                    1 => theirs,
                    _ => 0,
                };
                if open & (1 << to) != 0 {
                    let mut pawns = pawns.map(|side| side & !(1 << from) & !(1 << to));
                    pawns[to_move] |= 1 << to;
                    visit((from, to), Board { pawns, to_move: 1 - to_move });
                }
            }
        }
    }

    fn key(&self, Board { pawns: [white, black], to_move }: Board) -> u64 {
        u64::from(white) | (u64::from(black) << 9) | ((to_move as u64) << 18)
    }

    fn ended(&self, Board { pawns: [white, black], .. }: Board) -> Option<Outcome> {
        (white & 0o700 != 0 || black & 0o007 != 0).then_some(Outcome::Loss)
    }
}
