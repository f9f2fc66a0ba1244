//! Gives every position its outcome and distance.

use std::vec::Vec;

use crate::generate::{
    error::Error,
    solve::{
        cycles,
        depth_first::{Values, depth_first},
        ledger::Ledger,
        listing::ENDED,
        rating::{HORIZON, Rating},
        source::{List, Source},
    },
};

/// What a rating loses, away from 0, to fit 16 bits.
const NARROWING: i32 = HORIZON - i16::MAX as i32;

/// Two bytes a position, unless some distance needs four. One of the lists is empty.
pub(crate) struct Ratings {
    narrow: Vec<i16>,
    wide: Vec<Rating>,
}

impl Ratings {
    /// It also takes what a listing has in place of a number.
    #[inline(always)]
    pub(crate) fn get(&self, number: usize) -> Rating {
        if number < self.narrow.len() {
            let narrow = self.narrow.as_slice()[number] as i32;
            Rating(narrow + ((narrow > 0) as i32 - (narrow < 0) as i32) * NARROWING)
        } else if number < self.wide.len() {
            self.wide.as_slice()[number]
        } else {
            Rating::of_ending(number as i64 - ENDED as i64)
        }
    }

    #[inline(always)]
    pub(crate) fn set(
        &mut self,
        number: usize,
        rating: Rating,
        ledger: &Ledger,
    ) -> Result<(), Error> {
        let sign = (rating.0 > 0) as i32 - (rating.0 < 0) as i32;
        let narrow = rating.0 - sign * NARROWING;
        if number < self.narrow.len() && narrow * sign >= sign * sign {
            self.narrow.as_mut_slice()[number] = narrow as i16;
            return Ok(());
        } else if self.wide.is_empty() {
            self.widen(ledger)?;
        }
        self.wide.as_mut_slice()[number] = rating;
        Ok(())
    }

    fn widen(&mut self, ledger: &Ledger) -> Result<(), Error> {
        let mut wide = Vec::new();
        ledger.grow(&mut wide, self.narrow.len())?;
        wide.extend((0..self.narrow.len()).map(|number| self.get(number)));
        self.wide = wide;
        ledger.free(&mut self.narrow);
        Ok(())
    }
}

impl Values for Ratings {
    #[inline(always)]
    fn is_known(&self, number: usize) -> bool {
        self.get(number).0 != Rating::OPEN.0
    }

    #[inline(always)]
    fn settle(
        &mut self,
        number: usize,
        (moves, list): List<'_>,
        ledger: &Ledger,
    ) -> Result<bool, Error> {
        let (successors, mut lowest, mut at) = (moves.lists.get(list), i32::MAX, 0);
        while at < successors.len() {
            let rating = self.get(successors[at] as usize).0;
            lowest = if rating < lowest { rating } else { lowest };
            at += 1;
        }
        if lowest != Rating::OPEN.0 {
            self.set(number, Rating(lowest).one_ply_earlier(), ledger)?;
        }
        Ok(lowest != Rating::OPEN.0)
    }
}

/// The ratings, and whether the game has a cycle. A position with no move is worth its `ending`.
pub(crate) fn rate(
    source: &mut Source<'_>,
    ending: &dyn Fn(usize) -> i64,
) -> Result<(Ratings, bool), Error> {
    let unfinished = source.unfinished;
    let mut ratings =
        Ratings { narrow: source.filled(unfinished.len, i16::MIN)?, wide: Vec::new() };
    for number in 0..unfinished.len {
        if !unfinished.contains(number) {
            ratings.narrow.as_mut_slice()[number] = ending(number) as i16 * i16::MAX;
        }
    }
    let has_cycles = source.retry_without_moves(|source| {
        let has_cycles = depth_first(source, &mut ratings)?.is_some();
        if has_cycles { cycles::rate(source, &mut ratings).map(|()| true) } else { Ok(false) }
    })?;
    source.drop_moves();
    Ok((ratings, has_cycles))
}
