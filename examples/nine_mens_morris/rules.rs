//! Nine men's morris, once all the men have been placed. A man slides to a free neighbouring point, but a
//! side with three men left may fly anywhere. Three in a line are a mill, and closing one takes a man. A side
//! loses with two men, or with no move.

use wintable::{Game, Outcome};

/// Bit `8 * ring + place` stands for a point. The places go round a ring, with the corners at the even ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The men of the side to move, and of the other.
    pub own: u32,
    pub other: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: u32,
    pub to: u32,
    pub taken: Option<u32>,
}

pub const POINTS: u32 = 0xff_ffff;
/// The points in the middle of a side, which alone join the rings.
const MIDDLES: u32 = 0xaa_aaaa;

pub struct Morris;

impl Game for Morris {
    type Position = Board;
    type Move = Move;

    fn moves(&self, Board { own, other }: Board, mut visit: impl FnMut(Move, Board)) {
        // A man in a mill is safe, unless they all are.
        let loose = other & !in_mills(other);
        let victims = if loose == 0 { other } else { loose };
        each_step(own, other, |from, to| {
            let moved = own ^ (1 << from) ^ (1 << to);
            if in_mills(moved) & (1 << to) == 0 {
                return visit(Move { from, to, taken: None }, Board { own: other, other: moved });
            }
            for taken in points(victims) {
                let next = Board { own: other ^ (1 << taken), other: moved };
                visit(Move { from, to, taken: Some(taken) }, next);
            }
        });
    }

    fn key(&self, Board { own, other }: Board) -> u64 {
        u64::from(own) << 24 | u64::from(other)
    }

    fn ended(&self, board: Board) -> Option<Outcome> {
        (board.own.count_ones() < 3).then_some(Outcome::Loss)
    }

    fn estimate(&self, Board { own, other }: Board) -> i32 {
        own.count_ones() as i32 - other.count_ones() as i32
    }
}

/// Visits each point that has one of the `men`, with each that it can slide or fly to.
pub fn each_step(men: u32, others: u32, mut visit: impl FnMut(u32, u32)) {
    let free = POINTS & !(men | others);
    let flies = men.count_ones() == 3;
    for from in points(men) {
        for to in points(if flies { free } else { free & neighbours(1 << from) }) {
            visit(from, to);
        }
    }
}

pub fn points(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let point = set.trailing_zeros();
        set &= set.checked_sub(1)?;
        Some(point)
    })
}

pub fn neighbours(set: u32) -> u32 {
    let across = (set & MIDDLES) << 8 | (set & MIDDLES) >> 8;
    (turned(set, 1) | turned(set, 7) | across) & POINTS
}

pub fn in_mills(men: u32) -> u32 {
    let along = men & MIDDLES & turned(men, 1) & turned(men, 7);
    let across = men & MIDDLES & men >> 8 & men >> 16;
    along | turned(along, 1) | turned(along, 7) | (across * 0x01_0101)
}

/// Each point, so many `places` further round its ring.
pub fn turned(set: u32, places: u32) -> u32 {
    let wrapped = 0x01_0101 * ((1 << places) - 1);
    (set << places) & POINTS & !wrapped | (set >> (8 - places)) & wrapped
}
