//! Run these with `--release`.

mod command;
mod counts;
#[path = "../src/bin/wintable-chess/distances.rs"]
#[expect(dead_code, reason = "the command uses the rest")]
mod distances;
mod five_men;
mod play;
mod reference;
mod rules;
mod tables;

use wintable::Game;
use wintable_chess::{Board, Chess, Colour, Ending, Kind, Move, Position};

/// A legal position of the ending, with either colour ahead. Where a pawn could be taken en passant, it
/// often can.
fn random_position(ending: Ending, random: &mut fastrand::Rng) -> Position {
    let kinds = [Kind::King, Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight, Kind::Pawn];
    let kind = |letter| kinds.into_iter().find(|kind| kind.letter() == letter).unwrap();
    loop {
        let mut colours = [Colour::White, Colour::Black];
        random.shuffle(&mut colours);
        let turn = colours[random.usize(..2)];
        let passed = random.u8(..8) + if turn == Colour::White { 40 } else { 16 };
        let mut board = Board { turn, en_passant: Some(passed), ..Board::EMPTY };
        for (side, colour) in ending.name().split('v').zip(colours) {
            side.chars()
                .for_each(|letter| board.put(random.u8(..64), Some((colour, kind(letter)))));
        }
        if random.bool() {
            put_pawns_side_by_side(&mut board, passed);
        }
        if let Some(position) = Position::try_from(&board).ok().filter(|at| at.ending() == ending) {
            return position;
        }
    }
}

/// Where both sides have a pawn, moves one to behind the `passed` square, and the mover's beside it.
fn put_pawns_side_by_side(board: &mut Board, passed: u8) {
    let pawn = |colour| (0..64).find(|&square| board.man(square) == Some((colour, Kind::Pawn)));
    if let (Some(own), Some(theirs)) = (pawn(board.turn), pawn(other(board.turn))) {
        board.put(own, None);
        board.put(theirs, None);
        board.put(passed ^ 8, Some((other(board.turn), Kind::Pawn)));
        board.put(passed ^ 8 ^ 1, Some((board.turn, Kind::Pawn)));
    }
}

/// So many for each ending of up to so many `men`, and every position of four where a pawn can be taken en passant.
fn sample(men: u32, each: usize) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(1);
    let endings = Ending::up_to(men).flat_map(move |ending| vec![ending; each]);
    let en_passant = named("KPvKP").positions().filter(|at| at.board().en_passant.is_some());
    let of_two_pawns = if men == 5 { two_pawns_and_en_passant(each / 20) } else { Vec::new() };
    endings
        .map(move |ending| random_position(ending, &mut random))
        .chain(en_passant)
        .chain(of_two_pawns)
}

/// A pawn has just stepped beside another, and a third of either colour is on the same rank. So there are two that
/// could take it, or two that could have stepped. Each placing of them has so many tries at placing the kings.
fn two_pawns_and_en_passant(tries: usize) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(2);
    let mut positions = Vec::new();
    for (turn, rank, passed_rank) in [(Colour::White, 32, 40), (Colour::Black, 24, 16)] {
        let files = (0..8u8)
            .flat_map(|left| [(left, left + 1), (left + 1, left)])
            .filter(|&(a, b)| a.max(b) < 8);
        for ((stepped, taker), third) in
            files.flat_map(|pair| (0..16).map(move |third| (pair, third)))
        {
            for _ in 0..tries {
                let mut board =
                    Board { turn, en_passant: Some(passed_rank + stepped), ..Board::EMPTY };
                board.put(
                    rank + third % 8,
                    Some((if third < 8 { turn } else { other(turn) }, Kind::Pawn)),
                );
                board.put(rank + stepped, Some((other(turn), Kind::Pawn)));
                board.put(rank + taker, Some((turn, Kind::Pawn)));
                board.put(random.u8(..64), Some((Colour::White, Kind::King)));
                board.put(random.u8(..64), Some((Colour::Black, Kind::King)));
                positions
                    .extend(Position::try_from(&board).ok().filter(|at| at.ending().men() == 5));
            }
        }
    }
    positions
}

fn named(name: &str) -> Ending {
    Ending::all().find(|ending| ending.name() == name).unwrap()
}

fn moves(from: Position) -> Vec<(Move, Position)> {
    let mut moves = Vec::new();
    if Chess.ended(from).is_none() {
        Chess.moves(from, |a_move, next| moves.push((a_move, next)));
    }
    moves
}

/// The board with its files mirrored, with its colours exchanged, and without pawns turned and flipped too.
fn images(board: Board) -> Vec<Board> {
    let moved = |board: Board, to: &dyn Fn(u8) -> u8| {
        let mut image = Board { en_passant: board.en_passant.map(to), ..board };
        (0..64).for_each(|square| image.put(square, board.man(to(square))));
        image
    };
    let flipped = moved(board, &|square| square ^ 56);
    let exchanged =
        Board { white: flipped.black, black: flipped.white, turn: other(board.turn), ..flipped };
    let mut images = vec![board, moved(board, &|square| square ^ 7), exchanged];
    if board.pawns == 0 {
        images.push(moved(board, &|square| square ^ 56));
        images.push(moved(board, &|square| square % 8 * 8 + square / 8));
    }
    images
}

fn other(colour: Colour) -> Colour {
    if colour == Colour::White { Colour::Black } else { Colour::White }
}
