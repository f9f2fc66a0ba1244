//! What a player sees at a glance: checks, hanging men, forks, and the races of pawns.

use super::ending::{Kind, MAX_EXTRAS};
use super::position::{Man, Position};
use super::squares::{FILE_A, ahead, attacks, bit, distance, each, spread};

/// Threats that are better than a check.
const PIN: u8 = 2;
const FORK_OR_SKEWER: u8 = 3;

/// The greatest [danger](Tactics::danger).
pub(super) const HANGS: u8 = 2;

/// Each pair is for the second side and then the first.
pub(super) struct Tactics {
    position: Position,
    sides: [u64; 2],
    /// What a side's king attacks, and what its other men do. The other king hides nothing from those.
    by_king: [u64; 2],
    by_extras: [u64; 2],
    /// The same for each of those men.
    by_extra: [u64; MAX_EXTRAS],
}

impl Tactics {
    #[inline(always)]
    pub(super) fn of(position: Position) -> Self {
        let sides = position.sides();
        let by_king =
            [false, true].map(|is_first| attacks(Kind::King, true, position.king(is_first), 0));
        let mut by_extras = [0; 2];
        let mut by_extra = [0; MAX_EXTRAS];
        for (slot, attacked) in position.extra_slots().zip(&mut by_extra) {
            let man = position.extra(slot);
            *attacked = man.attacks((sides[0] | sides[1]) ^ bit(position.king(!man.is_first)));
            by_extras[usize::from(man.is_first)] |= *attacked;
        }
        Self { position, sides, by_king, by_extras, by_extra }
    }

    #[inline(always)]
    pub(super) fn is_check(&self) -> bool {
        let mover = self.position.is_first_to_move;
        self.by_extras[usize::from(!mover)] & bit(self.position.king(mover)) != 0
    }

    /// The squares that the second king may stand on.
    #[inline(always)]
    fn open_to_second_king(&self) -> u64 {
        !(self.sides[0] | self.by_king[1] | self.by_extras[1])
    }

    /// How many squares the second king could reach in one move, and in two.
    #[inline(always)]
    pub(super) fn second_kings_room(&self) -> [u8; 2] {
        let near = self.by_king[0] & self.open_to_second_king();
        [near, spread(near) & self.open_to_second_king()].map(|squares| squares.count_ones() as u8)
    }

    /// All that the second king could reach if nothing else moved, by a flood fill.
    #[inline]
    pub(super) fn second_kings_cage(&self) -> u64 {
        let mut cage = bit(self.position.king(false));
        loop {
            let wider = cage | spread(cage) & self.open_to_second_king();
            if wider == cage {
                return cage;
            }
            cage = wider;
        }
    }

    /// 1 if this man can be exchanged, and [`HANGS`] if it can be taken for nothing.
    #[inline(always)]
    pub(super) fn danger(&self, man: Man) -> u8 {
        let [own, other] = man.places();
        let is_in = |squares: u64| u8::from(squares & bit(man.square) != 0);
        if is_in(self.by_king[own] | self.by_extras[own]) == 1 {
            is_in(self.by_extras[other])
        } else {
            HANGS * is_in(self.by_king[other] | self.by_extras[other])
        }
    }

    /// By how many steps the other king is late at the pawn's last square. 4 is just in time.
    #[inline(always)]
    pub(super) fn race(&self, pawn: Man) -> u8 {
        let goal = goal(pawn);
        let steps = distance(pawn.square, goal).min(5)
            + u8::from(pawn.is_first != self.position.is_first_to_move);
        (distance(self.position.king(!pawn.is_first), goal) + 4).saturating_sub(steps).min(7)
    }

    /// By how many steps the second king is nearer the pawn than the first. 4 is level.
    #[inline(always)]
    pub(super) fn nearer_king(&self, pawn: Man) -> u8 {
        let steps = |is_first| distance(self.position.king(is_first), pawn.square);
        (steps(true) + 4)
            .saturating_sub(steps(false) + u8::from(self.position.is_first_to_move))
            .min(7)
    }

