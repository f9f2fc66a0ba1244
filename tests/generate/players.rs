//! The look-ahead player, against the naive fixed point.

use std::{
    collections::BTreeSet,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use proptest::prelude::*;
use wintable::{
    Lookahead, Oracle,
    Outcome::{Loss, Win},
    generate::solve,
};

use crate::{
    graph::numbers,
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
    let line = numbers(|n: u64| [n + 1], std::convert::identity);
    assert_eq!(Lookahead::new(line, u32::MAX).choose(0, 7), Some(1));
}

#[test]
fn a_keyless_oracle_generates_successors_moves_only_where_that_could_change_its_choice() {
    // Any number may be taken, down to a heap of `floor`, and from there on only one. A heap of
    // 301 can't go below 3. So the starts are won at once, won later, and lost.
    for (floor, distances, start, best) in
        [(0, false, 300, 0), (2, true, 300, 2), (2, false, 301, 3)]
    {
        let made = AtomicU32::new(0);
        let next = |n: u64| match n {
            301 => 3..300,
            _ if n <= floor => n.saturating_sub(1)..n,
            _ => floor..n,
        };
        let game = numbers(
            |n| next(n).inspect(|_| _ = made.fetch_add(1, Relaxed)),
            std::convert::identity,
        );
        let packed =
            solve(&game, [start]).unwrap().with_distances(distances).pack_keyless().unwrap();
        made.store(0, Relaxed);
        let chosen = Oracle::new(&game, packed.table()).best_move(start);
        assert_eq!(chosen, Some(best));
        assert!(made.load(Relaxed) <= 300, "{made:?}");
    }
}
