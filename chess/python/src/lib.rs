//! `wintable-chess` for Python. `wintable_chess.pyi` has its types.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::{create_exception, intern, prelude::*, types::PyString};
use wintable_chess::{Board, Error};

create_exception!(
    wintable_chess,
    UnknownPosition,
    PyValueError,
    "The text is no FEN, or the board is illegal, has a right to castle, or has no table."
);

/// The result for the side to move, under the fifty-move rule: "win", "draw" or "loss". Where the count may
/// change it, "win or draw" or "loss or draw".
#[pyfunction]
fn probe(position: &Bound<'_, PyAny>) -> PyResult<&'static str> {
    Ok(wintable_chess::probe(&board(position)?).map_err(unknown)?.as_str())
}

/// The move to play, such as "e7e8q", or None where the game is over. It keeps the outcome, and finishes a win.
#[pyfunction]
fn best_move(position: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    let best = wintable_chess::best_move(&board(position)?).map_err(unknown)?;
    Ok(best.map(|best| best.to_string()))
}

/// Each legal move, with its result for the side that makes it.
#[pyfunction]
fn moves(position: &Bound<'_, PyAny>) -> PyResult<Vec<(String, &'static str)>> {
    let mut rated = Vec::new();
    let visit = |a_move: wintable_chess::Move, verdict: wintable_chess::Verdict| {
        rated.push((a_move.to_string(), verdict.as_str()));
    };
    wintable_chess::moves(&board(position)?, visit).map_err(unknown)?;
    Ok(rated)
}

fn board(position: &Bound<'_, PyAny>) -> PyResult<Board> {
    let name = intern!(position.py(), "fen");
    let has_method = !position.is_instance_of::<PyString>() && position.hasattr(name)?;
    let fen = if has_method { position.call_method0(name)? } else { position.clone() };
    let not_a_position =
        |_| PyTypeError::new_err("a position is a FEN, or an object with a fen() method");
    fen.cast::<PyString>().map_err(not_a_position)?.to_str()?.parse().map_err(unknown)
}

fn unknown(error: Error) -> PyErr {
    UnknownPosition::new_err(error.to_string())
}

/// Chess endgame tables for up to four men. Each function takes a FEN, or an object with a fen() method.
#[pymodule(name = "wintable_chess")]
mod module {
    #[pymodule_export]
    use super::{UnknownPosition, best_move, moves, probe};
}
