use std::collections::HashMap;

use proptest::prelude::*;
use wintable::{
    Outcome,
    games::mojo_jojo::{self, Move, Player, Position, TABLE, winner, winner_by_formula},
};

/// The stacks, coin by coin, after each legal move.
fn literal_moves(stacks: &[u64]) -> Vec<(Move, Vec<u64>)> {
    if stacks.iter().sum::<u64>() == 0 {
        return Vec::new();
    }
    let mut moves = vec![(Move::TakeOne, stacks[1..].to_vec())];
    moves.extend(stacks.get(2..).map(|rest| (Move::TakeTwo, rest.to_vec())));
    moves.push((Move::Halve, stacks.iter().map(|coins| coins - coins.div_ceil(2)).collect()));
    moves
}

fn mover_wins(stacks: &[u64], memo: &mut HashMap<Vec<u64>, bool>) -> bool {
    if let Some(&known) = memo.get(stacks) {
        return known;
    }
    let wins = literal_moves(stacks).iter().any(|(_, next)| !mover_wins(next, memo));
    memo.insert(stacks.to_vec(), wins);
    wins
}

fn literal(position: Position) -> Vec<u64> {
    vec![position.coins; position.stacks as usize]
}

fn positions(max_stacks: u64, max_coins: u64) -> impl Iterator<Item = Position> {
    let starts = (0..=max_stacks).flat_map(move |n| (0..=max_coins).map(move |x| (n, x)));
    starts.flat_map(|(stacks, coins)| {
        [Player::Mojo, Player::Jojo].map(|to_move| Position { stacks, coins, to_move })
    })
}

fn closed_form(stacks: u64, height: u32) -> Player {
    let jojo = stacks == 0
        || height == 0
        || (stacks > 1 && height > 1 && stacks % 3 == u64::from(height % 2));
    if jojo { Player::Jojo } else { Player::Mojo }
}

#[test]
fn winners_and_moves_follow_the_literal_rules() {
    let mut memo = HashMap::new();
    for position in positions(20, 140) {
        let (stacks, mover) = (literal(position), position.to_move);
        let expected = if mover_wins(&stacks, &mut memo) { mover } else { mover.opponent() };
        assert_eq!(mojo_jojo::winner_from(position), expected, "{position:?}");
        if mover == Player::Mojo {
            assert_eq!(winner(position.stacks, position.coins), expected);
            assert_eq!(winner_by_formula(position.stacks, position.coins), expected);
        }

        let play = |a_move| Some((a_move, literal(mojo_jojo::play(position, a_move)?)));
        let played = [Move::TakeOne, Move::TakeTwo, Move::Halve].into_iter().filter_map(play);
        assert_eq!(played.collect::<Vec<_>>(), literal_moves(&stacks));
        assert!(mojo_jojo::moves(position).eq(literal_moves(&stacks).iter().map(|step| step.0)));
        assert_eq!(
            mojo_jojo::best_move(position).and_then(play).is_some(),
            play(Move::Halve).is_some()
        );
    }
}

#[test]
fn every_cell_agrees_with_the_closed_form() {
    let mut jojo_wins = 0;
    for (stacks, height) in (0..=1000).flat_map(|n| (0..=31).map(move |height| (n, height))) {
        let expected = closed_form(stacks, height);
        let outcome = if expected == Player::Mojo { Outcome::Win } else { Outcome::Loss };
        assert_eq!(TABLE.outcome(stacks * 32 + u64::from(height)), Some(outcome));
        for coins in [(1 << height) / 2, (1 << height) - 1] {
            assert_eq!(winner(stacks, coins), expected, "{stacks} {coins}");
        }
        jojo_wins += u32::from(stacks > 0 && height > 0 && expected == Player::Jojo);
    }
    assert_eq!(jojo_wins, 9_990);
    assert_eq!((TABLE.key_count(), TABLE.size()), (32_032, 4_031));
}

#[cfg(feature = "generate")]
#[test]
fn the_generator_gives_the_bytes_that_the_build_script_wrote() {
    struct Heights;

    impl wintable::Game for Heights {
        /// The stacks, and the bit length of the coins in each.
        type Position = (u64, u64);
        type Move = Move;

        fn moves(&self, (stacks, height): (u64, u64), mut visit: impl FnMut(Move, (u64, u64))) {
            if stacks > 0 && height > 0 {
                visit(Move::TakeOne, (stacks - 1, height));
                visit(Move::Halve, (stacks, height - 1));
                if stacks > 1 {
                    visit(Move::TakeTwo, (stacks - 2, height));
                }
            }
        }

        fn key(&self, (stacks, height): (u64, u64)) -> u64 {
            stacks * 32 + height
        }
    }

    let cells = (0..=1000).flat_map(|stacks| (0..=31).map(move |height| (stacks, height)));
    let packed = wintable::generate::solve(Heights, cells).unwrap().pack().unwrap();
    assert_eq!(packed.table().as_bytes(), TABLE.as_bytes());
}

#[test]
fn the_macro_fills_a_static_a_const_and_a_local() {
    use wintable::{Table, include_table};

    static STATIC: Table<'static> = include_table!("mojo", #[used] #[doc = ""],);
    const CONST: Table<'static> = include_table!("mojo",);
    for table in [STATIC, CONST, include_table!(concat!("mo", "jo"))] {
        assert_eq!(table.as_bytes(), TABLE.as_bytes());
    }
}

#[test]
fn positions_past_the_table_fold_into_it() {
    let edges = [0, 997, u64::from(u32::MAX) - 3, (1 << 33) - 4, u64::MAX - 6];
    for stacks in edges.into_iter().flat_map(|edge| edge..=edge + 6) {
        for height in 1..=64 {
            for coins in [1 << (height - 1), u64::MAX >> (64 - height)] {
                assert_eq!(winner(stacks, coins), closed_form(stacks, height), "{stacks} {coins}");
                assert_eq!(winner_by_formula(stacks, coins), closed_form(stacks, height));
            }
        }
        assert_eq!(winner(stacks, 0), Player::Jojo);
    }
}

#[test]
fn best_move_beats_every_defence() {
    fn always_wins(position: Position, hero: Player) -> bool {
        let wins_after = |a_move| always_wins(mojo_jojo::play(position, a_move).unwrap(), hero);
        if position.to_move == hero {
            mojo_jojo::best_move(position).is_some_and(wins_after)
        } else {
            mojo_jojo::moves(position).all(wins_after)
        }
    }
    for position in positions(12, 40) {
        assert!(always_wins(position, mojo_jojo::winner_from(position)), "{position:?}");
    }
}

proptest! {
    #![proptest_config(crate::seeded::cases(2000))]

    #[test]
    fn huge_positions_keep_their_winner(stacks in 1..=u64::MAX, bits: u64, height in 1..=64u32) {
        let coins = (bits | (1 << 63)) >> (64 - height);
        let start = Position::start(stacks, coins);
        let next = mojo_jojo::play(start, mojo_jojo::best_move(start).unwrap()).unwrap();
        prop_assert_eq!(winner(stacks, coins), closed_form(stacks, height));
        prop_assert_eq!(winner_by_formula(stacks, coins), closed_form(stacks, height));
        prop_assert_eq!(mojo_jojo::winner_from(next), closed_form(stacks, height));
    }
}
