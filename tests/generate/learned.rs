//! Learned tables, on games with something to learn and on games with nothing.

use std::convert::identity;

use wintable::{
    Game, Oracle, Outcome,
    generate::{check, solve},
};

use crate::{
    graph::{Graph, Node, numbers, take_up_to_three},
    rules::{connect_four, king_and_rook, morris},
    truth::fixed_point,
};

/// A piece on a board of 64 by 32, with seeded moves and endings. Some games have cycles.
fn board_game(seed: u64) -> Graph {
    let mut random = fastrand::Rng::with_seed(seed);
    let back = i64::from(seed % 2 == 1);
    let steps: Vec<_> =
        (0..4).map(|_| (random.i64(-back..3), random.i64(1..3))).chain([(1, -back)]).collect();
    let (shift, edge) = (random.u32(6..59), random.i64(4..20));
    let node = |at: i64| {
        let (x, y) = (at % 64, at / 64);
        let next = steps.iter().map(|(dx, dy)| (x - dx, y - dy));
        let next = next.filter(|(x, y)| (0..64).contains(x) && (0..32).contains(y));
        let ended =
            [Outcome::Loss, Outcome::Draw, Outcome::Win][(seed + x as u64 / 24) as usize % 3];
        let next = next.map(|(x, y)| (64 * y + x) as usize).collect();
        Node {
            key: x as u64 | (y as u64) << shift,
            ended: (y == edge && x % 8 < 3).then_some(ended),
            next,
        }
    };
    Graph((0..64 * 32).map(node).collect())
}

#[test]
fn seeded_games_agree_with_the_fixed_point() {
    let mut with_a_model = 0;
    for seed in 0..6 {
        let (game, with_distances) = (board_game(seed), seed % 3 > 0);
        let solution = solve(&game, 0..game.0.len()).unwrap().with_distances(with_distances);
        let packed = solution.learner().effort(0.02).pack().unwrap();
        let oracle = Oracle::new(&game, packed.table());
        for (at, (outcome, distance)) in fixed_point(&game).into_iter().enumerate() {
            assert_eq!(
                (oracle.outcome(at), oracle.distance(at)),
                (Some(outcome), distance.filter(|_| with_distances))
            );
        }
        assert!(packed.table().size() <= solution.pack_keyless().unwrap().table().size() + 64);
        with_a_model += usize::from(packed.table().model_size() > 3);
    }
    assert!(with_a_model >= 3, "{with_a_model}");
}

#[test]
fn a_real_game_shrinks_and_its_summary_says_how() {
    let (game, starts) = (king_and_rook::KingAndRook, king_and_rook::legal_starts);
    let packed =
        solve(game, starts()).unwrap().with_distances(false).learner().effort(0.2).pack().unwrap();
    let (size, model) = (packed.table().size(), packed.table().model_size());
    assert!(size <= 600, "{size}");
    let expected =
        format!("learned, {size} bytes ({model} of model, {} of corrections)", size - model);
    assert!(packed.summary().to_string().contains(&expected), "{}", packed.summary());
    check(game, starts(), packed.table()).unwrap();
}

#[test]
fn the_threads_change_no_byte_and_progress_rises_to_the_end() {
    let solution = solve(morris::Morris, [morris::START]).unwrap();
    let mut heard = Vec::new();
    let learner = || solution.learner().effort(0.02);
    let alone = learner().threads(1).progress(|now| heard.extend(now.fraction())).pack().unwrap();
    assert!(alone.table().model_size() > 3);
    assert_eq!(learner().threads(3).pack().unwrap().table().as_bytes(), alone.table().as_bytes());
    assert!(heard.len() > 20 && heard.is_sorted(), "{heard:?}");
    assert_eq!((heard.first(), heard.last()), (Some(&0.0), Some(&1.0)));
}

#[test]
fn the_model_keeps_to_its_cap() {
    let game = connect_four::ConnectFour::<4, 3> { symmetry: false };
    let solution = solve(game, [connect_four::START]).unwrap().with_distances(true);
    let model = |cap| {
        solution.learner().effort(0.02).max_model_size(cap).pack().unwrap().table().model_size()
    };
    assert!(model(usize::MAX) > 300);
    assert!((4..=300).contains(&model(300)));
    assert_eq!(model(0), 3);
    assert_eq!(solution.learner().effort(f64::NAN).pack().unwrap().table().model_size(), 3);
}

#[test]
fn hashed_keys_are_given_up_early_and_cost_little_more_than_keyless() {
    let hashed = numbers(take_up_to_three, |heap| fastrand::Rng::with_seed(heap).u64(..));
    for with_distances in [false, true] {
        let solution = solve(&hashed, [60_000]).unwrap().with_distances(with_distances);
        let mut heard = Vec::new();
        let learner = solution.learner().effort(0.02).progress(|now| heard.extend(now.fraction()));
        let packed = learner.pack().unwrap();
        assert!(packed.table().size() <= solution.pack_keyless().unwrap().table().size() + 64);
        assert!(heard[heard.len() - 2] < 0.2, "{heard:?}");
        assert_eq!(packed.table().outcome(hashed.key(400)), Outcome::Loss);
    }
}

#[test]
fn very_long_distances_are_learned_too() {
    let solution =
        solve(numbers(take_up_to_three, identity), [60_000]).unwrap().with_distances(true);
    let packed = solution.learner().effort(0.03).pack().unwrap();
    assert!(
        packed.table().size() < solution.pack_keyless().unwrap().table().size() / 4,
        "{packed:?}"
    );
    assert!((1..15_000).all(|n| packed.table().distance(4 * n) == Some(2 * n as u32)));
}
