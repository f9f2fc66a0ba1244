//! A position's key. The ending, the squares, the side to move and en passant make it unique. The other
//! bits hold facts that the model would otherwise have to learn.
//!
//! The learner takes a bit that never varies for the end of a field. So the fields have a gap between
//! them, and the gaps hold the ending, which never varies within a table.

use crate::{
    facts::Facts,
    position::{FIRST_KING, FIRST_MAN, Position, SECOND_KING, SECOND_MAN},
};

pub(crate) fn key(position: Position) -> u64 {
    let position = position.folded();
    let ([second_king, first_king, first_man, second_man], facts) =
        (position.men(), Facts::of(position));
    let pawn = facts.pawn().map(|pawn| pawn.square);

    // Play looks much the same on other files, and without pawns on other ranks too. So the men are placed
    // relative to an anchor, which folding has put on files a to d.
    let (anchor, others) = match pawn {
        Some(pawn) if second_man.is_some() => (pawn, [second_king, first_king, first_man]),
        Some(pawn) => (pawn, [second_king, first_king, None]),
        None => (position.king(false), [first_king, first_man, second_man]),
    };
    let place = |square: u8| match pawn {
        Some(_) => 8 * (square % 8 + 3 - anchor % 8) + square / 8,
        None => 8 * (square.wrapping_sub(anchor) % 8) + (square / 8).wrapping_sub(anchor / 8) % 8,
    };
    let mut key = u64::from(anchor / 8 * 4 + anchor % 8);
    for man in others {
        key = key << 7 | u64::from(man.map_or(0, |man| place(man.square)));
    }

    let (first, second) = (facts.of_man(FIRST_MAN), facts.of_man(SECOND_MAN));
    let apart = match pawn {
        Some(_) => [facts.apart(SECOND_KING, FIRST_MAN), facts.apart(SECOND_KING, FIRST_KING)],
        None => [facts.apart(FIRST_KING, SECOND_MAN), facts.apart(FIRST_MAN, SECOND_MAN)],
    };
    // Where each side has a pawn, folding gives the first side the move. So only the second man can be
    // taken en passant.
    let second_danger = if position.en_passant { 3 } else { facts.danger(SECOND_MAN) };
    let fields = [
        (2, 2 * u8::from(position.is_first_to_move) + u8::from(facts.is_check())),
        (4, 4 * facts.danger(FIRST_MAN) + second_danger),
        (3, facts.second_king_moves()),
        (3, first[0]),
        (3, first[1]),
        (3, second[0]),
        (3, second[1]),
        (4, apart[0]),
        (4, apart[1]),
    ];
    let (mut at, mut ending) = (5 + 3 * 7, position.ending.index() as u64);
    for (width, value) in fields {
        key |= (ending & 1 | u64::from(value) << 1) << at;
        (at, ending) = (at + 1 + width, ending >> 1);
    }
    key
}
