//! What a player sees at a glance. Each fact is a small number, and none needs a table.
//!
//! They only guide the model. A poor one costs bytes, and can't make an answer wrong.

use crate::{
    ending::Kind,
    position::{FIRST_MAN, Man, Position, SECOND_MAN},
    squares::{FILE_A, attacks, bit, distance, each},
};

pub(crate) struct Facts {
    position: Position,
    men: [Option<Man>; 4],
    occupied: u64,
    /// What each side's king attacks, and what its other men do. The first side is at 1.
    by_king: [u64; 2],
    by_men: [u64; 2],
}

impl Facts {
    #[inline(always)]
    pub(crate) fn of(position: Position) -> Self {
        let (men, occupied) = (position.men(), position.side(true) | position.side(false));
        let kings = [position.king(false), position.king(true)];
        let by_king =
            [attacks(Kind::King, false, kings[0], 0), attacks(Kind::King, true, kings[1], 0)];
        let by_men = [
            position.over_men(
                false,
                #[inline(always)]
                |man| man.attacks(occupied ^ bit(kings[1])),
            ),
            position.over_men(
                true,
                #[inline(always)]
                |man| man.attacks(occupied ^ bit(kings[0])),
            ),
        ];
        Self { position, men, occupied, by_king, by_men }
    }

    /// The last one, if there are two.
    #[inline(always)]
    pub(crate) fn pawn(&self) -> Option<Man> {
        self.men[SECOND_MAN].or(self.men[FIRST_MAN]).filter(|man| man.kind == Kind::Pawn)
    }

    pub(crate) fn is_check(&self) -> bool {
        let mover = self.position.is_first_to_move;
        self.by_men[usize::from(!mover)] & bit(self.position.king(mover)) != 0
    }

    /// Up to 7.
    pub(crate) fn second_king_moves(&self) -> u8 {
        let free = !(self.position.side(false) | self.by_king[1] | self.by_men[1]);
        (self.by_king[0] & free).count_ones().min(7) as u8
    }

    /// 1 if the man in this slot can be exchanged, and 2 if it hangs.
    #[inline(always)]
    pub(crate) fn danger(&self, slot: usize) -> u8 {
        let Some(Man { square, is_first, .. }) = self.men[slot] else { return 0 };
        let (own, other) = (usize::from(is_first), usize::from(!is_first));
        if (self.by_king[own] | self.by_men[own]) & bit(square) != 0 {
            u8::from(self.by_men[other] & bit(square) != 0)
        } else {
            2 * u8::from((self.by_king[other] | self.by_men[other]) & bit(square) != 0)
        }
    }

    /// How two men stand to each other, up to turns and reflections. The far ones are not told apart.
    #[inline(always)]
    pub(crate) fn apart(&self, a: usize, b: usize) -> u8 {
        let (Some(Man { square: a, .. }), Some(Man { square: b, .. })) = (self.men[a], self.men[b])
        else {
            return 0;
        };
        let (files, ranks) = ((a % 8).abs_diff(b % 8), (a / 8).abs_diff(b / 8));
        match files.max(ranks) {
            far @ ..=4 => far * (far + 1) / 2 + files.min(ranks) - 1,
            5 => 14,
            _ => 15,
        }
    }

    /// Two facts about the man in this slot.
    #[inline(always)]
    pub(crate) fn of_man(&self, slot: usize) -> [u8; 2] {
        match self.men[slot] {
            Some(pawn @ Man { kind: Kind::Pawn, .. }) => [self.race(pawn), self.nearer_king(pawn)],
            Some(piece) => self.of_piece(piece),
            None => [0; 2],
        }
    }

    /// By how many steps the other king is late at the pawn's last square. 4 is just in time.
    #[inline(always)]
    fn race(&self, pawn: Man) -> u8 {
        let goal = pawn.square % 8 + if pawn.is_first { 56 } else { 0 };
        let steps = distance(pawn.square, goal).min(5)
            + u8::from(pawn.is_first != self.position.is_first_to_move);
        (distance(self.position.king(!pawn.is_first), goal) + 4).saturating_sub(steps).min(7)
    }

    /// By how many steps the second king is nearer the pawn than the first. 4 is level.
    #[inline(always)]
    fn nearer_king(&self, pawn: Man) -> u8 {
        let steps = |is_first| distance(self.position.king(is_first), pawn.square);
        (steps(true) + 4)
            .saturating_sub(steps(false) + u8::from(self.position.is_first_to_move))
            .min(7)
    }

    /// A piece's best threat, and how it holds the pawn or else how many safe squares it has.
    #[inline(always)]
    fn of_piece(&self, piece: Man) -> [u8; 2] {
        let other = self.men[FIRST_MAN + usize::from(piece.is_first)];
        let enemy = other.filter(|other| other.is_first != piece.is_first);
        let pawn = self.pawn();
        if enemy.is_none() && pawn.is_none() {
            return [0; 2];
        }
        let (own, theirs) = (usize::from(piece.is_first), usize::from(!piece.is_first));
        let rest = self.occupied ^ bit(piece.square);
        let (by_king, by_enemy) =
            (self.by_king[theirs], if let Some(enemy) = enemy { enemy.attacks(rest) } else { 0 });
        let gains_by_exchange = enemy.is_some_and(|enemy| enemy.kind < piece.kind);
        let holds =
            self.by_king[own] & !if gains_by_exchange { by_king & by_enemy } else { by_enemy };
        let reach = piece.attacks(rest);
        // A piece that is pinned, or whose king is in check, can mostly only capture.
        let is_tied = by_enemy & bit(self.position.king(piece.is_first)) != 0;
        let free = if is_tied {
            self.position.side(!piece.is_first)
        } else {
            !self.position.side(piece.is_first)
        };
        let safe = reach & free & (holds | !(by_king | by_enemy));

        let king = self.position.king(!piece.is_first);
        let checks = safe & piece.posts(king, rest);
        let on_enemy = if let Some(enemy) = enemy {
            safe & piece.posts(enemy.square, rest ^ bit(king))
        } else {
            0
        };
        let threat = match enemy {
            _ if on_enemy & checks != 0 => FORK_OR_SKEWER,
            Some(enemy)
                if on_enemy != 0 && on_enemy & piece.posts(king, rest ^ bit(enemy.square)) != 0 =>
            {
                PIN
            }
            _ => u8::from(checks != 0),
        };

        let Some(pawn) = pawn else { return [threat, safe.count_ones().min(7) as u8] };
        let file = FILE_A << (pawn.square % 8);
        let path = file & if pawn.is_first { !1 << pawn.square } else { bit(pawn.square) - 1 };
        let hold = match path & reach {
            _ if path & bit(piece.square) != 0 => 5,
            0 => {
                let reached =
                    each(path).fold(0, |all, square| all | piece.posts(square, rest)) & safe;
                u8::from(reached != 0) + u8::from(reached & checks != 0)
            }
            guarded => 3 + u8::from(guarded & safe != 0),
        };
        [threat, hold]
    }
}

impl Man {
    /// The squares from which this piece would attack a `square`.
    #[inline(always)]
    fn posts(self, square: u8, blockers: u64) -> u64 {
        Self { square, ..self }.attacks(blockers)
    }
}

/// Threats that are better than a check.
const PIN: u8 = 2;
const FORK_OR_SKEWER: u8 = 3;
