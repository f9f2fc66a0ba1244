use wintable::games::jgames::{self, Move, Player, Position, winner};

fn judge(number: i64) -> Player {
    if number % 2 == 0 { Player::Janmansh } else { Player::Jay }
}

fn search(number: i64, moves_left: u64, mover: Player) -> Player {
    if moves_left == 0 {
        return judge(number);
    }
    let wins =
        [1, -1].iter().any(|step| search(number + step, moves_left - 1, mover.opponent()) == mover);
    if wins { mover } else { mover.opponent() }
}

fn always_wins(position: Position, hero: Player) -> bool {
    let wins_after = |a_move| always_wins(jgames::play(position, a_move).unwrap(), hero);
    match jgames::best_move(position) {
        None => position.moves_left == 0 && judge(position.number) == hero,
        Some(best) if position.to_move == hero => wins_after(best),
        Some(_) => jgames::moves(position).all(wins_after),
    }
}

#[test]
fn winners_follow_the_literal_rules_and_best_move_beats_every_defence() {
    for (number, moves_left) in (-6..=6).flat_map(|x| (0..=9).map(move |y| (x, y))) {
        assert_eq!(winner(number, moves_left), search(number, moves_left, Player::Janmansh));
        for to_move in [Player::Janmansh, Player::Jay] {
            let position = Position { number, moves_left, to_move };
            let expected = search(number, moves_left, to_move);
            assert_eq!(jgames::winner_from(position), expected, "{position:?}");
            assert!(always_wins(position, expected), "{position:?}");
        }
    }
}

#[test]
fn a_move_changes_the_number_the_count_and_the_turn() {
    let after = |number| Some(Position { number, moves_left: 2, to_move: Player::Jay });
    assert_eq!(jgames::play(Position::start(0, 3), Move::Add), after(1));
    assert_eq!(jgames::play(Position::start(0, 3), Move::Subtract), after(-1));
    assert_eq!(jgames::moves(Position::start(0, 0)).count(), 0);
}

#[test]
fn nothing_overflows() {
    for (number, barred) in [(i64::MAX, Move::Add), (i64::MIN, Move::Subtract)] {
        for moves in [u64::MAX - 1, u64::MAX] {
            let is_even = (i128::from(number) + i128::from(moves)) % 2 == 0;
            assert_eq!(winner(number, moves) == Player::Janmansh, is_even);
        }
        let start = Position::start(number, 5);
        assert_eq!(jgames::play(start, barred), None);
        assert!(always_wins(start, winner(number, 5)));
    }
}
