//! The strategy's move at one position.

use core::cmp::Reverse;
use std::vec::Vec;

use crate::{
    generate::{
        pack::strategy::Question,
        plan::{
            crew::Judge,
            nodes::{NodeKey, open_replies},
            search::Halt,
        },
    },
    play::{
        ranking::{Ranking, context},
        sight::Sight,
    },
    rules::any::{Rules, Step},
};

#[derive(Clone, Copy)]
pub(super) struct Candidate<P> {
    pub(super) step: Step<P>,
    /// The key of `step.next`.
    pub(super) key: u64,
    /// Whether it would put off a win that must be hurried.
    pub(super) is_barred: bool,
    context: u8,
}

impl<P> Candidate<P> {
    pub(super) fn target(&self) -> NodeKey {
        (self.key, self.step.again)
    }
}

pub(super) struct Choice<P> {
    key: u64,
    pub(super) value: i64,
    /// In order of rank. If the table is not asked, only the first is here.
    pub(super) candidates: Vec<Candidate<P>>,
    /// Of a candidate that keeps the `value`.
    pub(super) rank: usize,
    /// The keys at which the opponent's replies leave work to do, after the move first chosen.
    pub(super) replies: Vec<u64>,
}

impl<P: Copy> Choice<P> {
    /// The first candidate that keeps `value`. `None` if the game is over or a win is in sight.
    pub(super) fn make<G: Rules<Position = P>>(
        sight: Sight<'_, G>,
        value: i64,
        judge: &mut Judge<'_, G>,
    ) -> Result<Option<Self>, Halt> {
        let Sight { game, position, plies } = sight;
        let (ranking, mut ranked) = (Ranking::new(sight), Vec::new());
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
        let candidate = |(rank, (merit, step)): (usize, &(_, Step<P>))| Candidate {
            step: *step,
            key: game.key_of(step.next),
            is_barred: is_won && judge.dawdles(position, step),
            context: ranked
                .get(rank + 1)
                .map_or(0, |(next, _)| context(rank as u32, merit, next) as u8),
        };
        let candidates: Vec<_> = ranked.iter().enumerate().map(candidate).collect();
        let mut rank = 0;
        // If no other candidate keeps the value, the last one does.
        while let [this, _, ..] = &candidates[rank..] {
            if !this.is_barred && judge.is_worth(this.step, value)? {
                break;
            }
            rank += 1;
        }
        let step = candidates[rank].step;
        let replies = if step.again { Vec::new() } else { open_replies(game, step.next, plies) };
        let replies = replies.iter().map(|reply| game.key_of(reply.next)).collect();
        Ok(Some(Self { key: game.key_of(position), value, candidates, rank, replies }))
    }

    pub(super) fn chosen(&self) -> &Candidate<P> {
        &self.candidates[self.rank]
    }

    /// What the table will be asked on the way to this move. It is never asked about the last.
    pub(super) fn questions(&self) -> impl Iterator<Item = Question> {
        (0..self.candidates.len() - 1).take(self.rank + 1).map(|rank| Question {
            key: self.key,
            rank: rank as u32,
            context: self.candidates[rank].context,
            passes_over: rank < self.rank,
        })
    }
}
