use std::collections::HashMap;

use proptest::{collection::vec, prelude::*, sample::select};
use wintable::games::kitty_katty::{self, Move, Player, best_move, moves, winner, winner_from};

fn judge(label: i64, last_mover: Player) -> Player {
    [last_mover, Player::Kitty, Player::Katty][label.rem_euclid(3) as usize]
}

fn literal_step(labels: &[i64], a: usize, b: usize) -> Vec<i64> {
    let others = (0..labels.len()).filter(|&at| at != a && at != b).map(|at| labels[at]);
    others.chain([labels[a] - labels[b]]).collect()
}

fn search(
    mut labels: Vec<i64>,
    mover: Player,
    memo: &mut HashMap<(Vec<i64>, Player), Player>,
) -> Player {
    if let [last] = labels[..] {
        return judge(last, mover.opponent());
    }
    labels.sort_unstable();
    if let Some(&known) = memo.get(&(labels.clone(), mover)) {
        return known;
    }
    let mut pairs = (0..labels.len()).flat_map(|a| (0..labels.len()).map(move |b| (a, b)));
    let wins = pairs.any(|(a, b)| {
        a != b && search(literal_step(&labels, a, b), mover.opponent(), memo) == mover
    });
    let found = if wins { mover } else { mover.opponent() };
    memo.insert((labels, mover), found);
    found
}

fn after(labels: &[i64], a_move: Move) -> Option<Vec<i64>> {
    kitty_katty::play(&mut labels.to_vec(), a_move).map(|rest| rest.to_vec())
}

fn always_wins(labels: &[i64], mover: Player, hero: Player) -> bool {
    let wins_after = |a_move| always_wins(&after(labels, a_move).unwrap(), mover.opponent(), hero);
    match *labels {
        [last] => judge(last, mover.opponent()) == hero,
        _ if mover == hero => best_move(labels, mover).is_some_and(wins_after),
        _ => moves(labels).all(wins_after),
    }
}

#[test]
fn starts_follow_the_literal_rules_and_best_move_beats_every_defence() {
    for blocks in 1..=8 {
        let labels: Vec<i64> = (1..=blocks).collect();
        let expected = search(labels.clone(), Player::Kitty, &mut HashMap::new());
        assert_eq!(winner(blocks as u64), Some(expected), "{blocks} blocks");
        assert!(always_wins(&labels, Player::Kitty, expected), "{blocks} blocks");
    }
    assert_eq!(winner(u64::MAX), Some(Player::Katty));
}

#[test]
fn no_blocks_is_no_game() {
    assert_eq!(winner(0), None);
    assert_eq!(winner_from(&[], Player::Kitty), None);
    assert_eq!(best_move(&[], Player::Kitty), None);
    assert_eq!(best_move(&[5], Player::Kitty), None);
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut labels = [i64::MAX, -1, 4];
    for (minuend, subtrahend) in [(0, 1), (2, 2), (3, 0), (0, usize::MAX)] {
        assert_eq!(kitty_katty::play(&mut labels, Move { minuend, subtrahend }), None);
        assert_eq!(labels, [i64::MAX, -1, 4]);
    }
}

#[test]
fn best_move_finds_the_win_that_overflow_leaves() {
    let labels = [i64::MIN, i64::MIN, i64::MIN, i64::MIN + 1];
    let rest = after(&labels, best_move(&labels, Player::Kitty).unwrap()).unwrap();
    assert!(always_wins(&rest, Player::Katty, Player::Kitty));
}

fn player() -> impl Strategy<Value = Player> {
    select(vec![Player::Kitty, Player::Katty])
}

proptest! {
    #![proptest_config(crate::seeded::cases(500))]

    #[test]
    fn middle_games_follow_the_literal_rules(labels in vec(-9..=9i64, 1..=5), mover in player()) {
        let expected = search(labels.clone(), mover, &mut HashMap::new());
        prop_assert_eq!(winner_from(&labels, mover), Some(expected));
        prop_assert!(always_wins(&labels, mover, expected));
        prop_assert_eq!(moves(&labels).count(), labels.len() * (labels.len() - 1));
        for legal @ Move { minuend, subtrahend } in moves(&labels) {
            prop_assert_eq!(after(&labels, legal), Some(literal_step(&labels, minuend, subtrahend)));
        }
    }

    #[test]
    fn best_moves_avoid_overflow(
        mut labels in vec(select(vec![i64::MIN, i64::MIN + 1, -1, 0, 1, i64::MAX - 1, i64::MAX]), 2..=6),
        mover in player(),
    ) {
        // From three blocks or more, best moves by both sides always reach the end.
        let can_finish = labels.len() > 2 || moves(&labels).next().is_some();
        while let Some(best) = best_move(&labels, mover) {
            labels = after(&labels, best).unwrap();
        }
        prop_assert_eq!(labels.len() == 1, can_finish);
    }
}
