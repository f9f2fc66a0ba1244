//! The keys that are to be learned, and the right answers for each.

use core::hash::{Hash, Hasher};
use std::{vec, vec::Vec};

use crate::generate::{Error, pack, pack::keys::Keys, pack::outcomes::ValueCounts};
use crate::store::{bits, hash};
use crate::table::header::{Header, Kind};
use crate::table::keyless::{FIRST_DISTANCE_BIT, IS_RARE_BIT, IS_RAREST_BIT};
use crate::{Outcome, table::learned::Spelling, table::value::Value};

/// Each high part of a distance costs the model a row, so there is one for at most this many keys.
const KEYS_PER_HIGH_PART: usize = 1024;
const MAX_HIGH_PART: usize = 63;

#[derive(Clone, Copy)]
pub(super) struct Example {
    pub(super) key: u64,
    /// The outcome's place by frequency, in two bits, and above it the code without its lowest bit.
    value: u32,
    /// How likely training is to stop at this key when it passes.
    pub(super) priority: f32,
}

impl Hash for Example {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.key, self.value).hash(hasher);
    }
}

impl Example {
    /// Visits each question that the reader will ask, with its answer.
    #[inline(always)]
    pub(super) fn each_answer(&self, spelling: &Spelling, mut visit: impl FnMut(u32, bool)) {
        let (place, number) = (self.value % 4, self.value / 4);
        if spelling.has_choice(IS_RARE_BIT) {
            visit(IS_RARE_BIT, place > 0);
        }
        if place > 0 && spelling.has_choice(IS_RAREST_BIT) {
            visit(IS_RAREST_BIT, place > 1);
        }
        let is_win = match spelling.outcomes[place as usize] {
            _ if spelling.highest == [0; 2] && spelling.low_bits == 0 => return,
            Outcome::Draw => return,
            outcome => outcome == Outcome::Win,
        };
        let (mut least, mut most) = (0, u32::from(spelling.highest[usize::from(is_win)]));
        while least < most {
            let middle = (least + most).div_ceil(2);
            let is_reached = number >> spelling.low_bits >= middle;
            visit(spelling.bisection(is_win, middle), is_reached);
            (least, most) = if is_reached { (middle, most) } else { (least, middle - 1) };
        }
        for bit in 0..spelling.low_bits.into() {
            visit(FIRST_DISTANCE_BIT + bit, (number >> bit) & 1 == 1);
        }
    }
}

pub(super) struct Examples {
    /// Shuffled, so that any run of them is a fair sample.
    pub(super) list: Vec<Example>,
    pub(super) header: Header,
    pub(super) spelling: Spelling,
    /// For each question, how many keys answer no, and how many yes.
    pub(super) answers: Vec<[u64; 2]>,
}

impl Examples {
    /// The keys that have a `value`.
    pub(super) fn new(
        keys: &Keys<'_>,
        value: impl Fn(usize) -> Option<Value>,
        with_distances: bool,
    ) -> Result<Self, Error> {
        let tally = ValueCounts::take(keys.len, &value, with_distances);
        let (outcomes, mut highest) = (pack::by_frequency(&tally), [0; 2]);
        let mut list = Vec::new();
        keys.memory.grow(&mut list, tally.counts.iter().sum())?;
        keys.each_chunk(&mut |first, keys| {
            for (number, &key) in (first..).zip(keys) {
                let Some((outcome, distance)) = value(number) else { continue };
                let place = outcomes.iter().take_while(|&&other| other != outcome).count() as u32;
                let halved = distance.map_or(0, |plies| tally.code(outcome, plies) / 2);
                let greatest = &mut highest[usize::from(outcome == Outcome::Win)];
                *greatest = halved.max(*greatest);
                list.push(Example { key, value: 4 * halved + place, priority: 1.0 });
            }
            Ok(())
        })?;
        // An order that depends on the keys alone, and not on how the solver came by them.
        list.sort_unstable_by_key(|example| hash::mix(example.key));

        let limit = (list.len() / KEYS_PER_HIGH_PART).clamp(1, MAX_HIGH_PART) as u32;
        let low_bits = bits::width_of((highest[0].max(highest[1]) / (limit + 1)).into()) as u8;
        let spelling =
            Spelling { outcomes, low_bits, highest: highest.map(|n| (n >> low_bits) as u8) };
        let mut answers = vec![[0; 2]; spelling.question_count() as usize];
        for example in &list {
            example
                .each_answer(&spelling, |n, answer| answers[n as usize][usize::from(answer)] += 1);
        }
        let header =
            Header { kind: Kind::Learned, width: low_bits, ..pack::keyless_header(&tally) };
        Ok(Self { list, header, spelling, answers })
    }

    /// The number of answers, which a keyless table stores in at least a bit each.
    pub(super) fn answer_count(&self) -> u64 {
        self.answers.as_flattened().iter().sum()
    }
}
