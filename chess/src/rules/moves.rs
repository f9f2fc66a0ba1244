//! The legal moves of a position, and its un-moves.

use super::ending::{Kind, MAX_EXTRAS};
use super::position::{EDGE_RANKS, FIRST_EXTRA, Man, Position};
use super::squares::{ahead, attacks, between, bit, each};

/// It parses and displays as in UCI: `e2e4`, or `e7e8q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The square that the man leaves, as on a [`Board`](super::board::Board).
    pub from: u8,
    /// The square that it goes to.
    pub to: u8,
    /// What a pawn becomes.
    pub promotion: Option<Kind>,
}

/// The squares of the side to move, and of the other.
#[derive(Clone, Copy)]
struct Occupied {
    own: u64,
    theirs: u64,
}

impl Position {
    #[inline(always)]
    pub(crate) fn each_move(self, mut visit: impl FnMut(Move, Position)) {
        let occupied = self.occupied();
        let passed = Self { is_first_to_move: !self.is_first_to_move, en_passant: 0, ..self };
        for slot in self.slots() {
            let man = self.man(slot);
            if man.is_first != self.is_first_to_move {
                continue;
            }
            let targets = self.targets(man, occupied);
            // These change more than a square. The others are most moves, and need no branch.
            let special = if man.kind == Kind::Pawn { targets } else { targets & occupied.theirs };
            let a_move = |to, promotion| Move {
                from: self.on_board(man.square),
                to: self.on_board(to),
                promotion,
            };
            for to in each(targets & !special) {
                visit(a_move(to, None), passed.with_square(slot, to));
            }
            for to in each(special) {
                let promotes = man.kind == Kind::Pawn && !(8..56).contains(&to);
                let kinds =
                    if promotes { &Kind::PROMOTIONS[..] } else { core::slice::from_ref(&man.kind) };
                for &kind in kinds {
                    visit(a_move(to, promotes.then_some(kind)), passed.after(slot, to, kind));
                }
            }
        }
    }

    /// Where the captures lead, but for those en passant. A pawn promotes only to a queen.
    #[inline(always)]
    pub(super) fn each_plain_capture(self, mut visit: impl FnMut(Position)) {
        let occupied = self.occupied();
        let passed = Self { is_first_to_move: !self.is_first_to_move, en_passant: 0, ..self };
        for slot in self.slots() {
            let man = self.man(slot);
            // Most men attack nothing, and that is quicker to see than where they may go.
            if man.is_first != self.is_first_to_move
                || man.attacks(occupied.own | occupied.theirs) & occupied.theirs == 0
            {
                continue;
            }
            for to in each(self.targets(man, occupied) & occupied.theirs) {
                let promotes = man.kind == Kind::Pawn && bit(to) & EDGE_RANKS != 0;
                visit(passed.after(slot, to, if promotes { Kind::Queen } else { man.kind }));
            }
        }
    }

    /// `None` if the move is illegal.
    pub(crate) fn after_move(self, a_move: Move) -> Option<Self> {
        let mut reached = None;
        self.each_move(|legal, next| {
            if legal == a_move {
                reached = Some(next);
            }
        });
        reached
    }

    /// Whether the move to `next` is a capture or a pawn's, and so resets the count of the fifty-move rule.
    #[inline]
    pub(crate) fn is_reset_by(self, next: Self) -> bool {
        let pawns =
            |position: Self| position.squares >> (8 * self.ending.material().first_pawn_slot());
        next.ending != self.ending || pawns(next) != pawns(self)
    }

    /// The count of the fifty-move rule after the move to `next`.
    #[inline]
    pub(crate) fn count_after(self, next: Self, count: u32) -> u32 {
        if self.is_reset_by(next) { 0 } else { count.saturating_add(1) }
    }

    #[inline(always)]
    pub(super) fn can_move(self) -> bool {
        let occupied = self.occupied();
        self.king_targets(occupied) != 0 || self.can_move_an_extra(occupied)
    }

    #[inline(never)]
    fn can_move_an_extra(self, occupied: Occupied) -> bool {
        let mut men = self.extra_slots().map(|slot| self.extra(slot));
        men.any(|man| man.is_first == self.is_first_to_move && self.targets(man, occupied) != 0)
    }

