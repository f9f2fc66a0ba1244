//! Seeded random games with tables, slices, gaps and twins, and their values by a plain recurrence.

use std::{collections::HashMap, fmt};

use wintable::Outcome::{self, Draw, Loss, Win};
use wintable::generate::{PackedTablebase, TablebaseMaker};
use wintable::{Game, Indexed};

pub const TABLES: usize = 3;
const SLICES: usize = 3;

/// A room, and which of its two twins. They list their moves in opposite orders.
pub type Position = (usize, bool);

/// One thing that the index gets wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    None,
    /// This room gets the index of that one.
    Collides(usize, usize),
    OutOfRange(usize),
    /// `position` doesn't know this room.
    Forgotten(usize),
    /// No un-move leads to this room.
    NoUnmove(usize),
    /// The un-moves of this room leave out that one.
    OneUnmove(usize, usize),
    /// This room has so many facts.
    Facts(usize, usize),
    /// This room's captures have that one too.
    Capture(usize, usize),
    OneName,
    OtherFacts,
}

#[derive(Clone, Debug)]
pub struct Room {
    pub ended: Option<Outcome>,
    pub next: Vec<usize>,
    pub estimate: i32,
}

/// The rooms are numbered slice by slice. A move stays in its slice, or leads to a lower one. Within a
/// table, the index has them in the opposite order, with a gap after each room.
#[derive(Clone, Debug)]
pub struct Maze {
    pub rooms: Vec<Room>,
    pub slice_len: usize,
    pub limit: Option<u32>,
    pub knows_unmoves: bool,
    pub has_captures: bool,
    pub fault: Fault,
}

impl Maze {
    pub fn new(seed: u64, slice_len: usize, limit: Option<u32>) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        // Moves that reach only a little way make long games.
        let reach = random.usize(2..8);
        // In the other games, most rooms are draws.
        let is_steep = [0, 2].contains(&(seed % 5));
        let room = |number: usize| {
            let first = number - number % slice_len;
            let target = |random: &mut fastrand::Rng| match first {
                1.. if random.usize(..slice_len) < 2 => random.usize(..first),
                // An odd step, so that the sides take turns on two sets of rooms.
                _ => {
                    let step = 2 * random.usize(..reach) + 1;
                    let at = number - first;
                    first
                        + if random.u8(..5) < 3 {
                            at.saturating_sub(step)
                        } else {
                            (at + step) % slice_len
                        }
                }
            };
            let count = if random.usize(..slice_len) == 0 {
                0
            } else {
                random.usize(1..5) + 2 * (number % 2)
            };
            let mut next = Vec::from_iter((0..count).map(|_| target(&mut random)));
            if is_steep && count > 0 {
                // The even rooms can only step aside, and the odd ones can always get on.
                let nearby =
                    first.max(number.saturating_sub(3))..(first + slice_len).min(number + 2);
                next.retain(|next| number % 2 == 1 || *next < first || nearby.contains(next));
                next.push(first.max(number.saturating_sub(1 + 2 * (number % 2))));
            }
            next.sort_unstable();
            next.dedup();
            let ended = match number - first {
                0 => Some(Loss),
                _ => (random.usize(..slice_len) < 2).then(|| [Loss, Draw, Win][random.usize(..3)]),
            };
            Room { ended, next, estimate: random.i32(-2..3) }
        };
        let rooms = (0..TABLES * SLICES * slice_len).map(room).collect();
        Self {
            rooms,
            slice_len,
            limit,
            knows_unmoves: seed % 3 > 0,
            has_captures: false,
            fault: Fault::None,
        }
    }

    /// Small ones, under limits that are tight, loose and absent.
    pub fn seeded(count: u64) -> impl Iterator<Item = Self> {
        let limits = [None, Some(1), Some(2), Some(5), Some(8), Some(13), Some(1000)];
        (0..count).map(move |seed| {
            Self::new(seed, [2, 10, 40, 90][seed as usize % 4], limits[seed as usize % 7])
        })
    }

    pub fn make(&self, effort: f64) -> PackedTablebase {
        TablebaseMaker::new(self).effort(effort).make(0..TABLES as u32).unwrap()
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        (0..self.rooms.len()).flat_map(|room| [(room, false), (room, true)])
    }

    pub fn table_len(&self) -> usize {
        SLICES * self.slice_len
    }

    pub fn stays(&self, from: usize, to: usize) -> bool {
        from / self.slice_len == to / self.slice_len
    }

    pub fn successors(&self, room: usize) -> &[usize] {
        if self.rooms[room].ended.is_some() { &[] } else { &self.rooms[room].next }
    }

    pub fn ending(&self, room: usize) -> Option<Outcome> {
        self.rooms[room].ended.or(self.successors(room).is_empty().then_some(Loss))
    }

    /// Each room's outcome at a count of 0, and the fewest plies that it takes in its slice.
    pub fn truth(&self) -> Vec<(Outcome, u32)> {
        let mut truth = Vec::new();
        for first in (0..self.rooms.len()).step_by(self.slice_len) {
            let rooms = first..first + self.slice_len;
            // The outcomes with so many plies left before the game is drawn.
            let mut values = HashMap::<_, _>::from_iter(
                rooms.clone().map(|room| (room, (self.ending(room).unwrap_or(Draw), 0))),
            );
            for left in 1..=self.limit.unwrap_or(u32::MAX).min(self.slice_len as u32) {
                let before = values.clone();
                for room in rooms.clone().filter(|&room| before[&room].0 == Draw) {
                    let outcome =
                        |&next: &usize| before.get(&next).unwrap_or_else(|| &truth[next]).0;
                    let best = self.successors(room).iter().map(outcome).map(Outcome::flip).max();
                    values
                        .extend(best.filter(|&best| best != Draw).map(|best| (room, (best, left))));
                }
            }
            truth.extend(rooms.map(|room| values[&room]));
        }
        truth
    }
}

