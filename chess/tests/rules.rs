//! The rules against those of cozy-chess, and the index against the rules. Both for up to five men.

use std::collections::{BTreeSet, HashSet};

use wintable::generate::{TablebaseMaker, solve};
use wintable::{Game, Indexed, Outcome};
use wintable_chess::{Board, Chess, Ending, Kind, Position};

use crate::{images, moves, named, sample};

#[test]
fn moves_and_endings_agree_with_cozy_chess() {
    let mut compared = 0;
    let mut mates = 0;
    let mut stalemates = 0;
    let mut en_passant = 0;
    let mut by_either_pawn = 0;
    for position in sample(5, 2000) {
        let board = position.board();
        assert_eq!(board.to_string().parse(), Ok(board));
        // It refuses some positions that no game can reach, such as a triple check.
        let Ok(theirs) = board.to_string().parse::<cozy_chess::Board>() else { continue };
        let mut expected = BTreeSet::new();
        theirs.generate_moves(|moves| {
            for a_move in moves {
                let mut next = theirs.clone();
                next.play_unchecked(a_move);
                let next = Position::try_from(&next.to_string().parse::<Board>().unwrap()).unwrap();
                expected.insert((a_move.to_string(), format!("{next:?}")));
            }
            false
        });
        let found = moves(position);
        assert_eq!(found.len(), expected.len(), "{board}");
        let taken_before = en_passant;
        for (a_move, next) in found {
            assert!(
                expected.contains(&(a_move.to_string(), format!("{next:?}"))),
                "{board} {a_move}"
            );
            assert_eq!(Position::try_from(&next.board()).map(Position::board), Ok(next.board()));
            assert!(next.ending() <= position.ending());
            en_passant += usize::from(
                board.en_passant == Some(a_move.to) && next.ending() != position.ending(),
            );
        }
        by_either_pawn += usize::from(en_passant - taken_before == 2);
        let is_mate = expected.is_empty() && !theirs.checkers().is_empty();
        let ended =
            expected.is_empty().then_some(if is_mate { Outcome::Loss } else { Outcome::Draw });
        assert_eq!(Chess.ended(position), ended, "{board}");
        compared += 1;
        mates += usize::from(is_mate);
        stalemates += usize::from(ended == Some(Outcome::Draw));
    }
    assert!(compared > 280_000 && mates > 200 && stalemates > 50 && en_passant > 5000);
    assert!(by_either_pawn > 1000, "{by_either_pawn}");
}

#[test]
fn images_share_an_index_that_stands_for_one_of_them() {
    for position in sample(5, 300) {
        let (table, index) = Chess.locate(position);
        assert!(index < Chess.size(table));
        let mut all = HashSet::from([position.board()]);
        for _ in 0..4 {
            all = HashSet::from_iter(all.into_iter().flat_map(images));
        }
        assert!(all.contains(&Chess.position(table, index).unwrap().board()), "{position:?}");
        for image in all {
            assert_eq!(
                Chess.locate(Position::try_from(&image).unwrap()),
                (table, index),
                "{image}"
            );
        }
    }
}

#[test]
fn a_move_stays_in_its_slice_just_if_the_count_goes_on_and_then_has_its_unmove() {
    let slice = |position| {
        let (table, index) = Chess.locate(position);
        (table, index / Chess.slice_size(table))
    };
    for position in sample(5, 300) {
        for (a_move, next) in moves(position) {
            let man = position.board().man(a_move.from).unwrap();
            let count_goes_on = next.ending() == position.ending() && man.1 != Kind::Pawn;
            assert_eq!(slice(next) == slice(position), count_goes_on, "{position:?} {a_move}");
            let counted = Board { halfmove_clock: 7, ..position.board() }.play(a_move).unwrap();
            assert_eq!(
                counted,
                Board { halfmove_clock: 8 * u32::from(count_goes_on), ..next.board() }
            );
            assert_eq!(a_move.to_string().parse(), Ok(a_move));
            let mut is_visited = false;
            Chess.unmoves(next, |earlier| is_visited |= earlier == position);
            assert_eq!(is_visited, count_goes_on, "{position:?} {a_move}");
        }
    }
}

#[test]
fn five_men_have_31_facts_and_their_captures_are_the_moves_that_take_on_their_square() {
    let mut captures = 0;
    for position in sample(5, 300).filter(|&at| at.ending().men() == 5 && Chess.ended(at).is_none())
    {
        let mut facts = 0;
        Chess.facts(position, |_| facts += 1);
        assert_eq!(facts, 31);

        let mut visited = HashSet::new();
        Chess.captures(position, |next| assert!(visited.insert(next)));
        let takes = moves(position).into_iter().filter(|(a_move, _)| {
            position.board().man(a_move.to).is_some()
                && a_move.promotion.is_none_or(|kind| kind == Kind::Queen)
        });
        assert_eq!(visited, takes.map(|(_, next)| next).collect(), "{position:?}");
        captures += visited.len();
    }
    assert!(captures > 5000, "{captures}");
}

#[test]
fn there_are_as_many_endings_as_syzygy_has_and_each_has_a_name_of_its_own() {
    assert_eq!([3, 4, 5].map(|men| Ending::up_to(men).count()), [5, 35, 145]);
    assert_eq!(BTreeSet::from_iter(Ending::all().map(Ending::name)).len(), 146);
    assert_eq!(["KRvKN", "KRPvKR", "KPPvKQ"].map(|name| named(name).men()), [4, 5, 5]);
}

/// The general solver's check of the key, with every promotion, and the maker's counts. The figures are the
/// published ones.
#[test]
fn king_and_pawn_has_a_sound_key_and_mates_in_28() {
    let boards = named("KPvK").positions().flat_map(|at| images(at.board()));
    let solution = solve(Chess, boards.map(|board| Position::try_from(&board).unwrap())).unwrap();
    assert_eq!(
        solution.longest().map(|(at, plies)| (at.ending().name(), plies)),
        Some(("KPvK", 55))
    );

    let summary = TablebaseMaker::new(Chess).solve([named("KPvK").table()]).unwrap().summary();
    let pawn = summary.tables.last().unwrap();
    assert_eq!(
        [pawn.positions, pawn.wins, pawn.losses].map(|count| 2 * count),
        [163_328 + 168_024, 124_960, 97_604]
    );
}
