//! Numbers the positions of an ending. Those that differ only by a reflection, a turn, or an exchange of like
//! men or of the colours get one index: that of the image whose squares are least.
//!
//! From the highest digit down, an index is:
//!
//! - without pawns: the side to move, unless both have the same men; one of the 462 placings of the kings; and
//!   a square for each other man;
//! - with pawns: their placing, which is the slice; a *state*; and a square for each other man and king.
//!
//! The state is 0 or 1 for the side to move, or more if a pawn can be taken en passant.

use super::ending::{Ending, Material};
use super::position::{FIRST_EXTRA, Position};

const KING_PLACINGS: u32 = 462;
/// The last pawn is on files a to d, and any other on any file.
const LAST_PAWN_SQUARES: u32 = 24;
const PAWN_SQUARES: u32 = 48;
const FIRST_EN_PASSANT_STATE: u32 = 2;

/// The placings of the kings with the second one in the triangle a1, d1, d4. If it is on the diagonal, the
/// first is not above that.
struct Kings {
    /// The second king's square, and the first's.
    squares: [[u8; 2]; KING_PLACINGS as usize],
    /// By [`in_quarter`] of the second king's square, and then the first's.
    numbers: [[u16; 64]; 16],
}

static KINGS: Kings = {
    let mut kings = Kings { squares: [[0; 2]; KING_PLACINGS as usize], numbers: [[0; 64]; 16] };
    let mut count = 0;
    let mut pair = 0;
    while pair < 64 * 64 {
        let [second, first] = [(pair / 64) as u8, (pair % 64) as u8];
        let [file, rank] = [second % 8, second / 8];
        let are_apart = file.abs_diff(first % 8) > 1 || rank.abs_diff(first / 8) > 1;
        if are_apart && file < 4 && (rank < file || rank == file && first / 8 <= first % 8) {
            kings.squares[count] = [second, first];
            kings.numbers[in_quarter(second)][first as usize] = count as u16;
            count += 1;
        }
        pair += 1;
    }
    assert!(count == KING_PLACINGS as usize);
    kings
};

/// The number of a square among a1 to d4.
#[inline(always)]
const fn in_quarter(square: u8) -> usize {
    (square / 8 % 4 * 4 + square % 4) as usize
}

#[inline]
pub(super) fn size(ending: Ending) -> u32 {
    match ending.material().pawns {
        0 => slice_size(ending),
        1 => slice_size(ending) * LAST_PAWN_SQUARES,
        2 => slice_size(ending) * LAST_PAWN_SQUARES * PAWN_SQUARES,
        _ => slice_size(ending) * LAST_PAWN_SQUARES * PAWN_SQUARES * PAWN_SQUARES,
    }
}

#[inline]
pub(super) fn slice_size(ending: Ending) -> u32 {
    let material = ending.material();
    match material.pawns {
        0 => (KING_PLACINGS << (6 * material.extras)) * if material.is_balanced { 1 } else { 2 },
        _ => material.states() << (6 * material.first_pawn_slot()),
    }
}

impl Material {
    #[inline(always)]
    fn states(&self) -> u32 {
        FIRST_EN_PASSANT_STATE + u32::from(self.opposed_pawns)
    }

    #[inline(always)]
    pub(super) fn first_pawn_slot(&self) -> usize {
        (FIRST_EXTRA + usize::from(self.extras.wrapping_sub(self.pawns))).min(5)
    }

    /// A 1 in the byte of each slot.
    #[inline(always)]
    fn ones(&self) -> u64 {
        0x01_0101_0101 >> (24u32.wrapping_sub(8 * u32::from(self.extras)) % 64)
    }

    /// Puts like men in order, so that a later slot has a lower square. It is a sorting network.
    #[inline(always)]
    fn sorted(&self, squares: u64) -> u64 {
        let order = |squares: u64, slot: usize| {
            let [a, b] = ((squares >> (8 * slot)) as u16).to_le_bytes();
            let pair = u16::from_le_bytes([a.max(b), a.min(b)]);
            squares & !(0xffff << (8 * slot)) | u64::from(pair) << (8 * slot)
        };
        match self.are_alike {
            [false, false] => squares,
            [true, false] => order(squares, 2),
            [false, true] => order(squares, 3),
            [true, true] => order(order(order(squares, 2), 3), 2),
        }
    }
}

/// Exchanges the sides of a position that has two kings, and perhaps one more man each.
#[inline(always)]
fn exchanged(squares: u64) -> u64 {
    (squares & 0x00ff_00ff) << 8 | (squares >> 8) & 0x00ff_00ff
}

/// Six bits of each of the lowest four bytes, the lowest first.
#[inline(always)]
fn packed(bytes: u64) -> u32 {
    let bytes = bytes as u32;
    let pairs = bytes & 0x003f_003f | (bytes >> 2) & 0x0fc0_0fc0;
    pairs & 0xfff | (pairs >> 4) & 0xff_f000
}

#[inline(always)]
fn unpacked(bits: u32) -> u64 {
    let pairs = bits & 0xfff | (bits & 0xff_f000) << 4;
    (pairs & 0x003f_003f | (pairs & 0x0fc0_0fc0) << 2).into()
}

impl Position {
    #[inline(always)]
    pub(super) fn index(self) -> u32 {
        let material = self.ending.material();
        if material.pawns == 0 {
            self.index_without_pawns(material)
        } else {
            self.index_with_pawns(material)
        }
    }

