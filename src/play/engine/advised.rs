//! Hints where a tablebase gives the move. Nothing is searched: under `draw_after`, a search below a
//! position can contradict the table, which is right.

use super::{hint::Hint, value::Value, value::unfinished};
use crate::Outcome;
use crate::play::tables::{Advice, Entry, Tables};
use crate::play::{bounds::Bounds, oracle::sealed::Private};
use crate::rules::any::{Number, Rules, is_stuck};

/// The advised move ranks first, and the estimate ranks the others that are as good.
pub(super) fn hints<G: Rules, T: Tables<G>>(
    game: &G,
    tables: &T,
    position: G::Position,
    advice: Advice<G::Move>,
    mut visit: impl FnMut(Hint<G::Move>),
) {
    let own = advice.outcome as i64 - Outcome::Draw as i64;
    let before = game.estimate_of(position);
    game.each_step(position, |a_move, step| {
        let stuck = || is_stuck(game, step.next).then_some(G::STUCK);
        let proved = match game.ending_of(step.next).or_else(stuck) {
            Some(ending) => Value::<G::EngineNumber>::of_ending(ending).proved,
            // Any move that seems to lose may be the one that `draw_after` saves.
            None if !advice.is_proved => unfinished(),
            None => tables
                .consult(game, step.next, Private)
                .map(|entry| Entry { result: entry.result.max(-own), ..entry })
                .filter(|entry| !advice.is_tight || entry.result == 0 || a_move == advice.a_move)
                .map_or(unfinished(), Bounds::of_entry),
        };
        let value = Value { proved, guess: Number::ZERO }.through(&step);
        let guess = match a_move == advice.a_move {
            true => Number::MOST,
            false => {
                Value::of_estimates(before, &step, game.estimate_of(step.next), value.bias()).guess
            }
        };
        visit(Hint::new(a_move, value.guessing(guess)));
    });
}
