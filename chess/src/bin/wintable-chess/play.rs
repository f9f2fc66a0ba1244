//! A game of the tables against themselves, to the end that the laws of chess give it.

use std::io::{self, Write};

use wintable::Game;
use wintable_chess::{Board, Chess, Colour, Position, Tables};

use crate::{Failure, line, show};

const DARK_SQUARES: u64 = 0xaa55_aa55_aa55_aa55;

pub fn game(tables: Tables<'_>, text: &str) -> Result<(), Failure> {
    let start = line::board(text)?;
    let verdict = tables.probe(&start)?;
    let mut board = start;
    // The positions before this one, and the moves from them.
    let mut history = Vec::new();
    let mut moves = Vec::new();
    let end = loop {
        let position = Position::try_from(&board)?;
        if let Some(end) = ending(&board, position, &history) {
            break end;
        }
        let chosen = tables.best_move(&board)?.ok_or("the tables have no move")?;
        history.push(position);
        moves.push(show::algebraic(&board, chosen)?);
        board = board.play(chosen)?;
    };

    let mut out = io::stdout().lock();
    writeln!(out, "{}\n{:?} to move: {verdict}\n", show::diagram(&start), start.turn)?;
    if !moves.is_empty() {
        writeln!(out, "{}\n\n{}", show::score_sheet(start.turn, &moves), show::diagram(&board))?;
    }
    Ok(writeln!(out, "{end}")?)
}

/// The result, if the game is over. A draw that may be claimed is claimed.
fn ending(board: &Board, position: Position, history: &[Position]) -> Option<&'static str> {
    let has_ended = Chess.ended(position).is_some();
    Some(match board.turn {
        Colour::White if has_ended && position.is_check() => "0-1, Black wins by checkmate",
        Colour::Black if has_ended && position.is_check() => "1-0, White wins by checkmate",
        _ if is_dead(board) => "1/2-1/2, a draw by insufficient material",
        _ if has_ended => "1/2-1/2, a draw by stalemate",
        _ if board.halfmove_clock >= 100 => "1/2-1/2, a draw by the fifty-move rule",
        _ if history.iter().filter(|earlier| earlier.board() == position.board()).count() >= 2 => {
            "1/2-1/2, a draw by threefold repetition"
        }
        _ => return None,
    })
}

/// Whether the men could never mate: one knight alone, or only bishops, all on squares of one colour.
fn is_dead(board: &Board) -> bool {
    let others = (board.white | board.black) ^ board.kings;
    let are_on_one_colour = others & DARK_SQUARES == 0 || others & !DARK_SQUARES == 0;
    others == board.knights && others.count_ones() == 1
        || others == board.bishops && are_on_one_colour
}
