//! The rules of chess for up to four men, without castling and without the fifty-move rule.

use core::fmt::{self, Write};

use wintable::{Game, Outcome};

use crate::{
    board::write_square,
    ending::{Ending, Kind},
    key::key,
    position::{FIRST_MAN, Man, Position, SECOND_MAN},
    squares::{ahead, bit, distance, each},
};

/// One game for all the endings.
#[derive(Clone, Copy, Debug)]
pub struct Chess;

/// It displays as in UCI: `e2e4`, or `e7e8q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The square that the man leaves, as on a [`Board`](crate::Board).
    pub from: u8,
    /// The square that it goes to.
    pub to: u8,
    /// What a pawn becomes.
    pub promotion: Option<Kind>,
}

impl Game for Chess {
    type Position = Position;
    type Move = Move;

    fn moves(&self, from: Position, mut visit: impl FnMut(Move, Position)) {
        let (men, theirs) = (from.men(), from.side(!from.is_first_to_move));
        let passed =
            Position { is_first_to_move: !from.is_first_to_move, en_passant: false, ..from };
        for (slot, man) in men.into_iter().enumerate() {
            let Some(man) = man.filter(|man| man.is_first == from.is_first_to_move) else {
                continue;
            };
            let is_pawn = man.kind == Kind::Pawn;
            for to in each(from.targets(man)) {
                let a_move = Move {
                    from: from.on_board(man.square),
                    to: from.on_board(to),
                    promotion: None,
                };
                let mut next = passed;
                next.squares[slot] = to;
                let takes = theirs & bit(to) != 0 || is_pawn && to % 8 != man.square % 8;
                let promotes = is_pawn && !(8..56).contains(&to);
                if !takes && !promotes {
                    next.en_passant =
                        is_pawn && to.abs_diff(man.square) == 16 && next.threatens_passed_square();
                    visit(a_move, next);
                    continue;
                }
                let after = |kind| {
                    next.with_men([FIRST_MAN, SECOND_MAN].map(|other| match men[other] {
                        _ if other == slot => Some(Man { kind, square: to, ..man }),
                        // A king may take one of two men. Any other man has only one to take.
                        Some(other) if takes && (other.square == to || man.kind != Kind::King) => {
                            None
                        }
                        other => other,
                    }))
                };
                if promotes {
                    for kind in Kind::PROMOTIONS {
                        visit(Move { promotion: Some(kind), ..a_move }, after(kind));
                    }
                } else {
                    visit(a_move, after(man.kind));
                }
            }
        }
    }

    fn key(&self, position: Position) -> u64 {
        key(position)
    }

    fn ended(&self, position: Position) -> Option<Outcome> {
        if position.ending == Ending::BARE_KINGS {
            return Some(Outcome::Draw);
        }
        let mover = position.is_first_to_move;
        let can_move = |man: &Man| man.is_first == mover && position.targets(*man) != 0;
        (!position.men().iter().flatten().any(can_move))
            .then(|| if position.is_in_check(mover) { Outcome::Loss } else { Outcome::Draw })
    }

    /// Material, with pawns worth more as they advance. The side that is ahead also gains by driving the
    /// other king to the edge and following it.
    fn estimate(&self, position: Position) -> i32 {
        let worth = |man: Man| {
            let rank = i32::from(if man.is_first { man.square / 8 } else { 7 - man.square / 8 });
            let worth = [0, 900, 500, 320, 300, 80 + 25 * rank][man.kind as usize];
            if man.is_first { worth } else { -worth }
        };
        let lead: i32 = position.men().into_iter().flatten().map(worth).sum();
        let (hunter, prey) = (position.king(lead > 0), position.king(lead <= 0));
        let from_centre = |line: u8| i32::from((2 * line).abs_diff(7));
        let apart = distance(hunter, prey)
            + (hunter % 8).abs_diff(prey % 8)
            + (hunter / 8).abs_diff(prey / 8);
        let hunt = 42 + 3 * (from_centre(prey % 8) + from_centre(prey / 8)) - 2 * i32::from(apart);
        (lead + lead.signum() * hunt) * if position.is_first_to_move { 1 } else { -1 }
    }
}

impl Position {
    /// Where a man could go if its side were to move.
    #[inline(always)]
    pub(crate) fn targets(self, man: Man) -> u64 {
        let (own, theirs) = (self.side(man.is_first), self.side(!man.is_first));
        let (all, from) = (own | theirs, bit(man.square));
        let targets = match man.kind {
            Kind::King => return man.attacks(0) & !own & !self.guarded_by(!man.is_first),
            Kind::Pawn => {
                let is_at_home = man.square / 8 == if man.is_first { 1 } else { 6 };
                let single = ahead(from, man.is_first) & !all;
                let double = if is_at_home { ahead(single, man.is_first) & !all } else { 0 };
                single | double | man.attacks(0) & theirs
            }
            _ => man.attacks(all) & !own,
        };
        // No line can open between two pawns and two kings, so en passant is always legal.
        let en_passant =
            if self.en_passant { bit(self.passed_square()) & man.attacks(0) } else { 0 };
        let king = bit(self.king(man.is_first));
        let enemy = self.men()[if man.is_first { SECOND_MAN } else { FIRST_MAN }];
        match enemy
            .filter(|enemy| enemy.is_first != man.is_first && enemy.attacks(all ^ from) & king != 0)
        {
            // In check or pinned, the man must take the enemy or stand in its way.
            Some(enemy) => {
                let shields = |&to: &u8| {
                    to == enemy.square || enemy.attacks((all ^ from) | bit(to)) & king == 0
                };
                en_passant | each(targets).filter(shields).map(bit).sum::<u64>()
            }
            None => en_passant | targets,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_square(f, self.from)?;
        write_square(f, self.to)?;
        self.promotion.map_or(Ok(()), |kind| f.write_char(kind.letter().to_ascii_lowercase()))
    }
}
