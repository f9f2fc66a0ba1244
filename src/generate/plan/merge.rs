//! Steers lines of play together, so that fewer positions need covering.
//!
//! Where only one choice leads to a position, another move may keep the value as well and lead to
//! a position that is covered anyway. That costs a correction, and spares all that lies beyond.

use super::choice::{Candidate, Choice};
use super::nodes::{NodeKey, NodeMap};

/// A position that the choices lead to.
struct Target {
    value: i64,
    choices: u32,
}

/// Changes some of the `choices`. Only values that they imply are used, so nothing is searched.
pub(super) fn merge(choices: &mut [&mut Choice], is_covered: impl Fn(NodeKey) -> bool) {
    let mut targets = NodeMap::new();
    for choice in &*choices {
        let value = choice.chosen().step.needed_for(choice.value);
        let number = targets.find_or_add(choice.chosen().target(), Target { value, choices: 0 });
        targets.values[number].choices += 1;
    }
    for choice in choices {
        let own = choice.chosen().target();
        let Some(left) = targets.find(own).filter(|&number| targets.values[number].choices == 1)
        else {
            continue;
        };
        let joins = |(rank, other): (usize, &Candidate)| {
            let number = targets.find(other.target()).filter(|&number| number != left)?;
            let Target { value, choices } = targets.values[number];
            let is_as_good = !other.delays_the_win && other.step.worth(value) == choice.value;
            (choices > 0 && is_as_good).then_some((rank, number))
        };
        let Some((rank, joined)) = choice.candidates.iter().enumerate().find_map(joins) else {
            continue;
        };
        let spared = choice.replies.iter().filter(|&&key| !is_covered((key, true))).count();
        if !is_covered(own) && 2 * bits(rank) < 2 * bits(choice.rank) + 3 * spared {
            choice.rank = rank;
            targets.values[left].choices = 0;
            targets.values[joined].choices += 1;
        }
    }
}

/// Roughly what a rank costs to store. A position that is spared saves about a bit and a half.
fn bits(rank: usize) -> usize {
    if rank == 0 { 0 } else { rank + 2 }
}
