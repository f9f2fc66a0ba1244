//! Who wins a sum of heaps, one heap at a time.

use wintable::{HeapGame, HeapMove};

use crate::{
    heap::{rules::Rules, solved::Solved},
    query::Side,
};

/// All that bears on the winner.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    /// The exclusive or of the heaps' values, and the greatest of them.
    value: u64,
    greatest: u64,
    has_a_heap: bool,
}

pub struct Values<'a> {
    rules: &'a Rules,
    pub solved: Solved<'a>,
    /// Whether the user has set the limit.
    is_limited: bool,
    is_misere: bool,
}

impl<'a> Values<'a> {
    /// It solves the game as far as the `largest` heap needs, if that is known.
    pub fn new(
        rules: &'a Rules,
        limit: Option<u64>,
        largest: Option<u64>,
        is_misere: bool,
    ) -> Result<Self, String> {
        let (is_limited, limit) =
            (limit.is_some(), limit.unwrap_or_else(|| rules.default_limit(largest)));
        match largest {
            Some(heap) if heap > limit && rules.ends_at_the_limit() => {
                Err(rules.past_the_limit(heap, limit))
            }
            _ => Ok(Self { rules, solved: Solved::new(rules.game(limit))?, is_limited, is_misere }),
        }
    }

    pub fn grundy(&mut self, heap: u64) -> Result<u64, String> {
        loop {
            if let Some(value) = self.solved.grundy(heap) {
                return Ok(value);
            }
            match self.rules.next_limit(heap, self.solved.limit).filter(|_| !self.is_limited) {
                Some(limit) => self.solved = Solved::new(self.rules.game(limit))?,
                None => return Err(self.rules.past_the_limit(heap, self.solved.limit)),
            }
        }
    }

    pub fn add(&mut self, sum: &mut Sum, heap: u64) -> Result<(), String> {
        if self.is_misere && sum.has_a_heap && heap > 0 && !self.rules.is_nim() {
            let why = "--misere answers several heaps only in Nim: Grundy values don't in general decide a \
                       sum in which the last mover loses";
            return Err(why.into());
        }
        let value = self.grundy(heap)?;
        *sum = Sum {
            value: sum.value ^ value,
            greatest: sum.greatest.max(value),
            has_a_heap: sum.has_a_heap || heap > 0,
        };
        Ok(())
    }

    /// Misère Nim differs only where no heap is above 1. One heap of a game of taking plays like the
    /// Nim heap of its value, since from any heap of value 0 that has a move, some move leaves value 1.
    pub fn winner(&self, sum: Sum) -> Side {
        Side::first_if(sum.value != u64::from(self.is_misere && sum.greatest <= 1))
    }

    /// `None` if the side to move loses, or has won already.
    pub fn winning_move(&self, heaps: &[u64]) -> Option<HeapMove> {
        let leave = |index, rest| Some(HeapMove { index, leaves: [rest, 0] });
        let count = |size: fn(u64) -> bool| heaps.iter().filter(|&&heap| size(heap)).count() as u64;
        let largest = (0..heaps.len()).max_by_key(|&index| heaps[index])?;
        match (self.is_misere, self.rules.is_nim(), count(|heap| heap > 1)) {
            (false, ..) | (true, true, 2..) => self.solved.winning_move(heaps),
            (true, true, 1) => leave(largest, 1 - count(|heap| heap == 1) % 2),
            _ if heaps[largest] == 0 => None,
            (true, true, 0) => leave(largest, 0),
            (true, false, _) => {
                let mut least = None;
                self.rules.game(self.solved.limit).moves(heaps[largest], |rest, _| {
                    if self.solved.grundy(rest) == Some(1) && least.is_none_or(|least| rest < least)
                    {
                        least = Some(rest);
                    }
                });
                leave(largest, least?)
            }
        }
    }
}