impl Game for Maze {
    type Position = Position;
    type Move = usize;

    fn moves(&self, (room, is_twin): Position, mut visit: impl FnMut(usize, Position)) {
        assert_eq!(self.rooms[room].ended, None, "`moves` was called where the game has ended");
        let mut go = |&next: &usize| visit(next, (next, is_twin != ((room + next) % 3 == 0)));
        if is_twin {
            self.rooms[room].next.iter().rev().for_each(go)
        } else {
            self.rooms[room].next.iter().for_each(&mut go)
        }
    }

    fn key(&self, (room, _): Position) -> u64 {
        room as u64
    }

    fn ended(&self, (room, _): Position) -> Option<Outcome> {
        self.rooms[room].ended
    }

    /// The twins differ, which must not change a move.
    fn estimate(&self, (room, is_twin): Position) -> i32 {
        if is_twin && self.rooms[room].ended.is_none() { -7 } else { self.rooms[room].estimate }
    }
}

impl Indexed for Maze {
    fn locate(&self, (room, _): Position) -> (u32, u64) {
        let room = match self.fault {
            Fault::Collides(this, that) if room == this => that,
            Fault::OutOfRange(this) if room == this => {
                return ((room / self.table_len()) as u32, u64::MAX);
            }
            _ => room,
        };
        let from_the_top = self.table_len() - 1 - room % self.table_len();
        ((room / self.table_len()) as u32, 2 * from_the_top as u64)
    }

    fn size(&self, _: u32) -> u64 {
        2 * self.table_len() as u64
    }

    /// Some gaps are `None`, and the others are twins.
    fn position(&self, table: u32, index: u64) -> Option<Position> {
        assert!(index < self.size(table), "`position` was called out of range");
        let room = (table as usize + 1) * self.table_len() - 1 - index as usize / 2;
        (index % 4 != 3 && self.fault != Fault::Forgotten(room)).then_some((room, index % 2 == 1))
    }

    fn name(&self, table: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "floor-{}", if self.fault == Fault::OneName { 0 } else { table })
    }

    fn slice_size(&self, _: u32) -> u64 {
        2 * self.slice_len as u64
    }

    fn draw_after(&self) -> Option<u32> {
        self.limit
    }

    fn facts(&self, (room, is_twin): Position, mut visit: impl FnMut(u8)) {
        assert!(!is_twin, "`facts` was asked of a position that no index stands for");
        let at = room % self.slice_len + usize::from(self.fault == Fault::OtherFacts);
        match self.fault {
            Fault::Facts(this, count) if room == this => (0..count).for_each(|_| visit(0)),
            _ => [at % 2, 16 * at / self.slice_len, room / self.slice_len]
                .into_iter()
                .for_each(|fact| visit(fact as u8)),
        }
    }

    fn captures(&self, from: Position, mut visit: impl FnMut(Position)) {
        self.moves(from, |_, next| {
            let leaves = next.0 / self.table_len() != from.0 / self.table_len();
            if self.has_captures && leaves || self.fault == Fault::Capture(from.0, next.0) {
                visit(next);
            }
        });
        match self.fault {
            Fault::Capture(this, that)
                if from.0 == this && !self.rooms[this].next.contains(&that) =>
            {
                visit((that, false));
            }
            _ => {}
        }
    }

    /// It visits too many: finished rooms, rooms of other slices, and one that has no move here.
    fn unmoves(&self, (room, _): Position, mut visit: impl FnMut(Position)) -> bool {
        let nearby =
            room.saturating_sub(self.slice_len)..self.rooms.len().min(room + self.slice_len);
        let earlier = nearby
            .filter(|&earlier| self.knows_unmoves && self.rooms[earlier].next.contains(&room));
        for earlier in earlier.chain([room / 2]).filter(|&earlier| {
            ![Fault::NoUnmove(earlier), Fault::OneUnmove(room, earlier)].contains(&self.fault)
        }) {
            visit((earlier, true));
        }
        self.knows_unmoves
    }
}
