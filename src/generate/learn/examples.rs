//! The keys that are to be learned, and the right answers for each.

use std::vec::Vec;

use crate::generate::{Error, pack, pack::keys::Keys, pack::outcomes::ValueCounts};
use crate::store::{bits, hash};
use crate::table::header::{Header, Kind};
use crate::table::keyless::{FIRST_DISTANCE_BIT, IS_RARE_BIT, IS_RAREST_BIT};
use crate::{Outcome, table::learned::Spelling, table::value::Value};

/// Each high part of a distance costs the model a row, so there is one for at most this many keys.
const KEYS_PER_HIGH_PART: usize = 1024;
const MAX_HIGH_PART: usize = 63;

/// Without padding, so that with its priority in training the example of a key takes 16 bytes.
#[derive(Clone, Copy, Hash)]
#[repr(C, packed(4))]
pub(crate) struct Example<I> {
    pub(crate) input: I,
    pub(crate) label: Label,
}

/// A value as a table spells it. The lowest two bits are the outcome's place in [`Spelling::outcomes`].
/// The others are half of the distance's code, which is 0 where there is none.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Label(u32);

impl Label {
    pub(crate) fn new(outcomes: &[Outcome; 3], outcome: Outcome, half_code: u32) -> Self {
        let place = outcomes.iter().take_while(|&&other| other != outcome).count();
        Self(4 * half_code + place as u32)
    }

    /// Visits each question that the reader will ask, with its answer.
    #[inline(always)]
    pub(crate) fn each_answer(self, spelling: &Spelling, mut visit: impl FnMut(u32, bool)) {
        let place = self.0 % 4;
        if spelling.has_choice(IS_RARE_BIT) {
            visit(IS_RARE_BIT, place > 0);
        }
        if place > 0 && spelling.has_choice(IS_RAREST_BIT) {
            visit(IS_RAREST_BIT, place > 1);
        }

        let outcome = spelling.outcomes[place as usize];
        let has_distances = spelling.highest != [0; 2] || spelling.low_bits > 0;
        if !has_distances || outcome == Outcome::Draw {
            return;
        }
        let is_win = outcome == Outcome::Win;
        let half_code = self.0 / 4;
        // A binary search. The high part always lies in `least..=most`.
        let mut least = 0;
        let mut most = u32::from(spelling.highest[usize::from(is_win)]);
        while least < most {
            let middle = (least + most).div_ceil(2);
            let is_reached = half_code >> spelling.low_bits >= middle;
            visit(spelling.bisection(is_win, middle), is_reached);
            if is_reached {
                least = middle;
            } else {
                most = middle - 1;
            }
        }
        for bit in 0..spelling.low_bits.into() {
            visit(FIRST_DISTANCE_BIT + bit, (half_code >> bit) & 1 == 1);
        }
    }
}

pub(super) struct Examples {
    /// Shuffled, so that any run of them is a fair sample.
    pub(super) list: Vec<Example<u64>>,
    pub(super) header: Header,
    pub(super) spelling: Spelling,
}

impl Examples {
    /// The keys that have a `value`.
    pub(super) fn new(
        keys: &Keys<'_>,
        value: impl Fn(usize) -> Option<Value>,
        with_distances: bool,
    ) -> Result<Self, Error> {
        let tally = ValueCounts::take(keys.len, &value, with_distances);
        let outcomes = pack::by_frequency(tally.counts);
        // The greatest half of a code so far: of a loss, and of a win.
        let mut highest = [0; 2];
        let mut list = Vec::new();
        keys.memory.grow(&mut list, tally.counts.iter().sum())?;
        keys.each_chunk(&mut |first, keys| {
            for (number, &key) in (first..).zip(keys) {
                let Some((outcome, distance)) = value(number) else { continue };
                let half_code = distance.map_or(0, |plies| tally.code(outcome, plies) / 2);
                let greatest = &mut highest[usize::from(outcome == Outcome::Win)];
                *greatest = half_code.max(*greatest);
                list.push(Example { input: key, label: Label::new(&outcomes, outcome, half_code) });
            }
            Ok(())
        })?;
        // An order that depends on the keys alone, and not on how the solver came by them.
        list.sort_unstable_by_key(|example| hash::mix(example.input));

        let limit = (list.len() / KEYS_PER_HIGH_PART).clamp(1, MAX_HIGH_PART) as u32;
        let low_bits = bits::width_of((highest[0].max(highest[1]) / (limit + 1)).into()) as u8;
        let spelling =
            Spelling { outcomes, low_bits, highest: highest.map(|n| (n >> low_bits) as u8) };
        let header =
            Header { kind: Kind::Learned, width: low_bits, ..pack::keyless_header(&tally) };
        Ok(Self { list, header, spelling })
    }
}
