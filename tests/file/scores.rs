//! The frozen files of a game of points, against a plain recursion and `docs/file-format.md`.

use std::cmp::Reverse;

use wintable::{ScoreTable, Scored, ScoredGame, Step, Strategy, StrategyTable};

use crate::{
    SCORED_STRATEGY, SCORES,
    orchard::{Orchard, START},
    packed,
    strategy::{FAR, passes_over},
};

fn steps(heap: u64) -> Vec<Step<u64>> {
    let mut all = Vec::new();
    if Orchard.ended(heap).is_none() {
        Orchard.moves(heap, |_, step| all.push(step));
    }
    all
}

fn signed(step: Step<u64>, value: i64) -> i64 {
    if step.again { value } else { -value }
}

fn margins() -> Vec<i64> {
    (0..=START).fold(Vec::new(), |mut margins, heap| {
        let worth = |step: Step<u64>| step.points + signed(step, margins[step.next as usize]);
        let best = steps(heap).into_iter().map(worth).max();
        margins.push(best.or(Orchard.ended(heap)).unwrap_or(0));
        margins
    })
}

#[test]
fn the_frozen_margins_are_right_and_lie_where_specified() {
    let (table, margins) = (ScoreTable::from_file(SCORES, "scores").unwrap(), margins());
    for key in 0..600 {
        let heap = (0..=START).position(|heap| Orchard.key(heap) == key);
        assert_eq!(table.margin(key), heap.map(|heap| margins[heap]));
    }
    let (lowest, highest) = (margins.iter().min().unwrap(), margins.iter().max().unwrap());
    let width = (highest - lowest + 1).ilog2() as u8 + 1;
    assert_eq!(
        packed(SCORES)[..16],
        [[0x21, 0, width, 0, 45, 1, 0, 0], lowest.to_le_bytes()].concat()
    );
    assert!((0..table.size()).all(|len| ScoreTable::from_bytes(&packed(SCORES)[..len]).is_err()));
}

fn look(heap: u64, plies: u8, unseen: i64) -> i64 {
    match steps(heap) {
        steps if steps.is_empty() => Orchard.ended(heap).unwrap_or(0),
        _ if plies == 0 => unseen,
        steps => steps.into_iter().map(|step| worth(step, plies, unseen)).max().unwrap(),
    }
}

fn worth(step: Step<u64>, plies: u8, unseen: i64) -> i64 {
    step.points + signed(step, look(step.next, plies - 1, signed(step, unseen)))
}

fn choose(table: &[u8], heap: u64) -> Option<Step<u64>> {
    let (plies, mut ranked) = (table[1], steps(heap));
    let leads =
        |step: Step<u64>| (worth(step, plies, 0), signed(step, Orchard.estimate(step.next).into()));
    ranked.sort_by_key(|&step| {
        Reverse((leads(step), Reverse(Orchard.key(step.next)), step.points, step.again))
    });
    ranked.dedup();
    let best = leads(*ranked.first()?).0;
    let is_settled = look(heap, plies, FAR) <= best && worth(ranked[0], plies, -FAR) >= best;
    let is_passed = |&(rank, pair): &(usize, &[Step<u64>])| {
        let (this, next) = (leads(pair[0]), leads(pair[1]));
        let class = match this.0 - next.0 {
            0 => [1, 4, 16].iter().filter(|&&least| this.1 - next.1 >= least).count(),
            lead => 4 + lead.ilog2().min(3) as usize,
        };
        !is_settled && passes_over(table, Orchard.key(heap), rank as u64, 8 * rank.min(3) + class)
    };
    Some(ranked[ranked.windows(2).enumerate().take_while(is_passed).count()])
}

#[test]
fn the_frozen_strategy_plays_as_specified_and_keeps_every_margin() {
    let table = StrategyTable::from_file(SCORED_STRATEGY, "scored-strategy").unwrap();
    let (player, margins) = (Strategy::new(Scored(Orchard), table), margins());
    assert!(table.corrections() > 50);
    for heap in 0..=START {
        let step = player.best_move(heap).and_then(|a_move| player.play(heap, a_move));
        assert_eq!(step, choose(table.as_bytes(), heap), "{heap}");
        let keeps = |step: Step<u64>| {
            step.points + signed(step, margins[step.next as usize]) == margins[heap as usize]
        };
        assert!(step.is_none_or(keeps), "{heap}");
    }
}
