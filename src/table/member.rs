//! One table of a tablebase: its counts, its outcomes, and perhaps its guide.

use super::keyless::{IS_RARE_BIT, IS_RAREST_BIT, parse_order};
use super::learned::{Spelling, context};
use super::part::{Part, Parts};
use crate::rules::indexed::{FactValues, Facts};
use crate::store::{bits, layout::attempt};
use crate::{Indexed, Outcome, TableError};

/// The bytes before the outcomes.
pub(crate) const HEAD_SIZE: usize = 27;
/// The questions of every part's model.
pub(crate) const QUESTIONS: u32 = 2;
/// A guide's scores: of a lost position, and of a won one. Each is lower nearer the end.
pub(crate) const LOST_SCORE: u32 = 0;
pub(crate) const WON_SCORE: u32 = 1;

/// Hashes of the rules that a table was made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Origin {
    /// Its own [fingerprint](super::fingerprint).
    pub(crate) fingerprint: u16,
    /// A hash of that, and of the fingerprints of all the tables that it rests on.
    pub(crate) lineage: u16,
}

/// What solving a table found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    /// By [`Outcome`].
    pub(crate) positions: [u32; 3],
    /// The draws that would be won or lost but for `draw_after`.
    pub(crate) drawn_by_rule: u32,
    pub(crate) longest_stay: u16,
}

/// What the proof of a guide found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lines {
    /// The most plies that it stays in one slice.
    pub(crate) longest: u16,
    /// The mean of its wins' plies, in thousandths of that of the shortest wins.
    pub(crate) stretch: u16,
}

#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub(crate) head: &'a [u8; HEAD_SIZE],
    pub(crate) outcome_bytes: &'a [u8],
    /// Empty if there is no guide. Otherwise its [`Lines`], and then its parts unless it needs none.
    pub(crate) guide_bytes: &'a [u8],
}

impl<'a> Member<'a> {
    /// Finds the sections, and leaves the rest to [`check`](Self::check).
    #[inline(always)]
    pub(crate) const fn split(bytes: &'a [u8]) -> Option<Self> {
        let Some((head, rest)) = bytes.split_first_chunk::<HEAD_SIZE>() else { return None };
        let [.., a, b, c, d] = *head;
        let size = u32::from_le_bytes([a, b, c, d]);
        // Compared before the cast, which would wrap where `usize` is narrow.
        if size as u64 > rest.len() as u64 {
            return None;
        }
        match rest.split_at_checked(size as usize) {
            Some((outcome_bytes, guide_bytes)) => Some(Self { head, outcome_bytes, guide_bytes }),
            None => None,
        }
    }

    pub(crate) const fn check(&self) -> Result<(), TableError> {
        if self.spelling().is_none() {
            return Err(TableError::BadHeader);
        }
        attempt!(Parts::checked(self.outcome_bytes));
        match self.guide_bytes {
            [] | [_, _, _, _] => {}
            [_, _, _, _, parts @ ..] => _ = attempt!(Parts::checked(parts)),
            _ => return Err(TableError::WrongSize),
        }
        Ok(())
    }

    pub(crate) const fn origin(&self) -> Origin {
        let [a, b, c, d, ..] = *self.head;
        Origin { fingerprint: u16::from_le_bytes([a, b]), lineage: u16::from_le_bytes([c, d]) }
    }

    pub(crate) const fn counts(&self) -> Counts {
        let first = bits::word(self.head, 4);
        let second = bits::word(self.head, 12);
        Counts {
            positions: [first as u32, (first >> 32) as u32, second as u32],
            drawn_by_rule: (second >> 32) as u32,
            longest_stay: u16::from_le_bytes([self.head[20], self.head[21]]),
        }
    }

    #[inline(always)]
    pub(crate) const fn spelling(&self) -> Option<Spelling> {
        match parse_order(self.head[22]) {
            Some(outcomes) => Some(Spelling::of_outcomes(outcomes)),
            None => None,
        }
    }

    /// `None` if it has no guide.
    pub(crate) const fn lines(&self) -> Option<Lines> {
        let &[a, b, c, d, ..] = self.guide_bytes else { return None };
        Some(Lines { longest: u16::from_le_bytes([a, b]), stretch: u16::from_le_bytes([c, d]) })
    }

    /// The guide's part at `index`. `None` if it has no guide, or finishes its wins without one.
    #[inline]
    pub(crate) fn guide(&self, index: u64) -> Option<Part<'a>> {
        Parts(self.guide_parts()).at(index)
    }

    /// The bytes of those parts, if any.
    #[inline]
    pub(crate) fn guide_parts(&self) -> &'a [u8] {
        self.guide_bytes.get(4..).unwrap_or_default()
    }

    /// The outcome at `index`, which must stand for `position`. That has this `best_capture`.
    #[inline]
    pub(crate) fn outcome<G: Indexed>(
        &self,
        game: &G,
        position: G::Position,
        index: u64,
        best_capture: Option<Outcome>,
    ) -> Option<Outcome> {
        let spelling = self.spelling()?;
        if best_capture == Some(Outcome::Win) {
            return best_capture;
        } else if !spelling.has_choice(IS_RARE_BIT) {
            return Some(spelling.outcomes[0]);
        }
        self.read(&spelling, &Facts::of(game, position).with(best_capture), index)
    }

    fn read(&self, spelling: &Spelling, facts: &FactValues, index: u64) -> Option<Outcome> {
        let Part { model, mistakes } = Parts(self.outcome_bytes).at(index)?;
        let features = model.features(facts);
        let answer = |question| {
            let score = model.layers.score(&features, question);
            (score > 0) != mistakes.has(index, question, context(score))
        };
        let is_rare = answer(IS_RARE_BIT);
        let is_rarest = is_rare && spelling.has_choice(IS_RAREST_BIT) && answer(IS_RAREST_BIT);
        Some(spelling.outcomes[usize::from(is_rare) + usize::from(is_rarest)])
    }
}
