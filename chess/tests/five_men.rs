//! The committed tables of five men, as a program that loads them reads and plays them.

use std::{collections::HashSet, sync::LazyLock};

use wintable::generate::{PackedTablebase, TablebaseMaker};
use wintable::{Game, Indexed};
use wintable_chess::{Board, Chess, Colour, Ending, Error, Kind, Outcome, Position};
use wintable_chess::{TABLEBASE, Tablebase, Tables};

use crate::reference::{Reference, times_counted};
use crate::{images, moves, named, random_position, tables::check_sizes};

fn load(endings: impl IntoIterator<Item = Ending>) -> PackedTablebase {
    TablebaseMaker::new(Chess).load("tables", endings.into_iter().map(Ending::table)).unwrap()
}

static FIVE: LazyLock<PackedTablebase> = LazyLock::new(|| load(Ending::of_rook_and_pawn()));

fn tables() -> Tables<'static> {
    static ALL: LazyLock<[Tablebase<'static>; 2]> = LazyLock::new(|| [TABLEBASE, FIVE.table()]);
    Tables::new(&*ALL)
}

fn outcome(position: Position) -> Outcome {
    tables().probe(&position.board()).unwrap().outcome().unwrap()
}

#[test]
fn syzygy_agrees_for_either_colour_and_in_every_mirror() {
    let values =
        Vec::from_iter(Ending::of_rook_and_pawn().flat_map(|ending| Reference::of(ending).values));
    assert_eq!(values.len(), 190);
    for (board, outcome) in values {
        for image in images(board) {
            assert_eq!(tables().probe(&image), Ok(outcome.into()), "{image}");
        }
    }
}

/// The positions of two rooks against one that Syzygy counts only once.
fn counted_once() -> Vec<Position> {
    let mut indices = HashSet::new();
    for number in 0..8 * 8 * 8 * 64 * 2u32 {
        let [king, their_king, their_rook] = [0, 3, 6].map(|shift| 9 * (number >> shift & 7) as u8);
        let rook = (number >> 9 & 63) as u8;
        let mut board =
            Board { turn: [Colour::White, Colour::Black][number as usize >> 15], ..Board::EMPTY };
        board.put(king, Some((Colour::White, Kind::King)));
        board.put(their_king, Some((Colour::Black, Kind::King)));
        board.put(their_rook, Some((Colour::Black, Kind::Rook)));
        for square in [rook, rook % 8 * 8 + rook / 8] {
            board.put(square, Some((Colour::White, Kind::Rook)));
        }
        let position = Position::try_from(&board).ok().filter(|at| at.ending().men() == 5);
        indices.extend(position.map(|position| Chess.locate(position)));
    }
    indices.into_iter().map(|(table, index)| Chess.position(table, index).unwrap()).collect()
}

#[test]
fn the_counts_are_syzygys() {
    for table in &FIVE.summary().tables {
        let Reference { counts: [stronger, weaker], drawn_by_rule, .. } =
            Reference::of(named(&table.name));
        let mut counts = [table.losses, table.draws, table.wins];
        if table.name == "KRRvKR" {
            counts = counts.map(|count| 2 * count);
            for position in counted_once() {
                counts[outcome(position) as usize] -= 2 - times_counted(position);
            }
        }
        assert_eq!(counts, [0, 1, 2].map(|at| stronger[at] + weaker[at]), "{table}");
        assert_eq!(table.drawn_by_rule, drawn_by_rule, "{table}");
    }
}

#[test]
fn the_sizes_are_those_of_the_manual_and_within_their_budget() {
    let [outcomes, guides] = check_sizes(FIVE.summary(), |name| Reference::of(named(name)).sizes);
    assert!(outcomes + guides <= 4_600_000, "{outcomes} and {guides}");
}

#[test]
fn each_outcome_is_the_best_that_a_move_gives_and_the_best_move_keeps_it() {
    let mut random = fastrand::Rng::with_seed(1);
    for ending in Ending::of_rook_and_pawn() {
        for _ in 0..4000 {
            let position = random_position(ending, &mut random);
            let moves = moves(position);
            let best = moves.iter().map(|&(_, next)| outcome(next).flip()).max();
            assert_eq!(Some(outcome(position)), best.or(Chess.ended(position)), "{position:?}");
            let chosen = tables().best_move(&position.board()).unwrap();
            let reached = moves.iter().find(|&&(a_move, _)| Some(a_move) == chosen);
            assert_eq!(reached.map(|&(_, next)| outcome(next).flip()), best, "{position:?}");
        }
    }
}

/// The maker has proved this against every defence. Here the loser resists by the guide, or now and then at random.
#[test]
fn wins_end_in_mate_under_the_fifty_move_rule() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut longest = 0;
    for ending in Ending::of_rook_and_pawn() {
        // Most positions are won by taking a man at once.
        let is_slow = |&at: &Position| {
            let takes = |&(_, next): &(_, Position)| {
                next.ending() != ending && outcome(next) == Outcome::Loss
            };
            outcome(at) == Outcome::Win && !moves(at).iter().any(takes)
        };
        let positions = std::iter::repeat_with(|| random_position(ending, &mut random));
        for start in Vec::from_iter(positions.filter(is_slow).take(150)) {
            let mut board = start.board();
            while let Some(mut chosen) = tables().best_move(&board).unwrap() {
                assert!(board.halfmove_clock < 100, "the fifty-move rule drew {start:?}");
                if board.turn != start.turn() && random.u8(..16) == 0 {
                    chosen = random.choice(moves(Position::try_from(&board).unwrap())).unwrap().0;
                }
                board = board.play(chosen).unwrap();
                longest = longest.max(board.halfmove_clock);
            }
            let end = Position::try_from(&board).unwrap();
            assert!(end.is_check() && end.turn() != start.turn(), "{start:?} ended at {end:?}");
        }
    }
    assert!(longest > 30, "{longest}");
}

#[test]
fn a_missing_table_is_named_even_if_it_is_only_led_to() {
    let pawn = load([named("KRPvKR")]);
    let promotes = "8/1P6/8/8/8/k7/r7/2R1K3 w".parse().unwrap();
    let tablebases = [TABLEBASE, pawn.table()];
    let lacking = Tables::new(&tablebases).moves(&promotes, |_, _| {});
    assert!(
        cfg!(feature = "five-men")
            || matches!(lacking, Err(Error::NoTable(ending)) if ending.men() == 5)
    );

    // Only the promotion comes in time.
    let late = "8/1P6/5k2/6r1/8/2K5/8/7R w - - 99 1".parse().unwrap();
    assert_eq!(tables().probe(&late), Ok(Outcome::Win.into()));
    assert!(cfg!(feature = "five-men") || Tables::new(&tablebases).probe(&late).is_err());

    let takes = "8/8/8/8/1P6/k7/2r5/2R1K3 w".parse().unwrap();
    assert_eq!(Tables::new(&[pawn.table()]).probe(&takes), Err(Error::NoTable(named("KRPvK"))));
}
