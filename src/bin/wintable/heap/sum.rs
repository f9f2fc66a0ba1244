//! Who wins a sum of heaps, one heap at a time.

use wintable::{HeapGame, HeapMove};

use super::{rules::Rules, solved::Solved};
use crate::query::Side;

/// What decides the winner of a sum of heaps.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    /// The exclusive or of the heaps' values.
    value: u64,
    /// How many of those values are above 1.
    large: u64,
}

pub struct Values<'a> {
    rules: &'a Rules,
    pub solved: Solved<'a>,
    pub limit: u64,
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
        let is_limited = limit.is_some();
        let limit = limit.unwrap_or_else(|| rules.default_limit(largest));
        if let Some(heap) = largest.filter(|&heap| heap > limit && rules.ends_at_the_limit()) {
            return Err(rules.past_the_limit(heap, limit));
        }
        Ok(Self { rules, solved: Solved::new(rules, limit)?, limit, is_limited, is_misere })
    }

    pub fn grundy(&mut self, heap: u64) -> Result<u64, String> {
        loop {
            if let Some(value) = self.solved.grundy(heap) {
                return Ok(value);
            }
            match self.rules.next_limit(heap, self.limit).filter(|_| !self.is_limited) {
                Some(limit) => (self.solved, self.limit) = (Solved::new(self.rules, limit)?, limit),
                None => return Err(self.rules.past_the_limit(heap, self.limit)),
            }
        }
    }

    pub fn add(&mut self, sum: &mut Sum, heap: u64) -> Result<(), String> {
        let value = self.grundy(heap)?;
        *sum = Sum { value: sum.value ^ value, large: sum.large + u64::from(value > 1) };
        Ok(())
    }

    /// The value of a lost sum with this many `large` values. In misère Nim it is 1 if there are none.
    /// That holds in every game of taking, since from a heap of value 0 that has a move, some move
    /// leaves value 1.
    fn losing_value(&self, large: u64) -> u64 {
        u64::from(self.is_misere && large == 0)
    }

    pub fn winner(&self, sum: Sum) -> Side {
        Side::first_if(sum.value != self.losing_value(sum.large))
    }

    /// `sum` is that of the `heaps`. `None` if the side to move loses, or has won already.
    pub fn winning_move(&self, heaps: &[u64], sum: Sum) -> Option<HeapMove> {
        if let (Solved::Table(solution), false) = (&self.solved, self.is_misere) {
            return solution.winning_move(heaps);
        }
        let lowered = heaps.iter().enumerate().find_map(|(index, &heap)| {
            let value = self.solved.grundy(heap)?;
            let wanted = sum.value ^ value ^ self.losing_value(sum.large - u64::from(value > 1));
            (wanted < value).then_some((index, wanted))
        });
        // A won sum with no value to lower is a misère one whose values are all 0, so one must be
        // raised to 1. The largest heap has a move if any heap has.
        let largest = (0..heaps.len()).max_by_key(|&index| heaps[index]);
        let raised = largest.filter(|_| self.winner(sum) == Side::First).zip(Some(1));
        let (index, wanted) = lowered.or(raised)?;
        Some(HeapMove { index, leaves: [self.least_rest(heaps[index], wanted)?, 0] })
    }

    /// The smallest heap with this `value` that a move from `heap` leaves. Taking the smallest ends
    /// the game where that is possible.
    fn least_rest(&self, heap: u64, value: u64) -> Option<u64> {
        if let Solved::Formula(range) = self.solved {
            let rest = range.next_with(value, heap.saturating_sub(range.most))?;
            return (rest <= heap.checked_sub(range.least)?).then_some(rest);
        }
        let mut least = None;
        self.rules.game(self.limit).moves(heap, |rest, _| {
            if self.solved.grundy(rest) == Some(value) && least.is_none_or(|least| rest < least) {
                least = Some(rest);
            }
        });
        least
    }
}
