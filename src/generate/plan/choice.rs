//! The strategy's move at one position.

use core::cmp::Reverse;
use std::vec::Vec;

use super::nodes::{NodeKey, open_replies};
use super::{search::Halt, workers::Prover};
use crate::generate::pack::strategy::Answer;
use crate::play::ranking::{Ranking, context};
use crate::{Step, play::fixed_depth::FixedDepth, rules::any::Rules};

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The move, with the key of the position that it leads to.
    pub(super) step: Step<u64>,
    /// Whether it would put off a win that must come nearer with every move.
    pub(super) delays_the_win: bool,
    context: u8,
}

impl Candidate {
    pub(super) fn target(&self) -> NodeKey {
        (self.step.next, self.step.again)
    }
}

pub(super) struct Choice {
    key: u64,
    pub(super) value: i64,
    /// In order of rank. If the table is not asked, only the first is here.
    pub(super) candidates: Vec<Candidate>,
    /// The rank of the chosen candidate, which keeps the `value`.
    pub(super) rank: usize,
    /// Where the opponent's replies to the first choice lead, unless the look-ahead wins there by itself.
    pub(super) replies: Vec<u64>,
}

impl Choice {
    /// The first candidate that keeps `value`. `None` if the game is over or a win is in sight.
    pub(super) fn make<G: Rules>(
        view: FixedDepth<'_, G>,
        value: i64,
        prover: &mut Prover<'_, G>,
    ) -> Result<Option<Self>, Halt> {
        let FixedDepth { game, position, plies } = view;
        let ranking = Ranking::new(view);
        let mut ranked = Vec::new();
        if game.ending_of(position).is_none() && !ranking.sees_win() {
            ranking.candidates(|candidate, step| ranked.push((candidate.merit, step)));
        }
        ranked.sort_by_key(|&(merit, _)| Reverse(merit));
        ranked.dedup_by_key(|&mut (merit, _)| merit);
        match ranked[..] {
            [] => return Ok(None),
            [(merit, first), _, ..] if ranking.is_settled(&merit, first) => ranked.truncate(1),
            _ => {}
        }

        let is_won = !G::IS_SCORED && value > 0;
        let candidate = |(rank, (merit, step)): (usize, &(_, Step<G::Position>))| Candidate {
            step: step.with_next(game.key_of(step.next)),
            delays_the_win: is_won && prover.fails_to_progress(position, step),
            context: ranked
                .get(rank + 1)
                .map_or(0, |(next, _)| context(rank as u32, merit, next) as u8),
        };
        let candidates: Vec<_> = ranked.iter().enumerate().map(candidate).collect();
        let mut rank = 0;
        // If no other candidate keeps the value, the last one does.
        while let [this, _, ..] = &candidates[rank..] {
            if !this.delays_the_win && prover.is_worth(ranked[rank].1, value)? {
                break;
            }
            rank += 1;
        }
        let step = ranked[rank].1;
        let replies = if step.again { Vec::new() } else { open_replies(game, step.next, plies) };
        let replies = replies.iter().map(|reply| game.key_of(reply.next)).collect();
        Ok(Some(Self { key: game.key_of(position), value, candidates, rank, replies }))
    }

    pub(super) fn chosen(&self) -> &Candidate {
        &self.candidates[self.rank]
    }

    /// What the table will be asked on the way to this move. It is never asked about the last
    /// candidate, which is played if all others are passed over.
    pub(super) fn answers(&self) -> impl Iterator<Item = Answer> {
        (0..self.candidates.len() - 1).take(self.rank + 1).map(|rank| Answer {
            key: self.key,
            rank: rank as u32,
            context: self.candidates[rank].context,
            passes_over: rank < self.rank,
        })
    }
}