    #[inline(always)]
    fn index_without_pawns(self, material: &Material) -> u32 {
        let exchanges_sides = material.is_balanced && !self.is_first_to_move;
        let squares = if exchanges_sides { exchanged(self.squares) } else { self.squares };
        // The high bits of the second king's file and rank say which reflections bring it to a1 to d4.
        let squares = squares ^ (material.ones() * ((squares & 0o44) / 4 * 7));
        let turned = (squares & 0x07_0707_0707) << 3 | (squares >> 3) & 0x07_0707_0707;
        // With the bytes swapped, the kings decide first.
        let least = material.sorted(squares).swap_bytes().min(material.sorted(turned).swap_bytes());
        let [second, first, ..] = least.to_be_bytes();
        let kings = u32::from(KINGS.numbers[in_quarter(second)][usize::from(first) % 64]);
        let turn = if self.is_first_to_move || exchanges_sides { 0 } else { KING_PLACINGS };
        (turn + kings) << (6 * material.extras % 32) | packed(least.swap_bytes() >> 16)
    }

    #[inline(always)]
    fn index_with_pawns(self, material: &Material) -> u32 {
        let ones = material.ones();
        // The squares, of which the pawns' decide first, and below them the state.
        let least_image = |squares: u64, is_first_to_move: bool| {
            let mirrored = material.sorted(squares ^ (7 * ones));
            let plain = material.sorted(squares);
            let state = match self.en_passant {
                0 => u32::from(!is_first_to_move),
                _ if mirrored < plain => en_passant_state(material, mirrored, self.en_passant ^ 7),
                _ => en_passant_state(material, plain, self.en_passant),
            };
            plain.min(mirrored) << 8 | u64::from(state)
        };
        let mut least = least_image(self.squares, self.is_first_to_move);
        if material.is_balanced {
            least = least
                .min(least_image(exchanged(self.squares) ^ (56 * ones), !self.is_first_to_move));
        }

        let squares = least >> 8;
        let shift = 6 * material.first_pawn_slot();
        let [a, b, c, ..] =
            (squares >> (8 * material.first_pawn_slot())).to_le_bytes().map(u32::from);
        let last =
            |square: u32| (square / 8).wrapping_sub(1).wrapping_mul(4).wrapping_add(square % 4);
        let then = |placing: u32, square: u32| {
            placing.wrapping_mul(PAWN_SQUARES).wrapping_add(square).wrapping_sub(8)
        };
        let placing = match material.pawns {
            1 => last(a),
            2 => then(last(b), a),
            _ => then(then(last(c), b), a),
        };
        let high = placing.wrapping_mul(material.states()).wrapping_add(least as u8 as u32);
        high << shift | packed(squares) & ((1 << shift) - 1)
    }

    /// The legal position with these squares and this state, which need not be the least of its images.
    #[inline(always)]
    pub(super) fn at(ending: Ending, index: u32) -> Option<Self> {
        let material = ending.material();
        let mut position =
            Self { squares: 0, ending, is_first_to_move: true, is_flipped: false, en_passant: 0 };
        if material.pawns == 0 {
            let shift = 6 * material.extras % 32;
            let high = index >> shift;
            position.is_first_to_move = high < KING_PLACINGS;
            let kings = if position.is_first_to_move { high } else { high - KING_PLACINGS };
            let kings = u16::from_le_bytes(*KINGS.squares.get(kings as usize)?);
            position.squares = u64::from(kings) | unpacked(index & ((1 << shift) - 1)) << 16;
        } else {
            position = position.with_pawns_at(material, index)?;
        }
        let [second, first] = position.sides();
        ((first | second).count_ones() == ending.men() && position.fault().is_none())
            .then_some(position)
    }

    #[inline(always)]
    fn with_pawns_at(mut self, material: &Material, index: u32) -> Option<Self> {
        let shift = 6 * material.first_pawn_slot();
        let high = index >> shift;
        let (mut placing, state) = match material.states() {
            2 => (high / 2, high % 2),
            3 => (high / 3, high % 3),
            _ => (high / 4, high % 4),
        };
        self.squares = unpacked(index & ((1 << shift) - 1));
        let last_slot = self.slots().end - 1;
        for slot in material.first_pawn_slot()..last_slot {
            self.squares |= u64::from(8 + placing % PAWN_SQUARES) << (8 * slot);
            placing /= PAWN_SQUARES;
        }
        if placing >= LAST_PAWN_SQUARES {
            return None;
        }
        self.squares |= u64::from(8 + placing / 4 * 8 + placing % 4) << (8 * last_slot);
        let Some(other_pawns) = state.checked_sub(FIRST_EN_PASSANT_STATE) else {
            return Some(Self { is_first_to_move: state == 0, ..self });
        };

        // The second side's one pawn is the last. On the fifth rank it is the one to be taken.
        self.is_first_to_move = self.square(last_slot) / 8 == 4;
        let slot = if self.is_first_to_move {
            last_slot
        } else {
            last_slot.wrapping_sub(1 + other_pawns as usize)
        };
        self.en_passant = self.square(slot);
        self.could_take_en_passant(self.en_passant).then_some(self)
    }
}

/// Where the pawn on `stepped` can be taken. Only the first of two like pawns has a state of its own.
#[cold]
fn en_passant_state(material: &Material, squares: u64, stepped: u8) -> u32 {
    let is_first_of_two =
        material.opposed_pawns == 2 && (squares >> (8 * FIRST_EXTRA)) as u8 == stepped;
    FIRST_EN_PASSANT_STATE + u32::from(is_first_of_two)
}

impl Ending {
    /// One legal position for each index, whether or not a game can reach it.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..size(self))
            .filter_map(move |index| Position::at(self, index).filter(|at| at.index() == index))
    }
}