    /// The positions with the same pawns that have a move to this one, and some that are illegal.
    #[inline(always)]
    pub(super) fn each_unmove(self, mut visit: impl FnMut(Position)) {
        if self.en_passant != 0 {
            return;
        }
        let Occupied { own, theirs } = self.occupied();
        let mover = !self.is_first_to_move;
        let earlier = Self { is_first_to_move: mover, ..self };
        // The mover may have let a capture en passant go by.
        let mut stepped = bit(0);
        if self.ending.material().opposed_pawns > 0 {
            stepped |= each(own)
                .filter(|&square| earlier.could_take_en_passant(square))
                .map(bit)
                .sum::<u64>();
        }
        for en_passant in each(stepped) {
            for slot in self.slots() {
                let man = self.man(slot);
                let barred = match man.kind {
                    _ if man.is_first != mover => continue,
                    Kind::Pawn => continue,
                    Kind::King => attacks(Kind::King, true, self.king(!mover), 0),
                    _ => 0,
                };
                for from in each(man.attacks(own | theirs) & !(own | theirs | barred)) {
                    visit(Self { en_passant, ..earlier.with_square(slot, from) });
                }
            }
        }
    }

    #[inline(always)]
    fn occupied(self) -> Occupied {
        let [second, first] = self.sides();
        match self.is_first_to_move {
            true => Occupied { own: first, theirs: second },
            false => Occupied { own: second, theirs: first },
        }
    }

    #[inline(always)]
    fn with_square(self, slot: usize, square: u8) -> Self {
        let shift = 8 * slot % 64;
        Self { squares: self.squares & !(0xff << shift) | u64::from(square) << shift, ..self }
    }

    /// Once the turn has passed, the man in this `slot` takes something or is a pawn. It goes `to` a square,
    /// and is then of this `kind`.
    #[inline(never)]
    fn after(self, slot: usize, to: u8, kind: Kind) -> Self {
        let man = self.man(slot);
        let next = self.with_square(slot, to);
        let [second, first] = self.sides();
        let is_empty = (first | second) & bit(to) == 0;
        let is_en_passant = is_empty && to % 8 != man.square % 8;
        if is_empty && !is_en_passant && kind == man.kind {
            let can_be_taken = to.abs_diff(man.square) == 16 && next.could_take_en_passant(to);
            return Self { en_passant: if can_be_taken { to } else { 0 }, ..next };
        }
        let taken = if is_en_passant { to ^ 8 } else { to };
        let mut men = [None; MAX_EXTRAS];
        for (other, left) in self.extra_slots().zip(&mut men) {
            *left = match self.extra(other) {
                _ if other == slot => Some(Man { kind, square: to, ..man }),
                other => Some(other).filter(|other| other.square != taken),
            };
        }
        next.with_extras(men)
    }

    /// Where a man of the side to move can go.
    #[inline(always)]
    fn targets(self, man: Man, occupied: Occupied) -> u64 {
        let Occupied { own, theirs } = occupied;
        let all = own | theirs;
        let mut targets = match man.kind {
            Kind::King => return self.king_targets(occupied),
            Kind::Pawn => {
                let is_at_home = man.square / 8 == if man.is_first { 1 } else { 6 };
                let single = ahead(bit(man.square), man.is_first) & !all;
                let double = if is_at_home { ahead(single, man.is_first) & !all } else { 0 };
                single | double | man.attacks(0) & theirs
            }
            _ => man.attacks(all) & !own,
        };
        // In check or pinned, the man must take the enemy or stand in its way.
        let king = self.king(man.is_first);
        for slot in self.extra_slots() {
            let enemy = self.extra(slot);
            if enemy.is_first != man.is_first
                && enemy.attacks(all ^ bit(man.square)) & bit(king) != 0
            {
                targets &= bit(enemy.square) | between(enemy.square, king);
            }
        }
        if self.en_passant != 0 && man.kind == Kind::Pawn {
            targets |= self.en_passant_target(man);
        }
        targets
    }

    #[inline(always)]
    fn king_targets(self, Occupied { own, theirs }: Occupied) -> u64 {
        let mover = self.is_first_to_move;
        let king = self.king(mover);
        // The king hides no square behind itself.
        let guarded = self.attacked_by_extras(!mover, (own | theirs) ^ bit(king))
            | attacks(Kind::King, true, self.king(!mover), 0);
        attacks(Kind::King, true, king, 0) & !own & !guarded
    }

    /// The passed square, if this `pawn` can take there. Two men leave their squares, so it tries the move.
    #[cold]
    fn en_passant_target(self, pawn: Man) -> u64 {
        let to = self.passed_square();
        let slot = self
            .extra_slots()
            .find(|&slot| self.square(slot) == pawn.square)
            .unwrap_or(FIRST_EXTRA);
        let passed = Self { is_first_to_move: !self.is_first_to_move, en_passant: 0, ..self };
        let is_legal = || passed.after(slot, to, Kind::Pawn).fault().is_none();
        if pawn.attacks(0) & bit(to) != 0 && is_legal() { bit(to) } else { 0 }
    }
}
