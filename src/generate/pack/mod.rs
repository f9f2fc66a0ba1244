//! Writes the layouts that `crate::table` reads.

mod dense;
mod ribbon;
mod sparse;
mod stream;

use std::{vec, vec::Vec};

use crate::{
    generate::score::Score,
    outcome::Outcome,
    table::{
        header::{Header, Layout},
        value::{Codes, Distances},
    },
};

/// The smaller of the dense and the sparse table. There must be at least one key.
pub(super) fn exact(keys: &[u64], scores: &[Score], with_distances: bool) -> Vec<u8> {
    let distances = choose_distances(scores, with_distances);
    let has_draws = scores.contains(&Score::DRAW);
    let code = |&score| rank(score, distances).map_or(0, |rank| rank + u32::from(has_draws));
    let codes: Vec<u32> = scores.iter().map(code).collect();
    let entries = Entries {
        keys,
        codes: &codes,
        max_key: keys.iter().copied().max().unwrap_or(0),
        max_code: codes.iter().copied().max().unwrap_or(0),
        meaning: Codes { distances, has_draws },
    };
    let sparse = sparse::Plan::new(&entries);
    match dense::Plan::new(&entries) {
        Some(dense) if dense.size() <= sparse.size() => dense.pack(&entries),
        _ => sparse.pack(&entries),
    }
}

pub(super) fn keyless(keys: &[u64], scores: &[Score], with_distances: bool) -> Option<Vec<u8>> {
    ribbon::pack(keys, scores, choose_distances(scores, with_distances))
}

/// The losses, draws and wins.
pub(super) fn count_outcomes(scores: &[Score]) -> [usize; 3] {
    let mut counts = [0; 3];
    for score in scores {
        counts[score.outcome() as usize] += 1;
    }
    counts
}

/// What an exact table is to hold.
struct Entries<'a> {
    keys: &'a [u64],
    codes: &'a [u32],
    max_key: u64,
    max_code: u32,
    meaning: Codes,
}

impl Entries<'_> {
    fn header(&self, layout: Layout, width: u8) -> Header {
        let Codes { distances, has_draws } = self.meaning;
        Header { layout, distances, width, outcomes: has_draws.into(), len: self.keys.len() as u32 }
    }
}

fn header_bytes(header: Header) -> Vec<u8> {
    let Header { layout, distances, width, outcomes, len } = header;
    let mut bytes = vec![layout as u8, distances as u8, width, outcomes];
    bytes.extend(len.to_le_bytes());
    bytes
}

fn choose_distances(scores: &[Score], with_distances: bool) -> Distances {
    let alternates = |score: &Score| {
        score.distance().is_none_or(|plies| (plies % 2 == 1) == (score.outcome() == Outcome::Win))
    };
    if !with_distances {
        Distances::Absent
    } else if scores.iter().all(alternates) {
        Distances::Alternating
    } else {
        Distances::Explicit
    }
}

/// A win's or a loss's rank, as `crate::table::value` defines it.
#[inline(always)]
fn rank(score: Score, distances: Distances) -> Option<u32> {
    let (plies, is_win) = (score.distance()?, matches!(score.outcome(), Outcome::Win) as u32);
    Some(match distances {
        Distances::Absent => is_win,
        Distances::Alternating => plies,
        Distances::Explicit => 2 * plies + is_win,
    })
}