    /// Whether the square before a pawn is free, guarded or taken, and what a queen on its last square would
    /// attack: the king, or another man.
    #[inline(always)]
    pub(super) fn prospects(&self, pawn: Man) -> u8 {
        let [own, theirs] = pawn.places();
        let occupied = self.sides[0] | self.sides[1];
        let stop = ahead(bit(pawn.square), pawn.is_first);
        let guarded = self.by_extras[theirs]
            | self.by_king[theirs] & !(self.by_king[own] | self.by_extras[own]);
        let way = if stop & occupied != 0 { 2 } else { u8::from(stop & guarded != 0) };
        let by_queen = attacks(Kind::Queen, true, goal(pawn), occupied ^ bit(pawn.square));
        let king = bit(self.position.king(!pawn.is_first));
        4 * way
            + 2 * u8::from(by_queen & king != 0)
            + u8::from(by_queen & (self.sides[theirs] ^ king) != 0)
    }

    /// A piece's best threat; how it holds the `pawn`, or else how many safe squares it has; and whether it can
    /// attack an enemy, come to its king, or be attacked by the other.
    #[inline(always)]
    pub(super) fn of_piece(&self, slot: usize, pawn: Option<Man>) -> [u8; 3] {
        let position = self.position;
        let piece = position.extra(slot);
        let [own, theirs] = piece.places();
        let rest = (self.sides[0] | self.sides[1]) ^ bit(piece.square);
        // The strongest enemy is the target of its threats.
        let mut enemy = None;
        let mut by_enemies = 0;
        let mut by_friends = self.by_king[own];
        let mut reach = 0;
        for (other, &attacked) in position.extra_slots().zip(&self.by_extra) {
            let man = position.extra(other);
            if other == slot {
                reach = attacked;
            } else if man.is_first == piece.is_first {
                by_friends |= attacked;
            } else {
                enemy = enemy.or(Some(man));
                by_enemies |=
                    if attacked & bit(piece.square) == 0 { attacked } else { man.attacks(rest) };
            }
        }
        let by_king = self.by_king[theirs];
        let gains_by_exchange = enemy.is_some_and(|enemy| enemy.kind < piece.kind);
        let held = by_friends & !if gains_by_exchange { by_king & by_enemies } else { by_enemies };
        // A piece that is pinned, or whose king is in check, can mostly only capture.
        let is_tied = by_enemies & bit(position.king(piece.is_first)) != 0;
        let free = if is_tied { self.sides[theirs] } else { !self.sides[own] };
        let safe = reach & free & (held | !(by_king | by_enemies));

        let king = position.king(!piece.is_first);
        let checks = safe & piece.posts(king, rest);
        let on_enemy = enemy.map_or(0, |enemy| safe & piece.posts(enemy.square, rest ^ bit(king)));
        let threat = match enemy {
            _ if on_enemy & checks != 0 => FORK_OR_SKEWER,
            Some(enemy)
                if on_enemy != 0 && on_enemy & piece.posts(king, rest ^ bit(enemy.square)) != 0 =>
            {
                PIN
            }
            _ => u8::from(checks != 0),
        };

        let approaches = by_king & !(by_friends | reach | self.sides[theirs]);
        let can_be_attacked = approaches & attacks(Kind::King, true, piece.square, 0) != 0;
        let contact = 4 * u8::from(on_enemy != 0)
            + 2 * u8::from(safe & self.by_king[own] != 0)
            + u8::from(can_be_attacked);

        let Some(pawn) = pawn else { return [threat, safe.count_ones().min(7) as u8, contact] };
        let file = FILE_A << (pawn.square % 8);
        let path =
            file & if pawn.is_first { !1 << (pawn.square % 64) } else { bit(pawn.square) - 1 };
        let hold = match path & reach {
            _ if path & bit(piece.square) != 0 => 5,
            0 => {
                let reached =
                    each(path).fold(0, |all, square| all | piece.posts(square, rest)) & safe;
                u8::from(reached != 0) + u8::from(reached & checks != 0)
            }
            guarded => 3 + u8::from(guarded & safe != 0),
        };
        [threat, hold, contact]
    }
}

/// The square where a pawn promotes.
#[inline(always)]
fn goal(pawn: Man) -> u8 {
    pawn.square % 8 + if pawn.is_first { 56 } else { 0 }
}

impl Man {
    /// Those of its own side and of the other in a pair. With `map`, firmware would keep a check of the bounds.
    #[inline(always)]
    fn places(self) -> [usize; 2] {
        [usize::from(self.is_first), usize::from(!self.is_first)]
    }

    /// The squares from which this piece would attack a `square`.
    #[inline(always)]
    fn posts(self, square: u8, blockers: u64) -> u64 {
        Self { square, ..self }.attacks(blockers)
    }
}
