//! Computes values until a period is proved or the limit is reached.

use core::hint::black_box;
use std::{format, vec::Vec};

use super::{period, reached::Reached, splitting::Splitter, taking::Windows};
use crate::generate::{Error, error::MAX_HEAPS};
use crate::{HeapGame, HeapRules};

pub(crate) const DEFAULT_LIMIT: usize = 100_000;
const REPORT_INTERVAL: usize = 1 << 12;

/// The values of the heaps from 0 on, and the period if the last that many repeat for ever, else 0.
pub(crate) fn values<G: HeapGame>(
    game: &G,
    limit: usize,
    mut report: impl FnMut(usize) -> Result<(), Error>,
) -> Result<(Vec<u32>, u32), Error> {
    let mut max = limit.min(MAX_HEAPS);
    while max > 0 && !has_memory_for(game.family(), max) {
        max /= 2;
    }
    if limit > max {
        return Err(Error::TooManyHeaps { max });
    }
    let family = game.family();
    let mut reached = Reached::new();
    let mut method = Method::choose(family, limit)?;
    let mut values = Vec::with_capacity(limit + 1);
    let mut period = 0;
    values.push(0);
    let mut next_look = 16;
    while values.len() <= limit {
        let value = match &mut method {
            Method::Taking(windows) => windows.next(&values),
            Method::Splitting(splitter) => splitter.next(&values, &mut reached),
            Method::EveryMove => by_every_move(game, &values, &mut reached)?,
        };
        if !matches!(method, Method::Taking(_)) {
            reached.finish(value);
        }
        values.push(value);
        if values.len() % REPORT_INTERVAL == 0 {
            report(values.len())?;
        }
        if values.len() == next_look || values.len() > limit {
            next_look += next_look / 8;
            if let Some((preperiod, proved)) =
                family.and_then(|rules| period::prove(rules, &values))
            {
                values.truncate(preperiod + proved);
                period = proved as u32;
                break;
            }
        }
    }
    values.shrink_to_fit();
    Ok((values, period))
}

/// Whether this many `heaps` can be allocated. Each takes four bytes for its value and four while a
/// period is sought, besides what the [`Method`] needs.
fn has_memory_for(family: Option<HeapRules<'_>>, heaps: usize) -> bool {
    let for_the_method = match family {
        Some(HeapRules::Take(takes)) => {
            8 * takes.iter().filter(|&&take| take <= heaps as u64).count()
        }
        _ => 2 * heaps,
    };
    // The optimiser would drop an allocation that nothing uses, as if it had succeeded.
    black_box(&mut Vec::<u32>::new())
        .try_reserve_exact(2 * heaps + for_the_method + (1 << 16))
        .is_ok()
}

enum Method<'a> {
    Taking(Windows),
    Splitting(Splitter<'a>),
    EveryMove,
}

impl<'a> Method<'a> {
    fn choose(family: Option<HeapRules<'a>>, limit: usize) -> Result<Self, Error> {
        let refuse = |detail: &str| Err(Error::BadHeapRules { detail: detail.into() });
        match family {
            Some(HeapRules::Take(takes)) if takes.contains(&0) => {
                refuse("taking 0 would never end")
            }
            Some(HeapRules::Take(takes)) => Ok(Self::Taking(Windows::new(takes, limit as u64))),
            Some(HeapRules::Octal(digits)) if digits.iter().any(|&digit| digit > 7) => {
                refuse("an octal digit is 0 to 7")
            }
            Some(HeapRules::Octal([1..=3 | 5..=7, ..])) => {
                refuse("the digit before an octal code's point is 0 or 4")
            }
            Some(rules) => Ok(Self::Splitting(Splitter::new(rules))),
            None => Ok(Self::EveryMove),
        }
    }
}

fn by_every_move(
    game: &impl HeapGame,
    values: &[u32],
    reached: &mut Reached,
) -> Result<u32, Error> {
    let heap = values.len() as u64;
    let mut no_smaller = None;
    game.moves(heap, |a, b| {
        if a < heap && b < heap {
            reached.mark(values[a as usize] ^ values[b as usize]);
        } else {
            no_smaller = Some(a.max(b));
        }
    });
    match no_smaller {
        None => Ok(reached.first_missing(0)),
        Some(left) => Err(Error::BadHeapRules {
            detail: format!("a move from heap {heap} leaves {left}, which is no smaller"),
        }),
    }
}
