//! Rates a game with cycles, nearest the end first. That order makes each win the fastest and each
//! loss the slowest, and what it never reaches is a draw.
//!
//! It sweeps over the positions that are still *open*, once for each distance, until the moves among
//! them fit the memory. Then it turns those moves round, and goes backwards along them.

use core::cmp::Reverse;
use std::{collections::BinaryHeap, vec::Vec};

use crate::generate::{
    error::Error,
    lists::Lists,
    progress::{Progress, Stage},
    solve::{
        ledger::{Cap, Ledger},
        rate::Ratings,
        rating::Rating,
        source::Source,
        subset::Subset,
    },
};

/// After this many sweeps a soft cap is given up, since the game may have very many distances.
const MAX_SOFT_SWEEPS: u32 = 64;
const REPORT_INTERVAL: usize = 1 << 18;

pub(crate) fn rate(source: &mut Source<'_>, ratings: &mut Ratings) -> Result<(), Error> {
    // Every open position is at least this far from the end.
    let mut nearest = 1;
    for sweeps in 1.. {
        let before = source.settled.get();
        let Sweep { moves, next_win } = sweep(source, ratings, nearest)?;
        nearest = match next_win {
            _ if source.settled.get() > before => nearest + 1,
            Some(distance) => distance,
            None => break,
        };
        let open = source.unfinished.count - source.settled.get();
        let needed = source.unfinished.len / 2 + 17 * open + 4 * moves + 1024;
        if needed > source.ledger.room() && needed <= source.ledger.room() + source.held_bytes() {
            source.drop_moves();
        }
        let is_forced = sweeps >= MAX_SOFT_SWEEPS && matches!(source.ledger.cap, Cap::Soft(_));
        if needed <= source.ledger.room() || is_forced {
            let ledger = source.ledger.clone();
            let tallies = Backwards::new(source, ratings, &ledger)
                .and_then(|moves| moves.rate(source, &ledger));
            match tallies {
                // The system may refuse the memory all the same, and then the sweeps go on.
                Err(Error::OutOfMemory { .. }) => {}
                tallies => return close(source, ratings, &tallies?),
            }
        }
    }
    close(source, ratings, &[])
}

/// Gives each open position the rating of its tally, or else a draw.
fn close(source: &Source<'_>, ratings: &mut Ratings, tallies: &[Tally]) -> Result<(), Error> {
    let mut tallies = tallies.iter();
    for number in 0..source.unfinished.len {
        if ratings.get(number).0 == Rating::OPEN.0 {
            let settled = tallies.next().filter(|tally| tally.open == SETTLED);
            ratings.set(
                number,
                settled.map_or(Rating::DRAW, |tally| tally.rating()),
                source.ledger,
            )?;
        }
    }
    Ok(())
}

struct Sweep {
    /// At least the number of moves from one open position to another.
    moves: usize,
    /// The nearest loss that an open position has a move to.
    next_win: Option<u32>,
}

/// What the successors that have ratings say of a position, and how many have none.
#[derive(Clone, Copy)]
struct Tally {
    lowest: i32,
    open: u32,
}

impl Tally {
    #[inline(always)]
    fn of(ratings: &Ratings, successors: &[u32], mut visit_open: impl FnMut(usize)) -> Self {
        let mut tally = Self { lowest: i32::MAX, open: 0 };
        for &next in successors {
            match ratings.get(next as usize) {
                Rating::OPEN => {
                    tally.open += 1;
                    visit_open(next as usize);
                }
                rating => {
                    tally.lowest = if rating.0 < tally.lowest { rating.0 } else { tally.lowest }
                }
            }
        }
        tally
    }

    #[inline(always)]
    fn rating(self) -> Rating {
        Rating(self.lowest).one_ply_earlier()
    }
}

/// Visits every open position with its successors.
#[inline(always)]
fn each_open(
    source: &Source<'_>,
    ratings: &mut Ratings,
    mut visit: impl FnMut(&mut Ratings, usize, &[u32]) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut end, mut numbers) = (source.unfinished.len, Vec::new());
    while end > 0 {
        end = source.next_round(end, &mut numbers, |n| ratings.get(n).0 == Rating::OPEN.0)?;
        source.each(&numbers, |number, (moves, list)| {
            visit(ratings, number, moves.lists.get(list))
        })?;
    }
    Ok(())
}

