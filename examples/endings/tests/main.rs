//! Run these with `--release`.

mod command;
mod play;
mod rules;
mod tables;

use endings::{Board, Chess, Colour, Ending, Kind, Move, Position};
use wintable::Game;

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
        let mut board =
            Board { squares: [None; 64], turn, can_castle: false, en_passant: Some(passed) };
        for (side, colour) in ending.name().split('v').zip(colours) {
            side.chars().for_each(|letter| {
                board.squares[random.usize(..64)] = Some((colour, kind(letter)))
            });
        }
        if let Some(position) = Position::try_from(&board).ok().filter(|at| at.ending() == ending) {
            return position;
        }
    }
}

/// So many for each ending, and every position where a pawn can be taken en passant.
fn sample(each: usize) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(1);
    let endings = Ending::all().flat_map(move |ending| vec![ending; each]);
    let en_passant = named("KPvKP").positions().filter(|at| at.board().en_passant.is_some());
    endings.map(move |ending| random_position(ending, &mut random)).chain(en_passant)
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
    let moved = |board: Board, to: &dyn Fn(u8) -> u8| Board {
        squares: std::array::from_fn(|square| board.squares[usize::from(to(square as u8))]),
        en_passant: board.en_passant.map(to),
        ..board
    };
    let mut exchanged = moved(board, &|square| square ^ 56);
    exchanged.turn = other(board.turn);
    exchanged.squares.iter_mut().flatten().for_each(|man| man.0 = other(man.0));
    let mut images = vec![board, moved(board, &|square| square ^ 7), exchanged];
    if board.squares.iter().flatten().all(|man| man.1 != Kind::Pawn) {
        images.push(moved(board, &|square| square ^ 56));
        images.push(moved(board, &|square| square % 8 * 8 + square / 8));
    }
    images
}

fn other(colour: Colour) -> Colour {
    if colour == Colour::White { Colour::Black } else { Colour::White }
}
