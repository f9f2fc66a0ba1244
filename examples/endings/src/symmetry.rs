//! Picks one of the positions that differ only by a reflection, a turn, or an exchange of like men or of
//! the colours.

use crate::{
    ending::{Ending, Kind, Material},
    position::Position,
};

impl Position {
    /// A short key. Two positions have the same one exactly if they differ only by a reflection, a turn, or an
    /// exchange of like men or of the colours.
    pub fn number(self) -> u32 {
        let Self { squares, ending, is_first_to_move, en_passant, .. } = self.folded();
        let head =
            4 * ending.index() as u32 + 2 * u32::from(en_passant) + u32::from(is_first_to_move);
        squares.into_iter().fold(head, |number, square| number << 6 | u32::from(square))
    }

    /// With pawns, the last man is on files a to d. Without, the second side's king is in the triangle a1,
    /// d1, d4. Where both sides have the same, the first is to move.
    #[inline(always)]
    pub(crate) fn folded(self) -> Self {
        let Material { men, is_split } = self.ending.material();
        let (are_alike, [second_king, first_king, first, second]) =
            (men[0] == men[1], self.squares);
        let exchanges_sides = are_alike && (is_split || men[0].is_none()) && !self.is_first_to_move;
        let squares = match exchanges_sides {
            true if is_split => [first_king, second_king, second, first].map(|square| square ^ 56),
            true => [first_king, second_king, 0, 0],
            false => self.squares,
        };

        // A byte for each square, so that one operation turns them all. The highest byte decides first.
        let has_pawns = men.contains(&Some(Kind::Pawn));
        let order = |word: u32| if has_pawns { word.swap_bytes() } else { word };
        let files = u32::from_be_bytes([
            7,
            7,
            7 * u8::from(men[0].is_some()),
            7 * u8::from(men[1].is_some()),
        ]);
        let (files, ranks, word) =
            (order(files), order(files << 3), order(u32::from_be_bytes(squares)));
        let lowest_mirrored = |word: u32| word.min(word ^ files);
        let lowest = |word: u32| {
            if has_pawns {
                return lowest_mirrored(word);
            }
            let turned = (word & files) << 3 | (word & ranks) >> 3;
            [word ^ ranks, turned, turned ^ ranks]
                .into_iter()
                .map(lowest_mirrored)
                .fold(lowest_mirrored(word), u32::min)
        };
        let mut least = lowest(word);
        if are_alike && !is_split && men[0].is_some() {
            least = least.min(lowest(order(u32::from_be_bytes([
                second_king,
                first_king,
                second,
                first,
            ]))));
        }
        let is_first_to_move = self.is_first_to_move || exchanges_sides;
        Self { squares: order(least).to_be_bytes(), is_first_to_move, is_flipped: false, ..self }
    }
}

impl Ending {
    /// One legal position for each key, whether or not a game can reach it.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        let men = self.material().men.iter().flatten().count() as u32;
        let placed = (0..2 << (12 + 6 * men)).map(move |number: u32| {
            // The men count fastest, so that neighbours in the list are a move apart.
            let all = number >> 1 << (6 * (2 - men));
            let squares = [18, 12, 6, 0].map(|shift| (all >> shift) as u8 % 64);
            Position {
                squares,
                ending: self,
                is_first_to_move: number % 2 == 0,
                is_flipped: false,
                en_passant: false,
            }
        });
        let are_apart =
            move |at: &Position| (at.side(true) | at.side(false)).count_ones() == 2 + men;
        (placed.filter(|at| at.folded() == *at).filter(are_apart))
            .flat_map(|at| {
                [
                    Some(at),
                    at.threatens_passed_square().then_some(Position { en_passant: true, ..at }),
                ]
            })
            .flatten()
            .filter(|at| at.fault().is_none())
    }
}
