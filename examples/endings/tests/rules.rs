//! The rules against a plain reading of them on a whole board, and the key against the rules.

use std::collections::{BTreeSet, HashMap};

use endings::{Board, Chess, Colour, Ending, Kind, Position};
use wintable::{Game, Outcome, generate::solve};

use crate::{images, moves, named, other, sample};

fn attacks(board: &Board, from: i32, to: i32) -> bool {
    let Some((colour, kind)) = board.squares[from as usize] else { return false };
    let (across, up) = (to % 8 - from % 8, to / 8 - from / 8);
    let steps = across.abs().max(up.abs());
    let is_open = (1..steps)
        .all(|n| board.squares[(from + n * (across / steps + up / steps * 8)) as usize].is_none());
    let (is_straight, is_diagonal) = (across * up == 0, across.abs() == up.abs());
    from != to
        && match kind {
            Kind::King => steps == 1,
            Kind::Queen => (is_straight || is_diagonal) && is_open,
            Kind::Rook => is_straight && is_open,
            Kind::Bishop => is_diagonal && is_open,
            Kind::Knight => (across * up).abs() == 2,
            Kind::Pawn => across.abs() == 1 && up == if colour == Colour::White { 1 } else { -1 },
        }
}

fn is_in_check(board: &Board, colour: Colour) -> bool {
    let king = board.squares.iter().position(|&man| man == Some((colour, Kind::King))).unwrap();
    (0..64).any(|from| {
        board.squares[from].is_some_and(|man| man.0 != colour)
            && attacks(board, from as i32, king as i32)
    })
}

/// Each legal move as in UCI, with the board after it.
fn plain_moves(board: &Board) -> Vec<(String, Board)> {
    let (mut moves, man_on) = (Vec::new(), |square: i32| board.squares[square as usize]);
    let (ahead, home) = if board.turn == Colour::White { (8, 1) } else { (-8, 6) };
    let name = |square: i32| format!("{}{}", (b'a' + square as u8 % 8) as char, square / 8 + 1);
    for (from, to) in (0..64)
        .filter(|&from| man_on(from).is_some())
        .flat_map(|from| (0..64).map(move |to| (from, to)))
    {
        let (colour, kind) = man_on(from).unwrap();
        let is_pawn = kind == Kind::Pawn;
        let is_double_step =
            is_pawn && from / 8 == home && to == from + 2 * ahead && man_on(from + ahead).is_none();
        let is_en_passant =
            is_pawn && board.en_passant == Some(to as u8) && attacks(board, from, to);
        let is_possible = match man_on(to) {
            Some((owner, _)) => owner != colour && attacks(board, from, to),
            None if is_pawn => to == from + ahead || is_double_step || is_en_passant,
            None => attacks(board, from, to),
        };
        if colour != board.turn || !is_possible {
            continue;
        }
        let promotions =
            [(Kind::Queen, "q"), (Kind::Rook, "r"), (Kind::Bishop, "b"), (Kind::Knight, "n")];
        let results =
            if is_pawn && !(8..56).contains(&to) { promotions.to_vec() } else { vec![(kind, "")] };
        for (kind, letter) in results {
            let en_passant = is_double_step.then_some((from + ahead) as u8);
            let mut next = Board { turn: other(colour), en_passant, ..*board };
            (next.squares[from as usize], next.squares[to as usize]) = (None, Some((colour, kind)));
            if is_en_passant {
                next.squares[(to - ahead) as usize] = None;
            }
            moves.extend(
                (!is_in_check(&next, colour)).then(|| (name(from) + &name(to) + letter, next)),
            );
        }
    }
    moves
}

#[test]
fn moves_and_endings_agree_with_the_plain_rules() {
    let (mut mates, mut stalemates, mut double_steps_beside_a_pawn) = (0, 0, 0);
    for position in sample(3000).filter(|at| at.ending() != Ending::BARE_KINGS) {
        let board = position.board();
        assert_eq!(board.to_string().parse(), Ok(board));
        let legal = |(name, next): (String, Board)| {
            (name, Position::try_from(&next).unwrap().board().to_string())
        };
        let expected = BTreeSet::from_iter(plain_moves(&board).into_iter().map(legal));
        let found = moves(position);
        assert_eq!(found.len(), expected.len(), "{board}");
        for (a_move, next) in found {
            assert!(
                expected.contains(&(a_move.to_string(), next.board().to_string())),
                "{board} {a_move}"
            );
            assert!(
                next.ending() == position.ending()
                    || position.ending().leads_to(next.ending())
                        && next.ending() < position.ending()
            );
            double_steps_beside_a_pawn += usize::from(next.board().en_passant.is_some());
        }
        let is_mate = expected.is_empty() && is_in_check(&board, board.turn);
        let ended =
            expected.is_empty().then_some(if is_mate { Outcome::Loss } else { Outcome::Draw });
        assert_eq!(Chess.ended(position), ended, "{board}");
        mates += usize::from(is_mate);
        stalemates += usize::from(ended == Some(Outcome::Draw));
    }
    assert!(mates > 20 && stalemates > 20 && double_steps_beside_a_pawn > 10);
}

#[test]
fn images_share_a_key_and_play_alike() {
    let keys = |at| BTreeSet::from_iter(moves(at).into_iter().map(|(_, next)| Chess.key(next)));
    for position in sample(500) {
        for image in images(position.board()).iter().map(|board| Position::try_from(board).unwrap())
        {
            assert_eq!(
                (Chess.key(image), image.number()),
                (Chess.key(position), position.number()),
                "{image:?}"
            );
            assert_eq!(keys(image), keys(position), "{image:?}");
        }
    }
}

#[test]
fn no_other_positions_share_a_key() {
    let mut numbers = HashMap::new();
    for position in
        ["KPvKP", "KRvKR"].into_iter().flat_map(|name| named(name).positions()).chain(sample(5000))
    {
        assert_eq!(
            *numbers.entry(Chess.key(position)).or_insert(position.number()),
            position.number()
        );
    }
}

/// The solver's own check of the key, with every promotion. The figures are the published ones.
#[test]
fn king_and_pawn_has_a_sound_key_and_mates_in_28() {
    let boards = named("KPvK").positions().flat_map(|at| images(at.board()));
    let solution = solve(Chess, boards.map(|board| Position::try_from(&board).unwrap())).unwrap();
    assert_eq!(
        solution.longest().map(|(at, plies)| (at.ending().name(), plies)),
        Some(("KPvK", 55))
    );
    let wins = solution
        .iter()
        .filter(|&(at, outcome)| at.ending() == named("KPvK") && outcome == Outcome::Win);
    assert_eq!(2 * wins.count(), 124_960);
}