/// Settles every position that is `nearest` to the end, and some more.
fn sweep(source: &Source<'_>, ratings: &mut Ratings, nearest: u32) -> Result<Sweep, Error> {
    let mut sweep = Sweep { moves: 0, next_win: None };
    each_open(source, ratings, |ratings, number, successors| {
        let tally = Tally::of(ratings, successors, |_| {});
        let loss = Rating(tally.lowest).distance().filter(|_| tally.lowest < 0);
        // No open successor can turn out to be lost sooner than that.
        if tally.open == 0 || loss.is_some_and(|distance| distance <= nearest) {
            ratings.set(number, tally.rating(), source.ledger)?;
            source.count_settled();
        } else {
            sweep.moves += tally.open as usize;
            sweep.next_win = loss.into_iter().chain(sweep.next_win).min();
        }
        Ok(())
    })?;
    Ok(sweep)
}

/// The open positions, by their ranks among themselves.
struct Backwards {
    tallies: Vec<Tally>,
    /// For each, the open positions that lead to it.
    sources: Lists,
}

/// In place of a tally's count.
const SETTLED: u32 = u32::MAX;

impl Backwards {
    fn new(source: &Source<'_>, ratings: &mut Ratings, ledger: &Ledger) -> Result<Self, Error> {
        let mut open = Subset::default();
        open.reserve(source.unfinished.len, ledger)?;
        (0..source.unfinished.len)
            .for_each(|number| open.push(ratings.get(number) == Rating::OPEN));
        let mut tallies = ledger.filled(open.count, Tally { lowest: 0, open: 0 })?;
        let mut starts = ledger.filled(open.count + 1, 0u32)?;
        each_open(source, ratings, |ratings, number, successors| {
            tallies[open.locate(number).1] =
                Tally::of(ratings, successors, |next| starts[open.locate(next).1] += 1);
            Ok(())
        })?;
        for rank in 0..open.count {
            starts[rank + 1] += starts[rank];
        }
        // Filling each list from its end turns the ends into starts.
        let mut items = ledger.filled(starts[open.count] as usize, 0)?;
        each_open(source, ratings, |_, number, successors| {
            let rank = open.locate(number).1 as u32;
            for &next in successors.iter().filter(|&&next| (next as usize) < open.len) {
                if let (true, next) = open.locate(next as usize) {
                    starts[next] = starts[next].saturating_sub(1);
                    items[starts[next] as usize] = rank;
                }
            }
            Ok(())
        })?;
        Ok(Self { tallies, sources: Lists { starts, items } })
    }

    fn rate(mut self, source: &Source<'_>, ledger: &Ledger) -> Result<Vec<Tally>, Error> {
        let (tallies, mut queue) = (self.tallies.as_mut_slice(), Vec::new());
        ledger.grow(&mut queue, tallies.len())?;
        // The positions that will be settled at a distance, unless they are before.
        let mut later = BinaryHeap::new();
        let postpone = |later: &mut BinaryHeap<_>, rank: usize, tally: Tally| {
            if later.len() == later.capacity() {
                let mut larger = core::mem::take(later).into_vec();
                ledger.reserve(&mut larger, 1)?;
                *later = larger.into();
            }
            later
                .extend(tally.rating().distance().map(|distance| Reverse((distance, rank as u32))));
            Ok::<_, Error>(())
        };
        for (rank, &tally) in tallies.iter().enumerate() {
            if tally.lowest < 0 || tally.open == 0 {
                postpone(&mut later, rank, tally)?;
            }
        }

        let (mut done, mut distance) = (0, 0);
        while done < queue.len() || !later.is_empty() {
            while let Some(&Reverse((due, rank))) = later.peek() {
                if due > distance && done < queue.len() {
                    break;
                }
                later.pop();
                if core::mem::replace(&mut tallies[rank as usize].open, SETTLED) != SETTLED {
                    queue.push(rank);
                    distance = due;
                }
            }
            let end = queue.len();
            while done < end {
                let rating = tallies[queue[done] as usize].rating().0;
                for &rank in self.sources.get(queue[done] as usize) {
                    let tally = &mut tallies[rank as usize];
                    if tally.open == SETTLED {
                        continue;
                    }
                    *tally = Tally {
                        lowest: tally.lowest.min(rating),
                        open: tally.open.saturating_sub(1),
                    };
                    if rating < 0 || (tally.open == 0 && tally.lowest == rating) {
                        tally.open = SETTLED;
                        queue.push(rank);
                    } else if tally.open == 0 && tally.lowest > 0 {
                        postpone(&mut later, rank as usize, *tally)?;
                    }
                }
                done += 1;
                if done % REPORT_INTERVAL == 0 {
                    (source.report)(Progress::new(
                        Stage::Rating,
                        source.settled.get() + done,
                        Some(source.unfinished.count),
                    ))?;
                }
            }
            distance += 1;
        }

        Ok(self.tallies)
    }
}
