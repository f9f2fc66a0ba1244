//! The look-ahead player, against the naive fixed point.

use std::collections::BTreeSet;

use proptest::prelude::*;
use wintable::{
    Lookahead,
    Outcome::{Loss, Win},
};

use crate::{
    graph::Numbers,
    truth::{fixed_point, graphs, successors},
};

proptest! {
    #![proptest_config(crate::seeded::cases(200))]

    #[test]
    fn it_picks_among_all_that_look_best_and_no_other((graph, _) in graphs(30), plies in 0..7u32) {
        let (player, truth) = (Lookahead::new(&graph, plies), fixed_point(&graph));
        let looks = |&next: &usize| match truth[next] {
            (Loss, Some(distance)) if distance < plies => 99 - i64::from(distance),
            (Win, Some(distance)) if distance < plies => i64::from(distance) - 99,
            _ => 0,
        };
        for at in 0..graph.0.len() {
            let legal = successors(&graph, at);
            let best = legal.iter().filter(|next| Some(looks(next)) == legal.iter().map(looks).max());
            let chosen: BTreeSet<_> = (0..6).filter_map(|random| player.choose(at, random)).collect();
            prop_assert_eq!(chosen, best.copied().collect());
        }
    }
}

#[test]
fn the_deepest_look_ahead_fits_the_stack() {
    let line = Numbers(|n: u64| [n + 1], std::convert::identity);
    assert_eq!(Lookahead::new(line, u32::MAX).choose(0, 7), Some(1));
}
