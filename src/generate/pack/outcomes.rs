//! Turns outcomes and distances into codes, as `crate::table::value` defines them.

use std::vec::Vec;

use super::entries::{Entries, Store, joined};
use super::{keyed::smallest_keyed, keys::Keys};
use crate::Outcome;
use crate::generate::Error;
use crate::table::header::{Header, Kind};
use crate::table::value::{Distances, Value};

/// An exact table of every entry.
pub(crate) fn exact(
    keys: &Keys<'_>,
    value: impl Fn(usize) -> Value,
    tally: &ValueCounts,
) -> Result<Vec<u8>, Error> {
    let [losses, draws, wins] = tally.counts;
    let has_draws = u64::from(draws > 0);
    let code = |number| {
        // Without a branch, which would keep the packer's cache misses from overlapping.
        let (outcome, distance) = value(number);
        let code = tally.code(outcome, distance.unwrap_or(0)) as u64 + has_draws;
        code * !matches!(outcome, Outcome::Draw) as u64
    };
    let max_code = if losses + wins > 0 { u64::from(tally.max_code) + has_draws } else { 0 };
    let Store { layout, width, body } = smallest_keyed(&Entries::new(keys, &code, max_code)?)?;
    let meaning = [tally.distances as u8, has_draws as u8];
    let header = Header { kind: Kind::Outcomes, layout, width, meaning, len: keys.len as u32 };
    joined(keys, &header.to_bytes(), body)
}

/// What a table's values are like, and so how they are coded.
pub(crate) struct ValueCounts {
    /// The number of losses, draws and wins, and the greatest distance of each.
    pub(crate) counts: [usize; 3],
    pub(crate) longest: [u32; 3],
    pub(crate) distances: Distances,
    /// Of any win or loss.
    pub(crate) max_code: u32,
}

impl ValueCounts {
    pub(crate) fn take(
        len: usize,
        value: impl Fn(usize) -> Option<Value>,
        with_distances: bool,
    ) -> Self {
        let mut counts = [0; 3];
        let mut longest = [0; 3];
        let mut alternates = true;
        for number in 0..len {
            let Some((outcome, distance)) = value(number) else { continue };
            counts[outcome as usize] += 1;
            // Without a branch on the outcome, which can't be predicted. A draw counts as 0 plies.
            let plies = distance.unwrap_or(0);
            let most = &mut longest[outcome as usize];
            *most = if plies > *most { plies } else { *most };
            alternates &= (plies % 2 == 1) == matches!(outcome, Outcome::Win);
        }
        let distances = match (with_distances, alternates) {
            (false, _) => Distances::Absent,
            (true, true) => Distances::Alternating,
            (true, false) => Distances::Explicit,
        };
        let tally = Self { counts, longest, distances, max_code: 0 };
        let max_code = [Outcome::Loss, Outcome::Win]
            .into_iter()
            .filter(|&outcome| counts[outcome as usize] > 0)
            .map(|outcome| tally.code(outcome, longest[outcome as usize]))
            .max();
        Self { max_code: max_code.unwrap_or(0), ..tally }
    }

    /// The code of a win or a loss.
    #[inline(always)]
    pub(crate) fn code(&self, outcome: Outcome, plies: u32) -> u32 {
        let is_win = matches!(outcome, Outcome::Win) as u32;
        match self.distances {
            Distances::Absent => is_win,
            Distances::Alternating => plies,
            Distances::Explicit => 2 * plies + is_win,
        }
    }
}
